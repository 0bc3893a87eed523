"""Flows blocks into columns and pages, for a printer or a PDF with text that can be selected."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QTransform

from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import Work, finish
from archersheet.core.base.wording import counted
from archersheet.ui.paper import ink
from archersheet.ui.paper.blocks import Block, Strip, ruled_lines, titled

_WIDTH, _FOOTER, _GUTTER, _GAP = 720, 20, 22, 9
_KEPT_TOGETHER = 330  # a block no taller than this moves to the next column whole
_WIDER = (1, 1.06, 1.12, 1.2, 1.3, 1.42)  # a page laid out wider prints smaller

type Page = list[tuple[float, float, Strip]]
type Progress = Callable[[int, int], object]  # the pages made, and how many there are


class Band(NamedTuple):
    """Blocks that flow through columns. They are made for a column's width."""

    columns: int
    blocks: Callable[[float], Iterable[Block]]


class Paper(NamedTuple):
    title: str
    front: Sequence[Band]  # set smaller, if that keeps it on one page
    back: Sequence[Band] = ()
    room_for_notes: bool = False
    is_long: bool = False  # too long to make while the window stands still


class _Piece(NamedTuple):
    block: Block
    strip: Strip
    needs: float  # the room to begin its block, or 0 if it is not the first


class _Flow:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height, self.y = width, height, 0.0
        self.pages: list[Page] = [[]]

    def _fill(self, pieces: Sequence[_Piece], start: int, columns: int, room: float) -> tuple[Page, int]:
        placed: Page = []
        for column in range(columns):
            x, y = column * (self.width + _GUTTER) / columns, 0.0
            while start < len(pieces):
                block, strip, needs = pieces[start]
                head = block.head.height + _GAP * bool(y) if needs or not y else 0
                must_fit = y or self.y or room < self.height
                if must_fit and y + head + (needs or strip.height) > room:
                    break
                if needs or not y:
                    placed.append((x, self.y + y + head - block.head.height, block.head))
                placed.append((x, self.y + y + head, strip))
                y, start = y + head + strip.height, start + 1
        return placed, start

    def add(self, band: Band) -> Work[None]:
        pieces = []
        for block in band.blocks((self.width + _GUTTER) / band.columns - _GUTTER):
            whole = block.height - block.head.height
            for place, strip in enumerate(block.strips):
                needs = 0 if place or block.goes_on else whole if whole <= _KEPT_TOGETHER else strip.height
                pieces.append(_Piece(block, strip, needs))
            yield
        start = 0
        while start < len(pieces):
            placed, end = self._fill(pieces, start, band.columns, self.height - self.y)
            if end == len(pieces):
                placed = self._levelled(pieces, start, band.columns) or placed
                self.y = max(y + strip.height for _, y, strip in placed) + _GAP
            self.pages[-1] += placed
            if (start := end) < len(pieces):
                self.pages.append([])
                self.y = 0
            yield

    def _levelled(self, pieces: Sequence[_Piece], start: int, columns: int) -> Page:
        """The shortest columns that hold the rest."""
        rooms = range(int(self.height - self.y))
        least = bisect_left(rooms, len(pieces), key=lambda room: self._fill(pieces, start, columns, room)[1])
        return self._fill(pieces, start, columns, least)[0] if least < len(rooms) else []


def _flowed(paper: Paper, tallness: float) -> Work[_Flow]:
    """A front that no size will fit on one page runs on at the full size."""
    for wider in (*_WIDER, 1):
        flow = _Flow(_WIDTH * wider, _WIDTH * wider * tallness - _FOOTER)
        for band in paper.front:
            yield from flow.add(band)
        if len(flow.pages) == 1:
            break
    for band in paper.back:
        yield from flow.add(band)
    lines = int((flow.height - flow.y - 26) // 18)
    if paper.room_for_notes and lines > 1:
        yield from flow.add(Band(1, lambda width: [titled("At the table", width, ruled_lines(lines, width))]))
    return flow


def _printing(device: QPagedPaintDevice, paper: Paper, progress: Progress) -> Work[None]:
    """Only the pages in the device's range, if it has one."""
    device.setPageMargins(QMarginsF(12, 12, 12, 10), QPageLayout.Unit.Millimeter)
    flow = yield from _flowed(paper, device.height() / device.width())
    count, wanted = len(flow.pages), device.pageRanges()
    numbers = [number for number in range(1, count + 1) if wanted.isEmpty() or wanted.contains(number)]
    if not numbers:
        raise Refusal(f"Nothing was printed: this has only {counted(count, 'page')}.")
    with QPainter(device) as painter:
        scale = device.width() / flow.width
        for number in numbers:
            if number > numbers[0]:
                device.newPage()
            footer = f"{' '.join(paper.title[:80].split())}  ·  page {number} of {count}"
            corner = Strip(0, [ink.words(flow.width, 6, footer, ink.SMALL, 1)])
            for x, y, strip in (*flow.pages[number - 1], (0, flow.height, corner)):
                painter.setTransform(QTransform(scale, 0, 0, scale, x * scale, y * scale))
                for mark in strip.marks:
                    mark(painter)
            progress(number, count)
            yield


def print_on(device: QPagedPaintDevice, paper: Paper) -> None:
    finish(_printing(device, paper, lambda *_: None))


def making_pdf(paper: Paper, size: str, progress: Progress) -> Work[bytes]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(
        QPageSize(QPageSize.PageSizeId.Letter if size == "Letter" else QPageSize.PageSizeId.A4)
    )
    writer.setTitle(paper.title)
    writer.setCreator("Archersheet")
    yield from _printing(writer, paper, progress)
    return bytes(buffer.data().data())


def as_pdf(paper: Paper, size: str) -> bytes:
    return finish(making_pdf(paper, size, lambda *_: None))
