"""Questions and random tables in the box. The dice are the GM's, and secret unless that is changed."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from archersheet.campaign.document import logged
from archersheet.campaign.play.entries import at_the_table
from archersheet.campaign.play.prompts import YES_UP_TO, Tables, answer
from archersheet.campaign.play.takings import Takings
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import typed_faces
from archersheet.core.model.random_tables import RandomTable
from archersheet.ui.base.page import Place
from archersheet.ui.finder.finds import Find, Here
from archersheet.ui.play.telling import announce
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import Piece
from archersheet.ui.widgets.text import Label, note

_IS_OPEN = re.compile(r"(who|whose|what|why|where|when|which|how)\b", re.IGNORECASE)


def _find(here: Here, name: str, kind: str, dice: str, act: Callable[[], object]) -> Find:
    secret = here.secret is not False
    enter = (
        f"Enter rolls {dice} and logs it{here.audience(secret=secret)}.\nFor your own, add = and each face."
    )
    return Find(name, kind, lambda: enter, act, "roll on the random", secret=secret)


def questions(here: Here, text: str, typed: str) -> list[Find]:
    def ask(odds: str) -> None:
        if not (asked := text.strip("? ")):
            raise Refusal("Type the question first.")
        faces = typed_faces(typed, [20] if odds else [100, 100])
        _tell(here, f"{asked[0].upper()}{asked[1:]}?", faces, partial(answer, odds))

    words = [_find(here, "Two words to think with", "An open question", "2d100", partial(ask, ""))]
    closed = [_find(here, it, f"Yes on 1–{n}", "a d20", partial(ask, it)) for it, n in YES_UP_TO.items()]
    return words + closed if _IS_OPEN.match(text) else closed + words


def tables(here: Here, typed: str = "") -> Iterator[Find]:
    known = here.window.session.game.catalogue.book.random_tables.values()

    def roll(table: RandomTable) -> None:
        (calls := Tables([*known, table])).check(table)
        lead = table.name.rstrip(".…") + ":" * (table.name[-1] != "?")
        _tell(here, lead, typed_faces(typed, table.throw.sides), partial(calls.roll, table))

    return (_find(here, each.name, "Table", each.dice, partial(roll, each)) for each in known)


def _tell(here: Here, lead: str, faces: tuple[int, ...], roll: Callable[[Dice, list[str]], str]) -> None:
    session, working, secret = here.window.session, list[str](), here.secret is not False
    text = roll(Dice(faces, session.rng), working)
    title = f"{lead} {text}" + "." * text[-1].isalnum()
    session.edit("Roll", lambda it: logged(it, title, working, public=title, kind="story", secret=secret))
    dialog, result = Dialog(here.window, "What the dice say", 520), Label(text[:600], size=20, wrap=True)
    offers = _offers(here, dialog, Takings(session.campaign, text))
    dialog.present(Label(lead[:300], wrap=True), result, note(" ".join(working[:8])), *offers, leave="Close")


def _offers(here: Here, dialog: Dialog, found: Takings) -> Iterator[Piece]:
    session, key = here.window.session, new_id()

    def meet() -> None:
        session.edit("New encounter", lambda campaign: found.meet(campaign, key, session.dice()))
        here.window.go(Place("encounter", key))

    def take() -> None:
        announce(session, "Take it", lambda campaign: found.take(campaign, taker.value))
        taking.setEnabled(False)

    if found.foes:
        dialog.add_button("Make the encounter", meet)
        yield Label(f"Foes: {found.foes_text}", wrap=True)
    if found.loot_text and (heroes := [(each.id, each.title) for each in at_the_table(session.campaign)]):
        taker = Picker("Who takes it", None, heroes, here.subject.body_id if here.subject else None)
        taking = dialog.add_button("Take it", take, closes=not found.foes, risky=found.has_a_catch)
        yield form(("To take", Label(found.loot_text, wrap=True)), taker)
    if re.search(r"[0-9] \w", found.text) and not (found.foes or found.loot_text):
        yield note("It names no foe, money or goods that the Library has.")
