"""Start-up and memory, watched from outside on a virtual X11 screen."""

import mmap
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from archersheet.storage import campaign_format, files
from benchmarks.campaigns import campaign_of
from benchmarks.processes import APP

BUNDLE = Path(__file__).parents[1] / "dist" / "Archersheet" / "archersheet"
BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
app = QApplication([])
window = QMainWindow()
window.setCentralWidget(QLabel("Bare"))
window.resize(1366, 738)
window.show()
app.exec()
"""
STILL_SECONDS = 0.4  # less than a text cursor's blink
LONGEST_SECONDS = 20
STARTS = 9


@contextmanager
def virtual_screen(folder):
    """Gives its name, and its pixels, which Xvfb keeps in a file."""
    line = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-fbdir", str(folder), "-noreset"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            with (folder / "Xvfb_screen0").open("rb") as file:
                yield display, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        finally:
            server.terminate()


def changes(screen):
    """The times at which it changes, from now until it has changed and then stood still."""
    began, shown, times = time.perf_counter(), screen[:], []
    while (now := time.perf_counter() - began) < (times[-1] + STILL_SECONDS if times else LONGEST_SECONDS):
        if (pixels := screen[:]) != shown:
            shown = pixels
            times.append(now)
        time.sleep(0.004)
    return times


def start(command, environment, screen):
    """Seconds until the screen stops changing, seconds of CPU time, and megabytes held."""
    with subprocess.Popen(command, env=environment) as process:
        try:
            still = changes(screen)[-1]
            nanoseconds = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])
            pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
        finally:
            process.kill()
    time.sleep(0.1)  # for its window to go
    return still, nanoseconds / 1e9, pages * mmap.PAGESIZE / 2**20


def startup(rng, folder):
    if not shutil.which("Xvfb"):
        print("This needs Linux and Xvfb.")
        return
    commands = {"bare PySide6 window": [sys.executable, "-c", BARE_WINDOW]}
    for game, times in (("wfrp", 1), ("lotr", 1), ("wfrp", 10)):
        path = folder / f"{game}-{times}.json"
        files.write(path, campaign_format.encode(campaign_of(game, times, rng)))
        commands[f"source, {game} x{times}"] = [*APP, str(path)]
        if BUNDLE.exists() and game == "wfrp":
            commands[f"bundle, {game} x{times}"] = [str(BUNDLE), str(path)]
    runs = {name: [] for name in commands}
    with virtual_screen(folder) as (display, screen):
        environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "ARCHERSHEET_HOME": str(folder / "home"),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app is compiled only once
        for _ in range(1 + STARTS):
            for name, command in commands.items():
                runs[name].append(start(command, environment, screen))
    medians = {name: list(map(median, zip(*each[1:], strict=True))) for name, each in runs.items()}
    bare = medians["bare PySide6 window"]
    print("Until the screen is still (goal 2.5x); CPU time; memory (goal 1.5x)")
    for name, (still, busy, memory) in medians.items():
        print(
            f"{name:24}{still * 1000:5.0f} ms {still / bare[0]:5.2f}x {busy * 1000:6.0f} ms "
            f"{busy / bare[1]:5.2f}x {memory:6.0f} MB {memory / bare[2]:5.2f}x"
        )
