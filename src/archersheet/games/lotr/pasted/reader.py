"""What the paste dialog makes of LotR text: characters and foes."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from archersheet.core.base.names import name_key
from archersheet.core.base.records import LONGEST_NAME, MOST_ROWS, Refusal, new_id
from archersheet.core.base.wording import listed, slug, spoken, titled
from archersheet.core.chance.lines import total
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Item, with_override
from archersheet.core.model.content import Entry, base_of, offered, typed_id
from archersheet.core.pasting.entries import counted_out, in_brackets, without_brackets
from archersheet.core.pasting.reader import UNANSWERED, Draft, Lack, Listed, Mention, Reader, Reading
from archersheet.games.lotr.catalogue import LotrCatalogue
from archersheet.games.lotr.character.check_lines import skill_lines
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    RankedSkill,
    Trait,
    abilities_of,
    absorbs,
    defence,
    health,
    reaction,
    wound_levels,
)
from archersheet.games.lotr.combat import weapons
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS
from archersheet.games.lotr.pasted import arms, blocks, entries
from archersheet.games.lotr.pasted.blocks import GEAR, SKILLS, TRAITS, Block

RANKS, TOTALS = "Ranks", "Totals"
_DOUBTFUL = re.compile(r"\d ?/ ?\+?\d|\b(1[3-9]|[2-9]\d)\b")


def derived(book: Book, character: LotrCharacter) -> dict[str, int]:
    reactions: dict[str, int] = {key: reaction(book, character, key).value for key in REACTIONS}
    others = {"defence": defence, "health": health, "wound_levels": wound_levels, "absorbs": absorbs}
    return reactions | {key: number(book, character).value for key, number in others.items()}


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
    skills = _merged(character.skills, draft.lists[SKILLS], partial(entries.read, book, entries.skill))
    traits = _merged(character.traits, draft.lists[TRAITS], partial(entries.read, book, entries.trait))
    made = replace(character, skills=skills, traits=traits)
    if draft.answer == TOTALS:
        made = replace(
            made,
            skills=tuple(
                each if each in character.skills else _as_ranks(book, made, each) for each in skills
            ),
        )
    items = (_item(book, made, each) for each in draft.lists[GEAR])
    new = {item.id: item for item in items if (item.ref or item.name) not in held}
    return replace(made, items=(*character.items, *new.values()))


def _as_ranks(book: Book, character: LotrCharacter, skill: RankedSkill) -> RankedSkill:
    added = total(skill_lines(book, character, skill.id)[1:], "roll")
    return replace(skill, ranks=max(0, skill.ranks - added)) if skill.ranks else skill


def _item(book: Book, character: LotrCharacter, entry: str) -> Item:
    item = entries.read(book, entries.item, entry)
    return item if '{"' in entry else arms.as_written(book, character, item, counted_out(entry)[1])


def _skills_are(block: Block) -> str:
    """Stat blocks give ranks. Two numbers, or more than ranks can be, leave it open."""
    skills = block.entries(SKILLS)
    if "total" in block.skills_are or "rank" in block.skills_are:
        return "" if "rank" in block.skills_are else TOTALS
    return UNANSWERED if any(map(_DOUBTFUL.search, skills)) else RANKS if skills else ""


def _race(book: Book, text: str) -> str:
    """Also from "Man (Dúnadan)" and "Hobbit, Harfoot"."""
    names = (without_brackets(text), *in_brackets(text), *re.split(r"[,/:]| ", text[:LONGEST_NAME]))
    return next(filter(None, (entries.id_of(book, "races", each) for each in names)), typed_id(names[0]))


def _powers(book: Book, block: Block) -> dict[str, object]:
    """Its abilities, a creature's traits, and its spells."""
    remarked = ((each, *entries.with_remark(book, each)) for each in block.entries("Abilities"))
    heads = [each if (r := book.ability(head)) and r.choices else head for each, head, _ in remarked]
    sizes = re.findall(r"[^\W\d]+", block.text("Size"))[:1]
    traits = {
        each: entries.id_of(book, "creature_traits", without_brackets(each)) for each in (*heads, *sizes)
    }
    spells = {each: entries.id_of(book, "spells", without_brackets(each)) for each in block.entries("Spells")}
    return {
        "abilities": [
            r.name if (r := book.ability(each)) else each[:LONGEST_NAME] for each in heads if not traits[each]
        ],
        "creature_traits": list(dict.fromkeys(filter(None, traits.values()))),
        "affairs": {"spells": list(dict.fromkeys(filter(None, spells.values())))},
        "spells": "\n".join(each for each, ref in spells.items() if not ref),
    }


def _notes(book: Book, block: Block) -> str:
    """With the remarks on edges and abilities, which have no other place."""
    listed = (each for title in (TRAITS, "Flaws", "Abilities") for each in block.entries(title))
    remarks = [each for each in listed if '{"' not in each and entries.with_remark(book, each)[1]]
    size = [f"Size: {each}" for each in block.parts.get("Size", ())]
    lines = [re.sub("^  > ?", "", line) for line in block.parts.get("Notes", ())]
    return "\n".join([*block.parts.get("", ()), *size, *remarks, *lines])


