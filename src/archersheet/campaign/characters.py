"""The campaign's characters: who joins and leaves, and what they earn and buy with XP."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, logged, someone, with_body
from archersheet.campaign.journal import log
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.leisure import busy
from archersheet.core.base.records import Refusal, find, new_id, without
from archersheet.core.base.wording import listed, unused
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import Character, LedgerEntry, Offer, with_entry, with_refund
from archersheet.core.model.magic import SPELL, forgetting


def add_character(
    campaign: Campaign, character: Character, how: str, lines: Sequence[str] = (), *, as_npc: bool = False
) -> Campaign:
    """One with the same id is replaced, and stays in its encounters, as the hero or NPC that it was."""
    if find(campaign.people, character.id):
        campaign = with_body(campaign, character)
    elif as_npc:
        campaign = replace(campaign, npcs=(*campaign.npcs, character))
    else:
        campaign = replace(campaign, characters=(*campaign.characters, character))
    return logged(campaign, f"{character.title} {how}", lines, about=[character.id])


def with_free_name[C: Character](campaign: Campaign, character: C) -> C:
    return replace(character, name=unused(character.name, {each.name for each in campaign.people}))


def as_copy[C: Character](campaign: Campaign, character: C) -> C:
    return replace(with_free_name(campaign, character), id=new_id())


def delete_character(campaign: Campaign, character_id: str, dice: Dice) -> Campaign:
    from archersheet.campaign.fight.encounters import remove_combatants

    name = someone(campaign, character_id).title
    for encounter in campaign.encounters:
        if find(encounter.combatants, character_id):
            campaign = remove_combatants(campaign, encounter.id, [character_id], dice)
    heroes, npcs = without(campaign.characters, character_id), without(campaign.npcs, character_id)
    return logged(replace(campaign, characters=heroes, npcs=npcs), f"{name} is deleted")


def purchase_objection[C: Character](campaign: Campaign, buyer: Character, offer: Offer[C]) -> str:
    return " ".join(filter(None, (busy(campaign, buyer), offer.objection)))


def purchase[C: Character](
    campaign: Campaign, offer: Offer[C], dice: Dice, encounter_id: str = "", *, anyway: bool = False
) -> Campaign:
    if offer.objection and not anyway:
        raise Refusal(offer.objection)
    buyer = offer.take(dice)
    title, lines = (
        f"{buyer.title} gains {offer.name}",
        log.allowed_anyway(purchase_objection(campaign, buyer, offer)),
    )
    return recorded(campaign, [buyer], "advance", title, lines, dice.used, encounter_id)


def refund_objection(body: Character, entry: LedgerEntry) -> str:
    is_spent = body.xp < entry.xp > 0 or body.picks < entry.picks > 0
    return "What this gave has been spent. Refund those purchases first." if is_spent else ""


def refund(campaign: Campaign, body: Character, entry: LedgerEntry, encounter_id: str = "") -> Campaign:
    if entry.refunded or entry.kind == "refund":
        raise Refusal("That has already been taken back.")
    is_spell = entry.kind == SPELL
    bare = forgetting(body, entry.subject) if is_spell else game_of(campaign).creation.take_back(body, entry)
    refunded = with_refund(bare, entry)
    return logged(
        with_body(campaign, refunded, encounter_id),
        f"{body.title}: {entry.reason} is taken back",
        log.allowed_anyway(refund_objection(body, entry)),
        about=[body.id],
    )


def award(campaign: Campaign, ids: Sequence[str], xp: int, reason: str, encounter_id: str = "") -> Campaign:
    bodies = [someone(campaign, each, encounter_id) for each in ids]
    if not bodies:
        raise Refusal("There is no one to award it to.")
    awarded = [with_entry(body, reason or "Award", xp=xp) for body in bodies]
    title = f"{xp} XP to {listed(body.title for body in bodies)}"
    return recorded(campaign, awarded, "xp", title, [reason] if reason else [], (), encounter_id)


def likely_found(campaign: Campaign, body: Character) -> dict[str, int]:
    """By item. Thrown weapons are all picked up; of arrows, the rules' share."""
    game = game_of(campaign)
    weapons = {arm.item.id for arm in game.planner.arms(body)}
    share = game.rules["recovered_percent"]
    return {
        item.id: item.shot if item.id in weapons else item.shot * share // 100
        for item in body.items
        if item.shot
    }
