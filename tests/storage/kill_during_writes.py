"""Kills the real app in the middle of its writes, again and again, and checks the campaign each time.

python3 run.py test -k killed                       a short run, as in CI
ARCHERSHEET_KILLS=200 python3 run.py test -k killed -s -n 0
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from archersheet.campaign import log
from archersheet.storage import backups, campaign_format, files, library

ROOT = Path(__file__).parents[2]


def play_until_killed(path):
    """The app's own window and autosave, with only the wait before a save cut short."""
    from PySide6.QtCore import QTimer

    from archersheet.ui import app
    from archersheet.ui.shell import autosave

    autosave.SAVE_AFTER_MS = 0
    application, window = app.application(), app.open_window(path)
    assert window.autosave, "the campaign did not open; was it still locked?"

    def edit():
        window.session.apply("Count", lambda campaign: replace(campaign, name=str(int(campaign.name) + 1)))

    def report():
        if window.autosave.is_saved:
            print(window.session.campaign.name, flush=True)
            QTimer.singleShot(0, edit)

    window.autosave.state_changed.connect(report)
    edit()
    application.exec()


def kill_repeatedly(times, rng):
    """Returns how many of the kills left a write half done."""
    sample = library.sample("wfrp")
    start = replace(sample, name="0", log=log.paged(sample.log[0] * 20_000))
    path, interrupted = library.create(start), 0
    partial = files.partial_of(path)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)])}
    for _ in range(times):
        with subprocess.Popen(
            [sys.executable, "-m", __name__, str(path)], env=environment, stdout=subprocess.PIPE
        ) as process:
            said_saved = [process.stdout.readline() for _ in range(rng.randint(1, 4))]
            while not partial.exists() and process.poll() is None:
                time.sleep(0.0002)
            time.sleep(rng.uniform(0, 0.003))
            process.kill()
            said_saved += process.stdout.readlines()
        interrupted += partial.exists()
        found = campaign_format.load(path)
        assert int(found.name) >= int(said_saved[-1]), "a change that was shown as saved is gone"
        assert replace(found, name="0") == start
    assert all(backup.load() for backup in backups.of(path))
    return interrupted


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]))
