"""How one pasted NPC will fight, with what it lacks and what its loose text could add."""

from collections.abc import Callable

from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.pasting.reader import Draft
from archersheet.ui.cards.facts import Facts, facts_of
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, ShortLabel, note, show_if

_MOST_NAMED = 12


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return listed([*(f"“{each[:60]}”" for each in names[:_MOST_NAMED]), *more])


class DraftCard(Card):
    def __init__(self, game: Game[Character], take: Callable[[], object]) -> None:
        super().__init__()
        self._game = game
        self.name, self.about = ShortLabel(size=16, bold=True, serif=True), note()
        self.gaps, self.unknown = Label(role="bad", size=12, bold=True, wrap=True), Label(size=12, wrap=True)
        self.offers, self.take = Label(size=12, wrap=True), Button("Take these", take, "small", size=12)
        self.facts = Facts()
        offer = row((self.offers, 1), self.take)
        parts = column(self.about, self.gaps, self.unknown, offer, self.facts, STRETCH)
        self.add(self.name, (scrolling(holder(parts)), 1))

    def show_draft(self, draft: Draft, *, as_hero: bool) -> None:
        reader, body = self._game.reader, None
        about = "An advance scheme, from which a career can be made."
        try:
            if not draft.is_scheme:
                body = reader.character(draft) if as_hero else reader.fighter(draft)
                about = self._game.presenter.describe(body)
        except Refusal as reason:
            about = str(reason) if draft.cells else "Its card shows here once it has scores."
        self.name.setText(draft.name or "Unnamed")
        self.about.say(about)
        self.facts.show_facts(facts_of(self._game, replace(body, notes="")) if body else [])
        self.gaps.say(" ".join(map(str, reader.gaps(draft))) if body else "")
        unknown, offers = reader.unknown(draft), [entry for _, entry in reader.offers(draft)]
        self.unknown.say(f"Not understood, so kept only as words: {_some(unknown)}." if unknown else "")
        self.offers.say(f"Its text also names {_some(offers)}." if offers else "")
        show_if(self.take, offers)
