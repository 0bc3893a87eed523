"""Builds the ready grounds, in yards with y down. The party starts on the left."""

from cmath import rect, tau
from math import radians

import msgspec
from msgspec.structs import replace

from archersheet.campaign.fight.grounds import ReadyGround
from archersheet.core.base.resources import RESOURCES
from archersheet.core.ground.shapes import box, made, moved, ribbon, smoothed, with_opening, with_room


def band(kind, width, *course, name=""):
    return made(kind, *ribbon(course, width), name=name)


def patch(kind, *corners, name=""):
    """With its corners rounded."""
    start = (corners[0] + corners[-1]) / 2
    return made(kind, *smoothed([start, *corners, start])[:-1], name=name)


def rounds(kind, radius, *centres, name=""):
    """Each a little different in size."""
    sizes = (1, 0.8, 1.1, 0.9) if kind in ("trees", "rock") else (1,)
    return [made(kind, at, radius=radius * sizes[n % len(sizes)], name=name) for n, at in enumerate(centres)]


def block(kind, centre, size, degrees=0, name=""):
    return moved(made(kind, *box(-size / 2, size / 2), name=name), centre, rect(1, radians(degrees)))


def arc(centre, radius, first, last, steps=8):
    """From one share of a full turn to another."""
    return [centre + rect(radius, tau * (first + (last - first) * n / steps)) for n in range(steps + 1)]


def starts(party, foes):
    return [made("party-start", party, radius=2), made("foes-start", foes, radius=2)]


def building(rooms, *openings, floor="floor"):
    pieces = []
    for corners in rooms:
        pieces = with_room(pieces, box(*corners), floor)
    for each in openings:
        pieces = with_opening(pieces, each)
    return pieces


def ford():
    return [
        band("road", 4, -60 + 14j, -20 + 20j, 12 + 17j, 30 + 16j, 44 + 18j, 70 + 14j, 110 + 19j),
        band(
            "shallows",
            7,
            22 - 40j,
            30 - 15j,
            27 - 3j,
            24 + 6j,
            25 + 16j,
            27 + 25j,
            24 + 35j,
            22 + 50j,
            28 + 70j,
        ),
        patch("deep-water", 25.5 - 6j, 29.5 - 5j, 27 + 4j, 27 + 11.5j, 22.3 + 11.5j, 22.3 + 4j),
        patch("deep-water", 23.8 + 21j, 28.4 + 20.5j, 28.7 + 28j, 26 + 38j, 21.5 + 37j, 24 + 28j),
        patch("brush", 29.5 + 21j, 35 + 20j, 38 + 24j, 34 + 28j, 30 + 27j, name="Reeds"),
        patch("brush", 28.5 + 7j, 32 + 6j, 34 + 10j, 32 + 13j, 29 + 12.5j, name="Reeds"),
        block("cart", 18 + 12.5j, 4 + 2.2j, -20),
        *rounds("rock", 0.9, 13 + 23j, 14.6 + 24j, 19.5 + 27j, 40 + 13j),
        *rounds(
            "trees", 2.8, 5 + 6j, 9 + 3.5j, 2 + 10j, 7 + 28j, 11 + 30j, 42 + 5j, 46 + 8j, 48 + 3j, 45 + 27j
        ),
        *starts(9 + 16j, 39 + 18j),
    ]


def forest_road():
    return [
        band("road", 4.5, -60 + 15j, -16 + 21j, 12 + 18j, 26 + 13j, 40 + 15j, 64 + 11j, 110 + 18j),
        patch("trees", -3 - 2j, 24 - 3j, 26 + 5j, 14 + 10j, -3 + 12j),
        patch("trees", 33 - 2j, 55 - 3j, 55 + 6j, 42 + 8j, 33 + 6j),
        patch("trees", -2 + 27j, 14 + 24j, 22 + 26j, 22 + 34j, -2 + 34j),
        patch("trees", 31 + 25j, 42 + 22j, 55 + 20j, 55 + 34j, 30 + 34j),
        patch("brush", 22 + 19j, 29 + 18j, 35 + 19j, 32 + 23j, 24 + 24j),
        patch("brush", 25 + 6j, 30 + 4j, 35 + 8j, 33 + 10.5j, 27 + 9.5j),
        block("table", 24 + 14j, 6.5 + 0.9j, 70, "Fallen tree"),
        *rounds("rock", 1.1, 16 + 21.5j, 17.8 + 20.8j, 39 + 10j, 9 + 14j),
        *starts(8 + 19j, 38 + 15j),
    ]


