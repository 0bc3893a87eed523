"""Whole processes: the odds against icepool, and each command."""

import json
import subprocess
import sys
import time
from statistics import median

from archersheet.storage import campaign_format, files
from benchmarks import shots, with_icepool
from benchmarks.campaigns import campaign_of

APP = [sys.executable, "-m", "archersheet"]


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
