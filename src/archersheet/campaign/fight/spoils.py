"""How a fight came out, and sharing what it left."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.campaign.characters import add_character, likely_found, with_free_name
from archersheet.campaign.document import (
    MOST_COMBATANTS,
    PARTY,
    Campaign,
    Combatant,
    game_of,
    logged,
    someone,
    with_body,
    with_encounter,
)
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import at_the_table
from archersheet.campaign.play.leisure import first_fighting
from archersheet.campaign.play.money import with_payment
from archersheet.core.base.records import Refusal, find, new_id, put, without
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import read_sum
from archersheet.core.combat.fighter import BYSTANDERS, Out
from archersheet.core.model.character import Character, Item, recovered, with_entry, with_items

EVERYONE = "*"  # as a taker: divided evenly; ammunition only among those who can shoot it
_OWNERS_NUMBERS = ("to_hit", "damage", "parry")
_NOT_THINGS = ("natural-weapon", "unarmed", "improvised")

type Fate = Literal["fell", "helpless", "standing"] | Out
FATES: dict[Fate, str] = {
    "fell": "Fell",
    "fled": "Fled",
    "surrendered": "Surrendered",
    "captured": "Captured",
    "spared": "Saved by Fate",
    "helpless": "Helpless",
    "standing": "Still standing",
}


class Find(NamedTuple):
    """Things of one kind that a fight has left."""

    item: Item
    bearers: tuple[str, ...]  # none for the encounter's own loot
    is_estimate: bool = False  # ammunition that was never counted


class Outcome(NamedTuple):
    """How a fight came out, and what there is to share."""

    party: list[Character]  # the dead too
    fates: dict[Fate, list[str]]  # names
    missiles: dict[str, dict[str, int]]  # the likely number found, by owner and item
    finds: list[Find]
    money: int = 0
    xp: int = 0
    is_shared: bool = False
    is_lost: bool = False  # foes still stand, and no one of the party does
    rolled: Sequence[str] = ()  # the working of the coins that were written as dice
    prisoners: Sequence[Character] = ()  # beaten and alive, and not yet NPCs


type Taken = Sequence[tuple[Item, str]]  # each with its taker


class Shares(NamedTuple):
    """Who gets what."""

    among: Sequence[str]
    missiles: Mapping[str, dict[str, int]]
    taken: Taken = ()
    money: int = 0
    xp: int = 0  # for each
    courage: int = 0
    of: Outcome = Outcome([], {}, {}, [])  # what was there to take; the rest stays with the encounter
    kept: Sequence[str] = ()  # the prisoners who become NPCs


def _as_loot(item: Item) -> Item | None:
    """Without what belonged to its last owner. Claws and teeth are nobody's to take."""
    is_claw = item.ref in _NOT_THINGS or (not item.ref and item.attack_bonus is not None)
    if is_claw or not item.quantity + item.shot:
        return None
    place = "carried" if item.place == "worn" else item.place
    damage = item.damage if item.attack_bonus is None else ""
    numbers = {key: value for key, value in item.numbers.items() if key not in _OWNERS_NUMBERS}
    item = replace(item, attack_bonus=None, damage=damage, numbers=numbers)
    return replace(item, id="", place=place, uncounted=False, shot=0)


def _finds(own: Sequence[Item], beaten: Sequence[Character]) -> list[Find]:
    """Things that are alike are one row."""
    rows: dict[str, Find] = {}
    for body in beaten:
        for held, item in ((held, item) for held in body.at_hand if (item := _as_loot(held))):
            kind = repr(replace(item, quantity=0))
            before = rows.get(kind, Find(replace(item, quantity=0), ()))
            total = replace(item, quantity=before.item.quantity + item.quantity)
            rows[kind] = Find(
                total,
                (*before.bearers, body.title),
                before.is_estimate or (held.uncounted and held.quantity > 1),
            )
    return [*(Find(item, ()) for item in own), *(each for each in rows.values() if each.item.quantity)]


def _fate(combatant: Combatant[Character], body: Character) -> Fate:
    if body.dead:
        return "fell"
    if combatant.out:
        return combatant.out
    if body.is_limited("helpless"):
        return "helpless"
    return "" if combatant.side in (PARTY, BYSTANDERS) else "standing"


def _beaten(table: Table) -> list[Character]:
    foes = (each for each in table.combatants.values() if each.side not in (PARTY, BYSTANDERS))
    bodies = [table.body(each.id) for each in foes if not table.is_hero(each.id)]
    return [body for body in bodies if _fate(table[body.id], body) not in ("fled", "standing")]


def _coins(table: Table, item: Item) -> int | None:
    """What a thing such as "2D6 shillings" comes to, the same at every look. None for any other."""
    catalogue, dice = table.game.catalogue, Dice(rng=Random(table.encounter.id + item.name))
    try:
        asked = read_sum(item.name)
        worth = catalogue.read_money(f"1 {asked.purpose}")
    except Refusal:
        return None
    return worth * sum(max(0, asked.roll(dice)[0]) for _ in range(min(item.quantity, MOST_COMBATANTS)))


