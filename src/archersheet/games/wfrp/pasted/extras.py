"""Race, career, Fate, magic, traits and armour points: found in text as entries, and what those mean."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.base.names import Names
from archersheet.core.base.records import LONGEST_NAME, find
from archersheet.core.base.wording import spoken
from archersheet.core.model.content import offered
from archersheet.core.pasting.entries import in_brackets, split, without_brackets
from archersheet.games.wfrp.character.foes import career_steps, kin_of
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.character.written_numbers import PLACE, armour_points
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS, Location

_WORDED = {
    "Race": "race|species|rasa",
    "Former career": "(?:previous|former|past|prior|old) careers?",
    "Career": "(?:current )?(?:careers?(?: path| history)?|profession|occupation)|profesja|carrière",
}
_COUNTED = {
    "Fate": "fate(?:[ _]points?)?|punkty przeznaczenia|points de destin|(?-i:FPs?|PP)|fp(?=:)",
    "Magic points": "magic(?:al)?[ _]points?|power level|punkty magii|points de magie"
    "|(?-i:MPs?|PM|Mag)|mp(?=:)",
}
_OPENS = r"(?:^|(?<=[,;.|\t(•·])|(?<=  )|(?<=\d ))[ \t#*•|-]{0,9}+"
_IS = r" *+(?:[:=|\t]|[-–—] |\n)[\s|:*•-]{0,12}+"
_COUNT = r"(\d{1,3})(?: ?/ ?(\d{1,3}))?(?:[.,]00?)?(?![\w/]|[.,]\d)"
_FIELDS = [
    (label, re.compile(pattern, re.IGNORECASE | re.MULTILINE))
    for label, pattern in (
        *(
            (
                label,
                rf"(?:{_OPENS}|(?<!\w)(?=[\w ]{{4,16}}:))(?:{names}){_IS}"
                r"((?:(?!  | \w+:|\. )[^\n|\t:])++)(?!:)",
            )
            for label, names in _WORDED.items()
        ),
        *((label, rf"{_OPENS}(?:{names})(?:{_IS}| +){_COUNT}") for label, names in _COUNTED.items()),
        *((label, rf"\b(?:{names}) ?: ?{_COUNT}") for label, names in _COUNTED.items()),
        *(
            (
                label,
                rf"(?:^|(?<=[,;.] )|(?<=has )|(?<=^\()){_COUNT} ?(?:{names})\b(?! (?:per|each|a|to|for)\b)",
            )
            for label, names in _COUNTED.items()
        ),
    )
]
_ARMOUR = re.compile(
    r"[\s#*•|-]*+(?:(natural armou?r)|(toughness and armour)|armou?r(?: points?| values?)?|aps?)\b(.*)",
    re.IGNORECASE,
)
_ARMOUR_WORDS = re.compile(r"\b(aps?|points?|armou?r|and|on|to|over|the|locations?|none)\b", re.IGNORECASE)
_TRAITS = re.compile(r"[\s#*•|-]*+(?:[\w ]{0,14}(?:traits|rules|special|psychology|abilities) ?[:|])?", re.I)
_FORMER = re.compile(r"\b(?:ex|former(?:ly)?|previously|was)\b[- :]*", re.IGNORECASE)
_LEVEL = re.compile(r"(?:\b(?:level|lvl?)\.? ?([1-4])|\b([1-4])(?:st|nd|rd|th)? ?(?:level|$))", re.IGNORECASE)
_PERSONAL = re.compile(r"\b(?:(?:fe)?male|aged? \d+|\d\d+(?: years old)?$)|^an? |\.$", re.IGNORECASE)
_KINDS = {"Race": "races", "Career": "careers", "Spell": "spells", "Trait": "creature_traits"}


class Extras(NamedTuple):
    race: str = ""
    creature: str = ""  # a race that only the bestiary has
    careers: tuple[str, ...] = ()  # the present one last
    fate: int | None = None
    magic_points: int | None = None
    spells: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    armour: tuple[tuple[Location, int], ...] = ()  # in place of what the kit gives there
    hide: int = 0


@lru_cache(16)
def _names(book: Book, kind: str) -> Names:
    return Names({row.id: row.name for row in offered(getattr(book, kind))}, book.other_names(kind))


@lru_cache(4096)
def id_of(book: Book, kind: str, text: str) -> str:
    """Also for "Level 2 Wizard", "Sleep (1 MP)" and "Dwarf, male"."""
    bare = without_brackets(text)
    level = _LEVEL.search(text) if kind == "careers" else None
    levelled = f"{without_brackets(_LEVEL.sub('', text))} level {level[1] or level[2]}" if level else text
    start = _PERSONAL.sub("", re.split(r"[,:]| [-–—] ", bare)[0]) if kind != "creature_traits" else text
    return next(filter(None, map(_names(book, kind).find, (text, levelled, bare, start))), "")


def _described(book: Book, text: str) -> list[str]:
    """From words that say nothing else, such as "Female Dwarf Troll Slayer, age 60"."""
    if len(text) > 80 or ":" in text:
        return []
    if _FORMER.search(text) and _careers(book, text):
        return [f"Career: {text}"]
    words = re.sub(r"[,#*•|()]| [-–—] ", " ", _PERSONAL.sub("", text.strip())).split()
    for count in (2, 1, 0):
        race, career = " ".join(words[:count]), " ".join(words[count:])
        if (not count or id_of(book, "races", race)) and (not career or id_of(book, "careers", career)):
            return [f"{label}: {each}" for label, each in (("Race", race), ("Career", career)) if each]
    return []


def _armour(line: str, toughness: int | None) -> list[str]:
    found = _ARMOUR.fullmatch(line[:LONGEST_NAME])
    if not found or any(map(str.isalpha, _ARMOUR_WORDS.sub("", PLACE.sub("", found[3])))):
        return []
    if found[2] and toughness is None:
        return []
    less = toughness or 0 if found[2] else 0
    points = {place: max(0, each - less) for place, each in armour_points(found[3]).items()}
    if len(points) == len(LOCATIONS) and len(set(points.values())) == 1:
        return [f"{'Natural armour' if found[1] else 'Armour points'}: {points['body']}"]
    runs = groupby((place for place in LOCATIONS if place in points), lambda at: (at[-3:], points[at]))
    named = ((list(run), each) for (_, each), run in runs)
    return [
        f"Armour points: {f'{run[0][-3:]}s' if run[1:] else spoken(run[0]).lower()} {each}"
        for run, each in named
    ]


def is_armour(line: str) -> bool:
    return bool(_armour(line, 0))


def found_in(
    book: Book, name: str, lines: Sequence[str], more: Sequence[str], toughness: int | None
) -> tuple[list[str], list[str]]:
    """Entries such as "Race: Dwarf", from both sets of lines, and `lines` less those that said no more."""
    text = rest = "\n".join(line[:1000] for line in (*lines, "", *more))
    fields: dict[str, str] = {}
    for label, pattern in _FIELDS:
        if label not in fields and (found := pattern.search(rest)):
            value = str(max(int(each) for each in found.groups("0"))) if label in _COUNTED else found[1]
            fields[label] = value.strip(" ,;.")
            rest = rest[: found.start()] + re.sub(".", " ", found[0]) + rest[found.end() :]
    entries = [f"{label}: {fields[label]}" for label in (*_WORDED, *_COUNTED) if fields.get(label)]
    filled = [line for line in lines if any(map(str.isalpha, line))]
    for words in (*filled[:2], *in_brackets(name), *re.split(r", | [-–—] ", name, maxsplit=1)[1:]):
        described = [each for each in _described(book, words) if each.partition(":")[0] not in fields]
        fields |= {each.partition(":")[0]: each for each in described}
        entries += described
    entries += [each for line in more for each in _armour(line, toughness)]
    kept = []
    for line, before, after in zip(lines, text.split("\n"), rest.split("\n"), strict=False):
        title = _TRAITS.match(before)
        pieces = re.split("[,;.] ", before[title.end() :]) if title and title[0].strip(" #") else ()
        entries += [f"Trait: {each.strip(' .|')}" for each in pieces if id_of(book, "creature_traits", each)]
        if before == after or any(map(str.isalnum, after)):
            kept.append(line)
    return entries, kept


def _careers(book: Book, text: str) -> tuple[str, ...]:
    """From "Hunter → Scout" or "Scout (ex-Hunter)". None at all if the present one is unknown."""
    present, *former = _FORMER.split(text)
    present = re.sub(r", (?=level|lvl)", " ", present.strip(" ,;("), flags=re.IGNORECASE)
    names = [each for part in (*former, present) for each in split(re.sub("→|-?>|/", ",", part), ",")]
    ids = [id_of(book, "careers", each) for each in names]
    return tuple(filter(None, ids)) if present and ids and ids[-1] else ()


def _with(book: Book, known: Extras, entry: str) -> Extras:
    label, colon, text = (each.strip() for each in entry[:LONGEST_NAME].partition(":"))
    if not colon:  # as it may be typed: "Dwarf", "Sleep" or "Fate 2"
        labelled = (f"{label}: {entry}" for label, kind in _KINDS.items() if id_of(book, kind, entry))
        typed = next(labelled, "") or "".join(found_in(book, "", [], [entry], None)[0][:1])
        return _with(book, known, typed) if typed else known
    label = label.capitalize()
    if label == "Race" and (race := id_of(book, "races", text)):
        return known._replace(race=race)
    if label == "Race":
        return known._replace(creature=id_of(book, "foes", text) or known.creature)
    if label == "Career":
        return known._replace(careers=(*known.careers, *careers) if (careers := _careers(book, text)) else ())
    if label == "Former career":
        return known._replace(careers=(*_careers(book, text), *known.careers))
    if label.startswith("Spell") and (spell := id_of(book, "spells", text)):
        return known._replace(spells=tuple(dict.fromkeys((*known.spells, spell))))
    if label == "Trait" and (trait := id_of(book, "creature_traits", text)):
        return known._replace(traits=tuple(dict.fromkeys((*known.traits, trait))))
    if label == "Armour points":
        return known._replace(armour=(*known.armour, *armour_points(text).items()))
    if not re.fullmatch(r"[0-9]{1,3}", text):
        return known
    if label.startswith("Fate"):
        return known._replace(fate=int(text))
    if label == "Magic points":
        return known._replace(magic_points=int(text))
    return known._replace(hide=int(text)) if label == "Natural armour" else known


def read(book: Book, entries: Iterable[str]) -> Extras:
    known = Extras()
    for entry in entries:
        known = _with(book, known, entry)
    return known


@lru_cache(4096)
def meaning(book: Book, entry: str) -> str:
    """Empty if it has none."""
    known = read(book, [entry])
    names = (
        *([book.races[known.race].name] if known.race else []),
        *([book.foes[known.creature].name] if known.creature else []),
        *(book.careers[each].name for each in known.careers),
        *(book.spells[each].name for each in known.spells),
        *(book.creature_traits[each].name for each in known.traits),
    )
    return ", ".join(names) or ("Read" if known != Extras() else "")


def put_onto(book: Book, character: WfrpCharacter, known: Extras) -> WfrpCharacter:
    """All but its armour. What the text does not give stays as it is."""
    careers = (
        *character.careers,
        *career_steps(book, (c for c in known.careers if not find(character.careers, c))),
    )
    affairs = replace(
        character.affairs, spells=tuple(dict.fromkeys((*character.affairs.spells, *known.spells)))
    )
    if known.magic_points is not None:  # so its careers' points are not rolled again
        affairs = replace(affairs, power=known.magic_points, power_from=tuple(step.id for step in careers))
    return replace(
        character,
        race=known.race or character.race,
        kin=kin_of(book, known.creature) or character.kin,
        careers=careers,
        fate=character.fate if known.fate is None else known.fate,
        creature_traits=tuple(dict.fromkeys((*character.creature_traits, *known.traits))),
        affairs=affairs,
    )
