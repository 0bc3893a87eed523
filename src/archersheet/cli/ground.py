"""`archersheet ground`: a map as the window's import reads it, and sight and ways on it."""

from collections import Counter

from archersheet.cli import text
from archersheet.core.base.records import Coordinate
from archersheet.core.base.wording import yards
from archersheet.core.ground.ground import Ground
from archersheet.core.ground.pieces import kinds
from archersheet.core.model.rules import Rules, SharedRules
from archersheet.games import GAME_NAMES
from archersheet.storage import envelope, files, maps
from archersheet.storage.maps.map_file import MapFile

_Line = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


def read(file: str, square: float | None) -> MapFile:
    with text.reading(file, maps.LARGEST) as data:
        return maps.read(data).in_yards(maps.USUAL_SQUARE if square is None else square)


def _lines(file: str | None) -> list[_Line]:
    if file is None:
        return []
    with text.reading(file, files.LARGEST_TEXT) as data:
        return envelope.decode(envelope.json_bytes(data), list[_Line])


def run(file: str, square: float | None, between: str | None, *, as_json: bool) -> str:
    found, lines = read(file, square), _lines(between)
    rules: SharedRules = Rules(next(iter(GAME_NAMES)), {})  # those of the ground are alike in all games
    ground, answers = Ground.of(tuple(found.pieces), rules), []
    for x, y, x2, y2 in lines:
        start, end = complex(x, y), complex(x2, y2)
        way = ground.way(start, end)
        answers.append((ground.sees(start, end), way and round(way.yards, 2)))
    size = round(found.size.real, 3), round(found.size.imag, 3)
    acting = (each for each in found.pieces if each.sort.cover or each.sort.moving != "free")
    counts = Counter(each.kind for each in acting if each.kind != "rim")
    if as_json:
        told = [{"sight": sight, "walk": walk} for sight, walk in answers]
        return text.as_json({"yards": size, "pieces": counts, "between": told})
    rows = [
        [
            f"{x:g}, {y:g}",
            f"{x2:g}, {y2:g}",
            "clear" if sight else "blocked",
            "no way" if walk is None else f"{walk:.1f}",
        ]
        for (x, y, x2, y2), (sight, walk) in zip(lines, answers, strict=True)
    ]
    parts = [
        [[f"{found.title or 'The map'}: {yards(round(size[0], 1))} by {yards(round(size[1], 1))} yards"]],
        [[kinds()[kind].name, f"{count:,}"] for kind, count in counts.items()],
        rows and [["From", "To", "Sight", "Yards to walk"], *rows],
    ]
    return "\n\n".join(text.table(each) for each in parts if each)
