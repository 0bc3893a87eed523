"""Finds the characters in a text, each as its labelled parts. Stat blocks use the same labels."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from archersheet.core.pasting import markup
from archersheet.core.pasting.entries import split
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS

SKILLS, TRAITS, GEAR = "Skills", "Edges and flaws", "Gear"
EXACT = "For Archersheet"  # the title over the fields that have no words of their own
DERIVED = (*REACTIONS, "defence", "health")
COUNTS = ("courage", "renown", "corruption", "advancements")
_SHORT = {"brg": "bearing", "defense": "defence"} | {name[:3]: name for name in ATTRIBUTES}
_NAMES = "|".join((*ATTRIBUTES, *DERIVED, *COUNTS, *_SHORT))
_NUMBER = re.compile(
    rf"\b({_NAMES})\b(\*?)[ :=|\t]*+([^\s,;|(*]*+)(?: ?\([+±−–-]?\d+\))?( ?\*)?", re.IGNORECASE
)
_STARTS_NUMBERS = re.compile(
    rf"[\s|•-]*+(?:(?:attributes|reactions) ?: ?)?(?:{_NAMES})\b\*?[ :=|\t]*+[+±−–?\d-]", re.I
)
_TITLES = {
    "name": "Name", "race": "Race", "order": "Orders", "orders": "Orders", "skills": SKILLS, "edges": TRAITS,
    "flaws": "Flaws", "edges and flaws": TRAITS, "gear": GEAR, "equipment": GEAR, "possessions": GEAR,
    "abilities": "Abilities", "order abilities": "Abilities", "money": "Money", "notes": "Notes",
    "attributes": "", "reactions": "", EXACT.lower(): EXACT,
}  # fmt: skip
_TITLE = re.compile(rf"(?:#+ |- )?({'|'.join(_TITLES)})(?: ?:\s*(.*)|\s*)", re.IGNORECASE)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")  # as web pages have
_LISTS = (SKILLS, TRAITS, "Flaws", GEAR, "Orders", "Abilities")


@dataclass
class Block:
    line: int
    name: str = ""
    numbers: dict[str, str] = field(default_factory=dict)
    favoured: list[str] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)

    def text(self, title: str) -> str:
        return "\n".join(self.parts.get(title, ())).strip("\n")

    def entries(self, title: str) -> list[str]:
        """An indented line or a bullet is one entry. The others run on, divided by commas."""
        entries: list[str] = []
        running: list[str] = []
        for line in self.parts.get(title, ()):
            if line.startswith(("  ", "- ", "* ", "• ")) and not running:
                entries.append(line[2:].strip())
            else:
                running.append(line.strip())
        is_wrapped = any("," in line or ";" in line for line in running)
        text = (" " if is_wrapped else ";").join(running).removesuffix(".")
        entries += split(text, ";") if len(split(text, ";")) > 1 else split(text, ",")
        return [each for each in entries if each and each.casefold() != "none"]


def _across(lines: list[str]) -> list[str]:
    """A row of attributes' names over a row of values, as pairs."""
    rows = [place for place, line in enumerate(lines) if any(map(str.isalnum, line))]
    for above, below in pairwise(rows):
        names = re.findall(r"[^\s|,;]+", lines[above][:200])
        if len(names) >= len(ATTRIBUTES) and all(re.fullmatch(_NAMES, each, re.IGNORECASE) for each in names):
            values = re.findall(r"[^\s|,;]+", re.sub(r" ?\([^()]*\)", "", lines[below][:400]))
            values = values if len(values) == len(names) else ["?"] * len(names)
            lines[above], lines[below] = ", ".join(map(" ".join, zip(names, values, strict=True))), ""
    return lines


def read(text: str) -> list[Block]:
    # Our own text is taken as it is, since a character's notes may well hold asterisks.
    text = _ODD_SPACE.sub(" ", text)
    is_own = text.lstrip().startswith("Name: ") and "\nAttributes: " in text
    lines = markup.short_gaps(text.replace("\r\n", "\n")) if is_own else markup.plain_lines(text)
    blocks, title = [Block(1)], ""
    texts = [_ODD_SPACE.sub(" ", line) for line in lines.texts]  # those that were written as &nbsp;
    for line, number in zip(_across(texts), lines.numbers, strict=False):
        block = blocks[-1]
        is_indented = line.startswith("  ") and title in (*_LISTS, "Notes", EXACT)
        found = None if is_indented else _TITLE.fullmatch(line.strip())
        if not is_indented and _STARTS_NUMBERS.match(line):
            title = ""
            for label, star, value, star_after in _NUMBER.findall(line):
                name = _SHORT.get(label.lower(), label.lower())
                if name in ATTRIBUTES and name in block.numbers:
                    blocks.append(block := _following(block, number))
                block.numbers[name] = value.rstrip(".")
                block.favoured += [name] if star or star_after else []
        elif found and _TITLES[found[1].lower()] != "Name":
            title = _TITLES[found[1].lower()]
            block.parts.setdefault(title, []).extend([found[2]] if found[2] else [])
        elif found or (markup.level_of(line) and not is_indented):
            blocks.append(Block(number, (found[2] or "") if found else line.lstrip("# ").strip()))
            title = ""
        elif is_indented or (title in _LISTS and line.strip() and not _is_other_part(block, title, line)):
            block.parts[title].append(line)
        elif line.strip() or block.parts.get(title):
            title = ""
            if any(map(str.isalnum, line)):
                block.parts.setdefault("", []).append(line.strip())
    for block in blocks:
        if not block.name and block.parts.get("") and _is_name(block.parts[""][0]):
            block.name = block.parts[""].pop(0)
    return [block for block in blocks if block.numbers.keys() & set(ATTRIBUTES)]


def _is_name(line: str) -> bool:
    return len(line) <= 80 and ": " not in line and not line.endswith(".")


def _is_other_part(block: Block, title: str, line: str) -> bool:
    before = block.parts[title][-1].strip() if block.parts[title] else ""
    is_labelled = re.match(r"[\w ]{1,24}: ", line) and not re.search(r"\+\d", line)
    return before.endswith(".") or bool(is_labelled and not before.endswith(","))


def _following(block: Block, line: int) -> Block:
    """A second character with no heading. Its name and race have been taken for the end of the first."""
    new, prose = Block(line), block.parts.get("", [])
    if len(prose) > (not block.name) and _is_name(prose[-1]):
        new.name = prose.pop()
    if len(block.parts.get("Race", ())) > 1:
        new.parts["Race"] = [block.parts["Race"].pop()]
    return new