def outcome(campaign: Campaign, encounter_id: str = "") -> Outcome:
    """With no encounter, there are only the party's own arrows to pick up."""
    if not encounter_id:
        here = {each.id for each in at_the_table(campaign)}
        party = [each for each in campaign.characters if each.id in here or any(i.shot for i in each.items)]
        return Outcome(party, {}, {each.id: likely_found(campaign, each) for each in party}, [])
    table = Table(campaign, encounter_id)
    encounter, party = table.encounter, [table.body(each) for each in table.party()]
    fates: dict[Fate, list[str]] = {each: [] for each in FATES}
    for combatant in table.combatants.values():
        body = table.body(combatant.id)
        if fate := _fate(combatant, body):
            fates[fate].append(body.title)
    beaten = _beaten(table)
    prisoners = [body for body in beaten if table[body.id].body and not body.dead]
    fates = {fate: names for fate, names in fates.items() if names}
    is_lost = "standing" in fates and all(_fate(table[each.id], each) for each in party)
    missiles = {each.id: {} if is_lost else likely_found(campaign, each) for each in party}
    if encounter.shared:
        left = [Find(item, ()) for item in encounter.left]
        return Outcome(
            party, fates, missiles, left, encounter.money_left, is_shared=True, prisoners=prisoners
        )
    money = encounter.money + sum(max(0, body.money) for body in beaten)
    finds, rolled = [], []
    for found in _finds(encounter.loot, beaten):
        if (coins := _coins(table, found.item)) is None:
            finds.append(found)
        else:
            money += coins
            rolled.append(f"{found.item.with_quantity} came to {table.game.catalogue.money_text(coins)}.")
    return Outcome(party, fates, missiles, finds, money, encounter.xp, False, is_lost, rolled, prisoners)


def users_of(campaign: Campaign, item: Item, among: Sequence[str]) -> list[str]:
    """Those who carry a weapon that shoots it."""
    arms = game_of(campaign).planner.arms
    return [
        each
        for each in among
        if item.ref
        and any(
            item.ref in (arm.ammunition, arm.propellant) and arm.item.ref != item.ref
            for arm in arms(someone(campaign, each))
        )
    ]


def divided(amount: int, among: Sequence[str]) -> dict[str, int]:
    """What does not divide goes to the first, one each, so that nothing is lost."""
    share, rest = divmod(amount, len(among) or 1)
    return {each: share + (place < rest) for place, each in enumerate(among)}


def _gains(campaign: Campaign, among: Sequence[str], taken: Taken) -> dict[str, list[Item]]:
    gains: dict[str, list[Item]] = {}
    turns = deque(among)  # so that the odd one of every kind does not go to the same character
    for item, taker in taken:
        takers = (users_of(campaign, item, turns) or list(turns)) if taker == EVERYONE else [taker]
        counts = divided(item.quantity, takers)
        turns.rotate(-item.quantity if taker == EVERYONE else 0)
        for each, count in counts.items():
            if count:
                gains.setdefault(each, []).append(replace(item, id=new_id(), quantity=count))
    return gains


def overloads(campaign: Campaign, among: Sequence[str], taken: Taken) -> str:
    """Whom these finds would slow."""
    overload, slowed = game_of(campaign).presenter.overload, []
    for each, items in _gains(campaign, among, taken).items():
        body = someone(campaign, each)
        if (cost := overload(with_items(body, items))) != overload(body):
            slowed.append(f"{body.title} ({cost})")
    return f"This would overload {listed(slowed)}." if slowed else ""


def objection(campaign: Campaign, ids: Iterable[str]) -> str:
    return first_fighting(campaign, (someone(campaign, each) for each in ids))


def _left_behind(shares: Shares) -> tuple[Item, ...]:
    wanted = [item for item, _ in shares.taken]
    left = []
    for item in (each.item for each in shares.of.finds):
        taken = next((each for each in wanted if replace(each, quantity=item.quantity) == item), None)
        if taken:
            wanted.remove(taken)
        if (quantity := item.quantity - (taken.quantity if taken else 0)) > 0:
            left.append(replace(item, id=new_id(), quantity=quantity))
    return tuple(left)


