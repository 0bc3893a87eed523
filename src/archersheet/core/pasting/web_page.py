"""A web page as Markdown-like text: headings, bullets, and tables with tabs between their cells."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_IS_PAGE = re.compile(r"<(html|body|table|tr|div|p|h[1-6]|li|pre|dl)[\s>]", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<!\[[^<>]*>", re.DOTALL)
_UNREAD = {"script", "style", "nav", "footer", "template", "noscript", "svg", "select", "button"}
_UNREAD_CLASS = re.compile(r"\b(mw-editsection|toc|navbox|reference|catlinks|printfooter)(?![\w-])")
_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_PARAGRAPHS = {"p", "ul", "ol", "dl", "table", "pre", "blockquote", *_HEADINGS}
_BLOCKS = {"html", "body", "div", "li", "dt", "dd", "section", "aside", "article", "caption", *_PARAGRAPHS}
_AROUND = {"b": "**", "strong": "**", "s": "~~", "del": "~~", "strike": "~~"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WIDEST = 40
_DEEPEST = 20


@dataclass
class _Cell:
    columns: int = 1
    rows: int = 1
    parts: list[str] = field(default_factory=list)
    has_table: bool = False

    @property
    def text(self) -> str:
        lines = (line.strip().lstrip("#").removeprefix("- ") for line in "".join(self.parts).splitlines())
        return "; ".join(" ".join(line.split()) for line in lines if line.strip())


@dataclass
class _Table:
    parts: list[str]  # where its rows are written
    row: list[_Cell] = field(default_factory=list)
    hanging: dict[int, tuple[str, int]] = field(default_factory=dict)  # cells that span rows, by column

    def end_row(self) -> None:
        row, self.row = self.row, []
        if len(row) == 1 or any(cell.has_table for cell in row):  # a table that only lays out the page
            self.parts += ["\n" + "".join(cell.parts) for cell in row]
        elif row:
            above, self.hanging = self.hanging, {}
            texts: list[str] = []
            for cell in (*row, _Cell(columns=0)):
                while len(texts) in above:
                    self._place(texts, *above[len(texts)])
                for column in range(cell.columns):
                    self._place(texts, "" if column else cell.text, cell.rows)
            self.parts.append("\n" + "\t".join(texts))

    def _place(self, texts: list[str], text: str, rows: int) -> None:
        if rows > 1 and len(texts) < _WIDEST:
            self.hanging[len(texts)] = text, rows - 1
        texts.append(text)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.page_title = ""
        self._tables: list[_Table] = []
        self._unread: list[str] = []
        self._open = dict.fromkeys((*_BLOCKS, "sup", "title"), 0)

    @property
    def _out(self) -> list[str]:
        if not self._tables:
            return self.parts
        return self._tables[-1].row[-1].parts if self._tables[-1].row else self._tables[-1].parts

    def _break(self, tag: str) -> None:
        """Ends the line, and after a paragraph leaves one blank."""
        out = self._out
        while out and out[-1] == " ":
            out.pop()
        if out and out[-1] != "- " and not out[-1].startswith("\n#"):
            ending = "".join(out[-2:])
            wanted = 2 if tag in _PARAGRAPHS and not self._open["li"] else 1
            out += ["\n"] * (wanted - (len(ending) - len(ending.rstrip("\n"))))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._unread:
            self._unread += [tag] if tag == self._unread[0] else []
            return
        if tag in _UNREAD or (tag in ("div", "span", "sup") and _UNREAD_CLASS.search(given.get("class", ""))):
            self._unread = [tag]
            return
        if tag in _BLOCKS:
            self._break(tag)
        if tag in self._open:
            self._open[tag] += 1
        if tag in ("table", "tr", "td", "th"):
            self._start_in_table(tag, given)
        elif tag in _HEADINGS:
            self._out.append("\n" + _HEADINGS[tag])
        elif mark := {"li": "- ", "br": "\n", "hr": "\n\n", **_AROUND}.get(tag):
            self._out.append(mark)

    def _start_in_table(self, tag: str, given: dict[str, str]) -> None:
        if not self._tables or (tag == "table" and len(self._tables) < _DEEPEST):
            if self._tables and self._tables[-1].row:
                self._tables[-1].row[-1].has_table = True
            self._tables.append(_Table(self._out))
        if tag == "tr":
            self._tables[-1].end_row()
        elif tag != "table":
            spans = (given.get(name, "")[:3] for name in ("colspan", "rowspan"))
            columns, rows = (max(1, int(span)) if span.isdecimal() else 1 for span in spans)
            self._tables[-1].row.append(_Cell(min(columns, _WIDEST), rows))

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            if tag == self._unread[0]:
                self._unread.pop()
            return
        if self._open.get(tag):
            self._open[tag] -= 1
        if tag in ("tr", "table") and self._tables:
            (self._tables.pop() if tag == "table" else self._tables[-1]).end_row()
        if tag in _BLOCKS:
            self._break(tag)
        elif tag in _AROUND:
            self._out.append(_AROUND[tag])

    def handle_data(self, data: str) -> None:
        if self._unread:
            return
        if self._open["title"]:
            self.page_title += data
        elif self._open["sup"]:  # or a footnote's 1 would make 411 of 41
            self._out.append(data.strip().translate(_RAISED))
        elif self._open["pre"] or not (self._tables or any(self._open.values())):
            self._out.append(data)  # outside any element, it may be Markdown around a table
        else:
            self._out.append(re.sub(r"[ \t\r\n]+", " ", data))

    def text(self) -> str:
        while self._tables:
            self._tables.pop().end_row()
        title = re.split(r" [|–—-] ", " ".join(self.page_title.split()))[0]
        body = "".join(self.parts)
        return f"# {title}\n{body}" if title and "\n# " not in body else body


def as_text(text: str) -> str:
    """Any text that is not a web page comes back as it is."""
    if not _IS_PAGE.search(text):
        return text
    page = _Page()
    page.feed(_COMMENT.sub("", text))
    page.close()
    return page.text()
