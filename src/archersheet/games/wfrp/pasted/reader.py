"""What the paste dialog makes of WFRP text: foes, characters and careers."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import filterfalse

from msgspec.structs import replace

from archersheet.core.base.names import name_key
from archersheet.core.base.records import LONGEST_NAME, Refusal, find, new_id
from archersheet.core.base.wording import slug
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, with_override
from archersheet.core.model.content import offered, typed_id
from archersheet.core.pasting.entries import NATURAL_ARMOUR, without_brackets
from archersheet.core.pasting.reader import Draft, Lack, Mention, Reader, Reading
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.character.model import (
    KnownSkill,
    WfrpCharacter,
    armour_key,
    lasting,
    protection,
    with_skill,
)
from archersheet.games.wfrp.character.written_numbers import Wielder
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic, Foe, Location
from archersheet.games.wfrp.pasted import extras, labels, rows

SKILLS, TRAPPINGS, EXTRAS = "Skills", "Trappings", "Race, career and magic"
_ANIMAL_INTELLIGENCE = 14  # a wolf's
_NOT_OFFERED = ("unarmed", "improvised", "improvised-weapon")
_NEAR = 8  # rows, among which a list may be shared
_ONLY = re.compile(r"\((?:the )?([^()]{3,40}?)s? only\)", re.IGNORECASE)
_TYPED_SCORES = re.compile(r"^ *+(?:(?:\d{1,3}|-)[ ,\t]++){13}(?:\d{1,3}|-) *$", re.MULTILINE)


def _draft(each: pasted.Pasted, neighbours: str) -> Draft:
    def is_anothers(entry: str) -> bool:
        """As "Sword (captain only)" is, in the lists that a guardsman shares with him."""
        whose = found[1].casefold() if (found := _ONLY.search(entry)) else ""
        return whose in neighbours and whose not in each.name.casefold()

    trappings = (
        f"{entry} ({said})" if (said := each.numbers.get(entry)) else entry for entry in each.trappings
    )
    return Draft(
        each.name,
        {
            key: f"? {each.scores.doubts[key]}".strip() if value is None else str(value)
            for key, value in each.scores.profile.items()
        },
        {
            SKILLS: tuple(filterfalse(is_anothers, each.skills)),
            TRAPPINGS: tuple(filterfalse(is_anothers, trappings)),
            EXTRAS: (*each.extras, *(f"Spell: {spell}" for spell in each.spells)),
        },
        "\n\n".join(filter(None, (each.note, each.description))),
        each.scores.kind == "scheme",
        lines=each.lines,
    )


class WfrpReader(Reader):
    scores = {key: names[0] for key, names in CHARACTERISTICS.items()}
    lists = (SKILLS, TRAPPINGS, EXTRAS)
    hint = (
        "Paste an NPC, a page of notes or an advance scheme.\n"
        "Or type a name, then the 14 scores on one line, then “Skills: …” and “Trappings: …”"
    )

    def __init__(self, game: Game[WfrpCharacter] | Game[Character]) -> None:
        assert isinstance(game.catalogue.book, Book)
        self._book, self._catalogue = game.catalogue.book, game.catalogue

    def read(self, text: str) -> Reading:
        page, is_typed = self._page(text)
        names = [each.name.casefold() for each in page.found]
        drafts = [
            _draft(each, " ".join(names[max(0, place - _NEAR) : place + _NEAR]))._replace(is_hero=is_typed)
            for place, each in enumerate(page.found)
        ]
        return Reading(drafts, page.problems)

    def _page(self, text: str) -> tuple[pasted.Findings, bool]:
        """And whether the scores were typed, with no headers."""
        is_typed = bool(_TYPED_SCORES.search(text[:400])) and labels.count_in(text[:4000]) < labels.ENOUGH
        headed = _TYPED_SCORES.sub(" ".join(self.scores.values()) + r" \g<0>", text) if is_typed else text
        return pasted.read(self._book, headed), is_typed

    def rows(self, text: str) -> tuple[list[dict[str, object]], list[str]]:
        found, problems = self._page(text)[0]
        return [rows.row(self._book, each) for each in found], problems

    @cached_property
    def vocabulary(self) -> Mapping[str, Mention]:
        book = self._book
        arms = {
            key: ref
            for key, ref in written.gear_index(book).items()
            if ref in book.gear.keys() - _NOT_OFFERED
        }
        skills = {
            key: book.skill_name(ref)
            for key, ref in written.skill_index(book).items()
            if ref in book.skill_ids
        }
        rest = (("Spell", book.spells), ("Trait", book.creature_traits))
        return {
            **{
                name_key(row.name): Mention((EXTRAS, f"{label}: {row.name}"), " " not in row.name)
                for label, table in rest
                for row in offered(table)
            },
            **{key: Mention((SKILLS, name), " " not in name) for key, name in skills.items()},
            **{
                key: Mention((TRAPPINGS, book.gear[ref].name))
                for key, ref in arms.items()
                if ref not in book.supplies
            },
            **{
                name_key(each): Mention((TRAPPINGS, each))
                for each in ("Full plate", "Plate armour", "Bite", "Claws")
            },
        }

    def gaps(self, draft: Draft) -> list[Lack]:
        book, more, refs = self._book, self._extras(draft), self._refs(draft)
        found = []
        if not self._is_armed(refs):
            has = "fights with tooth and claw" if self._is_beast(draft) else "has a hand weapon"
            found.append(Lack("weapon", f"as a foe it {has}"))
        has_points = more.armour or more.hide or any(self._added_armour(draft).values())
        if not (has_points or refs & book.armour.keys() or self._is_beast(draft)):
            found.append(Lack("armour"))
        is_caster = more.magic_points or any(each in book.casting_careers for each in more.careers)
        if is_caster and not more.spells:
            found.append(Lack("spells"))
        if more.spells and not more.magic_points:
            found.append(Lack("magic points", "it cannot cast"))
        return found

    def _extras(self, draft: Draft) -> extras.Extras:
        return extras.read(self._book, draft.lists.get(EXTRAS, ()))

    def _things(self, draft: Draft) -> list[str]:
        """Its trappings less its own hide, which nobody can take from it."""
        hides = (each for each in draft.lists[TRAPPINGS] if NATURAL_ARMOUR.search(without_brackets(each)))
        own = {each for each in hides if self._is_beast(draft) or written.armour_beyond(self._book, each)}
        return [each for each in draft.lists[TRAPPINGS] if each not in own]

    def _refs(self, draft: Draft) -> set[str]:
        matches = (match for each in draft.lists[TRAPPINGS] for match in written.trappings(self._book, each))
        return {match.id for match in matches if match.is_certain}

    def _is_armed(self, refs: set[str]) -> bool:
        return any(ref in self._book.melee_weapons or ref in self._book.missile_weapons for ref in refs)

    def _is_beast(self, draft: Draft) -> bool:
        """It has no hands, or is named like a creature of the bestiary that fights with none."""
        words = re.findall(r"[^\W\d]+", without_brackets(draft.name).casefold())
        kin = (self._book.foes.get("-".join(words[-count:])) for count in (1, 2))
        return draft.number("dex") == 0 or any(each and each.kit == (written.NATURAL,) for each in kin)

    def _added_armour(self, draft: Draft) -> Counter[Location]:
        points: Counter[Location] = Counter()
        for entry in draft.lists[TRAPPINGS]:
            points.update(written.armour_beyond(self._book, entry))
        return points

    def _armour(self, draft: Draft, wearer: WfrpCharacter) -> dict[Location, int]:
        """The points that are written, wherever they are not those of what it wears."""
        more, added = self._extras(draft), self._added_armour(draft)
        worn = {
            at: each.points.value
            for at, each in protection(self._book, replace(wearer, overrides={})).items()
        }
        points = {at: max(0, each + added[at] + more.hide) for at, each in worn.items()} | dict(more.armour)
        return {at: each for at, each in points.items() if each != worn[at]}

    def understood(self, title: str, entry: str) -> str:
        if title == SKILLS:
            match = written.skill(self._book, entry)
            return match.name if match.is_certain else ""
        if title == EXTRAS:
            return extras.meaning(self._book, entry)
        items, pence = written.kit_of(self._book, [entry], supplied=False)
        parts = [
            f"{item.name}, not counted"
            if item.uncounted
            else item.with_quantity + ", worn" * (item.place == "worn")
            for item in items
            if item.ref
        ]
        parts += ["Armour points"] * any(written.armour_beyond(self._book, entry).values())
        return "; ".join([*parts, self._catalogue.money_text(pence)] if pence else parts)

    def _profile(self, draft: Draft, *, partly: bool = False) -> dict[Characteristic, int]:
        numbers = self.settled(draft, partly=partly)
        return {key: numbers[key] for key in CHARACTERISTICS if key in numbers}

    def _notes(self, draft: Draft) -> str:
        """With what has no other place: remarks on skills, and entries too long for a name."""
        skills = [each for each in draft.lists[SKILLS] if written.skill(self._book, each).remark]
        long = [each for entries in draft.lists.values() for each in entries if len(each) > LONGEST_NAME]
        hides = set(draft.lists[TRAPPINGS]).difference(self._things(draft))
        unknown = [each for each in draft.lists.get(EXTRAS, ()) if not self.understood(EXTRAS, each)]
        return "\n".join(filter(None, [draft.notes, *skills, *long, *unknown, *hides]))

    def character(self, draft: Draft, onto: Character | None = None) -> WfrpCharacter:
        profile = self._profile(draft, partly=onto is not None)
        made = onto if isinstance(onto, WfrpCharacter) else WfrpCharacter(id=new_id(), name=draft.name)
        for entry in (each for each in draft.lists[SKILLS] if len(each) <= LONGEST_NAME):
            match, own_id = written.skill(self._book, entry), typed_id(entry.replace(":", " "))
            if match.is_certain:
                made = with_skill(self._book, made, match.id, "Pasted")
            elif not find(made.skills, own_id := f"written-{own_id}"[:LONGEST_NAME]):
                made = replace(made, skills=(*made.skills, KnownSkill(own_id, entry, "Pasted")))
        for key, value in profile.items():
            # A written profile already includes advances and skills, so the starter score is what is left.
            made = with_override(made, key, None)
            added = lasting(made, key).value - made.starter.get(key, 0)
            made = replace(made, starter={**made.starter, key: max(0, value - added)})
            made = with_override(made, key, value) if value < added else made
        wielder = Wielder.of(self._book, profile, [each.id for each in made.skills])
        items, pence = written.kit_of(self._book, self._things(draft), supplied=False, wielder=wielder)
        held = {item.ref or item.name for item in made.items}
        notes = self._notes(draft)
        made = replace(
            extras.put_onto(self._book, made, self._extras(draft)),
            items=(*made.items, *(item for item in items if (item.ref or item.name) not in held)),
            money=pence or made.money,
            notes=made.notes if notes in made.notes else f"{made.notes}\n\n{notes}".strip(),
        )
        armour = {armour_key(at): points for at, points in self._armour(draft, made).items()}
        return replace(made, overrides=made.overrides | armour)

    def foe(self, draft: Draft, record_id: str) -> Foe:
        book, kit, skills = self._book, [], []
        for entry in (each for each in self._things(draft) if len(each) <= LONGEST_NAME):
            found = written.trappings(book, entry)
            record = book.gear.get(found[0].id) if len(found) == 1 else None
            is_plain = record and found[0] == written.Match(record.id, record.name)
            kit.append(found[0].id if is_plain and found[0].id not in book.supplies else entry)
        if not self._is_armed(self._refs(draft)):
            kit.append(written.NATURAL if self._is_beast(draft) else "hand-weapon")
        for entry in (each for each in draft.lists[SKILLS] if len(each) <= LONGEST_NAME):
            match = written.skill(book, entry)
            skills.append(match.id if match.is_certain else entry)
        more = self._extras(draft)
        has_points = more.armour or more.hide or self._added_armour(draft)
        wearer = has_points and WfrpCharacter(id="", name="", items=tuple(written.kit_of(book, kit)[0]))
        is_animal = self._is_beast(draft) and (draft.number("int") or 0) <= _ANIMAL_INTELLIGENCE
        return Foe(
            id=record_id,
            name=draft.name,
            profile=self._profile(draft),
            skills=tuple(dict.fromkeys(skills)),
            kit=tuple(kit),
            natural_armour=self._armour(draft, wearer) if wearer else {},
            notes=self._notes(draft),
            race=more.race,
            group=more.creature or ("animal" if is_animal and not more.race else ""),
            careers=more.careers,
            fate=more.fate or 0,
            magic_points=more.magic_points or 0,
            spells=more.spells,
            creature_traits=more.traits,
        )

    def fighter(self, draft: Draft) -> Character:
        return self._catalogue.foe(self.foe(draft, slug(draft.name)[:100] or "foe"))

    def career(self, draft: Draft) -> dict[str, object]:
        skills, trappings = [], []
        for entry in draft.lists[SKILLS]:
            choices = [written.skill(self._book, each) for each in re.split(r" or ", entry)]
            if not all(each.id for each in choices):
                raise Refusal(
                    f"A career can give only skills that the tables have, and “{entry}” is not one. "
                    "Correct it here, or add it to the Library first."
                )
            skills.append({"one_of": [each.id for each in choices], "chance": choices[0].chance})
        for entry in draft.lists[TRAPPINGS]:
            options = [written.trappings(self._book, each) for each in re.split(r" or ", entry)]
            if all(len(each) == 1 and each[0].id in self._book.gear for each in options):
                first = options[0][0]
                quantity = first.dice or str(first.quantity or 1)
                trappings.append(
                    {"one_of": [each[0].id for each in options], "chance": first.chance, "quantity": quantity}
                )
            else:
                trappings.append({"one_of": [entry]})
        scheme = {key: points for key, points in self._profile(draft).items() if points}
        return {"name": draft.name, "scheme": scheme, "skills": skills, "trappings": trappings}
