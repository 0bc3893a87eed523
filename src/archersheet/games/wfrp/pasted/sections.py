"""Which name, and which of the lines around it, belong to each profile."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archersheet.core.base.names import name_key
from archersheet.core.pasting.entries import without_brackets
from archersheet.core.pasting.markup import BOLD, level_of
from archersheet.games.wfrp.pasted import lists
from archersheet.games.wfrp.pasted.cells import Cells

_SCHEME = re.compile(r"scheme|schemat|plan de carri|\badvances\b", re.IGNORECASE)
_SUBHEADING = re.compile(
    r"((basic|base|typical|main|primary|secondary|current|starter|starting"
    r"|game|combat|wfrp|1e|1st edition) )*"
    r"(scores|combat|fighting|physical|main|primary"
    r"|profile?s?|stats?( ?(block|line))?|statistics|characteristics|attributes?( \W? ?values?)?|values|name)"
    r"|(advances? )?scheme( \(.*\))?|advances|schemat rozwoju|character (sheet|record)|sep=.?|page \d+|\d+"
    r"|(source|exported|generated|created|updated|date|author|page|version)\s*:.*",
    re.IGNORECASE,
)
_NAMED = re.compile(r"(?:[-*•] )?(?:name|title|imię|nom)\s*[:=|\t]\s*(.+)", re.IGNORECASE)
_FIELD = re.compile(r"[\w' ]{1,24} ?[:=] ")
_SMALL_WORDS = {"of", "the", "von", "van", "de", "der", "du", "la", "le", "and", "a", "in", "at", "zu"}
_ONLY_A_LEVEL = re.compile(
    r"(?:advance scheme\W*)?(?:(?:level|lvl\.?|poziom|niveau) ?(\d|I+V?)|(\d)(?:st|nd|rd|th) level)"
    r"\W*(?:advance scheme|advances)?",
    re.IGNORECASE,
)
_KIND_OF_CAREER = re.compile(
    r"(?: [-–—] | \(|, )(?:profesja (?:podstawowa|zaawansowana)|(?:an? |new )?(?:basic|advanced) career"
    r"|carrière (?:de base|avancée)|advance scheme)\)?$",
    re.IGNORECASE,
)
_ROW_LABEL = re.compile(
    r"(starter|starting|basic|current|advance|advances)( profile| scheme)?|scheme", re.IGNORECASE
)
_MOST_JOINED = 8  # tables that share their lists
_FARTHEST = 120  # lines above a profile in which its name is looked for


class Section(NamedTuple):
    rows: list[Cells]  # several for a table with nothing between its rows
    title: str
    is_scheme: bool  # by its title or a subheading
    lines: list[str]  # those around the rows
    span: tuple[int, int]  # its first and last line


class _Title(NamedTuple):
    line: int
    text: str
    level: int = 0


def _bare(line: str) -> str:
    return " ".join(line[:400].strip().strip("#=|:;,!\t ").split())


def as_name(line: str) -> str:
    """A line as a name, if it could be one."""
    text = _bare(line)
    text = text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text
    if found := _NAMED.fullmatch(text):
        return found[1]
    is_prose = len(text) > 80 or (text.endswith((".", "!", "?")) and text.count(" ") > 3)
    starts_well = text[:1].isalnum() or text[:1] in "\"'“‘"
    return "" if is_prose or not starts_well or _SUBHEADING.fullmatch(text) else text


def names_a_scheme(text: str) -> bool:
    return bool(_SCHEME.search(text))


def is_part_of_a_sheet(lines: Sequence[str], profile: Cells, scheme: Cells) -> bool:
    """Whether a scheme belongs to the profile beside it, and has no name of its own."""
    above, below = sorted((profile.first, scheme.first))
    between = list(_candidates(lines, above + 1, below))
    if _named_above(lines, 0, profile.first):
        return not any(each.level and not names_a_scheme(each.text) for each in between[:1])
    return all(names_a_scheme(each.text) for each in between)


def _named_above(lines: Sequence[str], floor: int, top: int) -> _Title | None:
    """A sheet's "Name:" line, past the headings in capitals that divide the sheet."""
    for place in range(top - 1, max(floor, top - _FARTHEST) - 1, -1):
        line = lines[place]
        if "name" in line[:20].casefold() and (found := _NAMED.fullmatch(_bare(line))):
            return _Title(place, found[1], BOLD + 1)
        if 0 < level_of(line) < BOLD and not line.isupper() and not _is_subheading(line):
            break
    return None


