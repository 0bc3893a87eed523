"""Finds the characters in a text, each as its labelled parts. Stat blocks use the same labels."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from textwrap import dedent

from archersheet.core.pasting import markup
from archersheet.core.pasting.entries import NATURAL_ARMOUR, split
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS
from archersheet.games.lotr.pasted import layout

SKILLS, TRAITS, GEAR = "Skills", "Edges and flaws", "Gear"
EXACT = "For Archersheet"  # the title over the fields that have no words of their own
DERIVED = (*REACTIONS, "defence", "health")
COUNTS = ("courage", "renown", "corruption", "advancements")
_SHORT = {name[:3]: name for name in ATTRIBUTES} | {
    "brg": "bearing", "defense": "defence", "wound levels": "wound_levels", "health levels": "wound_levels",
}  # fmt: skip
_NAMES = "|".join((*sorted(_SHORT, key=len)[::-1], *ATTRIBUTES, *DERIVED, *COUNTS))
_SOURCES = r"(?: ?\([^\W\d][^()\d]{1,24}\))?"  # as in "Stamina (Str/Vit) +2"
_NUMBER = re.compile(
    rf"\b({_NAMES})\b(\*?){_SOURCES}[ :=|\t.]*+([^\s,;|(*/]*+)(\*?)"
    r"(?: *\([+±−–-]?\d+\)|[ /]+[+±−–-]\d\b)?( ?\*)?",
    re.IGNORECASE,
)
_STARTS_NUMBERS = re.compile(rf"[\s|*•-]*+(?:{_NAMES})\b\*?{_SOURCES}[ :=|\t.]*+[+±−–?\d-]", re.IGNORECASE)
_TITLES = {
    "Name": "name|character name",
    "Race": "race",
    "Orders": r"(?:elite )?order(?:s|\(s\))?",
    SKILLS: "(?:(?:order|racial|other) )?skills",
    TRAITS: "edges|traits|edges (?:and|&) flaws",
    "Flaws": "flaws",
    GEAR: "gear|equipment|possessions|inventory"
    "|(?:natural )?(?:weapons?|attacks?)(?: (?:and|&) (?:armou?r|gear))?",
    "Armour": "(?:natural )?armou?r|protection|absorbs",
    "Abilities": "(?:(?:order|race|racial|special) )?abilities",
    "Spells": "spells(?: known)?",
    "Size": "size",
    "Money": "money",
    "Notes": "notes",
    "": "attributes|reactions|stats|statistics|stat block|profile|(?:secondary|derived) attributes",
    EXACT: EXACT,
}
_ANY_TITLE = "|".join(f"({each})" for each in _TITLES.values())
_TITLE = re.compile(
    rf"(?:#+ |[-*•] )?(?:{_ANY_TITLE})(?: \((?P<remark>[^()]*)\))?(?: ?:\s*(?P<rest>.*)|\s*)", re.I
)
_TITLE_WITHIN = re.compile(rf"(?:(?<=[.;,|\d)] )|(?<=  ))(?=(?:{_ANY_TITLE}|{_NAMES}) ?:)", re.IGNORECASE)
_ABSORBS = re.compile(
    r" ?\(?\b(?:(?:absorbs|protection):? )?(\d\d?)(?: (?:points?|pts|protection))?\)?$", re.I
)
_BULLET = re.compile(r"^(?:\s*+(?:[-*•]|\d\d?[.)]) |  )")
_GOES_ON = re.compile(
    r"(?:damage:? |dmg:? )?\d?d6(?! ?(?:silver|copper|gold|[scg]p|arrows))|[-+]\d", re.IGNORECASE
)
_GAP = 4  # lines
_BREAK = "\f"  # between two lists that go under one title
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")  # as web pages have
_LISTS = (SKILLS, TRAITS, "Flaws", GEAR, "Orders", "Abilities", "Armour", "Spells")


@dataclass
class Block:
    line: int
    name: str = ""
    level: int = 0  # of its heading
    last_line: int = 0
    skills_are: str = ""  # what the title of its skills says in brackets
    numbers: dict[str, str] = field(default_factory=dict)
    favoured: list[str] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)

    def text(self, title: str) -> str:
        return "\n".join(self.parts.get(title, ())).strip("\n")

    def entries(self, title: str) -> list[str]:
        """An indented line or a bullet is one entry. The others run on, divided by commas."""
        entries: list[str] = []
        for is_bullet, group in groupby(self.parts.get(title, ()), lambda line: bool(_BULLET.match(line))):
            lines = [_BULLET.sub("", line).strip() for line in group]
            if is_bullet:
                entries += lines
                continue
            is_wrapped = any(
                len(split(line, ",")) + len(split(line, ";")) > 2 or line.endswith(",") for line in lines
            )
            for run in " ".join(lines).split(_BREAK) if is_wrapped else lines:
                text = re.sub("(?<! )  ++(?=[A-Z])", "; ", run.strip(_BREAK + " ").removesuffix("."))
                entries += [each for piece in split(text, ";") for each in _divided(piece)]
        return [each for each in entries if each and each.casefold() != "none"]


def _divided(text: str) -> list[str]:
    """In "Bite +7, 2d6+3" the comma starts no new entry."""
    entries: list[str] = []
    for part in split(text, ","):
        if entries and _GOES_ON.match(part):
            entries[-1] += f", {part}"
        else:
            entries.append(part)
    return entries


def _across(lines: list[str]) -> list[str]:
    """A row of attributes' names over a row of values, as pairs."""
    rows = [place for place, line in enumerate(lines) if any(map(str.isalnum, line))]
    for above, below in pairwise(rows):
        names = re.findall(r"[^\s|,;]+", lines[above][:200])
        if len(names) > 2 and all(re.fullmatch(_NAMES, each, re.IGNORECASE) for each in names):
            values = re.findall(r"[^\s|,;]+", re.sub(r" ?\([^()]*\)", "", lines[below][:400]))
            values = values if len(values) == len(names) else ["?"] * len(names)
            lines[above], lines[below] = ", ".join(map(" ".join, zip(names, values, strict=True))), ""
    return lines


