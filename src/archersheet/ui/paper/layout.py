"""Flows tables onto pages, for a printer or a PDF with text that can be selected."""

from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from archersheet.core.game import Section
from archersheet.ui import theme

_INK = theme.LIGHT
_PAGE_WIDTH = 720  # the page is laid out this wide, whatever the device
_FOOTER = 24


class Paper(NamedTuple):
    title: str
    subtitle: str
    sections: Sequence[Section]
    portrait: bytes = b""


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _table(section: Section) -> str:
    """A list of pairs is set in two columns. A heading is a row, so it stays with its table."""
    header, rows = list(section.header), [list(row) for row in section.rows]
    is_list = len(header) == 2
    if is_list:
        half = -(-len(rows) // 2)
        header, rows = (
            header * 2,
            [left + right for left, right in zip_longest(rows[:half], rows[half:], fillvalue=["", ""])],
        )
    widths = section.widths or ([31, 19] * 2 if is_list else [0] * len(header))
    centred = not (is_list or section.widths)

    def cells(tag: str, row: Sequence[str], style: str) -> str:
        sized = (f' width="{width}%"' * bool(width) for width in widths)
        return "".join(
            f'<{tag} align="{"center" if centred else "left"}"{size} style="{style}">{_text(cell)}</{tag}>'
            for cell, size in zip(row, sized, strict=True)
        )

    rule = f"border-bottom:1px solid {_INK.line}"
    title = f'<tr><td colspan="{len(header)}" style="color:{_INK.accent};font-size:12px;font-weight:600">{_text(section.title.upper())}</td></tr>'
    head = f'<tr bgcolor="{_INK.paper}">{cells("th", header, f"color:{_INK.muted};font-size:10px;font-weight:400")}</tr>'
    body = "".join(
        f"<tr>{cells('td', row, rule + ';font-weight:600;font-size:14px' * (row[0] == 'Current'))}</tr>"
        for row in rows
    )
    return (
        f'<table width="100%" cellspacing="0" cellpadding="3" style="border-collapse:collapse;margin-top:{11 if section.title else 4}px">'
        f"<thead>{title * bool(section.title)}{head * any(header)}</thead>{body}</table>"
    )


def _document(paper: Paper) -> QTextDocument:
    document, picture = QTextDocument(), ""
    font = theme.font()
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    image = QImage.fromData(paper.portrait)
    if not image.isNull():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("portrait"), image)
        size = image.size().scaled(130, 100, Qt.AspectRatioMode.KeepAspectRatio)
        picture = f'<td align="right" width="135"><img src="portrait" width="{size.width()}" height="{size.height()}"></td>'
    serif = ",".join(f"'{family}'" for family in theme.font(serif=True).families())
    top = (
        f'<table width="100%"><tr><td valign="bottom"><div style="font-family:{serif},serif;font-size:30px">{_text(paper.title)}</div>'
        f'<div style="color:{_INK.muted};font-size:13px">{_text(paper.subtitle)}</div></td>{picture}</tr></table>'
    )
    document.setHtml(
        f'<body style="font-size:11px">{top}{"".join(_table(each) for each in paper.sections if each.rows)}</body>'
    )
    return document


def print_on(device: QPagedPaintDevice, paper: Paper) -> None:
    device.setPageMargins(QMarginsF(14, 14, 14, 10), QPageLayout.Unit.Millimeter)
    scale = device.width() / _PAGE_WIDTH
    height = device.height() / scale - _FOOTER
    document = _document(paper)
    document.setPageSize(QSizeF(_PAGE_WIDTH, height))
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(_INK.ink))
    context.palette = palette
    footer = QFont(document.defaultFont())
    footer.setPixelSize(9)
    with QPainter(device) as painter:
        for page in range(document.pageCount()):
            if page:
                device.newPage()
            painter.resetTransform()
            painter.scale(scale, scale)
            painter.setFont(footer)
            painter.setPen(QColor(_INK.muted))
            text = f"{paper.title[:80]}  ·  page {page + 1} of {document.pageCount()}"
            painter.drawText(
                QRectF(0, height, _PAGE_WIDTH, _FOOTER),
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom,
                text,
            )
            painter.save()
            painter.translate(0, -page * height)
            context.clip = QRectF(0, page * height, _PAGE_WIDTH, height)
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            painter.restore()


def as_pdf(paper: Paper, size: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(
        QPageSize(QPageSize.PageSizeId.Letter if size == "Letter" else QPageSize.PageSizeId.A4)
    )
    writer.setTitle(paper.title)
    writer.setCreator("Archersheet")
    print_on(writer, paper)
    return bytes(buffer.data().data())