def level_in(text: str) -> str:
    """ "Level 2", for words that say no more than that."""
    found = _ONLY_A_LEVEL.fullmatch(_bare(text))
    return f"Level {found[1] or found[2]}" if found else ""


def _is_capitalised(name: str) -> bool:
    words = re.findall(r"[^\W\d][\w'’]*", without_brackets(name).split(",")[0])
    return 0 < len(words) < 8 and all(word[0].isupper() or word in _SMALL_WORDS for word in words)


def _is_subheading(line: str) -> bool:
    return lists.is_title(line) or bool(_SUBHEADING.fullmatch(_bare(line)))


def _candidates(lines: Sequence[str], floor: int, top: int) -> Iterator[_Title]:
    """Lines that could be the name, nearest first, up to the first heading."""
    for place in range(top - 1, max(floor, top - _FARTHEST) - 1, -1):
        line = lines[place]
        name = as_name(line) if line else ""
        if not name or (_is_subheading(line) and not _NAMED.fullmatch(_bare(line))):
            continue
        if _NAMED.fullmatch(_bare(line)):
            yield _Title(place, name, BOLD + 1)
        elif level := level_of(line):
            yield _Title(place, name, level)
            if level < BOLD:
                return
        elif not (lists.is_bullet(line) or lists.is_prose(line) or "|" in line.strip("| ")):
            is_field = _FIELD.match(name) and not (place == top - 1 and _is_capitalised(name))
            is_mid_sentence = name[0].islower() or (name.endswith(".") and place < top - 1)
            if not is_field and (place == 0 or not is_mid_sentence):
                yield _Title(place, name)


def _title(lines: Sequence[str], floor: int, top: int, following: int | None, outer: int) -> _Title | None:
    """`following` is where the next profile starts, and `outer` the level of the last one's heading."""
    if (not floor or outer > BOLD) and (sheet := _named_above(lines, floor, top)):
        return sheet
    found = list(_candidates(lines, floor, top))
    if not found:
        return None
    if named := [each for each in found if each.level > BOLD]:
        return named[0]
    nearest, heading = found[0], found[-1]
    if level := next((each for each in found if level_in(each.text)), None):
        return level
    near = next((each for each in found if each.level == BOLD), nearest)
    if 0 < heading.level < BOLD and near is not heading:
        is_shared = following is not None and not any(
            0 < level_of(line) < BOLD and not _is_subheading(line) for line in lines[top:following]
        )
        is_shared = is_shared or 0 < outer < heading.level  # it may head a part of the last one's text
        is_apart = any(map(str.strip, lines[heading.line + 1 : near.line])) and not any(
            _SUBHEADING.fullmatch(_bare(line)) for line in lines[heading.line + 1 : near.line]
        )
        is_next = all(lists.is_title(line) for line in lines[near.line + 1 : top] if line.strip())
        looks_right = near.level == BOLD or (_is_capitalised(near.text) and (is_next or is_shared))
        return near if looks_right and (is_shared or is_apart) else heading
    if near.level or len(found) == 1 or _is_capitalised(near.text):
        return near
    # "Hans Gruber" over "Human mercenary"
    above = found[1]
    opens = above.line == 0 or not lines[above.line - 1].strip()
    is_listed = any(map(lists.is_list_title, lines[max(floor, above.line - 2) : above.line]))
    return (
        above
        if opens and not is_listed and _is_capitalised(above.text) and above.line >= near.line - 1
        else near
    )


def _groups(lines: Sequence[str], rows: Sequence[Cells]) -> list[list[Cells]]:
    groups: list[list[Cells]] = []
    for row in rows:
        between = lines[groups[-1][-1].last + 1 : row.first] if groups else ()
        if row.is_top or not groups or any(any(map(str.isalnum, line)) for line in between):
            groups.append([])
        groups[-1].append(row)
    return groups


