"""A record in words, for its card and for the search."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from archersheet.campaign.library.fields import Field, name_in, shown_fields
from archersheet.campaign.library.kinds import KINDS
from archersheet.core.base.wording import number, spoken
from archersheet.core.game.presenter import Fact
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import Entry
from archersheet.core.model.effect_words import gist_of, in_words
from archersheet.core.model.effects import Effect, Feature
from archersheet.core.model.random_tables import Result


def _told(game: Game[Character], record: Struct) -> Iterator[tuple[Field, Any]]:
    """The fields that have something to say. In a nested row, that is those not at their default."""
    for field in shown_fields(game, type(record)):
        value = getattr(record, field.name)
        if value and (value != field.default or (isinstance(record, Entry) and value != 1)):
            yield field, value


def _named(game: Game[Character], field: Field, value: Any) -> str:
    if isinstance(value, Entry):
        return value.name
    if isinstance(value, Result):
        return f"{value.span}. {value.text}"
    if isinstance(value, Effect):
        return in_words(value, game.rules, game.name_of)
    if isinstance(value, Struct):
        told = [
            (each.title.lower(), " or ".join(_items(game, each, held))) for each, held in _told(game, value)
        ]
        first = told[0][1] if told else ""
        rest = ", ".join(
            f"{text}%" if title.endswith("%") else f"{title} {text}"
            for title, text in told[1:]
            if text != first
        )
        return f"{first} ({rest})" if rest else first
    if isinstance(value, int):
        is_money = field.notes.get("is_money")
        return "yes" if value is True else game.catalogue.money_text(value) if is_money else number(value)
    is_id = value.islower() and " " not in value and not field.is_figure
    name: str = field.notes.get("names", {}).get(value) or name_in(game, field, value)
    return name or (spoken(value) if is_id else value)


def _items(game: Game[Character], field: Field, value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{_named(game, field, key)} {number(each)}" for key, each in value.items()]
    return [_named(game, field, each) for each in (value if isinstance(value, tuple) else [value])]


def facts(game: Game[Character], kind: str, record: Entry) -> list[Fact]:
    """What it does, its numbers as one row of figures, and then the rest."""
    gist = (gist_of(record) if KINDS[kind].is_held else record.gist) if isinstance(record, Feature) else ""
    rest: list[Fact] = []
    figures: list[tuple[str, str]] = []
    for field, value in _told(game, record):
        if field.name in ("name", "gist"):
            continue
        text = ("\n" if field.name in ("effects", "rows") else "; ").join(_items(game, field, value))
        if field.is_figure:
            figures.append((field.title, text))
        else:
            rest.append(("" if field.name == "rows" else field.title, text))
    lead: list[Fact] = [("", gist), ("Numbers", tuple(figures))]
    return [each for each in lead if each[1]] + rest


def phrases(game: Game[Character], record: Entry) -> Iterator[str]:
    """Each thing that it has or says, short enough for a line in a list."""
    for field, value in _told(game, record):
        if field.name == "name" or (isinstance(value, dict) and not field.refers):
            continue
        if isinstance(value, int):
            yield field.title if value is True else f"{field.title} {_named(game, field, value)}"
            continue
        yield from _items(game, field, value)
        for row in value if isinstance(value, tuple) else ():
            if isinstance(row, Entry):
                yield from phrases(game, row)
