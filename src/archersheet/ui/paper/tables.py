"""A heading or a table as a Qt text document, ready to be placed on a page."""

from collections.abc import Sequence
from html import escape
from itertools import zip_longest

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument

from archersheet.core.game.presenter import Section
from archersheet.ui.widgets import theme

INK = theme.LIGHT
WIDTH = 720  # a page is laid out this wide, whatever the device


def _document(html: str, portrait: QImage | None = None) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(theme.font())
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    if portrait:
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("portrait"), portrait)
    document.setHtml(f'<body style="font-size:11px;color:{INK.ink}">{html}</body>')
    document.setTextWidth(WIDTH)
    return document


def heading(title: str, subtitle: str, portrait: bytes) -> QTextDocument:
    image, picture = QImage.fromData(portrait), ""
    if not image.isNull():
        size = image.size().scaled(130, 100, Qt.AspectRatioMode.KeepAspectRatio)
        picture = (
            f'<td align="right" width="135"><img src="portrait" width="{size.width()}" '
            f'height="{size.height()}"></td>'
        )
    serif = ",".join(f"'{family}'" for family in theme.font(serif=True).families())
    name = f'<div style="font-family:{serif},serif;font-size:30px">{escape(title)}</div>'
    under = f'<div style="color:{INK.muted};font-size:13px">{_lines(subtitle)}</div>'
    return _document(
        f'<table width="100%"><tr><td valign="bottom">{name}{under}</td>{picture}</tr></table>', image
    )


def _lines(text: str, *, strong_first: bool = False) -> str:
    first, *rest = map(escape, text.split("\n"))
    if strong_first:
        first, rest = f"<b>{first}</b>", [f'<span style="color:{INK.muted}">{line}</span>' for line in rest]
    return "<br>".join([first, *rest])


def table(section: Section, rows: Sequence[Sequence[str]]) -> QTextDocument:
    """Some of a section's rows, under its title. A list of pairs is set in two columns."""
    header, widths = list(section.header), section.widths
    if len(header) == 2 and not widths:
        half = -(-len(rows) // 2)
        rows = [[*left, *right] for left, right in zip_longest(rows[:half], rows[half:], fillvalue=("", ""))]
        header, widths = header * 2, (31, 19) * 2
    align = "left" if widths else "center"
    sizes = [f' width="{width}%"' for width in widths] or [""] * len(header)

    def line(tag: str, row: Sequence[str], style: str, *, strong: bool = False) -> str:
        cells = zip(row, sizes, strict=True)
        return "".join(
            f'<{tag} align="{align}"{size} style="{style}">{_lines(cell, strong_first=strong)}</{tag}>'
            for cell, size in cells
        )

    rule = f"border-bottom:1px solid {INK.line}"
    title = f'<div style="color:{INK.accent};font-size:12px"><b>{escape(section.title.upper())}</b></div>'
    head = line("th", header, f"color:{INK.muted};font-size:10px;font-weight:400")
    body = "".join(f"<tr>{line('td', row, rule, strong=row[0] in section.strong)}</tr>" for row in rows)
    if any(header):
        body = f'<tr bgcolor="{INK.paper}">{head}</tr>{body}'
    grid = (
        f'<table width="100%" cellspacing="0" cellpadding="3" style="border-collapse:collapse">{body}</table>'
    )
    return _document(title + grid if section.title else grid)
