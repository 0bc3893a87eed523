"""Brings the keys of an older file up to date. What is malformed is left for the decoder to name."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from archersheet.campaign.journal import log
from archersheet.core.base.records import Id, Modifier, Name, Reach, Record, Refusal, Score
from archersheet.core.base.resources import table
from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.model.content import Situation, base_of
from archersheet.core.model.effects import Bonus, Effect, Feature, When
from archersheet.games import game_type

type Keys = dict[str, Raw]
type _Changed = dict[str, dict[str, object]]  # by record and field, the old value; None for the default


class _Someone(Struct):
    id: str = ""


class _OldKind(Struct):
    """A kind of record as format 1 knew it."""

    fields: frozenset[str]
    ids: frozenset[str]  # a table's own record may have an id that we have shipped only since


class _OldEdge(Struct):
    """What format 1 said of a LotR edge in fields of its own."""

    bonuses: dict[Id, Modifier] = {}
    always: bool = False
    situation: Name = ""
    dodge: Modifier = 0
    initiative: Modifier = 0
    absorbs_unarmoured: Score = 0

    def effects(self) -> list[Effect]:
        when = When() if self.always else When(claimed=self.situation or "where it applies")
        return [
            *(Bonus(skill, value, when=when) for skill, value in self.bonuses.items() if skill),
            *(Bonus(to, value, once=True) for to, value in self.others.items() if value),
        ]

    @property
    def others(self) -> dict[str, int]:
        return {"dodge": self.dodge, "initiative": self.initiative, "unarmoured": self.absorbs_unarmoured}


def _rows(holder: Any, key: str) -> Iterator[dict[str, Any]]:
    rows = holder.get(key) if isinstance(holder, dict) else None
    return (row for row in (rows if isinstance(rows, list) else ()) if isinstance(row, dict))


def _edge_effects(row: dict[str, Any], shipped: tuple[Effect, ...], skills: Collection[str]) -> list[Effect]:
    """The table's own numbers, and whatever else the shipped edge does that format 1 could not say."""
    try:
        fields = {key: row.pop(key) for key in _OldEdge.__struct_fields__ if key in row}
        old = msgspec.convert(fields, _OldEdge, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"The edge “{str(row.get('name'))[:80]}”: {error}.") from error
    return old.effects() + [
        each
        for each in shipped
        if not (isinstance(each, Bonus) and (base_of(each.to) in skills or each.to in old.others))
    ]


def _bring_up(game_id: str, content: Any) -> None:
    """An edited copy replaces the shipped record whole, so it is given the fields that format 1 lacked."""
    records = game_type(game_id).shared().catalogue.records
    for kind, old in table("format_1.json", dict[str, dict[str, _OldKind]])[game_id].items():
        for row in _rows(content, kind):
            is_copy = isinstance(row.get("id"), str) and row["id"] in old.ids
            shipped = records(kind).get(row["id"]) if is_copy else None
            if kind == "edges":
                row.setdefault(
                    "effects",
                    _edge_effects(
                        row, shipped.effects if isinstance(shipped, Feature) else (), records("skills")
                    ),
                )
            if isinstance(shipped, Situation) and shipped.applies_to == "light":
                row["applies_to"] = "light"
            if kind == "foes" and shipped and row.get("natural_armour"):
                row.setdefault("hide", 0)  # the table has said what its hide is worth
            for key, value in msgspec.to_builtins(shipped or {}).items():
                if key not in old.fields:
                    row.setdefault(key, value)


def _from_format_1(game_id: str, keys: Keys) -> Keys:
    if "content" not in keys:
        return keys
    content = msgspec.json.decode(keys["content"])
    _bring_up(game_id, content)
    return {**keys, "content": Raw(msgspec.json.encode(content))}


def _with_public_texts(keys: Keys) -> Keys:
    """Format 2 told the players most titles from outside a fight. Now an entry says what they are told."""
    try:
        raws = msgspec.json.decode(keys.get("log", b"[]"), type=list[Raw])
        heroes = {each.id for each in msgspec.json.decode(keys.get("characters", b"[]"), type=list[_Someone])}
    except msgspec.ValidationError:
        return keys
    entries = list(map(log.read, raws))
    heroes.update(key for each in entries if each.kind == "party" for key in each.about)  # also the deleted
    for place, each in enumerate(entries):
        was_told = not (each.encounter or each.secret or each.kind in ("", "note", "attack"))
        if each.kind == "test" and not each.about:  # the GM's own roll
            raws[place] = log.amended(raws[place], secret=True)
        elif was_told and not each.public and heroes.issuperset(each.about):
            raws[place] = log.amended(raws[place], public=each.title)
    return {**keys, "log": Raw(msgspec.json.encode(raws))} if raws else keys


class _OldPatch(Record, frozen=True):
    centre: Point
    radius: Reach
    hard: bool = False


def _with_pieces(keys: Keys) -> Keys:
    """Patches of cover become round areas of the ground."""
    if b'"cover"' not in bytes(keys.get("encounters", b"")):
        return keys
    try:
        encounters = msgspec.json.decode(keys["encounters"], type=list[Keys])
        for encounter in (each for each in encounters if "cover" in each):
            pieces = [
                Piece(
                    f"cover-{number}",
                    "hard-cover" if each.hard else "soft-cover",
                    (each.centre,),
                    each.radius,
                )
                for number, each in enumerate(
                    msgspec.json.decode(encounter.pop("cover"), type=list[_OldPatch]), 1
                )
            ]
            encounter["pieces"] = Raw(msgspec.json.encode(pieces))
    except msgspec.ValidationError as error:
        raise Refusal(f"The cover of an encounter: {error}.") from error
    return {**keys, "encounters": Raw(msgspec.json.encode(encounters))}


def _follow_the_shipped(game_id: str, content: Any) -> None:
    """What a table left alone in its copy of a shipped record changes as that record has since format 2."""
    records = game_type(game_id).shared().catalogue.records
    for kind, changed in table("format_2.json", dict[str, dict[str, _Changed]])[game_id].items():
        for row in _rows(content, kind):
            if isinstance(row.get("id"), str) and row["id"] in changed:
                shipped = msgspec.to_builtins(records(kind)[row["id"]])
                for key in (key for key, old in changed[row["id"]].items() if row.get(key) == old):
                    row.pop(key, None)
                    row.update({key: shipped[key]} if key in shipped else {})


def _with_content_brought_up(game_id: str, keys: Keys) -> Keys:
    if "content" not in keys:
        return keys
    content = msgspec.json.decode(keys["content"])
    _follow_the_shipped(game_id, content)
    # A number that a LotR foe leaves out is now derived. It used to have a default.
    for foe in _rows(content, "foes") if game_id == "lotr" else ():
        foe.update({"defence": 10, "swiftness": 0, "health": 8, "absorbs": 0} | foe)
        for attack in _rows(foe, "attacks"):
            attack.setdefault("bonus", 0)
    return {**keys, "content": Raw(msgspec.json.encode(content))}


def _from_format_2(game_id: str, keys: Keys) -> Keys:
    return _with_pieces(_with_public_texts(_with_content_brought_up(game_id, keys)))


def brought_up(game_id: str, version: int, keys: Keys) -> Keys:
    for step in (_from_format_1, _from_format_2)[version - 1 :]:
        keys = step(game_id, keys)
    return keys
