"""The names of the characteristics in English, Polish and French."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS, Characteristic

type Language = dict[str, Characteristic]
# Fewer than this is some other game's profile, or a scrap of prose.
ENOUGH = 12
ORDER = tuple(CHARACTERISTICS)
# Columns that often follow a profile's own: Magic, Fate and Insanity Points, and the like.
EXTRAS = {
    "mp", "fp", "ip", "mag", "xp", "ep", "exp", "ap", "pl", "fate", "pp", "pm", "po", "pd", "pf", "sb", "tb",
}  # fmt: skip
LATER_EDITIONS = {"ag", "agi", "agl", "agility", "odp"}
LATER_EDITION = (
    "This is a later edition's profile: it has Agility, and no Cool or Leadership. "
    "Only 1st edition profiles can be read."
)
RUN_TOGETHER = "The headers and values have run together, so the values cannot be told apart."
OUT_OF_STEP = "The values do not fit their headers. Is one missing?"
NO_HEADERS = "There is a row of values, but no headers that can be read over it."
NO_VALUES = "There are headers, but no values under them."
NOTHING = f"No WFRP profile was found. It needs {' '.join(ABBREVIATIONS)}, over their values or beside them."


def _language(names: str) -> Language:
    return {
        name: key
        for key, group in zip(CHARACTERISTICS, names.split(), strict=True)
        for name in group.split("/")
    }


_ENGLISH = _language(
    "m/move/mv/mov ws bs s/str t/tgh w/wnd i/init/ini a/att/atk/attack dex/dx ld/ldr int cl wp/wil fel"
)
LANGUAGES = (
    _ENGLISH | {name.casefold().replace(" ", ""): key for key, (_, name) in CHARACTERISTICS.items()},
    _language("sz ww us s wt żw/żyw/zw/zyw i a zr cp int op sw ogd/ogł/ogl"),
    _language("m cc ct f e b i a dex cd int cl fm soc"),
)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_RUN_TOGETHER = re.compile("mwsbs|szwwus|mccct", re.IGNORECASE)


@lru_cache(4096)
def _spellings(cell: str) -> tuple[str, ...]:
    texts = (_BRACKETS.sub("", cell), *_BRACKETS.findall(cell)[:1])
    return tuple(re.sub(r"[\s.:;_*%!#\-]", "", text).casefold() for text in texts)


def key_of(cell: str, language: Language) -> Characteristic | None:
    """Takes "WS", "ws:", "Weapon Skill" and "WS (Weapon Skill)"."""
    for text in _spellings(cell) if len(cell) <= 40 else ():
        if text in language:
            return language[text]
    return None


def language_of(cells: Iterable[str]) -> Language:
    """Several at once, if a page has profiles in several."""
    distinct = set(cells)
    counts = [len({key_of(cell, language) for cell in distinct} - {None}) for language in LANGUAGES]
    used = (each for each, count in zip(LANGUAGES, counts, strict=True) if count >= min(ENOUGH, max(counts)))
    return {name: key for language in used for name, key in language.items()}


def misspelt(keys: Sequence[Characteristic | None], place: int, cell: str) -> Characteristic | None:
    """What an unknown header is, if the 13 others stand in order around it and it starts as that one does."""
    for index, key in enumerate(ORDER):
        start = place - index
        looks_right = cell[:1].casefold() == key[0] or (key == "i" and cell in ("l", "1"))
        around = [None if each == key else each for each in ORDER] if looks_right and start >= 0 else None
        if around and len(cell) <= 12 and list(keys[start : start + len(ORDER)]) == around:
            return key
    return None


def has_run_together(line: str) -> bool:
    return bool(_RUN_TOGETHER.search(line))


def count_in(line: str) -> int:
    """How many different characteristics a line names."""
    words = set(re.findall(r"[^\W\d]+", line.casefold()))
    return max(len({language[word] for word in words & language.keys()}) for language in LANGUAGES)
