"""A WFRP character in words: for the combatant's card, for paper and for the command line."""

from archersheet.core.base.wording import signed, spoken, titled
from archersheet.core.chance.lines import total
from archersheet.core.game.particulars import Particulars
from archersheet.core.game.presenter import SKILLS, Presenter, Scores, Section, TickBoxes
from archersheet.core.model.content import offered
from archersheet.games.wfrp.character import check_lines
from archersheet.games.wfrp.character.checks import WfrpChecks
from archersheet.games.wfrp.character.model import (
    WfrpCharacter,
    load,
    profile,
    protection,
    score,
    wounds_left,
)
from archersheet.games.wfrp.character.sources import racial_text, racial_traits
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName
from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS, Profile

_RATES: tuple[RuleName, ...] = ("cautious_rate", "standard_rate", "running_rate")


def movement(book: Book, character: WfrpCharacter) -> str:
    pace = load(book, character).movement
    return " / ".join(str(pace * book.rules[rate]) for rate in _RATES) + " yards"


def _soak(book: Book, character: WfrpCharacter) -> str:
    toughness, layers = score(character, "t"), protection(book, character).values()
    head, right_arm, left_arm, body, right_leg, left_leg = places = [
        f"{toughness + layer.points.value}{' and leather' * layer.leather}" for layer in layers
    ]
    if len(set(places)) == 1:
        return f"{head} everywhere"
    arms = f"Arms {left_arm}" if left_arm == right_arm else f"Right arm {right_arm}, Left arm {left_arm}"
    legs = f"Legs {left_leg}" if left_leg == right_leg else f"Right leg {right_leg}, Left leg {left_leg}"
    return f"Head {head}, {arms}, Body {body}, {legs}"


def _advances(title: str, points: Profile) -> list[str]:
    return [title, *(signed(points[key]) if points.get(key) else "–" for key in CHARACTERISTICS)]


class WfrpPresenter(Presenter[WfrpCharacter]):
    def __init__(self, book: Book, particulars: Particulars[WfrpCharacter]) -> None:
        self.book, self.particulars = book, particulars

    def describe(self, character: WfrpCharacter) -> str:
        path = " → ".join(step.name for step in character.careers)
        return "  ·  ".join(part for part in (titled(character.race), path) if part)

    def overload(self, character: WfrpCharacter) -> str:
        burden = load(self.book, character)
        return f"{burden.carried} of {burden.limit}, Movement −{burden.slowed}" if burden.slowed else ""

    def summary(self, character: WfrpCharacter) -> dict[str, object]:
        first = character.careers[0] if character.careers else None
        age = character.details.get("Age", "").strip()
        return {
            "name": character.name,
            "race": character.race,
            "class": first and first.career_class,
            "career": first and first.id,
            "speciality": (first and first.speciality) or None,
            "careers": [step.id for step in character.careers],
            "profile": profile(character),
            "starter": character.starter,
            "advances": character.advances,
            "skills": [skill.id for skill in character.skills],
            "age": int(age) if age.isdecimal() else None,
            "fate": character.fate,
            "pence": character.money,
            "trappings": [{"name": item.name, "quantity": item.quantity} for item in character.items],
            "tests": {
                test.id: total(check_lines.test_lines(self.book, character, test.id), "chance")
                for test in offered(self.book.tests)
                if test.kind == "percent" and not test.choices
            },
        }

    def sections(self, character: WfrpCharacter) -> list[Section]:
        wounds, burden = score(character, "w"), load(self.book, character)
        vitals = {
            "Wounds": f"{wounds_left(character)} / {wounds}",
            "Fate": character.fate,
            "Insanity": character.insanity,
            "XP": character.xp,
            "Load": f"{burden.carried} / {burden.limit}" + (f", M −{burden.slowed}" if burden.slowed else ""),
            "Cautious / standard / running": movement(self.book, character),
        }
        rows = [
            ["Starter", *(str(character.starter.get(key, 0)) for key in CHARACTERISTICS)],
            _advances("Scheme", character.scheme),
            _advances("Bought", character.advances),
            ["Current", *map(str, {**profile(character), "m": burden.movement}.values())],
        ]
        layers = protection(self.book, character)
        return [
            Section("Profile", ["", *ABBREVIATIONS], rows, strong=["Current"], drawn="figures"),
            Section("", list(vitals), [list(map(str, vitals.values()))], drawn="figures"),
            Section(
                "Armour",
                ["", *map(spoken, layers)],
                [["Roll", *self.book.charts.spans], ["Points", *map(str, layers.values())]],
                drawn="armour",
            ),
            Section("Tests", ["Test", "Chance"], WfrpChecks(self.book).figures(character)),
            Section(
                "Skills",
                ["Skill", "What it does"],
                [
                    [skill.label, self.book.explained(self.book.skill(skill.id))]
                    for skill in sorted(character.skills, key=lambda each: each.name)
                ]
                + [[f"{each.name} (racial)", each.gist] for each in racial_traits(self.book, character)],
            ),
            *self.particulars.sections(character),
        ]

    def tallies(self, character: WfrpCharacter) -> list[TickBoxes]:
        return [
            TickBoxes("Wounds", score(character, "w"), character.damage),
            TickBoxes("Fate", character.fate, 0),
        ]

    def figures(self, character: WfrpCharacter) -> Scores:
        return tuple((short, str(score(character, key))) for key, (short, _) in CHARACTERISTICS.items())

    def card(self, character: WfrpCharacter) -> list[tuple[str, str]]:
        rows = [
            ("Toughness and armour", _soak(self.book, character)),
            ("Moves", movement(self.book, character)),
        ]
        if racial := racial_text(self.book, character):
            rows.append(("Racial", racial))
        skills = ", ".join(sorted(skill.label for skill in character.skills))
        return (
            rows + [("Fate", str(character.fate))] * bool(character.fate) + [(SKILLS, skills)] * bool(skills)
        )

    def profile_text(self, character: WfrpCharacter) -> str:
        """Tab-separated, as a spreadsheet and `pasted.read` both take it."""
        name = " ".join(character.title.split())
        if name[0] in "=+-@":  # a spreadsheet would run it as a formula
            name = f"'{name}"
        quoted = '"' + name.replace('"', '""') + '"' if '"' in name else name
        return (
            "\t".join(["Name", *ABBREVIATIONS])
            + "\n"
            + "\t".join([quoted, *map(str, profile(character).values())])
            + "\n"
        )
