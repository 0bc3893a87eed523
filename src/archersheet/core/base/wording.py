"""Numbers and ids as a player reads them."""

import re
import unicodedata
from collections.abc import Container, Iterable

_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth"
ORDINALS = tuple(_ORDINALS.split())
_TITLES = {
    *("a", "an", "the", "old", "young", "sir", "dame", "lord", "lady", "master", "mistress", "herr", "frau"),
    *("brother", "sister", "father", "mother", "captain", "sergeant", "baron", "doctor", "dr", "mr", "mrs"),
}


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def plus(value: int) -> str:
    """The tail of a sum: " + 2", " − 1" or nothing."""
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 1e-9 < chance < 0.005 + 1e-9:
        return "<1%"
    if 0.995 - 1e-9 < chance < 1 - 1e-9:
        return ">99%"
    return f"{abs(chance):.0%}"


def yards(distance: float) -> str:
    return f"{round(distance, 2):g}"


def in_yards(distance: float) -> str:
    return f"{yards(distance)} yard{'' if round(distance, 2) == 1 else 's'}"


def counted(count: float, noun: str) -> str:
    shown = round(count, 1)
    return f"{shown:g} {noun}{'' if shown == 1 else 's'}"


def calling_name(name: str) -> str:
    """The first word of a name that is not a title."""
    words = name.split() or ["?"]
    return next((word for word in words if word.lower().rstrip(".") not in _TITLES), words[-1])


def spoken(identifier: str) -> str:
    return identifier.replace("-", " ").replace("_", " ").capitalize()


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def titled(identifier: str) -> str:
    return " ".join(map(sentence_case, identifier.split("-")))


def slug(name: str) -> str:
    return "-".join("".join(c if c.isalnum() else " " for c in name.casefold().replace("'", "")).split())


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = [*words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def numbered(name: str, taken: Container[str], first: int = 1) -> str:
    """ "Goblin 3", with the lowest number that is free."""
    while f"{name} {first}" in taken:
        first += 1
    return f"{name} {first}"


def unused(name: str, taken: Container[str]) -> str:
    return numbered(name, taken, 2) if name in taken else name


# Unicode gives these no plain letter to fall back on.
_UNMARKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_DIGITS = re.compile(r"([0-9]+)")


def folded(text: str) -> str:
    """For searching: without case or accents, so that "jager" finds "Jäger"."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_UNMARKED)


def has_words(text: str, search: str) -> bool:
    """Whether every word of a search is somewhere in the text."""
    whole = folded(text)
    return all(word in whole for word in folded(search).split())


def sort_key(text: str) -> str:
    """As people sort: Éclaireur among the Es, and Guard 2 before Guard 10."""
    parts = _DIGITS.split(folded(text).strip())
    for place in range(1, len(parts), 2):
        parts[place] = parts[place].zfill(12)
    return f"{''.join(parts)}\0{text}"  # one string, since those compare much faster than lists