def _looted(campaign: Campaign, encounter_id: str, ids: Collection[str]) -> Campaign:
    """These NPCs, if beaten, have back what of theirs was left lying, and lose what was taken."""
    table = Table(campaign, encounter_id)
    for body in (each for each in _beaten(table) if each.id in ids):
        left, items = table.encounter.left, body.items
        for held, loot in ((held, loot) for held in body.at_hand if (loot := _as_loot(held))):
            piles = (each for each in left if replace(each, id="", quantity=loot.quantity) == loot)
            pile = next(piles, replace(loot, quantity=0))
            back = min(pile.quantity, held.quantity)
            left = put(left, replace(pile, quantity=pile.quantity - back))
            items = put(items, replace(held, quantity=back)) if back or held.shot else without(items, held.id)
        money = min(body.money, table.encounter.money_left)
        table.set(left=tuple(each for each in left if each.quantity))
        table.set(money_left=table.encounter.money_left - max(0, money))
        table.set_body(replace(body, items=items, money=money))
    return table.done()


def keep(campaign: Campaign, encounter_id: str, ids: Sequence[str]) -> Campaign:
    """These foes become the campaign's NPCs, as they are now, and stay in the encounter."""
    for each in ids:
        table = Table(campaign, encounter_id)
        if body := table[each].body:
            if sum(other.id == each for other in campaign.bodies) > 1:
                raise Refusal(f"Another encounter has a copy of {body.title}. Remove that one first.")
            table.change(each, body=None)
            campaign = add_character(
                table.done(), with_free_name(campaign, body), "is kept as an NPC", as_npc=True
            )
            if table.encounter.shared:
                campaign = _looted(campaign, encounter_id, [each])
    return campaign


def _with_loot(campaign: Campaign, body: Character, items: Sequence[Item]) -> Character:
    """A sheet with no weapon chosen shows its first, and a looted bow must not take a sword's place."""
    arms, after = game_of(campaign).planner.arms, with_items(body, items)
    before = arms(body)
    if find(before, body.setup.weapon) or not (before[0].melee and not arms(after)[0].melee):
        return after
    return replace(after, setup=replace(body.setup, weapon=before[0].id))


def share_out(campaign: Campaign, encounter_id: str, shares: Shares) -> Campaign:
    game, encounter = game_of(campaign), find(campaign.encounters, encounter_id)
    has_spoils = bool(shares.taken or shares.money or shares.xp)
    if has_spoils and encounter and encounter.shared != shares.of.is_shared:
        raise Refusal("The spoils of this fight have been shared out already.")
    if not shares.among and (
        shares.money or shares.xp or any(taker == EVERYONE for _, taker in shares.taken)
    ):
        raise Refusal("Tick at least one character to share with.")
    reason = "Spoils of a fight"  # not the encounter's name, since players read their own ledgers
    purses, gains, lines = (
        divided(shares.money, shares.among),
        _gains(campaign, shares.among, shares.taken),
        [],
    )
    ids = list(dict.fromkeys([*shares.missiles, *shares.among, *gains]))
    allowed = allowed_anyway(objection(campaign, ids))
    for each in ids:
        missiles = shares.missiles.get(each, {})
        body = _with_loot(campaign, recovered(someone(campaign, each), missiles), gains.get(each, ()))
        body = with_payment(body, purses.get(each, 0), reason)
        if each in purses and shares.xp:
            body = with_entry(body, reason, xp=shares.xp)
        if not body.dead:
            body = game.health.rested(body, shares.courage)
        campaign = with_body(campaign, body)
        got = [item.with_quantity for item in gains.get(each, ())]
        got += [game.catalogue.money_text(purses[each])] if purses.get(each) else []
        parts = [f"takes {listed(got)}"] if got else []
        parts += [f"recovers {counted(sum(missiles.values()), 'missile')}"] if any(missiles.values()) else []
        lines.append(f"{body.title} {listed([*parts, game.health.told(body)])}")
    if not has_spoils:
        lines += allowed
        campaign = keep(campaign, encounter_id, shares.kept)
        return logged(campaign, "After the fight", lines, encounter=encounter_id, about=ids)
    if encounter:
        left, money_left = _left_behind(shares), max(0, shares.of.money - shares.money)
        campaign = with_encounter(campaign, replace(encounter, shared=True, left=left, money_left=money_left))
        if not encounter.shared:
            campaign = _looted(campaign, encounter_id, {each.id for each in campaign.npcs})
        campaign = keep(campaign, encounter_id, shares.kept)
    things = [item.with_quantity for item, _ in shares.taken]
    what = [game.catalogue.money_text(shares.money)] if shares.money else []
    what += things if len(things) < 5 else [*things[:3], counted(len(things) - 3, "other find")]
    who, takes, apiece = "The party", "shares out", " each"
    if len(ids) == 1:
        who, takes, apiece = someone(campaign, ids[0]).title, "comes away with", ""
    news = [f"{takes} {listed(what)}"] * bool(what) + [f"gains {shares.xp} XP{apiece}"] * bool(shares.xp)
    title = f"{who} {', and '.join(news)}"
    public = "\n".join([title, *lines])
    lines += [*shares.of.rolled, *allowed]
    return logged(campaign, title, lines, (), encounter_id, public, kind="spoils", about=ids)
