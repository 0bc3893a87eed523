"""The commands that need no window of the user's. A command's code is imported when it is used."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from archersheet import __version__
from archersheet.core.base.records import Refusal

MOST_ROLLED = 100_000


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_ROLLED:
        raise argparse.ArgumentTypeError(f"must be from 1 to {MOST_ROLLED:,}")
    return int(text)


def _square(text: str) -> float:
    top, is_fraction, bottom = text.partition("/")
    with contextlib.suppress(ValueError, ZeroDivisionError):
        if 0.01 <= (yards := float(top) / (float(bottom) if is_fraction else 1)) <= 1000:
            return yards
    raise argparse.ArgumentTypeError("must be a number of yards from 0.01 to 1,000, such as 2 or 5/3")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="archersheet",
        usage="archersheet [CAMPAIGN]\n       archersheet COMMAND ...",
        description="With no command, opens the window, on CAMPAIGN if a file is given.",
    )
    parser.add_argument("--version", action="version", version=f"Archersheet {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, title="commands", prog="archersheet")

    shoot = commands.add_parser("shoot", help="answer a shot file with its odds and, given dice, its result")
    shoot.add_argument("file", metavar="FILE", help="a shot, or a list of them; - for standard input")
    shoot.add_argument("--advise", action="store_true", help="also rank the ways to attack these targets")
    shoot.add_argument("--by", choices=("wounds", "kills"), default="wounds", help="what the ranking goes by")

    roll = commands.add_parser("roll", help="make legal starting characters")
    roll.add_argument("--game", required=True, type=str.lower, choices=("wfrp", "lotr"))
    roll.add_argument("--race", default="")
    roll.add_argument("--career", default="", help="in LotR, the order")
    roll.add_argument("--count", type=_count, default=1)
    roll.add_argument("--seed", help="the same seed gives the same characters")

    sheet = commands.add_parser("sheet", help="print the characters of a campaign")
    sheet.add_argument("file", metavar="CAMPAIGN", help="- for standard input")

    journal = commands.add_parser("journal", help="print the whole journal of a campaign as Markdown")
    journal.add_argument("file", metavar="CAMPAIGN", help="- for standard input")
    journal.add_argument("--players", action="store_true", help="only what the players have been told")

    forecast = commands.add_parser("forecast", help="play an encounter many times, and say how it ends")
    forecast.add_argument("file", metavar="CAMPAIGN")
    forecast.add_argument("--encounter", metavar="NAME", help="by default, the first")
    forecast.add_argument("--fights", type=_count, default=2000)
    forecast.add_argument("--seed", help="the same seed gives the same answer")
    forecast.add_argument("--tactics", type=str.lower, choices=("own", "as-set"), default="own")
    forecast.add_argument("--ground", metavar="MAP", help="play it on this map, from the saved places")

    profiles = commands.add_parser("profiles", help="read NPCs from pasted text or a CSV file")
    profiles.add_argument("file", metavar="FILE", help="- for standard input")
    profiles.add_argument("--game", type=str.lower, choices=("wfrp", "lotr"), default="wfrp")

    tables = commands.add_parser("tables", help="read the random tables in a file")
    tables.add_argument("file", metavar="FILE", help="- for standard input")

    ground = commands.add_parser("ground", help="read a map, and say what can be seen and reached on it")
    ground.add_argument("file", metavar="MAP", help="Universal VTT or One Page Dungeon; - for standard input")
    ground.add_argument("--between", metavar="FILE", help="a JSON list of [x, y, x2, y2], in yards")
    for command in (forecast, ground):
        command.add_argument("--square", metavar="YARDS", type=_square, help="of the map; by default 5/3")

    for command in (ground, forecast, shoot, roll, sheet, profiles, tables):
        command.add_argument("--json", action="store_true", help="print JSON")

    self_test = commands.add_parser("self-test", help="check the real window on a temporary folder")
    self_test.add_argument("--screenshot", metavar="PNG", type=Path)
    return parser


def _answer(options: argparse.Namespace) -> str:
    if options.command == "shoot":
        from archersheet.cli import shoot

        return shoot.run(options.file, as_json=options.json, goal=options.by if options.advise else None)
    if options.command == "roll":
        from archersheet.cli import roll

        return roll.run(
            options.game, options.race, options.career, options.count, options.seed, as_json=options.json
        )
    if options.command == "sheet":
        from archersheet.cli import sheet

        return sheet.run(options.file, as_json=options.json)
    if options.command == "journal":
        from archersheet.cli import journal

        return journal.run(options.file, for_players=options.players)
    if options.command == "forecast":
        from archersheet.cli import forecast

        as_set = options.tactics == "as-set"
        if options.square and not options.ground:
            raise Refusal("--square is the size of a map's squares, so it needs --ground.")
        return forecast.run(
            options.file,
            options.encounter,
            options.fights,
            options.seed,
            as_set=as_set,
            as_json=options.json,
            ground=(options.ground, options.square) if options.ground else None,
        )
    if options.command == "ground":
        from archersheet.cli import ground

        return ground.run(options.file, options.square, options.between, as_json=options.json)
    if options.command == "tables":
        from archersheet.cli import tables

        return tables.run(options.file, as_json=options.json)
    if options.command == "profiles":
        from archersheet.cli import profiles

        return profiles.run(options.file, options.game, as_json=options.json)
    from archersheet.ui import self_test

    return self_test.run(options.screenshot)


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = _parser().parse_args(arguments)
    try:
        print(_answer(options), flush=True)
    except Refusal as reason:
        print(f"archersheet: {reason}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
