"""Builds the bundle for this system, adds the licences that it owes, and archives it in dist/."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_python_library_path
from PyInstaller.exceptions import PythonLibraryNotFoundError
from PySide6.QtCore import qVersion
from PySide6.QtGui import QImage

from archersheet import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "archersheet.png"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
QT_MODULES = ("qtbase", "qtimageformats", "qtwayland")
LARGEST_ON_LINUX = 130_000_000


def require_shared_library():
    try:
        get_python_library_path()
    except PythonLibraryNotFoundError:
        able = (ROOT / ".python-version").read_text("utf-8").strip()
        sys.exit(
            f"This Python, {platform.python_version()}, has no shared library, so it cannot make a bundle. "
            f"Use a Python {able} that has one: python{able} run.py bundle"
        )


def make_icons():
    BUILD.mkdir(exist_ok=True)
    for suffix in ("ico", "icns"):
        if not QImage(str(ICON)).save(str(BUILD / f"archersheet.{suffix}")):
            sys.exit(f"The .{suffix} icon could not be written.")


def asked_of_dpkg(*arguments):
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def system_packages():
    """The Debian packages that lent the bundle a library. Any other library with no notice is named."""
    packages = set()
    for source in map(Path, (BUILD / "bundled.txt").read_text("utf-8").splitlines()):
        name = source.name.partition(".")[0]
        is_covered = name.startswith("libpython") or (HERE / "licences" / f"{name}.txt").exists()
        if is_covered or not name.startswith("lib") or "site-packages" in source.parts:
            continue
        is_systems = source.resolve().is_relative_to("/usr/lib") or source.resolve().is_relative_to("/lib")
        owner = (
            is_systems and shutil.which("dpkg-query") and asked_of_dpkg("-S", f"*/{source.resolve().name}")
        )
        if owner:
            packages.add(owner.partition(":")[0])
        else:
            print(f"No licence notice for {source}. Add packaging/licences/{name}.txt.", file=sys.stderr)
    return sorted(packages)


def sources(packages):
    """The lines that sources.sh reads."""
    yield from (f"git https://code.qt.io/qt/{name}.git v{qVersion()}" for name in QT_MODULES)
    yield f"git https://code.qt.io/pyside/pyside-setup.git v{metadata.version('PySide6-Essentials')}"
    if packages:
        listing = asked_of_dpkg("-W", "-f", "debian ${source:Package} ${source:Version}\n", *packages)
        yield from sorted(set(listing.splitlines()))


def add_licences(folder):
    shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
    notice = folder / "README.txt"
    notice.write_text(notice.read_text("utf-8").format(qt=qVersion(), version=__version__), "utf-8")
    for file in (ROOT / "resources" / "fonts").glob("*.txt"):
        shutil.copy(file, folder)
    for package in ("msgspec", "platformdirs", "pyinstaller"):
        files = [file for file in metadata.files(package) if file.name.startswith(("LICENSE", "COPYING"))]
        shutil.copy(files[0].locate(), folder / f"{package}.txt")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copy(next(file for home in homes for file in home.glob("LICENSE*.txt")), folder / "Python.txt")
    packages = system_packages() if SYSTEM == "linux" else []
    (folder / "SOURCES.txt").write_text("".join(f"{line}\n" for line in sources(packages)), "utf-8")
    for package in packages:
        shutil.copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
    if packages:  # Debian's notices point to these for their full texts
        shutil.copytree("/usr/share/common-licenses", folder / "common-licenses", dirs_exist_ok=True)


def main():
    require_shared_library()
    make_icons()
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"]
    places = ["--distpath", str(DIST), "--workpath", str(BUILD / SYSTEM)]
    subprocess.run([*command, *places, str(HERE / "archersheet.spec")], check=True)
    folder = DIST / "Archersheet"
    if SYSTEM == "macos":  # beside the app, since a change inside it would break its signature
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(DIST / "Archersheet.app", folder)
    if SYSTEM == "linux":
        for file in (HERE / "archersheet.desktop", HERE / "add-to-menu.sh", ICON):
            shutil.copy(file, folder)
    add_licences(folder / "licences")
    size = sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())
    if SYSTEM == "linux" and size > LARGEST_ON_LINUX:
        sys.exit(f"The bundle is {size / 1e6:.0f} MB, past the limit of {LARGEST_ON_LINUX / 1e6:.0f} MB.")
    name = str(DIST / f"Archersheet-{__version__}-{SYSTEM}-{platform.machine().lower()}")
    if SYSTEM == "macos":  # Python's zip would flatten the app's links
        archive = f"{name}.zip"
        subprocess.run(["ditto", "-c", "-k", "--keepParent", str(folder), archive], check=True)
    else:
        archive = shutil.make_archive(name, "zip" if SYSTEM == "windows" else "gztar", DIST, folder.name)
    print(f"{archive}: {Path(archive).stat().st_size / 1e6:.0f} MB, {size / 1e6:.0f} MB unpacked")


if __name__ == "__main__":
    main()
