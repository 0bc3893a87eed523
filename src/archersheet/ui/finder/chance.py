"""Questions and random tables in the box. The dice are the GM's, and secret unless that is changed."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from archersheet.campaign.play.prompts import YES_UP_TO, Told, on_table, question
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import typed_faces
from archersheet.core.model.random_tables import RandomTable
from archersheet.ui.finder.finds import Find, Here
from archersheet.ui.play.prompts import tell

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
        _tell(here, question(asked, odds, Dice(faces, here.window.session.rng)))

    words = [_find(here, "Two words to think with", "An open question", "2d100", partial(ask, ""))]
    closed = [_find(here, it, f"Yes on 1–{n}", "a d20", partial(ask, it)) for it, n in YES_UP_TO.items()]
    return words + closed if _IS_OPEN.match(text) else closed + words


def tables(here: Here, typed: str = "") -> Iterator[Find]:
    known = here.window.session.game.catalogue.book.random_tables.values()

    def roll(table: RandomTable) -> None:
        session = here.window.session
        dice = Dice(typed_faces(typed, table.throw.sides), session.rng)
        _tell(here, on_table(session.campaign, table, dice))

    return (_find(here, each.name, "Table", each.dice, partial(roll, each)) for each in known)


def _tell(here: Here, told: Told) -> None:
    hero_id = here.subject.body_id if here.subject else ""
    tell(here.window.workspace, told, hero_id, secret=here.secret is not False)
