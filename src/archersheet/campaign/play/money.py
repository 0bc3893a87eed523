"""Paying, buying, selling and handing over. Each goes in the purse's ledger and in the log."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.leisure import busy
from archersheet.core.base.records import HIGHEST_COUNT, Refusal, find, new_id, without
from archersheet.core.model.affairs import KEPT_PAYMENTS, Payment
from archersheet.core.model.character import Character, Item, with_item, with_items


class Purchase(NamedTuple):
    name: str
    items: Sequence[Item]  # none for a service
    price: int


def with_payment[C: Character](character: C, amount: int, reason: str) -> C:
    """Money in or, below zero, out."""
    if not amount:
        return character
    if abs(character.money + amount) > HIGHEST_COUNT:
        raise Refusal("That is more than a purse can hold.")
    payments = (*character.affairs.payments, Payment(date.today(), reason, amount))[-KEPT_PAYMENTS:]
    affairs = replace(character.affairs, payments=payments)
    return replace(character, money=character.money + amount, affairs=affairs)


def shortfall(campaign: Campaign, payer: Character, amount: int) -> str:
    if amount <= max(0, payer.money):
        return ""
    text = game_of(campaign).catalogue.money_text
    return f"That is {text(amount)}, and {payer.title}'s purse holds {text(payer.money)}."


def objection(campaign: Campaign, payer: Character, amount: int, *, trading: bool = False) -> str:
    """A bribe can be paid in a fight, but nothing bought or sold."""
    unfit = busy(campaign, payer) if trading or payer.dead else ""
    return " ".join(filter(None, (unfit, shortfall(campaign, payer, amount))))


def bargained(campaign: Campaign, price: int, *, selling: bool) -> int:
    """To the nearest of the smallest coin."""
    gain = (price * game_of(campaign).catalogue.trade_percent(resale=False) + 50) // 100
    return price + gain if selling else price - gain


def _sum(campaign: Campaign, amount: int) -> str:
    if amount <= 0:
        raise Refusal("How much? The sum is nothing.")
    return game_of(campaign).catalogue.money_text(amount)


def _purse(campaign: Campaign, body: Character) -> str:
    return f"{body.title}'s purse now holds {game_of(campaign).catalogue.money_text(body.money)}."


def _for(reason: str) -> str:
    reason = reason.strip()
    is_whole = reason.lower().startswith(("for ", "to ", "from ", "on ", "at ", "as "))
    return reason and (f" {reason}" if is_whole else f" for {reason}")


def pay(campaign: Campaign, body_id: str, amount: int, reason: str = "", encounter_id: str = "") -> Campaign:
    before = someone(campaign, body_id, encounter_id)
    title = f"{before.title} pays {_sum(campaign, amount)}{_for(reason)}"
    body = with_payment(before, -amount, f"Paid{_for(reason)}")
    lines = [_purse(campaign, body), *allowed_anyway(objection(campaign, before, amount))]
    return recorded(campaign, [body], "goods", title, lines, (), encounter_id)


def receive(
    campaign: Campaign, body_id: str, amount: int, reason: str = "", encounter_id: str = ""
) -> Campaign:
    body = with_payment(someone(campaign, body_id, encounter_id), amount, f"Received{_for(reason)}")
    title = f"{body.title} receives {_sum(campaign, amount)}{_for(reason)}"
    return recorded(campaign, [body], "goods", title, [_purse(campaign, body)], (), encounter_id)


def _two(campaign: Campaign, giver_id: str, taker_id: str, encounter_id: str) -> tuple[Character, Character]:
    if not taker_id or taker_id == giver_id:
        raise Refusal("Choose someone else to hand it to.")
    return someone(campaign, giver_id, encounter_id), someone(campaign, taker_id, encounter_id)


def hand_money(
    campaign: Campaign, giver_id: str, taker_id: str, amount: int, reason: str = "", encounter_id: str = ""
) -> Campaign:
    giver, taker = _two(campaign, giver_id, taker_id, encounter_id)
    title = f"{giver.title} hands {_sum(campaign, amount)} to {taker.title}{_for(reason)}"
    both = [
        with_payment(giver, -amount, f"Handed to {taker.title}{_for(reason)}"),
        with_payment(taker, amount, f"From {giver.title}{_for(reason)}"),
    ]
    lines = [*(_purse(campaign, each) for each in both), *allowed_anyway(objection(campaign, giver, amount))]
    return recorded(campaign, both, "goods", title, lines, (), encounter_id)


def buy(campaign: Campaign, body_id: str, bought: Purchase, encounter_id: str = "") -> Campaign:
    before = someone(campaign, body_id, encounter_id)
    body = with_payment(with_items(before, bought.items), -bought.price, f"Bought {bought.name}")
    if not bought.price:
        return recorded(campaign, [body], "goods", f"{body.title} gains {bought.name}", (), (), encounter_id)
    title = f"{body.title} buys {bought.name} for {_sum(campaign, bought.price)}"
    lines = [_purse(campaign, body), *allowed_anyway(objection(campaign, before, bought.price, trading=True))]
    return recorded(campaign, [body], "goods", title, lines, (), encounter_id)


def _parted(body: Character, item_id: str, quantity: int) -> tuple[Character, Item]:
    """The owner without so many of an item, and those as an item of their own."""
    item = find(body.items, item_id)
    if item is None:
        raise Refusal(f"{body.title} has no such thing.")
    if not 0 < quantity <= item.quantity:
        raise Refusal(f"{body.title} has {item.quantity} of {item.name}.")
    place = "carried" if item.place == "worn" else item.place
    part = replace(item, id=new_id(), quantity=quantity, place=place, shot=0, uncounted=False)
    # An empty quiver stays while its arrows may still be found.
    if quantity == item.quantity and not item.shot:
        return replace(body, items=without(body.items, item_id)), part
    return with_item(body, replace(item, quantity=item.quantity - quantity)), part


def sell(
    campaign: Campaign, body_id: str, item_id: str, quantity: int, price: int, encounter_id: str = ""
) -> Campaign:
    body, sold = _parted(someone(campaign, body_id, encounter_id), item_id, quantity)
    title = f"{body.title} sells {sold.with_quantity} for {_sum(campaign, price)}"
    body = with_payment(body, price, f"Sold {sold.with_quantity}")
    lines = [_purse(campaign, body), *allowed_anyway(busy(campaign, body))]
    return recorded(campaign, [body], "goods", title, lines, (), encounter_id)


def hand_item(
    campaign: Campaign, giver_id: str, taker_id: str, item_id: str, quantity: int, encounter_id: str = ""
) -> Campaign:
    giver, taker = _two(campaign, giver_id, taker_id, encounter_id)
    giver, given = _parted(giver, item_id, quantity)
    title = f"{giver.title} hands {given.with_quantity} to {taker.title}"
    return recorded(campaign, [giver, with_items(taker, [given])], "goods", title, (), (), encounter_id)