def _lines(text: str) -> Iterator[layout.Line]:
    text = _ODD_SPACE.sub(" ", text)
    if is_own(text):  # taken as it is, since a character's notes may well hold asterisks
        yield from zip(*markup.short_gaps(text.replace("\r\n", "\n")), strict=True)
        return
    lines = markup.plain_lines(text)
    texts = dedent(_ODD_SPACE.sub(" ", "\n".join(lines.texts))).split("\n")  # those written as &nbsp; too
    for line, number in layout.unfolded(_across(texts), lines.numbers, _TITLE.fullmatch):
        is_part = _TITLE.fullmatch(line.strip()) or _STARTS_NUMBERS.match(line)
        cuts = [found.start() for found in _TITLE_WITHIN.finditer(line[:2000])] if is_part else []
        for start, end in pairwise([0, *cuts, len(line)]):
            yield line[start:end].strip(" ,;" if end < len(line) else " ") if is_part else line, number


def is_own(text: str) -> bool:
    return bool(
        re.match(r"\s*+Name: .*\n(?:Race: .*\n)?Attributes: .*\nReactions: .*\nDefence .*Advancements", text)
    )


class _Reader:
    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self.blocks, self._title, self._is_known = [Block(1)], "", is_known

    def take(self, line: str, number: int) -> None:
        block, title = self.blocks[-1], self._title
        is_indented = line.startswith("  ") and title in (*_LISTS, "Notes", EXACT)
        if not is_indented and _STARTS_NUMBERS.match(line):
            self._take_numbers(line, number)
        elif not is_indented and (found := _TITLE.fullmatch(line.strip())):
            self._take_title(found, number)
        elif not is_indented and (level := markup.level_of(line)):
            self.blocks.append(Block(number, line.lstrip("# ").strip(), level))
            self._title = ""
        elif is_indented or (title in _LISTS and line.strip() and not self._is_other_part(line)):
            block.parts[title].append(line)
        elif title in ("Race", "Size") and line.strip() and not block.parts[title]:
            block.parts[title].append(line.strip())
        elif line.strip() or block.parts.get(title):
            self._title = ""
            if any(map(str.isalnum, line)):
                block.parts.setdefault("", []).append(line.strip())
        if line.strip():
            self.blocks[-1].last_line = number

    def _take_numbers(self, line: str, number: int) -> None:
        block, self._title = self.blocks[-1], ""
        for label, star, value, *stars in _NUMBER.findall(line):
            name = _SHORT.get(label.lower(), label.lower())
            if name in ATTRIBUTES and name in block.numbers:
                self.blocks.append(block := _following(block, number))
            block.numbers[name] = value.rstrip(".")
            block.favoured += [name] if star or any(stars) else []
        if any(map(str.isalpha, rest := _NUMBER.sub("", line).strip(" ,;.|-*•"))):
            self.take(rest, number)

    def _take_title(self, found: re.Match[str], number: int) -> None:
        title = next(title for title, words in zip(_TITLES, found.groups(), strict=False) if words)
        block, rest = self.blocks[-1], found["rest"] or ""
        self._title = "" if title == "Name" else title
        if title == "Name":
            self.blocks.append(Block(number, rest))
        elif not title:
            self.take(rest, number)
        else:
            lines = block.parts.setdefault(title, [])
            lines += [_BREAK] if lines and title in _LISTS else []
            lines += [rest] if rest else []
            block.skills_are += (found["remark"] or "").lower() if title == SKILLS else ""

    def _is_other_part(self, line: str) -> bool:
        before = "".join(self.blocks[-1].parts[self._title][-1:]).strip()
        if _BULLET.match(line) or self._is_known(line.partition(":")[0]):
            return False
        is_labelled = re.match(r"[\w ]{1,24}: ", line) and not re.search(r"\+\d", line)
        return before.endswith(".") or bool(is_labelled and not before.endswith(","))


