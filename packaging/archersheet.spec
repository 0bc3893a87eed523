# A one-folder bundle. Build it with `python3 run.py bundle`, which also makes the icons.
import os
import re
import sys
from pathlib import Path

import msgspec
from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH).parent
SOURCE = ROOT / "src"
sys.path.insert(0, str(SOURCE))
from archersheet import __version__
from archersheet.ui.self_test import parts

IS_LINUX, IS_WINDOWS, IS_MAC = (sys.platform == name for name in ("linux", "win32", "darwin"))
ICON = None if IS_LINUX else str(ROOT / "build" / ("archersheet.ico" if IS_WINDOWS else "archersheet.icns"))
UNUSED_MODULES = """
    PySide6.QtNetwork PySide6.QtDBus PySide6.QtSvg PySide6.QtOpenGL ssl _ssl _hashlib http email xml
    tkinter unittest pydoc sqlite3 lzma bz2 compression.zstd _zstd _uuid asyncio readline setuptools
    typing_extensions
""".split()
# Its libraries are left to the system: whoever can print has CUPS, and with TLS and Kerberos it is 9 MB.
CUPS_PLUGIN = "libcupsprintersupport.so"
USED_PLUGINS = re.compile(
    r"platforms/.*(xcb|wayland|offscreen|windows|cocoa)|imageformats/.*(jpeg|gif|webp)|xdgdesktopportal"
    r"|platforminputcontexts/.*(compose|ibus)|printsupport/|wayland-decoration-client/.*bradient|xdg-shell"
)

# Many modules are imported by name, where the analysis cannot find them. The self-test checks this list.
PARTS, PARTS_FILE = parts.in_source(), ROOT / "build" / parts.LIST_NAME
PARTS_FILE.write_bytes(msgspec.json.encode(PARTS))
RESOURCES = "archersheet/_resources"

analysis = Analysis(
    [str(SOURCE / "archersheet" / "__main__.py")],
    pathex=[str(SOURCE)],
    datas=[(str(ROOT / "resources"), RESOURCES), (str(ROOT / "docs"), f"{RESOURCES}/docs"), (str(PARTS_FILE), RESOURCES)],
    hiddenimports=[name for name in PARTS.modules if name != "collections.abc"],  # an alias, with no file
    excludes=UNUSED_MODULES,
    runtime_hooks=[path for path in os.environ.get("ARCHERSHEET_RUNTIME_HOOK", "").split(os.pathsep) if path],
)


def is_used(entry):
    name = Path(entry[0]).as_posix()
    if "/translations/" in name or "opengl32sw" in name:
        return False
    return "/plugins/" not in name or USED_PLUGINS.search(name)


def only_needed(binaries):
    """Drops the libraries that only the dropped plugins needed."""
    by_name = {Path(name).name.lower(): source for name, source, _ in binaries}
    queue = [
        Path(name).name.lower()
        for name, _, kind in binaries
        if kind == "EXTENSION" or "plugins" in Path(name).parts or "python3" in Path(name).name.lower()
    ]
    needed = set()
    while queue:
        name = queue.pop()
        if name in by_name and name not in needed:
            needed.add(name)
            if name != CUPS_PLUGIN:
                queue += [Path(library).name.lower() for library, _ in get_imports(by_name[name])]
    return [entry for entry in binaries if Path(entry[0]).name.lower() in needed]


binaries = list(filter(is_used, analysis.binaries))
binaries = binaries if IS_MAC else only_needed(binaries)
dropped = {Path(entry[0]).name for entry in analysis.binaries} - {Path(entry[0]).name for entry in binaries}
datas = [entry for entry in analysis.datas if is_used(entry) and Path(entry[0]).name not in dropped]
(ROOT / "build" / "bundled.txt").write_text("\n".join(entry[1] for entry in binaries), encoding="utf-8")

archive = PYZ(analysis.pure)
# Windows gives a windowed program no console, so the command line gets a program of its own.
programs = [("Archersheet", False), ("archersheet-cli", True)] if IS_WINDOWS else [("archersheet", not IS_MAC)]
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, strip=IS_LINUX)
    for name, console in programs
]
folder = COLLECT(*executables, binaries, datas, name="Archersheet", strip=IS_LINUX)
if IS_MAC:
    # "Alternate" puts it under the Finder's Open With, without taking over every JSON file.
    campaigns = {
        "CFBundleTypeName": "Archersheet campaign",
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",
        "LSItemContentTypes": ["public.json"],
    }
    BUNDLE(
        folder,
        name="Archersheet.app",
        icon=ICON,
        bundle_identifier="org.archersheet.Archersheet",
        version=__version__,
        info_plist={"LSMinimumSystemVersion": "14.4", "CFBundleDocumentTypes": [campaigns]},  # as Qt 6.12 needs
    )
