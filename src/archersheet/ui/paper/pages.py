"""What goes on a printed sheet and a printed roster."""

import math
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from archersheet.campaign.table import Table
from archersheet.core.advice.ranges import at_distance, each_mode
from archersheet.core.base.wording import percent, signed, spoken, yards
from archersheet.core.chance.lines import total
from archersheet.core.combat.attack import Arm, Target
from archersheet.core.combat.planning import attack_lines, settle
from archersheet.core.combat.volley import Band, Volley, hit_chances
from archersheet.core.game.presenter import Section
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Setup
from archersheet.storage import pictures
from archersheet.ui.paper.layout import Paper


def _cell(volley: Volley, distance: float) -> str:
    if volley.objections:
        return "–"
    first = volley.arrows[0]
    lines = [" ".join(percent(chance or 0) for chance in hit_chances(volley.arrows))]
    if tn := total(first.lines, "tn"):
        lines.append(" ".join(signed(total(arrow.lines, "roll")) for arrow in volley.arrows) + f", TN {tn}")
    return "\n".join([*lines, f"{first.damage_text}, to {yards(round(distance, 1))} yd"])


def _far_edge(bands: tuple[Band, ...], index: int) -> float:
    return (
        bands[index].limit
        if math.isfinite(bands[index].limit)
        else bands[index - 1].limit + bands[index].increment
    )


def shooting_card(game: Game[Character], archer: Any, arm: Arm) -> Section:
    """For a rested archer, unaimed, at an ordinary target in the open."""
    attack = settle(game.planner, archer, Setup(weapon=arm.id), [Target(game.creation.blank("Target"))], None)
    rows = []
    for name, shot in each_mode(game, attack):
        plan = game.planner.plan(shot)
        edges = [_far_edge(plan.bands, index) for index in range(len(plan.bands))]
        rows.append(
            [f"{name}\n{plan.timing}", *(_cell(at_distance(game, shot, edge), edge) for edge in edges)]
        )
    header = ["Each arrow, unaimed", *(spoken(band.id) for band in game.planner.plan(attack).bands)]
    return Section(f"Shooting card: {arm.name}", header, rows, strong=[row[0] for row in rows])


def _prose(title: str, text: str) -> Section:
    """A row cannot be split between pages, so a very long paragraph becomes several."""
    return Section(
        title, [""], [[part] for line in text.splitlines() for part in textwrap.wrap(line, 2000)], [100]
    )


def character_sheet(game: Game[Character], character: Any, campaign_path: Path) -> Paper:
    details = "  ·  ".join(f"{name}: {text}" for name, text in character.details.items())
    gear = [
        [item.label, f"{item.quantity}" + (f", {item.place}" if item.place != "carried" else "")]
        for item in character.items
    ]
    rested = game.health.at_full_strength(character)
    sections = [
        *game.presenter.sections(character),
        Section("Conditions", [""], [[each.summary] for each in character.conditions], [100]),
        Section("Weapons", ["", ""], attack_lines(game.planner, character), [31, 69]),
        Section("Gear", ["Item", "Quantity"], [["Money", game.catalogue.money_text(character.money)], *gear]),
        *(shooting_card(game, rested, arm) for arm in game.planner.arms(rested) if not arm.melee),
        _prose("Spells", character.spells),
        _prose("Notes", character.notes),
    ]
    return Paper(
        character.title,
        f"{game.presenter.describe(character)}\n{details}".strip(),
        sections,
        pictures.load(campaign_path, character.portrait),
    )


def roster(fight: Table) -> Paper:
    game, sections = fight.game, []
    for side in dict.fromkeys(each.side for each in fight.combatants.values()):
        rows, above = [], ("", "")
        for combatant in (each for each in fight.combatants.values() if each.side == side):
            body = fight.body(combatant.id)
            notes = (["hidden"] if combatant.hidden else []) + (
                [f"arrives in round {combatant.arrives}"] if combatant.arrives else []
            )
            facts, attacks = (
                "\n".join(f"{name}: {text}" for name, text in lines)
                for lines in (game.presenter.card(body), attack_lines(game.planner, body))
            )
            is_alike, above = above == (facts, attacks), (facts, attacks)
            if is_alike:
                facts = attacks = "as above"
            rows.append(
                [
                    "\n".join([body.title, *notes, *(each.summary for each in body.conditions)]),
                    game.health.text(body),
                    facts,
                    attacks,
                ]
            )
        sections.append(Section(side, ["Name", "Wounds", "Numbers", "Attacks"], rows, [15, 8, 43, 34]))
    return Paper(
        fight.encounter.title,
        f"Round {fight.encounter.round}" if fight.encounter.round else "Roster",
        sections,
    )


def prose(title: str, subtitle: str, chapters: Iterable[tuple[str, str]]) -> Paper:
    """Plain text under headings. Each line of a chapter's text is a paragraph."""
    return Paper(title, subtitle, [_prose(heading, text) for heading, text in chapters])
