"""Pasted text as plain lines. Of the markup of pages, wikis and forums only headings and bullets stay."""

import html
import re
from typing import NamedTuple

from archersheet.core.base.records import Refusal
from archersheet.core.pasting import json_text, web_page

MOST_LINES = 200_000
BOLD = 7  # the level of a line that is all in bold, below that of any heading
_LONGEST_GAP = 60  # blank lines may stand for a row's empty cells, but never more than this
_EDIT_LINK = r"\[ ?(?:edit(?: ?\| ?edit source)?|edytuj|modifier)? ?\]"
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\f": ""}
_STEPS = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in (
        (r"\[/t[dh]\]\s*+(?=\[t[dh])|</t[dh]>\s*+(?=<t[dh])", "\t"),
        (r"\[\*\] ?", "- "),
        (r"<br ?/?>", "; "),
        (r"\[/?b\]|</?(?:b|strong)>|'''", "**"),
        (r"<sup>[^<>\n]{1,8}</sup>|<ref\b[^<>\n]{0,80}>[^<>\n]{0,400}</ref>", ""),
        (r"</?(?:t[dh]|code|[iu]|em|span|small|center)\b[^<>\n]{0,200}>", ""),
        (r"\[/?(?:t[dhr]|table|code|[iu]|list|quote|size|color|url|font|center)(?:=[^\[\]\n]{0,200})?\]", ""),
        (r"```(?:\w+$)?|`|[\u200b\ufeff]|\u00ad(?!$)|^(?:> ?)++", ""),
        (r"\u00ad", "-"),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]\n]{1,200})\]\((?:https?:|[/#.]|[\w%-]{1,80}\.\w)[^\s()]{0,400}\)", r"\1"),
        (r"^ *+[-~─━═]{2,}+ *+([^\W\d][^\n|\t]{0,80}?) ?[-~─━═]{2,}+ *$", r"**\1**"),
        (r"^ *+(?:={2,}+ ([^=\n]{1,80}) ={7,}+|={7,}+ ([^=\n]{1,80}) =++) *$", r"**\1\2**"),
        (r"^ *+\[ ?([^\W\d][^\[\]\n]{3,40}?) ?\] *$", r"\1"),
        (r"^( *+\w[\w ]{0,24}+)(?:\.{2,}+ ?:|\.{4,}+) *", r"\1: "),
        (r"^([^\n]{1,80})\n(?:={3,})$", r"# \1\n"),
        (r"^ *+(={1,6}) ?([^=\n]{1,200}?) ?\1 *$", lambda found: f"{'#' * len(found[1])} {found[2]}"),
        (rf"^#* ?([^\n\[]{{1,200}}){_EDIT_LINK} *$", r"## \1"),
        (r"^ *+(?:\*\*|__)([^*_\n\t|]{1,80})(?:\*\*|__) *$", "#" * BOLD + r" \1"),
        (r"(?<![\d*])\*\*\*?(?=[^*\n])([^*\n]{1,200})\*\*\*?|\*{4}|__", r"\1"),
        (r"(?<![\w*])([*_])([^\W\d_][^*_\n]{0,200})(?<! )\1(?![\w*])", r"\2"),
        (r"''([^'\n]{1,200})''", r"\1"),
        (r"\\([*_\[\]()#.+!-])", r"\1"),
        (r"&#?\w{2,8};", lambda found: html.unescape(found[0]).replace("\n", " ")),
        ("[ﬀ-ﬄ\f]", lambda found: _LIGATURES[found[0]]),
    )
]
_WIKI_FRAME = re.compile(r"^(?:\{\||\|-(?![ \t]*\|)|\|\}|\{\{[^|\n]*$|\}\}).*", re.MULTILINE)
_WIKI_STYLE = re.compile(r"""\b(?:style|class|align|width|scope)="[^"\n]{0,200}" *\|(?!\|)""")


class Lines(NamedTuple):
    texts: list[str]
    numbers: list[int]  # each one's place in the text, from 1


def as_lines(text: str) -> Lines:
    """A web page or JSON as text, and any other text as it is."""
    return short_gaps(web_page.as_text(json_text.as_text(text).replace("\r\n", "\n").replace("\r", "\n")))


def plain_lines(text: str) -> Lines:
    lines = as_lines(text)
    text = "\n".join(lines.texts)
    if "{|" in text or "{{" in text:
        text = _WIKI_STYLE.sub("", _WIKI_FRAME.sub("", text)).replace("||", "|").replace("!!", "|")
    for pattern, plain in _STEPS:
        text = pattern.sub(plain, text)
    texts = text.split("\n")
    return Lines(texts, lines.numbers[: len(texts)])


def short_gaps(text: str) -> Lines:
    """Without the long runs of blank lines, which would only cost time."""
    lines = text.split("\n")
    filled = [place for place, line in enumerate(lines) if line and not line.isspace()]
    kept: list[int] = []
    for place, following in zip(filled, [*filled[1:], len(lines)], strict=False):
        kept += range(place, min(following, place + _LONGEST_GAP))
        if len(kept) > MOST_LINES:
            raise Refusal(f"It has more than the limit of {MOST_LINES:,} lines.")
    return Lines([lines[place] for place in kept] or [""], [place + 1 for place in kept] or [1])


def level_of(line: str) -> int:
    """That of a heading, or 0."""
    marks = len(line) - len(line.lstrip("#"))
    return marks if marks > 1 or line[marks : marks + 1] == " " else 0
