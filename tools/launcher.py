"""What run.py does, once it knows that its Python is new enough. Only the standard library is at hand."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "pins.txt"

APP = ["PySide6-Essentials", "msgspec", "platformdirs"]
TESTS = ["pytest", "pytest-qt", "pytest-xdist", "hypothesis", "icepool"]
# For each task, what it needs beyond the app, and the commands that it runs.
TASKS = {
    "test": (TESTS, [["-m", "pytest", "-n", "auto", "--maxprocesses", "4"]]),
    "check": (
        ["ruff", "mypy", "import-linter"],
        [
            ["-m", "ruff", "check", "."],
            ["-m", "ruff", "format", "--check", "."],
            ["-m", "mypy"],
            ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
        ],
    ),
    "bench": (["icepool"], [["-m", "benchmarks"]]),
    "bundle": (["pyinstaller"], [["packaging/build.py"]]),
}
# Debian's package for a library, where its name does not follow from the file's.
DEBIAN_NAMES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def venv_is_of_this_python():
    made_by = VENV / "pyvenv.cfg"
    version = rf"^version\w* = {sys.version_info.major}\.{sys.version_info.minor}\b"
    return (
        PYTHON.exists() and made_by.exists() and re.search(version, made_by.read_text("utf-8"), re.MULTILINE)
    )


def make_venv():
    print(f"Making .venv for Python {sys.version.split()[0]}", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")


def install(packages):
    if not venv_is_of_this_python():
        make_venv()
    wanted = PINS.read_bytes() + " ".join(packages).encode()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print(f"Installing {', '.join(packages)}. This is needed only once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", str(PINS), *packages], stdout=sys.stderr):
        sys.exit("The packages could not be installed; pip's reason is above.")
    stamp.touch()


def debian_name(library):
    name, _, version = library.lower().partition(".so.")
    return DEBIAN_NAMES.get(library, f"{name}{'-' * name[-1].isdigit()}{version}")


def require_qt_libraries(plugin):
    """Qt's own message, when it gives one, names no package."""
    plugins = list(VENV.glob(f"lib/*/site-packages/PySide6/Qt/plugins/platforms/libq{plugin}.so"))
    if not plugins or not shutil.which("ldd"):
        return
    listing = subprocess.run(["ldd", str(plugins[0])], capture_output=True, text=True).stdout
    missing = sorted(set(re.findall(r"(\S+) => not found", listing)))
    if missing:
        fedora = " ".join(f"'{library}()(64bit)'" for library in missing)
        sys.exit(
            f"Qt needs system libraries that are missing here: {', '.join(missing)}\n"
            f"  Debian or Ubuntu: sudo apt install {' '.join(sorted(set(map(debian_name, missing))))}\n"
            f"  Fedora: sudo dnf install {fedora}"
        )


def qt_plugin(task):
    """The platform plugin that a task will load, if any."""
    opens_window = not task or Path(task).suffix  # a campaign's file has one, and a command has none
    if not opens_window and task not in ("test", "bench", "bundle", "self-test"):
        return None
    if task in ("test", "bench") or os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return "offscreen"
    if task == "bundle" or (os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY")):
        return "xcb"
    return "wayland" if os.environ.get("WAYLAND_DISPLAY") else "offscreen"


def main(arguments):
    task = arguments[0] if arguments else ""
    packages, commands = TASKS.get(task, ([], [["-m", "archersheet"]]))
    install(APP + packages)
    if sys.platform == "linux" and qt_plugin(task):
        require_qt_libraries(qt_plugin(task))
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "src")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the app again
    is_task = task in TASKS
    if not is_task and os.name == "posix":  # so that a signal sent to this process reaches the app
        os.execve(PYTHON, [str(PYTHON), *commands[0], *arguments], environment)
    for command in commands:
        line = [str(PYTHON), *command, *arguments[is_task:]]
        status = subprocess.call(line, env=environment, cwd=ROOT if is_task else None)
        if status:
            return status
    return 0
