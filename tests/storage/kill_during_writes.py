"""Kills the real app in the middle of its writes, again and again, and checks the campaign each time.

python3 run.py test -k killed                       a short run, as in CI
ARCHERSHEET_KILLS=200 python3 run.py test -k killed -s -n 0
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from archersheet.campaign.limits import applied
from archersheet.storage import backups, campaign_format, files

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests" / "formats" / "1"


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


def in_format_1(count):
    """With a long log, so that a write lasts long enough to be interrupted."""
    data = json.loads((KEPT / "wfrp-campaign.json").read_bytes())
    return json.dumps({**data, "name": str(count), "log": data["log"][:1] * 20_000}).encode()


def uncounted(campaign):
    return applied(campaign, lambda each: replace(each, name="0"))


def kill_once(path, saves, partial, rng):
    """After that many saves, once that file is being written. Returns the counts that were shown as saved."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)])}
    with subprocess.Popen(
        [sys.executable, "-m", __name__, str(path)], env=environment, stdout=subprocess.PIPE
    ) as process:
        said_saved = [process.stdout.readline() for _ in range(saves)]
        deadline = time.monotonic() + 10  # a busy machine may miss a write that comes only once
        while not partial() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.0002)
        time.sleep(rng.uniform(0, 0.003))
        assert process.poll() is None, "the app ended by itself"
        process.kill()
        return [int(line) for line in said_saved + process.stdout.readlines()]


def kill_repeatedly(path, times, rng):
    """Every third kill meets a migration. Returns how many left a write half done, and one not yet made."""
    start, interrupted, unmigrated = uncounted(campaign_format.decode(in_format_1(0))), 0, 0
    partial = files.partial_of(path)

    def partial_original():
        return any(backups.folder_for(path).glob(".*.original.json.????????.part"))

    for number in range(times):
        if number % 3:
            said_saved = kill_once(path, rng.randint(1, 4), partial.exists, rng)
        else:
            path.write_bytes(original := in_format_1(number))
            partial.unlink(missing_ok=True)
            said_saved = kill_once(path, 0, partial.exists if number % 2 else partial_original, rng)
        interrupted += partial.exists() or partial_original()
        if path.read_bytes() == original:
            unmigrated += 1
        else:
            kept = (backup.path.read_bytes() for backup in backups.of(path) if backup.is_original)
            assert original in kept, "the file in format 1 was overwritten without a backup"
        found = campaign_format.load(path)
        assert int(found.name) >= max(said_saved, default=0), "a change that was shown as saved is gone"
        assert uncounted(found) == start
    assert all(backup.load() for backup in backups.of(path))
    return interrupted, unmigrated


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]))
