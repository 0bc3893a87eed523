"""The outline of what can be seen agrees with sight from place to place."""

from random import Random

import pytest

from tests.ground.test_sight_and_ways import box, ground, piece


@pytest.mark.parametrize("seed", range(30))
def test_a_vista_holds_what_is_seen_and_nothing_else(seed):
    rng = Random(seed)

    def place():
        return complex(rng.randint(0, 20), rng.randint(0, 20))

    def line(kind, **more):
        start = place()
        return piece(kind, start, start + (place() - 10.5 - 10j) / 2, **more)

    doors = [line("door", state=rng.choice(["open", "shut", "secret"])) for _ in range(4)]
    walls = ground(*(line("wall") for _ in range(seed)), *doors, line("window"), box("wall", 3 + 3j, 8 + 6j))
    eye = place() + 0.3 + 0.41j
    vista = walls.vista(eye)
    for _ in range(200):
        at = complex(rng.uniform(-10, 30), rng.uniform(-10, 30))
        around = {walls.sees(eye, at + step * 0.04) for step in (0, 1, -1, 1j, -1j)}
        assert vista.holds(at) in around


def test_a_piece_is_shown_if_any_of_it_is_in_sight():
    road, floor = box("road", 12 - 40j, 14 + 40j), box("floor", -90 - 90j, 90 + 90j)
    room, hidden = (
        piece("wall", 5 + 1j, 5 + 5j, -5 + 5j, -5 - 5j, 5 - 5j, 5 - 1j),
        box("table", 8 + 7j, 9 + 8j),
    )
    walls = ground(road, floor, room, hidden)
    assert walls.shown_in([walls.vista(0j)]) == {road.id, floor.id, room.id}
