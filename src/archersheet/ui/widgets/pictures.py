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


def _shrunk(path: Path, longest: int) -> bytes:
    files.require_size(path.stat().st_size, pictures.LARGEST)
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    size = reader.size()
    if max(size.width(), size.height()) > longest:
        reader.setScaledSize(size.scaled(QSize(longest, longest), Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    if image.isNull():
        raise Refusal(f"It cannot be read as a picture ({reader.errorString()}).")
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpg")
    writer.setQuality(90)
    writer.write(image)
    return bytes(buffer.data().data())


def choose_picture(
    parent: QWidget, campaign_path: Path, longest: int, chosen: Callable[[str], object]
) -> None:
    kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"
    open_file(
        parent,
        "Choose a picture",
        kinds,
        lambda path: chosen(pictures.keep(campaign_path, _shrunk(path, longest))),
    )


@lru_cache(8)
def picture(campaign_path: Path, name: str) -> QPixmap:
    """Null if it is missing."""
    pixmap = QPixmap()
    if data := pictures.load(campaign_path, name):
        pixmap.loadFromData(data)
    return pixmap
