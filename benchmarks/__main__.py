"""`python3 run.py bench [NAME ...]`, on inputs from a fresh seed."""

import os
import platform
import random
import sys
import tempfile
from pathlib import Path

from benchmarks import checks, evening, fights, grounds, meetings, notes, processes, rankings, startup, window

BENCHMARKS = {
    each.__name__: each
    for each in (
        fights.forecast,
        fights.turns,
        grounds.grounds,
        grounds.dragging,
        meetings.rolled_encounters,
        processes.odds,
        rankings.rankings,
        checks.checks,
        startup.startup,
        window.memory,  # before the large campaigns, whose freed memory would hide a leak
        window.edits,
        window.long_lists,
        evening.evening,
        notes.pasting,
        notes.journal_pages,
        rankings.paper,
        processes.commands,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
seed = random.randrange(10**6)
print(f"Seed {seed}; Python {platform.python_version()}; {os.cpu_count()} cores, {platform.machine()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](random.Random(seed), Path(folder))
