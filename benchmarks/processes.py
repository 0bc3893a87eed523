"""Whole processes: the odds against icepool, start-up and memory, and each command."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from archersheet.storage import campaign_format, files
from benchmarks import shots, with_icepool
from benchmarks.campaigns import campaign_of

APP = [sys.executable, "-m", "archersheet"]
BUNDLE = Path(__file__).parents[1] / "dist" / "Archersheet" / "archersheet"
# Says so once the event loop runs, the window is on the screen, and nothing waits to be laid out or drawn.
WHEN_READY = """
def when_ready(window):
    import os
    from PySide6.QtCore import QCoreApplication, QTimer

    def look():
        if window.windowHandle().isExposed():
            for _ in range(4):
                QCoreApplication.sendPostedEvents()
            os.write(2, b"Ready\\n")
        else:
            QTimer.singleShot(0, look)

    QTimer.singleShot(0, look)
    return window
"""
BARE_WINDOW = f"""{WHEN_READY}
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
app = QApplication([])
window = QMainWindow()
window.setCentralWidget(QLabel("Bare"))
window.resize(1366, 738)
window.show()
when_ready(window)
app.exec()
"""
WATCHED_APP = f"""{WHEN_READY}
import gc
gc.disable()  # as the entry point does before it imports the window
from archersheet.cli import main
from archersheet.ui import app
open_window = app.open_window
app.open_window = lambda path: when_ready(open_window(path))
main()
"""


def timed(command):
    start = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - start, output


def odds(rng, folder):
    path = folder / "shots.json"
    path.write_text(json.dumps(shots.varied(rng, 2000)))
    runs = [timed([*APP, "shoot", str(path), "--json"]) for _ in range(3)]
    ours = median(seconds for seconds, _ in runs)
    theirs, expected = timed([sys.executable, "-m", "benchmarks.with_icepool", str(path)])
    pairs = zip(map(with_icepool.figures, json.loads(runs[0][1])), json.loads(expected), strict=True)
    gap = max(abs(a - b) for pair in pairs for a, b in zip(*pair, strict=True))
    print(f"2,000 shots: {ours:.2f} s; icepool {theirs:.1f} s; {theirs / ours:.0f}x faster (goal 20x)")
    print(f"Largest difference between the two: {gap:.1e}")


def start(command, home):
    """Seconds until the window is fully drawn and takes input, and then megabytes held.

    A bundle cannot be watched from inside, so for one it is until Qt reports its first frame.
    """
    environment = {**os.environ, "ARCHERSHEET_HOME": home, "PYTHONPYCACHEPREFIX": f"{home}/bytecode"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app is compiled once, not at each start
    sign = b"Ready"
    if command[0] == str(BUNDLE):
        sign = b"Flushing"
        environment |= {"QT_LOGGING_RULES": "qt.widgets.painting.debug=true", "QT_FORCE_STDERR_LOGGING": "1"}
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if sign in line)
        seconds = time.perf_counter() - began
        try:
            process.communicate(timeout=0.8)  # the advice is worked out after the first frame
        except subprocess.TimeoutExpired:
            resident = subprocess.run(
                ["ps", "-o", "rss=", "-p", str(process.pid)], capture_output=True
            ).stdout
        process.kill()
    return seconds, int(resident) / 1024


def startup(rng, folder):
    commands = {"bare PySide6 window": [sys.executable, "-c", BARE_WINDOW]}
    for game, times in (("wfrp", 1), ("lotr", 1), ("wfrp", 10)):
        path = folder / f"{game}-{times}.json"
        files.write(path, campaign_format.encode(campaign_of(game, times, rng)))
        commands[f"source, {game} x{times}"] = [sys.executable, "-c", WATCHED_APP, str(path)]
        if BUNDLE.exists() and game == "wfrp":
            commands[f"bundle, {game} x{times}"] = [str(BUNDLE), str(path)]
    runs = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as home:
        for _ in range(10):
            for name, command in commands.items():
                runs[name].append(start(command, home))
    medians = {
        name: [median(column) for column in zip(*each[1:], strict=True)] for name, each in runs.items()
    }
    bare_seconds, bare_memory = medians["bare PySide6 window"]
    print("Goals: start-up within 2x, memory within 1.5x")
    for name, (seconds, memory) in medians.items():
        print(
            f"{name:24}{seconds * 1000:5.0f} ms {seconds / bare_seconds:5.2f}x {memory:6.0f} MB "
            f"{memory / bare_memory:5.2f}x"
        )


def commands(rng, folder):
    (folder / "one.json").write_text(json.dumps(shots.wfrp_shot(rng)))
    header = "Name,M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel"
    for count in (1, 5000):
        rows = (",".join([f"Foe {n}", *(str(rng.randint(1, 60)) for _ in range(14))]) for n in range(count))
        (folder / f"{count}.csv").write_text("\n".join([header, *rows]))
    lines = ["shoot one.json", "shoot one.json --advise", "profiles 1.csv", "profiles 5000.csv", "self-test"]
    for times in (1, 10):
        files.write(folder / f"x{times}.json", campaign_format.encode(campaign_of("wfrp", times, rng)))
        lines += [f"sheet x{times}.json", f"forecast x{times}.json --fights 200"]
    lines += [f"roll --game {game} --count {count}" for game in ("wfrp", "lotr") for count in (1, 1000)]
    for line in lines:
        words = [str(folder / word) if "." in word else word for word in line.split()]
        print(f"{line:34}{median(timed([*APP, *words])[0] for _ in range(3)) * 1000:7.0f} ms")
