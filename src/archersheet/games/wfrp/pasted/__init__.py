"""Reads WFRP profiles and advance schemes from pasted text or CSV. It never guesses."""

import html
import re

from archersheet.core.base.records import MOST_ROWS, Refusal
from archersheet.games.wfrp.pasted import labels, running_text, tables
from archersheet.games.wfrp.pasted.cells import MARKS, Pasted, interpret

__all__ = ["Pasted", "read"]

_CELL_END = re.compile(r"[<\[]/t[dh][>\]]\s*(?=[<\[]t[dh])", re.IGNORECASE)
_TAG = re.compile(
    r"[<\[]/?(t[dhr]|table|tbody|thead|code|[biu]|strong|em)\b[^<>\[\]]{0,200}[>\]]", re.IGNORECASE
)
_BOLD = re.compile(r"\*\*([^*\n]{1,80})\*\*")
_ENTITY = re.compile(r"&#?\w{2,8};")
_UNSEEN = re.compile(r"'''|```(\w+(?=[\r\n]))?|[\u200b\ufeff]")
_FOOTNOTE_STARTS = tuple(MARKS)


def _plain_lines(text: str) -> list[str]:
    """Without the markup of web pages, forums and wikis; a table's cells keep a separator."""
    text = _TAG.sub("", _CELL_END.sub("\t", text))
    text = _UNSEEN.sub("", _BOLD.sub(r"\1", _ENTITY.sub(lambda found: html.unescape(found[0]), text)))
    if "{|" in text:
        text = text.replace("||", "|").replace("!!", "|")
    return re.split(r"\r\n|[\r\n]", text)


def read(text: str) -> list[Pasted]:
    lines = _plain_lines(text)
    labels.refuse_other_editions(lines)
    found, rest = tables.read(lines)
    found += running_text.read(rest, alone=not found)
    if not found:
        raise Refusal(labels.why_nothing(lines))
    if len(found) > MOST_ROWS:
        raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} profiles.")
    footnotes = [line for line in map(str.strip, rest) if line.startswith(_FOOTNOTE_STARTS)][:100]
    return [interpret(each, footnotes) for each in sorted(found, key=lambda each: each.line)]
