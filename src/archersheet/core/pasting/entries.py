"""The entries of a written list."""

import re
from collections.abc import Iterator

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "a": 1, "an": 1, "a pair of": 2, "pair of": 2, "a brace of": 2, "brace of": 2,
    "a dozen": 12, "twenty": 20,
}  # fmt: skip
_COUNT_FIRST = re.compile(
    rf"(?:(\d{{1,3}}(?:,\d{{3}})|\d{{1,6}}) ?[x×]?|({'|'.join(sorted(_COUNTS, key=len)[::-1])})) (\D.*)",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    r"(.*?[^\s,:])(?:,? ?×|,? x|:) ?(\d{1,6})|(.*?\S) ?\([x×]? ?(\d{1,6})\)", re.IGNORECASE
)
# Not a trophy, such as a necklace of teeth or a wolf's tail.
NATURAL_WEAPON = re.compile(
    r"(?!.*(?:'s|\b(?:of|lucky|wolf|bear|rat|boar|eagle|dragon|rabbit|gold|false|dried|drinking|hunting)\b))"
    r"(?:[\w-]+ ){0,2}(?:bite|claw|fang|talon|tusk|horn(?=s)|antler|gore|sting|stomp|kick|hoof|hoove|beak"
    r"|tentacle|tail|tail[- ]lash|pincer|teeth|jaw|mandible|trample|constriction)s?(?: attacks?)?",
    re.IGNORECASE,
)
NATURAL_ARMOUR = re.compile(r"\b(hide|skin|scales|shell|carapace|fur|bark|natural armou?r)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_MARK = re.compile(r"[()\[\]]|[;•·\u2028\t]|,(?!\d{3}\b)|(?<!\d),|\. (?=[A-Z])")


def outer_marks(text: str) -> Iterator[tuple[int, str]]:
    """The commas, semicolons and full stops that are outside brackets, with their places."""
    depth, last_close = 0, max(text.rfind(")"), text.rfind("]"))
    for found in _MARK.finditer(text):
        mark = found[0][0]
        if mark in "([":
            depth += found.start() < last_close  # one that is never closed must not swallow the list
        elif mark in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            yield found.start(), mark if mark in ",." else ";"


def split(text: str, separator: str) -> list[str]:
    cuts = [place for place, mark in outer_marks(text) if mark == separator]
    pieces = (text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def without_brackets(text: str) -> str:
    return " ".join(_BRACKETS.sub(" ", _BRACKETS.sub(" ", text)).split())


def in_brackets(text: str) -> list[str]:
    return [each[1:-1].strip() for each in _BRACKETS.findall(text)]


def counted_out(text: str) -> tuple[int | None, str]:
    """ "2 daggers", "two daggers", "dagger ×2" and "daggers (2)" as the count and the rest."""
    if found := _COUNT_FIRST.fullmatch(text):
        return (int(found[1].replace(",", "")) if found[1] else _COUNTS.get(found[2].lower())), found[3]
    if found := _COUNT_LAST.fullmatch(text):
        return int(found[2] or found[4]), found[1] or found[3]
    return None, text
