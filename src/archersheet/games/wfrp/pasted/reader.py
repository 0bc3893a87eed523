"""What the paste dialog makes of WFRP text: foes, characters and careers."""

import re

from msgspec.structs import replace

from archersheet.core.base.records import LONGEST_NAME, Refusal, find, new_id
from archersheet.core.base.wording import slug
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, with_override
from archersheet.core.model.content import typed_id
from archersheet.core.pasting.reader import Draft, Reader, Reading
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, lasting, with_skill
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic, Foe
from archersheet.games.wfrp.pasted import labels

SKILLS, TRAPPINGS = "Skills", "Trappings"
_TYPED_SCORES = re.compile(r"^ *+(?:(?:\d{1,3}|-)[ ,\t]++){13}(?:\d{1,3}|-) *$", re.MULTILINE)


class WfrpReader(Reader):
    scores = {key: names[0] for key, names in CHARACTERISTICS.items()}
    lists = (SKILLS, TRAPPINGS)
    hint = (
        "Paste an NPC, a page of notes or an advance scheme.\n"
        "Or type a name, then the 14 scores on one line, then “Skills: …” and “Trappings: …”"
    )

    def __init__(self, game: Game[Character]) -> None:
        assert isinstance(game.catalogue.book, Book)
        self._book, self._catalogue = game.catalogue.book, game.catalogue

    def read(self, text: str) -> Reading:
        is_typed = bool(_TYPED_SCORES.search(text[:400])) and labels.count_in(text[:4000]) < labels.ENOUGH
        headed = _TYPED_SCORES.sub(" ".join(self.scores.values()) + r" \g<0>", text) if is_typed else text
        page = pasted.read(self._book, headed)
        drafts = [
            Draft(
                each.name,
                {
                    key: f"? {each.scores.doubts[key]}".strip() if value is None else str(value)
                    for key, value in each.scores.profile.items()
                },
                {SKILLS: tuple(each.skills), TRAPPINGS: tuple(each.trappings)},
                "\n\n".join(filter(None, (each.note, each.description))),
                each.scores.kind == "scheme",
                is_typed,
            )
            for each in page.found
        ]
        return Reading(drafts, page.problems)

    def understood(self, title: str, entry: str) -> str:
        if title == SKILLS:
            match = written.skill(self._book, entry)
            return match.name if match.is_certain else ""
        items, pence = written.kit_of(self._book, [entry], supplied=False)
        parts = [
            f"{item.name}, not counted"
            if item.uncounted
            else item.with_quantity + ", worn" * (item.place == "worn")
            for item in items
            if item.ref
        ]
        return "; ".join([*parts, self._catalogue.money_text(pence)] if pence else parts)

    def _profile(self, draft: Draft, *, partly: bool = False) -> dict[Characteristic, int]:
        numbers = self.settled(draft, partly=partly)
        return {key: numbers[key] for key in CHARACTERISTICS if key in numbers}

    def _notes(self, draft: Draft) -> str:
        """With what has no other place: remarks on skills, and entries too long for a name."""
        skills = [each for each in draft.lists[SKILLS] if written.skill(self._book, each).remark]
        long = [each for entries in draft.lists.values() for each in entries if len(each) > LONGEST_NAME]
        return "\n".join(filter(None, [draft.notes, *skills, *long]))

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
        items, pence = written.kit_of(self._book, draft.lists[TRAPPINGS], supplied=False)
        held = {item.ref or item.name for item in made.items}
        notes = self._notes(draft)
        return replace(
            made,
            items=(*made.items, *(item for item in items if (item.ref or item.name) not in held)),
            money=pence or made.money,
            notes=made.notes if notes in made.notes else f"{made.notes}\n\n{notes}".strip(),
        )

    def foe(self, draft: Draft, record_id: str) -> Foe:
        book, kit, skills = self._book, [], []
        for entry in (each for each in draft.lists[TRAPPINGS] if len(each) <= LONGEST_NAME):
            found = written.trappings(book, entry)
            is_plain = len(found) == 1 and found[0] == written.Match(found[0].id, found[0].name)
            kit.append(found[0].id if is_plain and found[0].id in book.gear.keys() - book.supplies else entry)
        weapons = book.melee_weapons.keys() | book.missile_weapons.keys()
        if not any(item.ref in weapons for item in written.kit_of(book, kit)[0]):
            kit.append("hand-weapon")
        for entry in (each for each in draft.lists[SKILLS] if len(each) <= LONGEST_NAME):
            match = written.skill(book, entry)
            skills.append(match.id if match.is_certain else entry)
        return Foe(
            id=record_id,
            name=draft.name,
            profile=self._profile(draft),
            skills=tuple(dict.fromkeys(skills)),
            kit=tuple(kit),
            notes=self._notes(draft),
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
                    "Correct it here, or add it under Own content first."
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