def farmyard():
    house = building(
        [(26 + 2j, 35 + 10j), (35 + 2j, 41 + 10j)],
        made("door", 29 + 10j, 30.5 + 10j),
        made("door", 35 + 5j, 35 + 6.5j),
        made("window", 26 + 5j, 26 + 6.5j),
        made("window", 32 + 10j, 33.5 + 10j),
        made("window", 37.2 + 10j, 38.7 + 10j),
    )
    barn = building(
        [(32 + 19j, 43 + 27j)], made("door", 32 + 21.5j, 32 + 24.5j, state="open", name="Barn door")
    )
    return [
        band("road", 3.5, -60 + 12j, -12 + 19j, 10 + 15j, 22 + 15j, 34 + 14.5j),
        patch("road", 19 + 10j, 40 + 10j, 41 + 19j, 32 + 19j, 32 + 26j, 21 + 24j),
        *house,
        *barn,
        made("low-wall", 26 + 3j, 15 + 3j, 15 + 12.5j),
        made("low-wall", 15 + 17.5j, 15 + 27j, 32 + 27j),
        made("hedge", 41 + 9j, 45 + 10j, 45 + 19j, 43 + 19.5j),
        patch("rough", 16.5 + 4j, 24 + 4j, 24 + 9j, 16.5 + 9.5j, name="Cabbages"),
        patch("shallows", 3 + 22j, 9 + 20j, 12 + 24j, 8 + 28j, 3 + 27j),
        block("cart", 23 + 22j, 4 + 2.2j, 25),
        block("table", 30.5 + 5j, 3 + 1.4j),
        *rounds("rock", 1, 25 + 13j, name="Well"),
        *rounds("brush", 1.6, 40.5 + 21.5j, 40 + 25j, name="Hay"),
        *rounds("trees", 2.6, 5 + 5j, 9.5 + 7j, 9 + 2j),
        *starts(6 + 15j, 33 + 15j),
    ]


def ruin():
    return [
        band("road", 3, -60 + 14j, -12 + 20j, 8 + 16j, 19 + 15j),
        made("flagstones", *box(18 + 5j, 40 + 25j)),
        made("wall", 18 + 13j, 18 + 5j, 26 + 5j),
        made("low-wall", 26 + 5j, 32 + 5j),
        made("wall", 32 + 5j, 40 + 5j, 40 + 14j),
        made("window", 40 + 14j, 40 + 16j),
        made("wall", 40 + 16j, 40 + 25j, 33 + 25j),
        made("low-wall", 28 + 25j, 18 + 25j, 18 + 21j),
        made("wall", 18 + 21j, 18 + 17j),
        patch("rough", 27 + 22j, 33 + 22j, 35 + 27j, 30 + 29j, 26 + 27j, name="Rubble"),
        patch("pit", 28 + 6.5j, 32 + 6.5j, 32.5 + 9j, 28.5 + 9.5j),
        *rounds("pillar", 0.6, 23 + 11j, 28 + 11j, 33 + 11j, 23 + 19j, 33 + 19j),
        block("rock", 28.5 + 19.5j, 3.5 + 1.1j, 20, "Fallen column"),
        block("rock", 38 + 15j, 1.3 + 3j, name="Altar"),
        *rounds("rock", 1, 13 + 10j, 11.4 + 11j, 12 + 22j, 44 + 23j),
        patch("brush", 9 + 25j, 15 + 24j, 17 + 28j, 10 + 29j),
        *rounds("trees", 2.7, 4 + 5j, 8 + 3j, 45 + 6j, 3 + 26j),
        *starts(6 + 16j, 33 + 15j),
    ]


