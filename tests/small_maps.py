"""Small map files, as other programs write them."""

import json


def places(*points):
    return [{"x": x, "y": y} for x, y in points]


def universal(**changes):
    """Two rooms of 4 by 4 squares, cropped from a larger plan, with a door between them and a window."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 8},
        "line_of_sight": [
            places((12, 21), (11, 21), (11, 25), (19, 25), (19, 21), (13, 21)),
            places((15, 21.01), (15, 23)),  # it just misses the wall's side
            places((15, 24.01), (15, 25), (15, 25)),  # and the door's end
            places((40, 40), (50, 40)),  # off the picture
        ],
        "portals": [
            {"bounds": places((15, 23), (15, 24)), "closed": True, "position": {"x": 0, "y": 0}},
            {"bounds": places((12, 21), (13, 21)), "closed": False},
        ],
        "image": "",
    } | changes


def dungeon(door=1, **changes):
    """A square room, a door, and a round room with a column in its middle."""
    return {
        "title": "The Damp Vault",
        "story": "It is damp.",
        "rects": [
            {"x": -4, "y": -1, "w": 3, "h": 3},
            {"x": -1, "y": 0, "w": 1, "h": 1},
            {"x": 0, "y": -2, "w": 5, "h": 5, "rotunda": True},
            {"x": -5, "y": 0, "w": 1, "h": 1},
        ],
        "doors": [
            {"x": -5, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3},
            {"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": door},
        ],
        "notes": [{"text": "A key lies under the altar.", "ref": "1", "pos": {"x": 2.5, "y": -1}}],
        "columns": places((2.5, 1.5)),
        "water": places((-4, 1), (-3, 1), (-3, 2)),
    } | changes


def written(path, value):
    path.write_text(json.dumps(value))
    return path
