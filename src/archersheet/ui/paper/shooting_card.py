"""Each mode of a missile weapon at each range, from the same lines as the roll."""

import math

from PySide6.QtCore import QLineF

from archersheet.core.advice.ranges import at_distance, each_mode
from archersheet.core.base.wording import in_yards, percent, plus, signed, spoken
from archersheet.core.chance.lines import total
from archersheet.core.combat.attack_terms import Arm, Target
from archersheet.core.combat.volley import Band, Volley, hit_chances
from archersheet.core.combat.volley_setup import settle
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Setup
from archersheet.ui.paper import ink
from archersheet.ui.paper.blocks import Block, Strip, row_strips, titled
from archersheet.ui.paper.ink import SMALL, STRONG


def _cell(volley: Volley, distance: float) -> tuple[str, str]:
    if volley.objections:
        return "–", ""
    first = volley.arrows[0]
    under = f"{first.damage_text}, to {in_yards(round(distance, 1))}"
    if not any(line.to == "tn" for line in first.lines):
        return "  ".join(percent(chance or 0) for chance in hit_chances(volley.arrows)), under
    bonuses = "  ".join(signed(total(arrow.lines, "roll")) for arrow in volley.arrows)
    harder = sum(line.value for line in [line for line in first.lines if line.to == "tn"][1:])
    return bonuses, f"{under}\nagainst Defence{plus(harder)}"


def _far_edge(bands: tuple[Band, ...], index: int) -> float:
    band = bands[index]
    return band.limit if math.isfinite(band.limit) else bands[index - 1].limit + band.increment


def shooting_card(game: Game[Character], archer: Character, arm: Arm, width: float) -> Block:
    attack = settle(game.planner, archer, Setup(weapon=arm.id), [Target(game.creation.blank("Target"))], None)
    header = ["", *(spoken(band.id) for band in game.planner.plan(attack).bands)]
    step = width / len(header)
    strips = row_strips(header, [step] * len(header), [SMALL] * len(header))
    for name, shot in each_mode(game, attack):
        plan = game.planner.plan(shot)
        edges = [_far_edge(plan.bands, index) for index in range(len(plan.bands))]
        cells = [(name, plan.timing), *(_cell(at_distance(game, shot, edge), edge) for edge in edges)]
        marks, height = list[ink.Mark](), 0.0
        for place, (strong, small) in enumerate(cells):
            above, middle = ink.paragraph(place * step, 1.5, strong, STRONG, step - 6)
            below, bottom = ink.paragraph(place * step, middle - 1, small, SMALL, step - 6)
            marks, height = marks + above + below, max(height, bottom + 2)
        strips.append(Strip(height, [*marks, ink.rule(QLineF(0, height, width, height))]))
    aside = f"each {arm.noun} in turn: unhurt, unaimed, at a target in the open"
    return titled(f"Shooting card: {arm.name}", width, strips, aside)
