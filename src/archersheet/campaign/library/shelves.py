"""Every record of a game in one list: searching it, what goes with what, and what to check first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from archersheet.campaign.document import Campaign, game_of
from archersheet.campaign.library.fields import Reference, kind_named, references
from archersheet.campaign.library.kinds import KINDS, kinds_of
from archersheet.campaign.library.words import phrases
from archersheet.core.base.wording import folded, sort_key
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import ITEM_KINDS, Entry, base_of
from archersheet.core.model.interview import Option

type Key = tuple[str, str]  # a record's kind and id
_BETWEEN = " · "


class Listing(NamedTuple):
    """One record, with all that it can be found by."""

    kind: str
    record: Entry
    phrases: tuple[str, ...]
    names: frozenset[Key]  # the records that it refers to
    words: str

    @property
    def key(self) -> Key:
        return self.kind, self.record.id

    def brief(self, search: str = "") -> str:
        """What a search found it by comes first."""
        wanted = [word for word in folded(search).split() if word not in folded(self.record.name)]
        return _BETWEEN.join(sorted(self.phrases, key=lambda each: not any(map(folded(each).count, wanted))))


def item_key(game: Game[Character], ref: str) -> Key | None:
    """Items name their records by id alone."""
    kinds = (kind for kind in ITEM_KINDS if kind in kinds_of(game))
    return next(((kind, ref) for kind in kinds if ref in game.catalogue.records(kind)), None)


def _key(game: Game[Character], reference: Reference) -> Key | None:
    if kind := kind_named(game, *reference):
        return kind, base_of(reference.id)
    # A kit may hold words, such as "2 short bows".
    is_written = "missile_weapons" in reference.field.refers and " " in reference.id
    return item_key(game, game.catalogue.find("gear", reference.id)) if is_written else None


def _listing(game: Game[Character], kind: str, record: Entry) -> Listing:
    keys = (_key(game, each) for each in references(record))
    names = frozenset(key for key in keys if key and key[0] in KINDS)
    held = (game.catalogue.records(each).get(key, record) for each, key in sorted(names))
    bearers = [] if KINDS[kind].in_rows else [each.bearer for each in held]
    said = tuple(filter(None, dict.fromkeys([*bearers, *phrases(game, record), record.bearer])))
    return Listing(kind, record, said, names, folded(" ".join([record.name, KINDS[kind].title, *said])))


@lru_cache(len(KINDS))
def shelf(game: Game[Character], kind: str) -> list[Listing]:
    records = sorted(game.catalogue.records(kind).values(), key=lambda each: sort_key(each.name))
    return [_listing(game, kind, each) for each in records]


def everything(game: Game[Character]) -> list[Listing]:
    return [each for kind in kinds_of(game) for each in shelf(game, kind)]


def foe_options(game: Game[Character]) -> list[Option]:
    foes = (each for each in shelf(game, "foes") if not each.record.retired)
    return [Option(each.record.id, each.record.name, each.brief()) for each in foes]


def matching(listings: Iterable[Listing], search: str) -> list[Listing]:
    """Those with every word: the very name first, then names that have it, then whole words elsewhere."""
    text = " ".join(folded(search).split())

    def rank(each: Listing) -> tuple[bool, ...]:
        name = folded(each.record.name)
        return name != text, not name.startswith(text), text not in name, f" {text}" not in each.words

    return sorted((each for each in listings if all(word in each.words for word in text.split())), key=rank)


def related(listings: Sequence[Listing], one: Listing) -> list[tuple[str, Listing]]:
    """What it names, what names it, and others of its sort, each with which of those it is."""

    def sort(each: Listing) -> list[object]:
        return [each.kind, *(getattr(each.record, name, None) for name in KINDS[each.kind].grouped_by)]

    others = [each for each in listings if each is not one and not each.record.retired]
    found = [("It has", each) for each in others if each.key in one.names]
    found += [("Has it", each) for each in others if one.key in each.names]
    alike = [each for each in others if each.kind == one.kind and sort(each) == sort(one)]
    return found + [("Like it", each) for each in alike if KINDS[one.kind].grouped_by or not found]


def users(campaign: Campaign) -> dict[Key, list[str]]:
    """Who uses each record: the living heroes and NPCs, and the encounters that hold a foe."""
    game, found = game_of(campaign), dict[Key, list[str]]()
    for character in (each for each in campaign.people if not each.dead):
        for key in set(map(base_of, game.catalogue.references(character))):
            for kind in kinds_of(game).keys() - {"foes"}:
                found.setdefault((kind, key), []).append(character.title)
    for encounter in campaign.encounters:
        for key in {each.body.kin[0] for each in encounter.combatants if each.body and each.body.kin}:
            found.setdefault(("foes", key), []).append(encounter.title)
    return found
