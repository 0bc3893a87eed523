"""What the paste dialog makes of LotR text: characters and foes."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from archersheet.core.base.records import LONGEST_NAME, MOST_ROWS, Refusal, new_id
from archersheet.core.base.wording import counted, listed, slug, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, with_override
from archersheet.core.model.content import Entry, base_of, typed_id
from archersheet.core.pasting.entries import without_brackets
from archersheet.core.pasting.reader import Draft, Reader, Reading
from archersheet.games.lotr.catalogue import LotrCatalogue
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    RankedSkill,
    Trait,
    defence,
    health,
    reaction,
)
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS
from archersheet.games.lotr.pasted import blocks, entries
from archersheet.games.lotr.pasted.blocks import GEAR, SKILLS, TRAITS, Block


def derived(book: Book, character: LotrCharacter) -> dict[str, int]:
    reactions: dict[str, int] = {key: reaction(book, character, key).value for key in REACTIONS}
    return reactions | {"defence": defence(book, character).value, "health": health(book, character).value}


def _number(text: str) -> int | None:
    plain = re.sub("[−–]", "-", text).lstrip("±")
    return int(plain) if re.fullmatch(r"[+-]?\d{1,3}", plain) else None


def _merged[Row: (RankedSkill, Trait)](
    held: tuple[Row, ...], written: Sequence[str], read: Callable[[str], Row]
) -> tuple[Row, ...]:
    """A second entry for the same record, such as another Armed Combat, is kept apart under its own words."""
    rows: dict[str, Row] = {}
    for entry in written:
        row = read(entry)
        if rows.get(row.id, row) != row:
            name = re.sub(r"\s*\+?\d+$", "", entry.partition('{"')[0].strip())[:LONGEST_NAME]
            row = replace(row, id=f"{slug(name)[:100]}-{len(rows)}", name=name)
        rows[row.id] = row
    return tuple(({row.id: row for row in held} | rows).values())


def with_lists(book: Book, character: LotrCharacter, draft: Draft) -> LotrCharacter:
    """A skill or edge replaces one of the same name. An item that the character has is not added again."""
    held = {item.ref or item.name for item in character.items}
    items = (entries.read(book, entries.item, each) for each in draft.lists[GEAR])
    new = {item.id: item for item in items if (item.ref or item.name) not in held}
    skills = _merged(character.skills, draft.lists[SKILLS], partial(entries.read, book, entries.skill))
    traits = _merged(character.traits, draft.lists[TRAITS], partial(entries.read, book, entries.trait))
    return replace(character, skills=skills, traits=traits, items=(*character.items, *new.values()))


def _notes(block: Block) -> str:
    lines = [re.sub("^  > ?", "", line) for line in block.parts.get("Notes", ())]
    return "\n".join([*block.parts.get("", ()), *lines])


def draft_of(book: Book, block: Block) -> Draft:
    if any(len(lines) > MOST_ROWS for title, lines in block.parts.items() if title not in ("", "Notes")):
        raise Refusal(f"A list is longer than the limit of {MOST_ROWS:,}.")
    race, money = without_brackets(block.text("Race")), block.text("Money")
    fields: dict[str, object] = {
        "name": block.name,
        "notes": _notes(block),
        "race": entries.id_of(book, "races", race) or typed_id(race),
        "favoured": [key for key in block.favoured if key in (*ATTRIBUTES, *REACTIONS)],
        "orders": [entries.read(book, entries.order, each) for each in block.entries("Orders")],
        "abilities": [
            record.name if (record := book.ability(each)) else each for each in block.entries("Abilities")
        ],
        "money": LotrCatalogue.coinage.read(money) if money else 0,
    }
    unread = [key for key, text in block.numbers.items() if key not in ATTRIBUTES and _number(text) is None]
    if unread:
        raise Refusal(f"{listed(map(spoken, unread))} should be a number.")
    fields |= {key: _number(block.numbers[key]) for key in blocks.COUNTS if key in block.numbers}
    for line in block.parts.get(blocks.EXACT, ()):
        name, _, value = line.strip().partition(": ")
        fields[name.lower().replace(" ", "_")] = entries.from_json(value)
    rest = entries.amended(LotrCharacter(id=new_id(), name=""), fields)
    texts = {key: block.numbers.get(key, "") for key in ATTRIBUTES}
    flaws = (f"{each} (flaw)" for each in block.entries("Flaws"))
    draft = Draft(
        rest.name,
        {key: text if text.isdecimal() else f"? {text.lstrip('?')}".strip() for key, text in texts.items()},
        {
            SKILLS: tuple(block.entries(SKILLS)),
            TRAITS: (*block.entries(TRAITS), *flaws),
            GEAR: tuple(block.entries(GEAR)),
        },
        rest.notes,
        is_hero=bool(rest.ledger or (rest.orders and rest.race in book.races)),
        has_points="courage" in block.numbers,
    )
    # A reaction, Defence or Health that the rules would not give is kept, as an override.
    scores = {key: draft.number(key) or 0 for key in ATTRIBUTES}
    for key, number in derived(book, with_lists(book, replace(rest, attributes=scores), draft)).items():
        if key in block.numbers and _number(block.numbers[key]) != number:
            rest = with_override(rest, key, _number(block.numbers[key]))
    return draft._replace(rest=rest)


def character_of(book: Book, draft: Draft, onto: LotrCharacter | None = None) -> LotrCharacter:
    rest = draft.rest if isinstance(draft.rest, LotrCharacter) else LotrCharacter(id="", name="")
    made = onto or replace(rest, id=new_id(), name=draft.name, notes="")
    scores = {key: number for key in ATTRIBUTES if (number := draft.number(key)) is not None}
    notes = made.notes if draft.notes in made.notes else "\n\n".join(filter(None, (made.notes, draft.notes)))
    made = replace(
        made, attributes={**made.attributes, **scores}, notes=notes, money=rest.money or made.money
    )
    return with_lists(book, made, draft)


class LotrReader(Reader):
    scores = {key: key.title() for key in ATTRIBUTES}
    lists = (SKILLS, TRAITS, GEAR)
    hint = "Paste a character that was copied as text, or stat blocks such as “Bearing 8, Nimbleness 10, …”"
    caveat = "The bestiary keeps only what a foe fights with; an encounter or a sheet keeps it all."

    def __init__(self, game: Game[Character]) -> None:
        assert isinstance(game.catalogue.book, Book)
        self._book, self._catalogue = game.catalogue.book, game.catalogue

    def read(self, text: str) -> Reading:
        reading, found = Reading([], []), blocks.read(text)
        if len(found) > MOST_ROWS:
            raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} characters.")
        for block in found:
            try:
                reading.drafts.append(draft_of(self._book, block))
            except Refusal as reason:
                reading.problems.append(f"“{block.name[:80] or 'Unnamed'}”, line {block.line}: {reason}")
        if not reading.drafts:
            needs = listed(self.scores.values())
            raise Refusal(" ".join(reading.problems[:3]) or f"No character was found. It needs {needs}.")
        return reading

    def understood(self, title: str, entry: str) -> str:
        book = self._book
        try:
            if title == SKILLS:
                skill = entries.read(book, entries.skill, entry)
                return counted(skill.ranks, "rank") if base_of(skill.id) in book.skills else ""
            if title == TRAITS:
                trait = entries.read(book, entries.trait, entry)
                return ("A flaw" if trait.flaw else "An edge") if trait.id in book.edges else ""
            item = entries.read(book, entries.item, entry)
            return item.with_quantity + ", worn" * (item.place == "worn") if item.ref else ""
        except Refusal as reason:
            return str(reason)

    def _as_written(self, draft: Draft, onto: Character | None = None) -> LotrCharacter:
        self.settled(draft, partly=onto is not None)
        return character_of(self._book, draft, onto if isinstance(onto, LotrCharacter) else None)

    def character(self, draft: Draft, onto: Character | None = None) -> LotrCharacter:
        """A new one has the Courage of its race, unless the text says otherwise."""
        made = self._as_written(draft, onto)
        if onto or draft.has_points:
            return made
        return replace(made, courage=self._book.race(made.race).courage)

    def fighter(self, draft: Draft) -> Character:
        """A bow with no arrows written beside it has them, uncounted."""
        made = self._as_written(draft)
        held = {item.ref for item in made.items}
        bows = held & self._book.missile_weapons.keys()
        supplies = {item.ref: item for ref in bows for item in self._catalogue.new_items(ref)[1:]}
        added = (replace(item, uncounted=True) for ref, item in supplies.items() if ref not in held)
        return replace(made, items=(*made.items, *added))

    def foe(self, draft: Draft, record_id: str) -> Entry:
        return self._catalogue.as_foe(self._as_written(draft), record_id)
