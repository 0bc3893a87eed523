"""What both sample campaigns are put together from."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Combatant, Point, game_of, with_encounter
from archersheet.campaign.fight import encounters
from archersheet.campaign.journal import evenings
from archersheet.campaign.journal.evening import Evening
from archersheet.campaign.play.money import with_payment
from archersheet.campaign.play.particulars import with_particular
from archersheet.core.base.records import new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.fighter import Answer, Style, Tactic
from archersheet.core.model.affairs import Particular
from archersheet.core.model.character import Item, Setup, with_items


class Band(NamedTuple):
    """Foes of one kind, one at each place."""

    foe: str
    places: Sequence[Point]
    style: Style = ""
    name: str = ""  # if not that of its row in the bestiary


def things(game, *names: str) -> list[Item]:
    """Arms and goods by their ids; anything else is a trapping of that name."""
    made = (game.catalogue.new_items(name) if name.islower() else [Item(new_id(), name)] for name in names)
    return [item for items in made for item in items]


def equipped(game, hero, *names: str):
    return with_items(replace(hero, items=()), things(game, *names))


def paid(hero, savings: int, wage: int, reason: str):
    return with_payment(replace(hero, money=savings), wage, reason)


def with_lines(hero, **lines: tuple[str, str]):
    for heading, (name, note) in lines.items():
        hero = with_particular(hero, Particular(new_id(), heading, name, note))
    return hero


def knowing(hero, *spells: str, **affairs):
    return replace(hero, affairs=replace(hero.affairs, spells=spells, **affairs))


def _foe(campaign, key):
    catalogue = game_of(campaign).catalogue
    return catalogue.foe(catalogue.records("foes")[key])


def with_party(campaign, heroes, targets: Mapping[str, float]):
    """The first is the archer, set for a spread at two targets."""
    near, far = (Target(_foe(campaign, key), distance) for key, distance in targets.items())
    archer = replace(heroes[0], setup=Setup(mode="spread", arrows=(near.id, near.id, far.id)))
    return replace(campaign, characters=(archer, *heroes[1:]), targets=(near, far))


def with_fight(campaign, encounter, party: Sequence[Point], *bands: Band, defence: Answer = ""):
    key, dice = encounter.id, Dice(rng=Random(1))
    places = dict(zip((each.id for each in campaign.characters), party, strict=True))
    campaign = encounters.add_characters(with_encounter(campaign, encounter), key, list(places), dice)
    for hero in campaign.characters:
        # So that the forecast plays an archer as a newcomer does, who shoots from the spot.
        tactic = Tactic("hold" if any(item.ref == "arrow" for item in hero.items) else "", defence)
        campaign = encounters.change_all(campaign, key, [hero.id], partial(replace, tactic=tactic))
    for band in bands:
        bodies = [_foe(campaign, band.foe) for _ in band.places]
        bodies = [replace(each, name=band.name or each.name) for each in bodies]
        like = Combatant("", tactic=Tactic(band.style))
        campaign = encounters.add_foes(campaign, key, bodies, like, 0, dice)
        places |= zip((each.id for each in bodies), band.places, strict=True)
    for each, place in places.items():
        campaign = encounters.place(campaign, key, each, place)
    return campaign


def with_opening(campaign, title: str, day: str, story: str):
    campaign = evenings.add_note(campaign, "This is a sample. Change anything; every step can be undone.")
    evening = Evening(new_id(), title=title, game_date=day, notes=story, notes_are_public=True)
    return evenings.with_evening(campaign, evening)
