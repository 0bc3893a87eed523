"""The lists that go with a profile: on one line, wrapped by a PDF, as bullets, or one entry a line."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from archersheet.core.pasting.entries import outer_marks, split, without_brackets
from archersheet.core.pasting.markup import level_of

_SKILLS = (
    r"(?:career |typical |other |additional )?skills?(?: (?:and|&) (?:talents|abilities))?"
    r"|umiejętności|compétences"
)
_GEAR = (
    r"trappings?|possessions?|equipment|gear|inventory|kit|items|belongings|weapons?|armou?r|money|carries"
    r"|melee|missiles?|ranged|ekwipunek|wyposażenie|przedmioty|broń|zbroja|uzbrojenie|pancerz"
    r"|dotations?|équipement|armes|armure"
)
_TRAPPINGS = (
    r"(?:(?:typical|other|career|starting|personal|natural|melee|missile|ranged|magic(?:al)?) )?"
    rf"(?:{_GEAR}|arms(?= (?:and|&) ))(?:(?:, | and | ?[&/] ?)(?:{_GEAR})){{0,2}}"
)
_LEVEL = r"(?:level|lvl)\.? ?\d|\d(?:st|nd|rd|th) level"
_SCHOOL = (
    rf"(?:(?:{_LEVEL}) )?(?:petty|battle|demon(?:ic|ologist|ology)|elemental(?:ist)?|illusion(?:ist)?"
    rf"|necroman(?:cy|tic|cer)|druidic)(?: magic)?(?: spells)?(?:,? \(?(?:{_LEVEL}|\d|I+V?)\)?)?"
)
_SPELLS = (
    r"(?:known )?spells?(?: known| list)?|(?:petty|battle) magic(?: level)?(?: \d)?|czary|zaklęcia|sorts"
)
_OTHERS = (
    r"(?:career )?(?:exits?|entries)|careers?|(?:magic|fate|insanity) points|notes?"
    r"|profesje (?:wyjściowe|wejściowe|wstępne)|débouchés|filières|armou?r points|psychology"
    r"|talents|special (?:rules|attacks|abilities)|(?:psychological |physical )?traits"
    r"|physique|alignment|description"
    r"|background|history|personality|appearance|tactics|age|race|quotes?|secrets?|motivations?|languages"
)
_NAMES = rf"(?:(?P<skills>{_SKILLS})|(?P<trappings>{_TRAPPINGS})|(?P<spells>{_SPELLS})|{_OTHERS})"
_TITLE = re.compile(
    rf"[\s#|]*+(?P<bullet>[-*•] +)?{_NAMES}(?: ?\((?P<remark>[^()]{{0,40}})\))? *+"
    r"(?:[:=|\t]|[-–—•] |\.? *$)(?P<rest>.*)",
    re.IGNORECASE,
)
_TITLE_WITHIN = re.compile(rf"(?<=[.;,\d)] ){_NAMES} ?:", re.IGNORECASE)
_LIST = rf"(?P<title>{_SKILLS}|{_TRAPPINGS}|{_SPELLS})"
_QUALIFIED = [
    re.compile(rf"[\s#]*+{pattern} *(?::(?P<rest>.*))?", re.IGNORECASE)
    for pattern in (
        rf"{_LIST}(?: [-–—] |, | ?\(| at | for |: | )(?P<whose>[^:()]{{1,60}}?)\)?",
        rf"(?P<whose>[^:]{{1,60}}?)(?:['’]s| [-–—])? {_LIST}",
    )
]
_SCHOOL_TITLE = re.compile(rf"[\s#*•-]*+(?:{_SCHOOL}|{_LEVEL})(?: ?:| [-–—] | *$)", re.IGNORECASE)
_ATTACKS = re.compile(r"[\s#*•|-]*+(?:special |natural )?attacks? ?[:|\t]", re.IGNORECASE)
_NAME_AND_MORE = re.compile(r"[\s|]*+name ?:", re.IGNORECASE)
_BETWEEN_FIELDS = re.compile(r"(?<=[^\s:])(?:  ++|\t++| ?[|,;] )(?=[^\W\d][\w ]{0,15}:)")
_NEXT_NPC = re.compile(r"(?<=\. )[^.:]{1,60}:? M:?(?: \d\d?,?)? WS\b")
_BULLET = re.compile(r"(\s*+)(?:[-*+–] +|[•◦▪·●‣\uf0b7]\s*|\*+(?=\w)|\d{1,2}[.)] +)(?:\[[ xX]\] )?(.*)")
_FIELD = re.compile(r"[^\W\d][\w' ]{0,24}: ")
_SENTENCE = re.compile(r"\b(he|she|they|is|are|was|were|has|have|will|can|who|when|if)\b", re.IGNORECASE)
_KEEPS_HYPHEN = re.compile(r"\b(two|one|double|left|half|well|knuckle|sword|ill|self|\d+)-$", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:[,;/&-]|\b(?:and|or|with|of|an?|to)|(?:[,;:]|with|and) \d+)$")
_NOTHING = re.compile(r"none|nil|nothing|n/a|\W*", re.IGNORECASE)
_WRAPPED = 36  # a shorter line was ended by its writer, not by the margin
UNDER_PROFILE = "## "  # stands where the scores were, and ends any list above them
type Known = Callable[[str], bool]


class Lists(NamedTuple):
    skills: list[str]
    trappings: list[str]
    spells: list[str]
    loose: list[str]
    prose: list[str]  # every other line


def is_title(line: str) -> bool:
    """Whether the line starts one of the usual parts of a description."""
    return bool(_TITLE.match(line))


def is_list_title(line: str) -> bool:
    found = _TITLE.match(line)
    return bool(found and (found["skills"] or found["trappings"] or found["spells"]))


def for_whom(line: str) -> list[tuple[str, str]]:
    """Each reading of a title such as "Skills - Level 1" or "Captain's gear: …": whose, and the rest."""
    return [
        (found["whose"], f"{found['title']}: {found['rest'] or ''}")
        for pattern in _QUALIFIED
        if (found := pattern.fullmatch(line[:1000]))
    ]


def is_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def is_prose(line: str) -> bool:
    bare = without_brackets(line[:400])
    longest = max(len(piece.split()) for piece in re.split("[,;]", bare))
    return (longest > 3 and bool(_SENTENCE.search(bare))) or (longest > 6 and bare.endswith((".", "!", "?")))


def at_titles(line: str) -> list[str]:
    """A line such as "… Fel 30. Skills: … Trappings: …" as one line for each part."""
    if ":" not in line or max(line.count("\t"), line.count("|"), line.count('"') * 6) > 10:
        return [line]
    if _NAME_AND_MORE.match(line):
        return _BETWEEN_FIELDS.split(line)
    cuts = [0, *(found.start() for found in _TITLE_WITHIN.finditer(line)), len(line)]
    if len(cuts) > 2:  # the next NPC may follow on the same line
        cuts = sorted({*cuts, *(found.start() for found in _NEXT_NPC.finditer(line, cuts[1]))})
    return [line[start:end] for start, end in pairwise(cuts)]


def _cells(line: str) -> list[str]:
    return [
        cell.strip() for cell in re.split(r"[|\t]", line.strip(" ").removeprefix("|").removesuffix("|"))[:20]
    ]


def _unwrapped(lines: Sequence[str]) -> str:
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts and re.search(r"\w[-‐]$", parts[-1][-2:]):
            is_one_word = line[0].islower() and not _KEEPS_HYPHEN.search(parts[-1][-12:])
            parts[-1] = parts[-1][:-1] if is_one_word else parts[-1]
        elif parts and not parts[-1].endswith("/"):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


class _Reader:
    def __init__(self, lines: Sequence[str], known: Known) -> None:
        self._lines, self._known = lines, known
        self._place = 0
        self._is_in_spells = self._is_under_profile = False
        self.found = Lists([], [], [], [], [])

    def read(self) -> Lists:
        while self._place < len(self._lines):
            line = self._lines[self._place]
            self._place += 1
            line = self._retitled(line)
            title = _TITLE.match(line)
            cells = _cells(line)
            if len(cells) > 1 and all(map(is_list_title, cells)):
                self._columns(cells)
            elif title and is_list_title(line) and not (len(cells) > 3 and not any(map(self._known, cells))):
                self._is_in_spells = bool(title["spells"])
                self.found.prose.extend(filter(None, [title["remark"] if title["spells"] else ""]))
                self._keep(line, self._list(line, title["rest"].strip("|:=\t "), bool(title["bullet"])))
            elif not self._takes_loose(line):
                self._is_in_spells = self._is_in_spells and not is_title(line)
                self.found.prose.append(line)
        return self.found

    def _takes_loose(self, line: str) -> bool:
        """Bullets of known things with no title, straight under the profile. Each is sorted later."""
        bullet = _BULLET.match(line)
        if self._is_under_profile and bullet and not is_prose(line):
            entries = self._divided(bullet[2], surely=False)
            if entries and all(map(self._known, entries)):
                self.found.loose.extend(entries)
                return True
        if line == UNDER_PROFILE or level_of(line) or (line.rstrip().endswith(":") and not bullet):
            self._is_under_profile = line == UNDER_PROFILE
        return False

    def _retitled(self, line: str) -> str:
        """Under "Spells", "Battle 1: …" is more of them. "Attacks: bite" lists weapons, unless in prose."""
        if self._is_in_spells and (found := _SCHOOL_TITLE.match(line)):
            return f"Spells: {line[found.end() :]}"
        if (found := _ATTACKS.match(line)) and not is_prose(rest := line[found.end() :].strip("| ")):
            return f"Weapons: {rest}" if not rest or any(map(self._known, split(rest, ","))) else line
        return line

    def _keep(self, title: str, entries: Sequence[str]) -> None:
        found = _TITLE.match(title)
        kept = self.found.skills if found and found["skills"] else self.found.trappings
        if found and found["spells"]:
            kept = self.found.spells
            texts = (
                each[school.end() :] if (school := _SCHOOL_TITLE.match(each)) else each for each in entries
            )
            entries = [each for text in texts for each in split(text, ",")]
        for entry in (re.sub(r"^(and|&) |(?<!\.)[.,;]$", "", each).strip() for each in entries):
            parts = entry.split(" and ")  # "Ride and Swim" are two, but a bow and its arrows are one entry
            is_two = kept is not self.found.trappings and len(parts) == 2 and all(map(self._known, parts))
            kept += parts if is_two else [] if _NOTHING.fullmatch(entry) else [entry]

    def _columns(self, titles: list[str]) -> None:
        """Lists side by side, in a table."""
        while self._place < len(self._lines) and (line := self._lines[self._place]).strip():
            if level_of(line) or is_title(line):
                break
            for title, cell in zip(titles, _cells(line), strict=False):
                self._keep(title, self._divided(cell, surely=False))
            self._place += 1

    def _next(self) -> int:
        """The place of the next line that is not blank."""
        place = self._place
        while place < len(self._lines) and not self._lines[place].strip():
            place += 1
        return place

    def _is_an_entry(self, place: int) -> bool:
        """A line such as "Weapons (any)" heads a list only if it has a colon, or entries of another sort."""
        line, below = self._lines[place], "".join(self._lines[place + 1 : place + 2])
        title, bullet, next_bullet = _TITLE.match(line), _BULLET.match(line), _BULLET.match(below)
        if not title or not title["trappings"] or title["rest"] or ":" in line or level_of(line):
            return False
        if bullet:
            return not next_bullet or len(next_bullet[1]) <= len(bullet[1])
        return bool(title["remark"] and not next_bullet and self._lines[place - 1].strip())

    def _ends_list(self, place: int) -> bool:
        if place >= len(self._lines):
            return True
        line = self._lines[place].strip()
        if self._is_in_spells and _SCHOOL_TITLE.match(line):
            return True
        if self._is_an_entry(place):
            return False
        if self._known(line.rstrip(",;.")) and not level_of(line) and not is_list_title(line):
            return False
        is_field = _FIELD.match(line + " ") and not self._known(re.split("[,;]", line)[0])
        return bool(level_of(line) or is_title(line) or is_field or line[0] in "|♦†‡" or "\t" in line)

    def _list(self, title: str, rest: str, is_bulleted: bool) -> list[str]:
        if rest.startswith("[") and rest.endswith("]") and rest.count("[") == 1:  # as in YAML
            return [each.strip("\"'") for each in split(rest[1:-1], ",")]
        if rest:
            return self._running(rest, len(title))
        place = self._next()
        if place < len(self._lines) and is_bullet(self._lines[place]):
            return self._bullets(len(title) - len(title.lstrip()) if is_bulleted else -1)
        if self._ends_list(place) or is_prose(self._lines[place]):
            return []
        first = self._lines[place].strip()
        self._place = place + 1
        if len(self._divided(first, surely=False)) > 1 or first[-1] in ",;" or len(split(first, ",")) > 2:
            return self._running(first, len(first))
        entries, is_spaced = [first], self._next() > self._place
        while not self._ends_list(place := self._next()) and (is_spaced or place == self._place):
            line = self._lines[place].strip()
            if entries[-1].count("(") > entries[-1].count(")") and len(entries[-1]) < 400:
                entries[-1] = _unwrapped([entries[-1], line])
            elif is_prose(line) or is_bullet(line) or (place > self._place and line.endswith(".")):
                break
            else:
                entries.append(line)
            self._place = place + 1
        return [each for entry in entries for each in self._divided(entry, surely=False)]

    def _bullets(self, outer_indent: int) -> list[str]:
        items: list[list[str]] = []
        while (place := self._next()) < len(self._lines):
            line = self._lines[place]
            bullet = _BULLET.match(line)
            if (
                bullet
                and len(bullet[1]) > outer_indent
                and (not is_list_title(line) or self._is_an_entry(place))
            ):
                items.append([bullet[2]])
            elif (
                bullet
                and len(bullet[1]) > outer_indent
                and (title := _TITLE.match(line))
                and title["spells" if self._is_in_spells else "trappings"]
            ):
                items.append([title["rest"].replace(",", ";") if "(" not in line else title["rest"]])
            elif not bullet and items and place == self._place and self._carries_on(items[-1][-1], line):
                items[-1].append(line)
            else:
                break
            self._place = place + 1
        return [each for item in items for each in self._divided(_unwrapped(item), surely=False)]

    def _carries_on(self, before: str, line: str) -> bool:
        return not is_title(line) and (
            line.startswith("  ") or line[0].islower() or before.count("(") > before.count(")")
        )

    def _running(self, first: str, width: int) -> list[str]:
        lines, depth = [first], first.count("(") - first.count(")")
        while self._place < len(self._lines):
            before, place = lines[-1], self._next()
            is_open = depth > 0 or bool(_GOES_ON.search(before[-12:]))
            if place == len(self._lines) or (place > self._place and not is_open):
                break
            line = self._lines[place].strip()
            last, start = re.split("[,;]", before)[-1].strip(), re.split("[,;.]", line)[0]
            is_one = self._known(f"{last} {start}") and not self._known(
                last
            )  # "Specialist" over "Weapon: Net"
            is_tail = depth > 0 or is_one or (line[0].islower() and ":" not in line)
            if (self._ends_list(place) or is_bullet(line)) and (
                not is_tail or (depth > 0 and is_list_title(line))
            ):
                break
            if not (is_open or line[0].islower() or line[0] == "("):
                if before[-1] == "." or (not is_one and is_prose(line)):
                    break
                if not is_one and self._known(start) and (self._known(last) or width < _WRAPPED):
                    lines[-1] += ";" if ";" in first else ","
                elif not is_one and (
                    width < _WRAPPED or not re.search("[,;]" if self._known(last) else "[,;.]", line)
                ):
                    break
            lines.append(line)
            depth, width = depth + line.count("(") - line.count(")"), len(line)
            self._place = place + 1
        text = _unwrapped(lines).replace(" | ", "; ")
        for place, mark in outer_marks(text):
            if mark == "." and is_prose(text[place + 2 :]):
                self.found.prose.append(text[place + 2 :])
                text = text[:place]
                break
        return self._divided(text, surely=True)

    def _divided(self, text: str, *, surely: bool) -> list[str]:
        """Where semicolons or bullets divide a list, a comma does so only between things that are known."""
        pieces, entries = split(text, ";"), []
        for piece in pieces:
            parts = split(piece, ",")
            is_list = (surely and len(pieces) == 1) or (len(parts) > 1 and sum(map(self._known, parts)) > 1)
            entries += parts if is_list else [piece]
        return entries


def read(lines: Sequence[str], known: Known) -> Lists:
    return _Reader(lines, known).read()
