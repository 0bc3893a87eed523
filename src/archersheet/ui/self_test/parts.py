"""Checks that every module, table, font and part of Qt is there. Most are loaded only on first use."""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QPluginLoader
from PySide6.QtGui import QFontInfo, QImageReader

from archersheet.core.base.resources import MANUAL, RESOURCES
from archersheet.storage import folders
from archersheet.ui.widgets import theme

IS_BUNDLE = getattr(sys, "frozen", False)
LIST_NAME = "parts.json"
_PICTURE_FORMATS = {b"png", b"jpg", b"webp", b"bmp", b"gif"}
_PLUGINS = {
    "linux": ("platforms/libqxcb.so", "platforms/libqwayland.so", "printsupport/libcupsprintersupport.so"),
    "win32": ("platforms/qwindows.dll",),
    "darwin": ("platforms/libqcocoa.dylib",),
}


class Parts(msgspec.Struct):
    modules: list[str]
    resources: list[str]
    manual: list[str]


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _imported_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (each.name for each in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imported_by(child)


def in_source() -> Parts:
    """A bundle has no source, so it is built from this list and carries it."""
    package, modules = Path(__file__).parents[2], set()
    for source in package.rglob("*.py"):
        modules.add(".".join(source.relative_to(package.parent).with_suffix("").parts))
        # Some of Python's own modules exist on only one system.
        imported = _imported_by(ast.parse(source.read_bytes()))
        modules.update(name for name in imported if name not in sys.stdlib_module_names or find_spec(name))
    names = {name.removesuffix(".__init__") for name in modules} - {"archersheet.__main__"}
    return Parts(sorted(names), _files(RESOURCES), _files(MANUAL))


def _missing_from_qt() -> Iterator[str]:
    readable = {bytes(each.data()) for each in QImageReader.supportedImageFormats()}
    yield from (f"Qt's reader of {name.decode()} pictures" for name in sorted(_PICTURE_FORMATS - readable))
    for family, serif in ((theme.SANS, False), (theme.SERIF, True)):
        if QFontInfo(theme.font(serif=serif)).family() != family:
            yield f"the font {family}"
    # Outside a bundle these lean on the system's libraries, which a machine with no screen may lack.
    for name in _PLUGINS.get(sys.platform, ()) if IS_BUNDLE else ():
        plugin = QPluginLoader(name)
        # Printing uses the system's CUPS, which a machine with no printer may lack.
        if not (plugin.fileName() if name.startswith("printsupport") else plugin.load()):
            yield f"Qt's {name} ({plugin.errorString()})"


def missing() -> Iterator[str]:
    if IS_BUNDLE and not (RESOURCES / LIST_NAME).is_file():
        yield LIST_NAME
        return
    parts = (
        msgspec.json.decode((RESOURCES / LIST_NAME).read_bytes(), type=Parts) if IS_BUNDLE else in_source()
    )
    for folder, names in ((RESOURCES, parts.resources), (MANUAL, parts.manual)):
        yield from (name for name in names if not (folder / name).is_file())
    try:
        for name in parts.modules:
            import_module(name)
        folders.systems_home()
    except (ImportError, OSError) as error:
        yield f"a module ({error})"
    yield from _missing_from_qt()
