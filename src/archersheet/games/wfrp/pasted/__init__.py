"""Reads WFRP profiles and advance schemes from pasted text or CSV. It never guesses."""

import re

from archersheet.core.records import MOST_ROWS, Refusal
from archersheet.games.wfrp.pasted import labels, running_text, tables
from archersheet.games.wfrp.pasted.cells import Pasted, interpret

__all__ = ["Pasted", "read"]

_CELL_END = re.compile(r"[<\[]/t[dh][>\]]\s*(?=[<\[]t[dh])", re.IGNORECASE)
_MARKUP = re.compile(
    r"[<\[]/?(t[dhr]|table|tbody|thead|code|[biu]|strong|em)\b[^<>\[\]]{0,200}[>\]]|\*\*(?=\w)|(?<=[^\W\d]|[):])\*\*|'''|```|[\u200b\ufeff]",
    re.IGNORECASE,
)
_BOLD_VALUE = re.compile(r"\*\*([^*\n]{1,80})\*\*")


def read(text: str) -> list[Pasted]:
    text = _MARKUP.sub("", _BOLD_VALUE.sub(r"\1", _CELL_END.sub("\t", text)))
    lines = re.split(r"\r\n|[\r\n]", text.replace("||", "|").replace("!!", "|") if "{|" in text else text)
    labels.refuse_other_editions(lines)
    found, rest = tables.read(lines)
    found += running_text.read(rest, alone=not found)
    if not found:
        labels.refuse_run_together(lines)
        raise Refusal(
            "No WFRP profile was found. It needs the headers M WS BS S T W I A Dex Ld Int Cl WP Fel over its values, or each beside its value."
        )
    if len(found) > MOST_ROWS:
        raise Refusal(f"It holds more than the limit of {MOST_ROWS:,} profiles.")
    footnotes = [
        line.strip()
        for line in rest
        if (line.strip()[:1] and not line.strip()[0].isalnum()) or line.strip()[:1] in "¹²³"
    ]
    return [interpret(each, footnotes) for each in sorted(found, key=lambda each: each.line)]
