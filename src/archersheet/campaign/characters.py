"""Edits on the campaign's characters, and the ones on any body that the log should record."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from archersheet.campaign import harm, log
from archersheet.campaign.document import Campaign, body_of, game_of, logged, with_body
from archersheet.campaign.encounters import remove_combatants
from archersheet.core.base.records import Refusal, find, new_id, put, without
from archersheet.core.base.wording import counted, listed, unused
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import (
    C,
    Character,
    Item,
    LedgerEntry,
    Offer,
    recovered,
    treated,
    with_entry,
    with_items,
    with_refund,
)
from archersheet.core.model.conditions import Condition
from archersheet.core.model.magic import SPELL, forgetting


def add_character(campaign: Campaign, character: Character, how: str, lines: Sequence[str] = ()) -> Campaign:
    """One with the same id is replaced, and stays in its encounters."""
    campaign = replace(campaign, characters=put(campaign.characters, character))
    return logged(campaign, f"{character.title} {how}", lines, kind="party", about=[character.id])


def as_copy(campaign: Campaign, character: C) -> C:
    return replace(
        character, id=new_id(), name=unused(character.name, {each.name for each in campaign.characters})
    )


def delete_character(campaign: Campaign, character_id: str, dice: Dice) -> Campaign:
    name = body_of(campaign, character_id).title
    for encounter in campaign.encounters:
        if find(encounter.combatants, character_id):
            campaign = remove_combatants(campaign, encounter.id, [character_id], dice)
    return logged(
        replace(campaign, characters=without(campaign.characters, character_id)),
        f"{name} is deleted",
        kind="party",
    )


def purchase(
    campaign: Campaign, offer: Offer[C], dice: Dice, encounter_id: str = "", *, anyway: bool = False
) -> Campaign:
    if offer.objection and not anyway:
        raise Refusal(offer.objection)
    buyer = offer.take(dice)
    return logged(
        with_body(campaign, buyer, encounter_id),
        f"{buyer.title} gains {offer.name}",
        log.allowed_anyway(offer.objection),
        dice.used,
        kind="advance",
        about=[buyer.id],
    )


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
    bodies = [body_of(campaign, each, encounter_id) for each in ids]
    if not bodies:
        raise Refusal("There is no one to award it to.")
    for body in bodies:
        campaign = with_body(campaign, with_entry(body, reason or "Award", xp=xp), encounter_id)
    return logged(
        campaign,
        f"{xp} XP to {listed(body.title for body in bodies)}",
        ([reason] if reason else []),
        kind="xp",
        about=ids,
    )


def buy(
    campaign: Campaign, body: Character, items: Sequence[Item], price: int, encounter_id: str = ""
) -> Campaign:
    paid = game_of(campaign).catalogue.money_text(price)
    bought = replace(with_items(body, items), money=body.money - price)
    lines = log.allowed_anyway("there was not enough money." if price > max(0, body.money) else "")
    title = f"{body.title} buys {items[0].quantity} × {items[0].name} for {paid}"
    return logged(with_body(campaign, bought, encounter_id), title, lines)


def heal(campaign: Campaign, ids: Sequence[str], points: int, encounter_id: str = "") -> Campaign:
    game, lines = game_of(campaign), []
    for each in ids:
        body = body_of(campaign, each, encounter_id)
        healed = game.health.healed(body, points)
        campaign = with_body(campaign, healed, encounter_id)
        lines.append(
            f"{body.title} is now {game.health.text(healed)}"
            + (" (GM override: no longer dead)" if body.dead > healed.dead else "")
        )
    return logged(campaign, f"Healing of {points}. {lines[0]}", lines[1:], encounter=encounter_id)


def treat(campaign: Campaign, body: Character, encounter_id: str = "") -> Campaign:
    ended = [condition.name for condition in body.conditions if condition.until_treated]
    if not ended:
        raise Refusal(f"{body.title} has nothing that treatment would end.")
    return logged(
        with_body(campaign, treated(body), encounter_id),
        f"{body.title} is treated: {listed(ended)}",
        encounter=encounter_id,
    )


def afflict(campaign: Campaign, ids: Sequence[str], condition: Condition, encounter_id: str = "") -> Campaign:
    bodies = [body_of(campaign, each, encounter_id) for each in ids]
    for body in bodies:
        campaign = with_body(
            campaign, replace(body, conditions=put(body.conditions, condition)), encounter_id
        )
    return logged(
        campaign, f"{listed(body.title for body in bodies)}: {condition.summary}", encounter=encounter_id
    )


def relieve(campaign: Campaign, body: Character, condition: Condition, encounter_id: str = "") -> Campaign:
    relieved = replace(body, conditions=without(body.conditions, condition.id))
    return logged(
        with_body(campaign, relieved, encounter_id),
        f"{body.title}: {condition.name} is removed",
        encounter=encounter_id,
    )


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


def after_the_fight(
    campaign: Campaign,
    found: Mapping[str, dict[str, int]],
    healing: int,
    courage: int,
    encounter_id: str = "",
) -> Campaign:
    game, lines = game_of(campaign), []
    for body_id, missiles in found.items():
        body = recovered(body_of(campaign, body_id, encounter_id), missiles)
        if not body.dead:
            body = game.health.rested(game.health.healed(body, healing), courage)
        campaign = with_body(campaign, body, encounter_id)
        lines.append(
            f"{body.title}: {counted(sum(missiles.values()), 'missile')} recovered; "
            f"now {game.health.text(body)}"
        )
    return logged(campaign, "After the fight", lines)


def cheat_death(campaign: Campaign, body: Character, encounter_id: str = "") -> Campaign:
    return harm.cheat_death(campaign, body.id, encounter_id)
