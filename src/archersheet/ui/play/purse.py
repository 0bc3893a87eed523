"""The purse: pay, receive and hand over, above the ledger of what came and went."""

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Edit
from archersheet.campaign.play import money
from archersheet.core.model.character import Character
from archersheet.core.model.interview import Option
from archersheet.ui.base.subject import Subject
from archersheet.ui.play.coin_field import CoinField
from archersheet.ui.play.telling import Preview, announce, keep_unused
from archersheet.ui.widgets.dialogs import Dialog, form, unless_forbidden
from archersheet.ui.widgets.fields import Picker, TextField
from archersheet.ui.widgets.lists import OptionList
from archersheet.ui.widgets.text import Label, heading, note


def takers(subject: Subject[Character, object]) -> list[tuple[str, str]]:
    others = subject.session.campaign.people
    return [(each.id, each.title) for each in others if each.id != subject.body_id and not each.dead]


def spend(
    parent: QWidget,
    subject: Subject[Character, object],
    amount: int,
    label: str,
    edit: Edit,
    *,
    trading: bool = False,
) -> None:
    """Makes the edit, once the GM has allowed it, and closes the dialog that asked for it."""

    def go() -> None:
        announce(subject.session, label, edit)
        if isinstance(parent, Dialog):
            parent.accept()

    objection = money.objection(subject.session.campaign, subject.character, amount, trading=trading)
    unless_forbidden(parent, objection if amount or trading else "", go)


def open_purse(parent: QWidget, subject: Subject[Character, object]) -> None:
    body, catalogue, where = subject.character, subject.game.catalogue, subject.encounter_id
    amount, reason = CoinField("Sum", catalogue), TextField("For", hint="a night at the inn")
    taker = Picker("To", options=[("", "Someone outside the party"), *takers(subject)])

    def describe() -> str:
        if not amount.amount:
            return "Change is made for you."
        to = f" to {taker.currentText()}" if taker.value else ""
        left = catalogue.money_text(body.money - amount.amount)
        return f"Enter pays {catalogue.money_text(amount.amount)}{to}, which leaves {left}."

    def pay() -> None:
        paid, why, to = amount.amount, reason.text(), taker.value
        if to:
            spend(
                dialog,
                subject,
                paid,
                "Hand over",
                lambda c: money.hand_money(c, body.id, to, paid, why, where),
            )
        else:
            spend(dialog, subject, paid, "Pay", lambda c: money.pay(c, body.id, paid, why, where))

    def receive() -> None:
        paid, why, giver = amount.amount, reason.text(), taker.value
        announce(
            subject.session,
            "Receive",
            lambda c: (
                money.hand_money(c, giver, body.id, paid, why, where)
                if giver
                else money.receive(c, body.id, paid, why, where)
            ),
        )

    ledger = OptionList("Ledger")
    ledger.show_options(
        [
            Option(
                str(place),
                f"{'+' * (each.amount > 0)}{catalogue.money_text(each.amount)}",
                f"{each.reason}  ·  {each.day}",
            )
            for place, each in enumerate(reversed(body.affairs.payments))
        ]
    )
    preview = Preview(describe, amount, taker)
    preview.follow()
    has_entries = bool(body.affairs.payments)
    dialog = Dialog(parent, f"{body.title}'s purse", 480, 480 * has_entries)
    dialog.add_button("Pay", pay, closes=False)
    dialog.add_button("Receive", receive)
    dialog.present(
        Label(catalogue.money_text(body.money), size=22, bold=True),
        form(amount, reason, ("To or from", taker)),
        preview,
        heading("Ledger"),
        (ledger, 1) if has_entries else note("Nothing has been paid or received yet."),
    )
    keep_unused(dialog, ledger)
