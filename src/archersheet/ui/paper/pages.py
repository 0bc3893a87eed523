"""A character's sheet, whose first page holds all that play needs; and plain prose."""

from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path

from archersheet.core.combat.attack_terms import supplies
from archersheet.core.combat.volley_setup import attack_lines
from archersheet.core.game.presenter import Section, TickBoxes
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.storage import pictures
from archersheet.ui.paper import blocks
from archersheet.ui.paper.armour import armour
from archersheet.ui.paper.blocks import Block, titled
from archersheet.ui.paper.ink import BODY, STRONG
from archersheet.ui.paper.layout import Band, Paper
from archersheet.ui.paper.shooting_card import shooting_card

_MOST_GEAR_IN_FRONT = 24
_PARAGRAPHS_AT_ONCE = 100


def _weapons(game: Game[Character], character: Character, width: float) -> Block:
    strips = []
    for line in attack_lines(game.planner, character):
        strips += blocks.row_strips(line, (width * 0.3, width * 0.7), (STRONG, BODY))
    batches = {item.id: item for arm in game.planner.arms(character) for item in supplies(character, arm)}
    for item in batches.values():
        if item.quantity and not item.uncounted:
            strips.append(
                blocks.tally_strip(TickBoxes(item.label, item.quantity, 0), width, width * 0.3, side=9)
            )
    return titled("Weapons", width, strips)


def _purse(game: Game[Character], character: Character, width: float) -> Block:
    money = game.catalogue.money_text(character.money)
    return titled(
        "Purse", width, blocks.row_strips([money], [width], [STRONG]) + blocks.ruled_lines(1, width)
    )


def _gear(character: Character, width: float) -> Block:
    rows = [
        [item.label + (f", {item.place}" if item.place != "carried" else ""), str(item.quantity)]
        for item in character.items
    ]
    return blocks.table(Section("Gear", ["Item", "How many"], rows), width)


def _text(title: str, text: str, width: float) -> Block:
    return titled(title, width, blocks.text_strips(text.strip(), width))


def character_sheet(game: Game[Character], character: Character, campaign_path: Path) -> Paper:
    sections, rested = game.presenter.sections(character), game.health.at_full_strength(character)
    details = "  ·  ".join(f"{name}: {text}" for name, text in character.details.items() if text)
    subtitle = f"{game.presenter.describe(character)}\n{details}".strip()
    portrait = pictures.load(campaign_path, character.portrait)
    has_little = len(character.items) <= _MOST_GEAR_IN_FRONT
    tallies = game.presenter.tallies(character)
    tallies.append(TickBoxes("Magic points", character.affairs.power, character.affairs.power_spent))

    def top(width: float) -> list[Block]:
        drawn = (blocks.figures(each, width) for each in sections if each.drawn == "figures")
        return [blocks.masthead(character.title, subtitle, portrait, width), *drawn]

    def play(width: float) -> list[Block]:
        return [
            blocks.tallies("Wounds", tallies, width),
            _text("Conditions", "\n".join(each.summary for each in character.conditions), width),
            *(armour(each, game.health.locations(), width) for each in sections if each.drawn == "armour"),
            _weapons(game, character, width),
            _purse(game, character, width),
            *([_gear(character, width)] if has_little else []),
            *(blocks.table(each, width) for each in sections if not each.drawn),
        ]

    def cards(width: float) -> list[Block]:
        return [shooting_card(game, rested, arm, width) for arm in game.planner.arms(rested) if not arm.melee]

    def rest(width: float) -> list[Block]:
        return [
            *([] if has_little else [_gear(character, width)]),
            _text("Spells", character.spells, width),
            _text("Notes", character.notes, width),
        ]

    return Paper(character.title, [Band(1, top), Band(2, play)], [Band(1, cards), Band(2, rest)], True)


def prose(title: str, subtitle: str, chapters: Iterable[tuple[str, str]]) -> Paper:
    """Plain text under headings. Each line of a chapter's text is a paragraph."""
    paragraphs = [(heading, text.strip().splitlines()) for heading, text in chapters]

    def texts(width: float) -> Iterator[Block]:
        """A few paragraphs at a time, so that the work can pause."""
        for heading, lines in paragraphs:
            for place, some in enumerate(batched(lines, _PARAGRAPHS_AT_ONCE, strict=False)):
                yield titled(heading, width, blocks.text_strips("\n".join(some), width))._replace(
                    goes_on=place > 0
                )

    return Paper(
        title,
        [Band(1, lambda width: [blocks.masthead(title, subtitle, b"", width)])],
        [Band(1, texts)],
        is_long=sum(len(lines) for _, lines in paragraphs) > 5 * _PARAGRAPHS_AT_ONCE,
    )
