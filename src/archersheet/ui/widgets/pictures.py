"""Choosing a picture, and showing one that is kept."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter, QPixmap
from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import Refusal
from archersheet.storage import files, pictures
from archersheet.ui.widgets.dialogs import open_file

MAP_PIXELS = 4000


def shrunk(path: Path, longest: int) -> bytes:
    return shrunk_bytes(files.read(path, pictures.LARGEST), longest)


def shrunk_bytes(data: bytes, longest: int) -> bytes:
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if max(size.width(), size.height()) > longest:
        reader.setScaledSize(size.scaled(QSize(longest, longest), Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    if image.isNull():
        # Qt counts four bytes for each pixel, and its own words for this are "Unable to read image data".
        if size.width() * size.height() * 4 > QImageReader.allocationLimit() * 2**20:
            raise Refusal(
                f"At {size.width():,} by {size.height():,} pixels, it would take more than the limit of "
                f"{QImageReader.allocationLimit()} MB to open. Make it smaller, or save it as a JPEG."
            )
        raise Refusal(f"It cannot be read as a picture ({reader.errorString()}).")
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpg")
    if not image.hasAlphaChannel():  # for a PNG, quality would turn compression off
        writer.setQuality(90)
    if not writer.write(image):
        raise Refusal(f"It cannot be kept as a picture ({writer.errorString()}).")
    return bytes(buffer.data().data())


def choose_picture(
    parent: QWidget, campaign_path: Path, longest: int, chosen: Callable[[str], object]
) -> None:
    kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"
    open_file(
        parent,
        "Choose a picture",
        kinds,
        lambda path: chosen(pictures.keep(campaign_path, shrunk(path, longest))),
    )


def picture(campaign_path: Path, name: str) -> QPixmap:
    """Null if it is missing. That is not remembered, since it may yet arrive."""
    try:
        return _found(campaign_path, name)
    except LookupError:
        return QPixmap()


@lru_cache(8)
def _found(campaign_path: Path, name: str) -> QPixmap:
    pixmap, data = QPixmap(), pictures.load(campaign_path, name)
    if not (data and pixmap.loadFromData(data)):
        raise LookupError(name)
    return pixmap
