"""Makes foes, characters or a career of what was pasted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout

from archersheet.campaign import pasting
from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted, listed
from archersheet.core.model.content import Entry
from archersheet.core.pasting.reader import Draft
from archersheet.ui.base.page import Host, Place
from archersheet.ui.encounter.joining import Entrance
from archersheet.ui.forms.record_dialog import RecordDialog
from archersheet.ui.paste.review import NAMED, ReviewDialog
from archersheet.ui.widgets.dialogs import ask, captioned
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.text import explain, show_if


class PasteDialog(ReviewDialog):
    """With no text of its own, it takes the clipboard's."""

    def __init__(self, workspace: Host, text: str | None) -> None:
        super().__init__(workspace)
        kind, subject = workspace.place
        self._in_view = find(self._session.campaign.people, subject) if kind == "sheet" else None
        self.as_foes = self.add_button(
            "Add to this encounter" if self._encounter else "Add as foes", self._add_foes, closes=False
        )
        self.as_npcs = self.add_button("Add as NPCs", partial(self._add_characters, npcs=True), closes=False)
        explain(
            self.as_npcs, "Each has a sheet, and keeps wounds, gear and notes from one encounter to the next."
        )
        self.as_characters = self.add_button("Add as characters", self._add_characters, closes=False)
        name = self._in_view.title[:30] if self._in_view else ""
        self.onto = self.add_button(f"Put onto {name}", self._put_onto, risky=True)
        self.as_career = self.add_button("Make a career…", self._make_career, closes=False)
        self._begin(text, *self._entrance_row())

    def _entrance_row(self) -> list[QLayout]:
        """In a running fight they join hidden, since the players' window would show a name at once."""
        self.entrance = self._encounter and Entrance(self._session, self._encounter.id)
        if not (self._encounter and self.entrance):
            return []
        way = self.entrance
        way.hidden.setChecked(bool(self._encounter.round))
        named = captioned(way.side, way.arrives, way.alias)
        return [row(*named, way.hidden, way.surprised, STRETCH, spacing=10)]

    def _summarise(self) -> None:
        super()._summarise()
        rows = self.drafts.rows
        schemes = sum(each.is_scheme for each in rows)
        profiles = len(rows) - schemes
        for button, wanted in (
            (self.as_foes, profiles),
            (self.as_npcs, profiles),
            (self.as_characters, profiles),
            (self.onto, self._in_view and profiles == len(rows) == 1),
            (self.as_career, schemes),
            (self.leave_out, len(rows) > 1),
        ):
            show_if(button, wanted)
        are_heroes = all(each.is_hero for each in rows) and not self._encounter
        self.make_default(
            self.as_career if not profiles else self.as_characters if are_heroes else self.as_foes
        )

    def _tell(self, news: str) -> None:
        unread = f" {counted(len(self._problems), 'block')} could not be read." if self._problems else ""
        self._session.notice.emit(news + unread)

    def _add_foes(self) -> None:
        drafts = self._ready()
        make = partial(pasting.foes_of, self._session.campaign, self._reader, drafts)

        def add(foes: Callable[[], list[Entry]]) -> None:
            self._let_edit(True)
            self.attempt(lambda: self._add_made(drafts, foes()))

        if len(drafts) > pasting.MOST_AT_ONCE:
            self._let_edit(False)  # a change made meanwhile would be lost
            self._task.start(make, add)
        else:
            add(make)

    def _add_made(self, drafts: list[Draft], foes: list[Entry]) -> None:
        session, encounter = self._session, self._encounter
        like = self.entrance.like if self.entrance else None

        def add(clash: pasting.Clash) -> None:
            def edit(campaign: Campaign) -> Campaign:
                campaign = pasting.add_foes(campaign, foes, clash)
                return (
                    pasting.add_to_encounter(
                        campaign, encounter.id, self._reader, drafts, like, session.dice()
                    )
                    if encounter and like
                    else campaign
                )

            before = set(map(id, session.campaign.content.kinds()["foes"]))
            session.edit("Add pasted foes", edit)
            new = sum(id(each) not in before for each in session.campaign.content.kinds()["foes"])
            skipped = f" It already had {len(foes) - new}." if new < len(foes) else ""
            how = ", hidden" if like and like.hidden else ""
            joined = f"{counted(len(foes), 'foe')} added to {encounter.title}{how}. " if encounter else ""
            self._tell(f"{joined}{counted(new, 'foe')} written to the Library.{skipped}")
            self.accept()

        # The encounter gets them as pasted in any case, so there the bestiary's own are simply kept.
        if names := not encounter and pasting.clashing(session.campaign, foes):
            self._ask_about(names, "The Library already has {}, with other numbers or gear.", "Replace", add)
        else:
            add("skip")

    def _ask_about(
        self, names: list[str], text: str, replacing: str, add: Callable[[pasting.Clash], None]
    ) -> None:
        shown = listed([*names[:NAMED], *([f"{len(names) - NAMED} more"] if names[NAMED:] else [])])
        clashes: dict[str, pasting.Clash] = {"Skip those": "skip", replacing: "replace", "Keep both": "both"}
        answers = [(verb, partial(add, each)) for verb, each in clashes.items()]
        ask(self, "Names that are taken", text.format(shown), answers)

    def _add_characters(self, *, npcs: bool = False) -> None:
        """NPCs also join the encounter in view."""
        session, drafts, encounter = self._session, self._ready(), self._encounter if npcs else None
        before = session.campaign.npcs if npcs else session.campaign.characters
        twins, noun = pasting.namesakes(before, drafts), "NPC" if npcs else "character"

        def added(campaign: Campaign) -> list[str]:
            return [each.id for each in (campaign.npcs if npcs else campaign.characters)[len(before) :]]

        def add(clash: pasting.Clash) -> None:
            old = [each.id for each in twins.values() if clash != "both"]

            def edit(campaign: Campaign) -> Campaign:
                campaign = pasting.add_characters(campaign, self._reader, drafts, clash, npcs=npcs)
                if not (encounter and self.entrance):
                    return campaign
                ids, like = added(campaign) + old, self.entrance.like
                return pasting.add_npcs_to_encounter(campaign, encounter.id, ids, like, session.dice())

            session.edit(f"Add {noun}s", edit)
            new = added(session.campaign)
            if not encounter:
                self._workspace.go(Place("sheet", [*new, *old][0]))
            updated = f" {len(twins)} updated." if clash == "replace" else ""
            self._tell(f"{counted(len(new), noun)} added.{updated}")
            self.accept()

        if twins:
            self._ask_about(list(twins), "The campaign already has {}.", "Paste onto them", add)
        else:
            add("skip")

    def _put_onto(self) -> None:
        drafts, character = self._ready(partly=True), self._in_view
        if len(drafts) > 1 or character is None:
            raise Refusal("Only one profile can be put onto a character.")
        self._session.edit(
            f"Paste onto {character.title}",
            lambda c: pasting.put_onto(c, self._reader, drafts[0], character.id),
        )

    def _make_career(self) -> None:
        """From the scheme that is selected, or else the first."""
        schemes = self._ready(schemes=True)
        data = self._reader.career(self._current if self._current.is_scheme else schemes[0])
        is_all = len(self.drafts.rows) == 1
        RecordDialog(self, self._session, "careers", data, lambda _: self.accept() if is_all else None)
