"""Fights among walls: a forecast round, the route of a dragged token, and Where to stand."""

import time
from collections import deque
from itertools import count, product
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from archersheet.campaign.document import PARTY, with_encounter
from archersheet.campaign.fight import forecasts, turns
from archersheet.campaign.fight.stage import Stage
from archersheet.core.advice.standing import where_to_stand
from archersheet.core.base.resources import RESOURCES
from archersheet.core.base.slices import finish
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import steering
from archersheet.core.combat.forecast import Totals
from archersheet.core.ground.pieces import Piece, segments_in
from archersheet.storage import campaign_format
from archersheet.ui.base.page import Place
from benchmarks.window import drawn, idle, opened

ROOM = 10  # yards
FIGHTS = 2000


def rooms(across, down):
    """Each has a table, and a door or an archway to each neighbour. The corner is the same at any size."""
    pieces, ids = [], count()

    def add(kind, *places):
        pieces.append(Piece(str(next(ids)), kind, tuple((each.real, each.imag) for each in places)))

    for x, y in product(range(across + 1), range(down + 1)):
        corner, rng = complex(x, y) * ROOM, Random(f"{x},{y}")
        for along, fits, is_outer in ((1, x < across, y in (0, down)), (1j, y < down, x in (0, across))):
            gap, has_door = corner + along * rng.uniform(1, ROOM - 3), rng.random() < 0.6
            if fits and is_outer:
                add("wall", corner, corner + along * ROOM)
            elif fits:
                add("wall", corner, gap)
                add("wall", gap + along * 1.7, corner + along * ROOM)
                if has_door:
                    add("door", gap, gap + along * 1.7)
        if x < across and y < down:
            add("table", *(corner + 4 + 7j + each for each in (0, 2, 2 + 1j, 1j)))
    return tuple(pieces)


def _among(game, pieces):
    """The sample's first fight, with the party in one room and the foes in the next few."""
    campaign = campaign_format.load(RESOURCES / "samples" / f"{game}.json")
    encounter, heroes, foes = campaign.encounters[0], count(), count()

    def placed(each):
        if each.side == PARTY:
            return replace(each, place=(12.0 + 2 * next(heroes), 14.0))
        number = next(foes)
        return replace(each, place=(25.0 + 10 * (number % 2), 12.0 + 4 * number))

    fighters = tuple(map(placed, encounter.combatants))
    return with_encounter(campaign, replace(encounter, combatants=fighters, pieces=pieces)), encounter.id


def _ms(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1e3


def _round_costs(game, seed):
    """Batch by batch in turn, so that a busy machine slows all alike. Each starts from cold."""
    grounds = (), rooms(5, 4), rooms(20, 10)
    plans = [(forecasts.forecast_of(*_among(game, each)), Totals()) for each in grounds]
    spent = [0.0] * len(plans)
    for number, (index, (plan, totals)) in product(range(FIGHTS // 100), enumerate(plans)):
        spent[index] += _ms(deque, plan.batch(seed, number, 100, totals), 0)
    return [ms * 1e3 / totals.rounds for ms, (_, totals) in zip(spent, plans, strict=True)]


def grounds(rng, folder):
    for game in ("wfrp", "lotr"):
        bare, small, large = _round_costs(game, str(rng.random()))
        print(f"{game}: a forecast round takes {bare:.0f} µs in the open", end="")
        print(f", {small / bare:.2f}x in 20 rooms (goal 1.5x), {large / bare:.2f}x in 200")
        for pieces in (rooms(9, 10), rooms(30, 30)):
            campaign, key = _among(game, pieces)
            campaign = turns.next_turn(campaign, key, Dice(rng=rng))
            fight = Stage.of_encounter(campaign, key).fight
            heroes = [each for each in fight.fighters if each.is_hero]
            places = [complex(rng.uniform(1, 50), rng.uniform(1, 50)) for _ in range(200)]
            first, *drags = (_ms(steering.move_to, fight, heroes[0], each) for each in places)
            outside = [_ms(steering.move_to, fight, heroes[0], -each) for each in places[:20]]
            stands = [_ms(finish, where_to_stand(fight, each)) for each in heroes]
            walls = segments_in([each for each in pieces if each.sort.opaque])
            print(f"  {walls} walls: the first route {first:.0f} ms, then {median(drags):.1f}", end="")
            print(f" (worst {max(drags):.0f}); to where there is no way {median(outside):.1f}", end="")
            print(
                f" (worst {max(outside):.0f}); Where to stand {median(stands):.0f} (worst {max(stands):.0f})"
            )


def _shown(action, *arguments):
    action(*arguments)
    drawn()


def _on_the_map(window, key, rng):
    """Over the same few rooms at any size, and never to the same place twice."""
    window.go(Place("encounter", key))
    page, stands = window.workspace.page, []
    page.field.zoom(12 / page.field.view.scale, page.field.view.spot((12, 14)))
    page.field.bring_into_view((20, 20), 1000)
    while len(stands) < 4:
        window.run("next_turn")
        if page.stage[page.acting_id].is_hero:
            idle(0.1)
            stands.append(_ms(_shown, window.run, "where_to_stand"))
            window.run("where_to_stand")
    field, left = page.field, Qt.MouseButton.LeftButton
    token = field.view.spot(field.tokens[page.acting_id].place).toPoint()
    spots = [field.view.spot((rng.uniform(1, 39), rng.uniform(1, 39))).toPoint() for _ in range(41)]
    QTest.mousePress(field, left, pos=token)
    drags = [_ms(_shown, QTest.mouseMove, field, each) for each in spots]
    QTest.mouseRelease(field, left, pos=token)
    repaint = median(_ms(_shown, window.repaint) for _ in drags)
    return repaint, median(drags), median(stands)


def dragging(rng, folder):
    """In the real window, with the forecast hidden so that it takes none of the time."""
    for game, pieces in product(("wfrp", "lotr"), (rooms(9, 10), rooms(30, 30))):
        campaign, key = _among(game, pieces)
        window = opened(campaign, folder)
        window.showNormal()  # on a small screen it opens maximised, with no room for the map beside the panel
        window.resize(1366, 738)
        window.settings.shows_forecast = False
        repaint, drag, stand = _on_the_map(window, key, rng)
        walls = segments_in([each for each in pieces if each.sort.opaque])
        print(f"{game}, {walls} walls: a repaint {repaint:.1f} ms", end="")
        print(f"; a step of a drag {drag:.1f}, {drag / repaint:.1f}x (goal 2x)", end="")
        print(f"; Where to stand {stand:.0f}, {stand / repaint:.1f}x (goal 5x)")
        window.close()
