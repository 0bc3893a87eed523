"""An encounter on one page: those who are alike share a block of numbers, and each has its own boxes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from archersheet.campaign.document import Campaign, Encounter, game_of, someone
from archersheet.core.combat.volley_setup import attack_lines
from archersheet.core.game.presenter import TickBoxes
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.ui.paper import blocks
from archersheet.ui.paper.blocks import Block, titled
from archersheet.ui.paper.ground import ground_blocks
from archersheet.ui.paper.ink import BODY, SMALL, STRONG
from archersheet.ui.paper.layout import Band, Paper

_ROUNDS = 20


class _Member(NamedTuple):
    body: Character
    notes: Sequence[str]


class _Kind(NamedTuple):
    side: str
    facts: tuple[tuple[str, str], ...]
    attacks: tuple[tuple[str, str], ...]


def _block(game: Game[Character], kind: _Kind, members: Sequence[_Member], width: float) -> Block:
    shares, strips = (width * 0.26, width * 0.74), []
    for lines, style in ((kind.facts, SMALL), (kind.attacks, STRONG)):
        for line in lines:
            strips += blocks.row_strips(line, shares, (style, BODY))
    for body, notes in members:
        full, level = game.health.full_wounds(body), game.presenter.tallies(body)[0].boxes
        lost = full - game.health.wounds_left(body)
        tally = TickBoxes(body.title if len(members) > 1 else "Wounds", full, full if body.dead else lost)
        has_levels = level < full
        strips.append(
            blocks.tally_strip(tally, width, shares[0], level if has_levels else 5, 8 if has_levels else 11)
        )
        if notes:
            strips += blocks.row_strips(["", ", ".join(notes)], shares, (SMALL, STRONG))
    names = dict.fromkeys(body.title.rstrip("0123456789 ") or body.title for body, _ in members)
    title = members[0].body.title if len(members) == 1 else f"{', '.join(list(names)[:3])} × {len(members)}"
    return titled(title, width, strips, kind.side[:30])


def _levels(game: Game[Character], bodies: Sequence[Character]) -> str:
    """The key to the boxes, where wounds come in levels."""
    names: dict[str, None] = {}
    for body in bodies:
        tallies = game.presenter.tallies(body)
        count = game.health.full_wounds(body) // max(1, tallies[0].boxes)
        names |= dict.fromkeys(tally.name for tally in tallies[:count])
    return f"Each group of boxes is a level: {', '.join(names)}" if len(names) > 1 else ""


def fight_sheet(campaign: Campaign, path: Path, encounter: Encounter[Character]) -> Paper:
    game, kinds = game_of(campaign), dict[_Kind, list[_Member]]()
    for each in encounter.combatants:
        body = someone(campaign, each.id, encounter.id)
        notes = ["dead"] * body.dead + ["hidden"] * each.hidden
        notes += [f"arrives in round {each.arrives}"] if each.arrives > encounter.round else []
        notes += [condition.summary for condition in body.conditions]
        kind = _Kind(
            each.side, tuple(game.presenter.card_in_words(body)), tuple(attack_lines(game.planner, body))
        )
        kinds.setdefault(kind, []).append(_Member(body, notes))
    bodies = [members[0].body for members in kinds.values()]
    sides = list(dict.fromkeys(kind.side for kind in kinds))

    def top(width: float) -> list[Block]:
        rounds = TickBoxes("Rounds", max(_ROUNDS, encounter.round + 5), max(0, encounter.round - 1))
        return [
            blocks.masthead(encounter.title, _levels(game, bodies), b"", width),
            titled("", width, [blocks.tally_strip(rounds, width, 50, side=14)]),
        ]

    def side(name: str, width: float) -> list[Block]:
        return [_block(game, kind, members, width) for kind, members in kinds.items() if kind.side == name]

    def words(width: float) -> list[Block]:
        texts = (("To read aloud", encounter.read_aloud), ("Notes", encounter.notes))
        return [titled(title, width, blocks.text_strips(text.strip(), width)) for title, text in texts]

    bands = [
        Band(1, top),
        Band(1, partial(ground_blocks, campaign, path, encounter)),
        *(Band(2, partial(side, name)) for name in sides),
        Band(2, words),
    ]
    return Paper(encounter.title, bands, room_for_notes=True)