def draft_of(book: Book, block: Block) -> Draft:
    if any(len(lines) > MOST_ROWS for title, lines in block.parts.items() if title not in ("", "Notes")):
        raise Refusal(f"A list is longer than the limit of {MOST_ROWS:,}.")
    money = block.text("Money")
    fields: dict[str, object] = {
        "name": block.name,
        "notes": _notes(book, block),
        "race": _race(book, block.text("Race")),
        "favoured": [key for key in block.favoured if key in (*ATTRIBUTES, *REACTIONS)],
        "orders": [entries.read(book, entries.order, each) for each in block.entries("Orders")],
        **_powers(book, block),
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
        lines=(block.line, block.last_line),
        answer=_skills_are(block),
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


def _row(draft: Draft, made: LotrCharacter) -> dict[str, object]:
    return {
        "name": draft.name,
        "profile": {key: draft.number(key) for key in ATTRIBUTES},
        "ranks": {each.id: each.ranks for each in made.skills},
        "edges": {each.id: each.picks for each in made.traits if not each.flaw},
        "flaws": [each.id for each in made.traits if each.flaw],
        "race": made.race or None,
        "orders": [each.id for each in made.orders],
        "abilities": made.abilities,
        "gear": [
            {"text": each.name, "id": each.ref or None, "quantity": each.quantity} for each in made.items
        ],
        "may_be_totals": draft.answer == UNANSWERED,
        "description": draft.notes,
    }


class LotrReader(Reader):
    scores = {key: key.title() for key in ATTRIBUTES}
    lists = (SKILLS, TRAITS, GEAR)
    hint = "Paste a character that was copied as text, or stat blocks such as “Bearing 8, Nimbleness 10, …”"
    caveat = "The Library keeps only what a foe fights with; an encounter or a sheet keeps it all."
    question, answers = "Skill numbers are", (RANKS, TOTALS)

    def __init__(self, game: Game[LotrCharacter] | Game[Character]) -> None:
        assert isinstance(game.catalogue.book, Book)
        self._book, self._catalogue = game.catalogue.book, game.catalogue

    def read(self, text: str) -> Reading:
        reading, found = Reading([], []), blocks.read(text, self._is_known)
        if len(found) > MOST_ROWS:
            raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} characters.")
        is_own = blocks.is_own(text)
        for block in found:
            try:
                draft = draft_of(self._book, block)
                reading.drafts.append(draft._replace(answer="") if is_own else draft)
            except Refusal as reason:
                reading.problems.append(f"“{block.name[:80] or 'Unnamed'}”, line {block.line}: {reason}")
        if not reading.drafts:
            needs = listed(self.scores.values())
            raise Refusal(" ".join(reading.problems[:3]) or f"No character was found. It needs {needs}.")
        return reading

    def _is_known(self, name: str) -> bool:
        name = without_brackets(name[:LONGEST_NAME])
        return name_key(name) in self.vocabulary or bool(entries.id_of(self._book, "skills", name))

    def rows(self, text: str) -> tuple[list[dict[str, object]], list[str]]:
        drafts, problems = self.read(text)
        return [_row(draft, character_of(self._book, draft)) for draft in drafts], problems

    @cached_property
    def vocabulary(self) -> Mapping[str, Mention]:
        book = self._book
        gear = {row.name: row.id for row in offered(book.gear)} | book.other_names("gear")
        return {
            **{
                name_key(row.name): Mention((TRAITS, row.name), is_common=True) for row in offered(book.edges)
            },
            **{name_key(name): Mention((SKILLS, name), is_common=True) for name in book.skill_ids.values()},
            **{name_key(name): Mention((GEAR, book.gear[ref].name)) for name, ref in gear.items()},
            **{name_key(each): Mention((GEAR, each)) for each in ("Bite", "Claws", "Fangs")},
        }

    def loose_text(self, draft: Draft) -> str:
        """A stat block may name a weapon only as a skill's specialty."""
        specialties = (
            each for entry in draft.lists[SKILLS] if "ombat" in entry for each in in_brackets(entry)
        )
        return "\n".join([draft.notes, *specialties])

    def offers(self, draft: Draft) -> list[Listed]:
        """A skill keeps the number that follows it."""
        held = {entries.skill(self._book, each[:LONGEST_NAME]).name for each in draft.lists[SKILLS]}
        held |= {entries.trait(self._book, each[:LONGEST_NAME]).name for each in draft.lists[TRAITS]}
        found = []
        for title, name in (each for each in super().offers(draft) if each[1] not in held):
            ranked = re.search(
                rf"{re.escape(name)}(?: \([^()]*\))?:? \(?\+?\d\d?\b\)?", draft.notes, re.IGNORECASE
            )
            found += [(title, name)] if title != SKILLS else [(title, ranked[0])] if ranked else []
        return found

    def gaps(self, draft: Draft) -> list[Lack]:
        book, made = self._book, character_of(self._book, draft)
        found = [
            Lack("damage", f"{words.name} does {arms.UNSAID_DAMAGE}")
            for each in draft.lists[GEAR]
            if arms.is_natural(words := arms.said(each)) and not words.damage and '{"' not in each
        ]
        found += [Lack("weapon")] * all(arm.item is weapons.FISTS for arm in weapons.arms(book, made))
        return found + [Lack("armour")] * (not absorbs(book, made).value and "absorbs" not in made.overrides)

    def unknown(self, draft: Draft) -> list[str]:
        book, made = self._book, character_of(self._book, draft._replace(lists=dict.fromkeys(self.lists, ())))
        return [
            *([titled(made.race)] if made.race and made.race not in book.races else []),
            *(each.name for each in made.orders if each.id not in book.orders),
            *(each.name for each in abilities_of(book, made) if not each.record),
            *made.spells.splitlines(),
            *super().unknown(draft),
        ]

    def understood(self, title: str, entry: str) -> str:
        book = self._book
        try:
            if title == SKILLS:
                skill = entries.read(book, entries.skill, entry)
                return f"{skill.name} {skill.ranks}" if base_of(skill.id) in book.skills else ""
            if title == TRAITS:
                trait = entries.read(book, entries.trait, entry)
                return ("A flaw" if trait.flaw else "An edge") if trait.id in book.edges else ""
            item = entries.read(book, entries.item, entry)
            return item.with_quantity + ", worn" * (item.place == "worn") if item.ref or item.damage else ""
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
