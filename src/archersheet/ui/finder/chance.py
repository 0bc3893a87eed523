"""Questions and random tables in the box. The dice are the GM's, and secret unless that is changed."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from archersheet.campaign.document import logged
from archersheet.campaign.play.entries import at_the_table
from archersheet.campaign.play.prompts import YES_UP_TO, Tables, answer
from archersheet.campaign.play.takings import Takings
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import typed_faces
from archersheet.core.model.random_tables import RandomTable
from archersheet.ui.base.page import Place
from archersheet.ui.finder.finds import AUDIENCE, Find, Here
from archersheet.ui.play.telling import announce
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import Piece
from archersheet.ui.widgets.text import Label, note


def _find(here: Here, name: str, kind: str, dice: str, act: Callable[[], object]) -> Find:
    secret = here.secret is not False
    enter = (
        f"Enter rolls {dice} for the journal, {AUDIENCE[secret]}.\nFor your own dice, add = and their faces."
    )
    return Find(name, kind, lambda: enter, act, "roll on the random", secret=secret)


def questions(here: Here, text: str, typed: str) -> list[Find]:
    def ask(odds: str) -> None:
        if not (question := text.strip("? ")):
            raise Refusal("Type the question first.")
        _tell(
            here,
            f"{question[0].upper()}{question[1:]}?",
            typed,
            [20] if odds else [100, 100],
            partial(answer, odds),
        )

    words = [_find(here, "Two words to think with", "An open question", "2d100", partial(ask, ""))]
    closed = [
        _find(here, odds, f"Yes on 1–{most}", "a d20", partial(ask, odds)) for odds, most in YES_UP_TO.items()
    ]
    return (
        words + closed
        if re.match(r"(?i)(who|whose|what|why|where|when|which|how)\b", text)
        else closed + words
    )


def tables(here: Here, typed: str = "") -> Iterator[Find]:
    known = here.window.session.game.catalogue.book.random_tables.values()

    def roll(table: RandomTable) -> None:
        (calls := Tables([*known, table])).check(table)
        _tell(here, f"{table.name.rstrip('.…')}:", typed, table.throw.sides, partial(calls.roll, table))

    return (_find(here, each.name, "Table", each.dice, partial(roll, each)) for each in known)


def _tell(
    here: Here, lead: str, typed: str, sides: list[int], roll: Callable[[Dice, list[str]], str]
) -> None:
    session, working, secret = here.window.session, list[str](), here.secret is not False
    text = roll(dice := Dice(typed_faces(typed, sides), session.rng), working)
    title = f"{lead} {text}" + "." * text[-1].isalnum()
    session.edit(
        "Roll", lambda c: logged(c, title, working, dice.used, "", title, kind="story", secret=secret)
    )
    dialog = Dialog(here.window, "What the dice say", 520)
    told = (
        Label(lead[:300], wrap=True),
        Label(text[:600], size=20, serif=True, wrap=True),
        note(" ".join(working[:8])),
    )
    dialog.present(*told, *_offers(here, dialog, Takings(session.campaign, text)), leave="Close")


def _offers(here: Here, dialog: Dialog, found: Takings) -> Iterator[Piece]:
    session, catalogue, key = here.window.session, here.window.session.game.catalogue, new_id()
    loot = [catalogue.money_text(found.money)] * bool(found.money) + [
        each.with_quantity for each in found.items
    ]

    def meet() -> None:
        session.edit("New encounter", lambda campaign: found.meet(campaign, key, session.dice()))
        here.window.go(Place("encounter", key))

    def take() -> None:
        announce(session, "Take it", lambda campaign: found.take(campaign, taker.value))
        taking.setEnabled(False)

    if found.foes:
        dialog.add_button("Make the encounter", meet)
        yield Label(
            f"Foes: {listed(f'{n} × {catalogue.ids("foes")[foe]}' for foe, n in found.foes)}", wrap=True
        )
    if loot and (heroes := [(each.id, each.title) for each in at_the_table(session.campaign)]):
        taker = Picker("Who takes it", None, heroes, here.subject.body_id if here.subject else None)
        taking = dialog.add_button("Take it", take, closes=not found.foes)
        yield form(("To take", Label(listed(loot), wrap=True)), taker)
