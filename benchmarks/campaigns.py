"""Campaigns of a usual size, and of ten times that."""

from msgspec.structs import replace

from archersheet.campaign.document import KEPT_ATTACKS, Combatant, game_of
from archersheet.campaign.fight import encounters, turns, volleys
from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.campaign.journal import log
from archersheet.core.base.records import new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import with_item
from archersheet.storage import library


def campaign_of(game_id, times, rng):
    """Usual is 6 characters, 10 encounters and 2,000 log entries; the first fight has 20 in it."""
    campaign, dice = library.sample(game_id), Dice(rng=rng)
    game, archer = game_of(campaign), campaign.characters[0]
    arrows = next(item for item in archer.items if item.ref == "arrow")
    archer = with_item(archer, replace(arrows, quantity=100_000, enc=0.0))
    # The first shoots from her sheet, which she may not do while she is in a fight; her twin fights.
    twin = replace(archer, id=new_id(), name="Twin")
    party = (archer, twin, *(game.creation.roll_character(rng) for _ in range(6 * times - 2)))
    campaign = replace(campaign, characters=party, encounters=(), log=())
    for number in range(10 * times):
        key = new_id()
        campaign = encounters.add_encounter(campaign, key)
        campaign = encounters.add_characters(campaign, key, [each.id for each in party[1:5]], dice)
        count = 20 * times - 4 if number == 0 else 12
        foes = [
            game.catalogue.foe(
                game.catalogue.records("foes")["goblin" if game_id == "wfrp" else "orc-archer"]
            )
            for _ in range(count)
        ]
        campaign = encounters.add_foes(campaign, key, foes, Combatant(""), 15, dice)
    campaign = turns.next_turn(campaign, campaign.encounters[0].id, dice)
    shots = [volleys.loose(OpenScene(campaign, archer.id), Dice(rng=rng)) for _ in range(KEPT_ATTACKS)]
    entries = [each.log[-1][-1] for each in shots] * (2000 * times // KEPT_ATTACKS)
    return replace(campaign, attacks=tuple(each.attacks[-1] for each in shots), log=log.paged(entries))
