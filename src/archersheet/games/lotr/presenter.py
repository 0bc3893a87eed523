"""A LotR character in words: for the combatant's card, for paper and for the command line."""

from archersheet.core.base.wording import signed, titled
from archersheet.core.chance.lines import Line, total
from archersheet.core.game.particulars import Particulars
from archersheet.core.game.presenter import SKILLS, Presenter, Scores, Section, TickBoxes
from archersheet.games.lotr.character.check_lines import skill_lines, state_lines, wound_line
from archersheet.games.lotr.character.checks import LotrChecks
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    abilities_of,
    absorbs,
    defence,
    modifier,
    reaction,
    shield,
    state_line,
    track,
)
from archersheet.games.lotr.combat.protection import as_victim
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, WEARINESS, WOUND_LEVELS

_SHORT = ("Brg", "Nim", "Per", "Str", "Vit", "Wit")


def _state(name: str, penalty: Line) -> str:
    return f"{name} {signed(penalty.value)}" if penalty.value else name


def wound_tallies(book: Book, character: LotrCharacter) -> list[TickBoxes]:
    wounds = track(book, character)
    return [
        TickBoxes(
            _state(WOUND_LEVELS[wounds.level_at(row)], wound_line(book, character, wounds.level_at(row))),
            wounds.health,
            max(0, min(wounds.health, wounds.damage - row * wounds.health)),
        )
        for row in range(wounds.levels)
    ]


class LotrPresenter(Presenter[LotrCharacter]):
    def __init__(self, book: Book, particulars: Particulars[LotrCharacter]) -> None:
        self.book, self.particulars = book, particulars

    def describe(self, character: LotrCharacter) -> str:
        race = (
            self.book.races[character.race].name
            if character.race in self.book.races
            else titled(character.race)
        )
        return "  ·  ".join(
            part for part in (race, ", ".join(order.name for order in character.orders)) if part
        )

    def summary(self, character: LotrCharacter) -> dict[str, object]:
        held = abilities_of(self.book, character)
        return {
            "name": character.name,
            "race": character.race,
            "career": character.orders[0].id if character.orders else None,
            "profile": {key: character.attributes.get(key, 0) for key in ATTRIBUTES},
            "skills": [skill.id for skill in character.skills],
            "ranks": {skill.id: skill.ranks for skill in character.skills},
            "edges": [trait.id for trait in character.traits if not trait.flaw],
            "flaws": [trait.id for trait in character.traits if trait.flaw],
            "abilities": [each.name for each in held if not (each.record and each.record.races)],
            "racial_abilities": [each.name for each in held if each.record and each.record.races],
            "reactions": {key: reaction(self.book, character, key).value for key in REACTIONS},
            "defence": defence(self.book, character).value,
            "health": track(self.book, character).health,
            "courage": character.courage,
            "trappings": [{"name": item.name, "quantity": item.quantity} for item in character.items],
        }

    def sections(self, character: LotrCharacter) -> list[Section]:
        wounds = track(self.book, character)

        def named(key: str) -> str:
            return key.title() + (" (favoured)" if key in character.favoured else "")

        vitals = {
            "Defence": defence(self.book, character).value,
            "Armour": absorbs(self.book, character).value,
            "Health": wounds.health,
            "Courage": f"{character.courage_left} / {character.courage}",
            "Weariness": WEARINESS[character.weariness],
            "Renown": character.renown,
            "Corruption": character.corruption,
            "XP": character.xp,
            "Advancements": character.advancements,
            "Picks left": character.picks,
        }
        levels = wound_tallies(self.book, character)
        scores = [
            f"{character.attributes.get(key, 0)} ({signed(modifier(self.book, character, key))})"
            for key in ATTRIBUTES
        ]
        skills = [
            [
                skill.name + (f" ({', '.join(skill.specialties)})" if skill.specialties else ""),
                f"{skill.ranks} ({signed(total(skill_lines(self.book, character, skill.id), 'roll'))})",
            ]
            for skill in character.skills
        ]
        traits = [
            [
                trait.label + " (flaw)" * trait.flaw,
                self.book.explained(self.book.edges.get(trait.id), trait.picks),
            ]
            for trait in sorted(character.traits, key=lambda each: each.flaw)
        ]
        for name, record in dict(abilities_of(self.book, character)).items():
            times = character.abilities.count(name)
            traits.append([name + f" ×{times}" * (times > 1), self.book.explained(record, times)])
        return [
            Section("Attributes", list(map(named, ATTRIBUTES)), [scores], drawn="figures"),
            Section(
                "",
                list(map(named, REACTIONS)),
                [[signed(reaction(self.book, character, key).value) for key in REACTIONS]],
                drawn="figures",
            ),
            Section("", list(vitals), [list(map(str, vitals.values()))], drawn="figures"),
            Section(
                "Wounds",
                [level.name for level in levels],
                [[f"{level.used or ''} / {level.boxes}" for level in levels]],
                drawn="tallies",
            ),
            Section("Tests", ["Test", "Bonus"], LotrChecks(self.book).figures(character)),
            Section("Skills", ["Skill", "Ranks (test)"], skills),
            Section("Edges, flaws and abilities", ["Name", "What it does"], traits),
            *self.particulars.sections(character),
        ]

    def tallies(self, character: LotrCharacter) -> list[TickBoxes]:
        return [
            *wound_tallies(self.book, character),
            *(
                TickBoxes(_state(name, state_line(self.book, name)), 1, character.weariness >= level)
                for level, name in enumerate(WEARINESS[1:], 1)
            ),
            TickBoxes("Courage", character.courage, character.courage_spent),
        ]

    def figures(self, character: LotrCharacter) -> Scores:
        scores = (
            (short, str(character.attributes.get(key, 0)))
            for key, short in zip(ATTRIBUTES, _SHORT, strict=True)
        )
        return (*scores, ("Health", str(track(self.book, character).health)))

    def card(self, character: LotrCharacter) -> list[tuple[str, str]]:
        victim = as_victim(self.book, character)
        guard = f"{total(victim.defence, 'tn')}, armour {victim.absorbs}"
        if bonus := shield(self.book, character):
            guard += f", shield {signed(bonus)}"
        state = (
            ", ".join(f"{line.label} {signed(line.value)}" for line in state_lines(self.book, character))
            or "Healthy, Hale"
        )
        reactions = ", ".join(
            f"{key.title()} {signed(reaction(self.book, character, key).value)}" for key in REACTIONS
        )
        rows = [("Defence", guard), ("State", state), ("Reactions", reactions)]
        skills = (
            f"{each.name} {signed(total(skill_lines(self.book, character, each.id), 'roll'))}"
            for each in character.skills
        )
        levels = track(self.book, character).levels
        more = {
            "Wound levels": str(levels) * (levels != len(WOUND_LEVELS) and not character.race),
            "Courage": f"{character.courage_left} of {character.courage}" * bool(character.courage),
            SKILLS: ", ".join(skills),
            "Edges and abilities": ", ".join(
                [*(each.label for each in character.traits), *character.abilities]
            ),
        }
        return rows + [each for each in more.items() if each[1]]

    def profile_text(self, character: LotrCharacter) -> str:
        from archersheet.games.lotr.pasted.writing import as_text

        return as_text(self.book, character)