def divide(lines: Sequence[str], rows: Sequence[Cells]) -> list[Section]:
    groups = _groups(lines, rows)
    floors = [0, *(max(row.last for row in group) + 1 for group in groups)]
    tops = [group[0].first for group in groups]
    titles: list[_Title | None] = []
    for floor, top, following in zip(floors, tops, [*tops[1:], None], strict=False):
        titles.append(_title(lines, floor, top, following, titles[-1].level if titles and titles[-1] else 0))
    # A row with a name of its own needs no title, so a plain line above it may be the end of a list.
    starts = [
        title.line if title and (title.level or not group[0].name) else top
        for title, top, group in zip(titles, tops, groups, strict=True)
    ]
    sections: list[Section] = []
    career, is_open = "", False
    for place, (group, title) in enumerate(zip(groups, titles, strict=True)):
        end = starts[place + 1] if place + 1 < len(groups) else len(lines)
        start, name = starts[place], _KIND_OF_CAREER.sub("", title.text) if title else ""
        over = _title(lines, floors[place], title.line, None, 0) if title and not is_open else None
        level = title.level if title and 0 < title.level < BOLD else BOLD - 1
        if level_in(name):
            if over and (not career or level_in(name) in ("Level 1", "Level I")):
                career, start = _KIND_OF_CAREER.sub("", over.text), over.line
            name = f"{career} - {level_in(name)}" if career else name
        else:
            career, level = "", BOLD if title and title.level == BOLD and not is_open else level
        below = _own_lines(lines[floors[place + 1] : end], level, {name_key(row.name) for row in group})
        above = [lines[at] for at in range(start + 1, tops[place]) if not title or at != title.line]
        hints = [
            line for line in lines[max(floors[place], tops[place] - 4) : tops[place]] if names_a_scheme(line)
        ]
        section = Section(
            group,
            name or "".join(map(_bare, hints[-1:])),
            bool(hints) or names_a_scheme(title.text if title else ""),
            [*above, "", lists.UNDER_PROFILE, *below],
            (start, floors[place + 1] + len(below) - 1),
        )
        # Captioned tables under one heading, with nothing between them, share the lists that follow.
        is_caption = title and _is_caption(title, below) and len(group) == 1 and not _has_words(above)
        if is_open and (is_caption or career):
            section = _joined(sections.pop(), section)
        elif hints and not title and sections and not sections[-1].is_scheme and len(sections[-1].rows) == 1:
            # A sheet's own scheme must not take the lists that follow it.
            owner = name_of(sections[-1].rows[0], sections[-1].title)
            section = _joined(sections.pop(), section._replace(title=f"{owner} ({section.title})"))
            section = section._replace(is_scheme=False)
        sections.append(section)
        has_hands = group[0].cells.get("dex", "").strip("0-–— ")
        is_under_one = career or (is_caption and has_hands and (over or is_open)) or _has_level(name)
        is_open = bool(is_under_one) and not _has_words(below) and len(section.rows) < _MOST_JOINED
    return sections


def _has_words(lines: Sequence[str]) -> bool:
    return any(any(map(str.isalnum, line)) and not is_label(line) for line in lines)


def _has_level(name: str) -> bool:
    return bool(level_in(" ".join(name.split()[-2:]).strip("()")))


def _is_caption(title: _Title, below: Sequence[str]) -> bool:
    """A heading is one too, unless the lists stand under it as its own parts."""
    is_list_within = (not 0 < level_of(line) <= title.level for line in below if lists.is_list_title(line))
    return not 0 < title.level < BOLD or not any(is_list_within)


def _own_lines(lines: Sequence[str], level: int, names: set[str]) -> Sequence[str]:
    """Up to the next heading that is neither a part of the description nor a row's name."""
    headings = {at: level_of(line) for at, line in enumerate(lines) if level_of(line)}
    last_skills = max((at for at in headings if "skills" in lines[at].casefold()), default=0)
    for place, own in headings.items():
        line = lines[place]
        is_part = _is_subheading(line) or name_key(line) in names or level_in(line) or lists.for_whom(line)
        if own <= level and not is_part and not (place < last_skills and headings[last_skills] == own):
            return lines[:place]
    return lines


def _joined(first: Section, second: Section) -> Section:
    rows = [row._replace(name=name_of(row, each.title)) for each in (first, second) for row in each.rows]
    is_scheme = first.is_scheme or second.is_scheme
    return Section(rows, "", is_scheme, [*first.lines, *second.lines], (first.span[0], second.span[1]))


def name_of(row: Cells, title: str) -> str:
    own = "" if title and row.name.casefold() in ("profile", "stats") else " ".join(row.name.split())
    if title and level_in(own):
        return f"{title} - {level_in(own)}"
    name = f"{title} ({own})" if title and _ROW_LABEL.fullmatch(own) else own or title
    return re.sub(r"^'(?=[=+\-@])", "", name)


def is_label(line: str) -> bool:
    """A line such as "Stats", which says nothing once the profile has been taken from under it."""
    return bool(_SUBHEADING.fullmatch(_bare(line))) and ": " not in line