def inn():
    rooms = building(
        [(8 + 2j, 24 + 16j), (24 + 2j, 31 + 9j), (24 + 9j, 31 + 16j)],
        made("door", 8 + 8.2j, 8 + 9.8j, state="open"),
        made("door", 24 + 3.2j, 24 + 4.8j),
        made("door", 24 + 13j, 24 + 14.6j),
        made("door", 31 + 6j, 31 + 7.5j),
        *(made("window", at, at + 1.6) for at in (11 + 2j, 17 + 2j, 11 + 16j, 17 + 16j, 26.7 + 16j)),
        *(made("window", at, at + 1.6j) for at in (8 + 4j, 8 + 12.4j)),
    )
    return [
        band("road", 4, 6 - 40j, 2 - 8j, 3 + 9j, 1 + 26j, 5 + 60j),
        band("road", 2, 3 + 9j, 8 + 9j),
        *rooms,
        block("table", 21.8 + 9j, 1 + 6j, name="Bar"),
        block("table", 14.5 + 4.6j, 3.6 + 1.3j),
        block("table", 14.5 + 13.4j, 3.6 + 1.3j),
        block("table", 28 + 3.2j, 3 + 1.2j),
        block("table", 29.5 + 11j, 1.6 + 2.6j, name="Bed"),
        *rounds("table", 0.9, 15.5 + 9j),
        *rounds("table", 0.55, 25 + 8j, 26.3 + 8j, 32.2 + 3j, 32.3 + 4.3j, name="Barrel"),
        *rounds("trees", 2, 35 + 12j, 34 + 15j, -2 + 4j),
        *starts(9.6 + 9j, 20.4 + 9j),
    ]


def cellar():
    rooms = building(
        [(0 + 5j, 8 + 13j), (8 + 1j, 24 + 17j), (24 + 1j, 30 + 9j), (24 + 11j, 29 + 17j)],
        made("door", 8 + 8.2j, 8 + 9.8j, state="open"),
        made("door", 24 + 4j, 24 + 5.6j),
        made("door", 24 + 13j, 24 + 14.5j, state="secret"),
        floor="flagstones",
    )
    return [
        made("bedrock", *box(0, 30 + 18j)),
        *rooms,
        made("unseen", *box(24.3 + 10.5j, 29.6 + 17.6j), name="Smugglers' store"),
        block("stairs", 1.8 + 6j, 3.2 + 1.6j),
        patch("shallows", 9 + 13j, 13 + 12.5j, 16 + 14j, 15 + 16.6j, 8.5 + 16.6j),
        *rounds("pillar", 0.5, 13 + 6j, 19 + 6j, 13 + 12j, 19 + 12j),
        *rounds("table", 0.6, 9.2 + 2.2j, 10.6 + 2.2j, 9.3 + 3.6j, 22.8 + 15.9j, 21.4 + 15.9j, name="Barrel"),
        block("table", 16.5 + 2j, 5 + 1j, name="Wine rack"),
        block("table", 28 + 7.5j, 1.6 + 1.6j, 10, "Crate"),
        block("table", 27.5 + 15.5j, 1.6 + 1j, name="Chest"),
        *starts(4.5 + 10j, 20.5 + 9j),
    ]


GROUNDS = {
    "ford": ("A ford", ford),
    "forest-road": ("A forest road", forest_road),
    "farmyard": ("A farmyard", farmyard),
    "ruin": ("A ruin", ruin),
    "inn": ("An inn", inn),
    "cellar": ("A cellar", cellar),
}


def numbered(pieces):
    """So that building again changes no ids."""
    return tuple(replace(each, id=str(number)) for number, each in enumerate(pieces, 1))


if __name__ == "__main__":
    rows = (ReadyGround(key, name, numbered(make())) for key, (name, make) in GROUNDS.items())
    text = b",\n".join(msgspec.json.encode(row).replace(b'{"id"', b'\n {"id"')[2:] for row in rows)
    (RESOURCES / "grounds.json").write_bytes(b"[\n" + text + b"\n]\n")
