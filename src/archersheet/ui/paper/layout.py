"""Flows tables onto pages, for a printer or a PDF with text that can be selected."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from archersheet.core.game.presenter import Section
from archersheet.ui.paper.tables import INK, WIDTH, heading, table
from archersheet.ui.widgets import theme

_FOOTER = 24
_KEPT_TOGETHER = 10  # a table with no more rows than this moves to the next page whole
_MOST_ON_A_PAGE = 120

Page = list[tuple[float, QTextDocument]]


class Paper(NamedTuple):
    title: str
    subtitle: str
    sections: Sequence[Section]
    portrait: bytes = b""


def _rows_that_fit(section: Section, rows: Sequence[Sequence[str]], room: float) -> int:
    counts = range(1, len(rows) + 1)
    return bisect_left(counts, True, key=lambda count: table(section, rows[:count]).size().height() > room)


def _paginate(paper: Paper, height: float) -> list[Page]:
    """Qt would break a page in the middle of a row, so tables are cut between rows here."""
    top = heading(paper.title, paper.subtitle, paper.portrait)
    pages: list[Page] = [[(0, top)]]
    y = top.size().height()
    for section in paper.sections:
        rows = section.rows
        y += 11 if section.title else 4
        while rows:
            part = rows[:_MOST_ON_A_PAGE]
            document = table(section, part)
            if y + document.size().height() > height:
                moves_whole = y > 0 and len(rows) <= _KEPT_TOGETHER
                part = part[: 0 if moves_whole else max(_rows_that_fit(section, part, height - y), y == 0)]
                document = table(section, part)
            if part:
                pages[-1].append((y, document))
            y, rows = y + document.size().height(), rows[len(part) :]
            if rows:
                pages.append([])
                y = 0
    return pages


def print_on(device: QPagedPaintDevice, paper: Paper) -> None:
    device.setPageMargins(QMarginsF(14, 14, 14, 10), QPageLayout.Unit.Millimeter)
    scale = device.width() / WIDTH
    height = device.height() / scale - _FOOTER
    pages, small = _paginate(paper, height), QFont(theme.font())
    small.setPixelSize(9)
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        for number, page in enumerate(pages, 1):
            if number > 1:
                device.newPage()
            for y, document in page:
                painter.translate(0, y)
                document.drawContents(painter)
                painter.translate(0, -y)
            painter.setFont(small)
            painter.setPen(QColor(INK.muted))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(
                QRectF(0, height, WIDTH, _FOOTER),
                corner,
                f"{paper.title[:80]}  ·  page {number} of {len(pages)}",
            )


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