def _with_armour(block: Block) -> None:
    """ "Armour: chainmail (5)" gives gear and a number, and a hide only the number."""
    for entry in block.entries("Armour"):
        found = None if "shield" in entry.lower() else _ABSORBS.search(entry)
        if found:
            block.numbers["absorbs"] = found[1]
        if name := entry[: found.start()].strip(" :-") if found else entry:
            is_hide = NATURAL_ARMOUR.search(name)
            block.parts.setdefault("" if is_hide else GEAR, []).append(entry if is_hide else f"- {name}")
    if levels := re.search(r"(\d\d?) wound levels", block.text("Size"), re.IGNORECASE):
        block.numbers.setdefault("wound_levels", levels[1])


def read(text: str, is_known: Callable[[str], bool] = lambda _: False) -> list[Block]:
    reader = _Reader(is_known)
    for line, number in _lines(text):
        reader.take(line, number)
    found: list[Block] = []
    for block in reader.blocks:
        if not block.name and block.parts.get("") and _is_name(block.parts[""][0]):
            block.name = block.parts[""].pop(0)
        if block.numbers.keys() & set(ATTRIBUTES):
            found.append(block)
        elif found and block.level > found[-1].level and block.line <= found[-1].last_line + _GAP:
            # A heading such as Tactics, within the last one's text
            block.parts[""] = [block.name, *block.parts.get("", ())]
            for title, lines in block.parts.items():
                found[-1].parts.setdefault(title, []).extend(lines)
            found[-1].numbers |= block.numbers
            found[-1].last_line = block.last_line
    for block in found:
        _with_armour(block)
    return found


def _is_name(line: str) -> bool:
    return len(line) <= 80 and ": " not in line and not line.endswith(".")


def _following(block: Block, line: int) -> Block:
    """A second character with no heading. Its name and race have been taken for the end of the first."""
    new, prose = Block(line), block.parts.get("", [])
    if len(prose) > (not block.name) and _is_name(prose[-1]):
        new.name, new.line = prose.pop(), line - 1
    block.last_line = min(block.last_line, new.line - 1)
    if len(block.parts.get("Race", ())) > 1:
        new.parts["Race"] = [block.parts["Race"].pop()]
    return new
