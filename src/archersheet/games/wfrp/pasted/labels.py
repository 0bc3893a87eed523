"""The names of the characteristics in English, Polish and French, and the text around a profile."""

import re
from collections.abc import Iterable, Sequence

from archersheet.core.base.records import Refusal
from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS, Characteristic

Language = dict[str, Characteristic]
# Fewer than this is some other game's profile, or a scrap of prose.
ENOUGH = 12


def _language(names: str) -> Language:
    return {
        name: key
        for key, group in zip(CHARACTERISTICS, names.split(), strict=True)
        for name in group.split("/")
    }


_ENGLISH = _language("m/move/mv ws bs s/str t/tgh w i/init a/att/attack dex ld int cl wp/willpower fel")
LANGUAGES = (
    _ENGLISH | {name.casefold().replace(" ", ""): key for key, (_, name) in CHARACTERISTICS.items()},
    _language("sz ww us s wt żw/żyw/zw/zyw i a zr cp int op sw ogd/ogł/ogl"),
    _language("m cc ct f e b i a dex cd int cl fm soc"),
)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_LATER_EDITIONS = {"ag", "agi", "agility", "odp", "sb", "tb"}
_SUBHEADING = re.compile(
    r"((basic|main|current|starter) )?(profile?|stats|characteristics|values)|sep=.?"
    r"|(source|exported|generated|created|updated|date|author|page|version)\s*:.*",
    re.IGNORECASE,
)
_BARE_NAME = re.compile(r"[^\W\d][^\d:,|\t]{0,40}\d{0,3}")
_SCHEME = re.compile(r"scheme|schemat|plan de carri|\badvances\b", re.IGNORECASE)


def key_of(cell: str, language: Language) -> Characteristic | None:
    """Takes "WS", "ws:", "Weapon Skill" and "WS (Weapon Skill)"."""
    if len(cell) > 40:
        return None
    for text in (_BRACKETS.sub("", cell), *_BRACKETS.findall(cell)[:1]):
        if key := language.get(re.sub(r"[\s.:_*%!\-]", "", text).casefold()):
            return key
    return None


def language_of(cells: Iterable[str]) -> Language:
    distinct = set(cells)
    return max(LANGUAGES, key=lambda language: len({key_of(cell, language) for cell in distinct}))


def heading(line: str) -> str:
    """A line as a name, if it could be one."""
    text = " ".join(line.strip().strip('#=|:;,\t "').split())
    is_prose = len(text) > 80 or (text.endswith(".") and text.count(" ") > 3) or not text[:1].isalnum()
    return (
        ""
        if is_prose or _SUBHEADING.fullmatch(text)
        else re.sub(r"^name\s*[:=]\s*", "", text, flags=re.IGNORECASE)
    )


def heading_above(lines: Sequence[str], line: int) -> str:
    """A marked heading close above, or else the nearest line with words that is no subheading."""
    above = [text for text in reversed(lines[max(0, line - 10) : line]) if any(map(str.isalnum, text))]
    above = [text for text in above if not _SUBHEADING.fullmatch(text.strip(" #=:\t"))]
    marked = [text for text in above if text.startswith(("# ", "##", "=="))]
    past_a_description = [text for text in above[1:2] if _BARE_NAME.fullmatch(text.strip())]
    return next(filter(None, map(heading, marked[:1] + above[:1] + past_a_description)), "")


def names_a_scheme(text: str) -> bool:
    return bool(_SCHEME.search(text))


def refuse_other_editions(lines: Sequence[str]) -> None:
    words = set(re.findall(r"[^\W\d]+", " ".join(lines).casefold()))
    has_our_own = words & {"cl", "cool", "op", "ld", "leadership", "cp", "cd"}
    if words & _LATER_EDITIONS and words & {"ws", "weapon", "ww", "cc"} and not has_our_own:
        raise Refusal(
            "This is a later edition's profile: it has Agility, and no Cool or Leadership. "
            "Only 1st edition profiles can be read."
        )


def why_nothing(lines: Sequence[str]) -> str:
    if any(start in line.casefold() for line in lines for start in ("mwsbs", "szwwus", "mccct")):
        return "The headers and values have run together, so the values cannot be told apart."
    if any(count_in(line) >= ENOUGH for line in lines):
        return "There are headers, but no values under them."
    headers = " ".join(ABBREVIATIONS)
    return f"No WFRP profile was found. It needs {headers}, over their values or beside them."


def count_in(line: str) -> int:
    """How many different characteristics a line names."""
    words = set(re.findall(r"[^\W\d]+", line.casefold()))
    return max(len({language[word] for word in words & language.keys()}) for language in LANGUAGES)
