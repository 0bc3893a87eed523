"""Whose sheet is shown, and the base of the parts that show it."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Final, TypedDict, Unpack, cast

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, body_of, logged, someone, with_body
from archersheet.core.chance.dice import Dice
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, Offer, with_override
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import Card

type Plan = Callable[[Campaign, Dice], Campaign]


class SheetTab(StrEnum):
    FRONT = "Sheet"
    GEAR = "Gear"
    ADVANCEMENT = "Advancement"
    NOTES = "Notes"


class FieldLooks(TypedDict, total=False):
    most: int
    width: int
    size: int
    bold: bool


class Subject[Who: Character = Character, B = object](QObject):
    """A character of the campaign, or a foe in one of its encounters, with its game's book."""

    gains_changed = Signal()
    careers_wanted = Signal(str)
    typing_wanted = Signal()
    tab_wanted = Signal(str)
    command = Signal(str)  # only a sheet on its own page is listened to

    def __init__(self, session: Session, body_id: str = "", encounter_id: str = "") -> None:
        super().__init__()
        self.session, self.body_id, self.encounter_id = session, body_id, encounter_id
        self.is_preview = False  # shown while it is being made, and not yet to play with
        self.gains: dict[str, str] = {}  # by offer: what it would do to the best shot

    @property
    def character(self) -> Who:
        return cast("Who", body_of(self.session.campaign, self.body_id, self.encounter_id))

    @property
    def plain(self) -> Subject:
        """Itself, for what serves any game."""
        return cast("Subject", self)

    @property
    def exists(self) -> bool:
        return body_of(self.session.campaign, self.body_id, self.encounter_id) is not None

    @property
    def game(self) -> Game[Who]:
        return cast("Game[Who]", self.session.game)

    @property
    def book(self) -> B:
        return cast("B", self.game.catalogue.book)

    def editing(self, change: Callable[[Who], Who], note: str = "") -> Callable[[Campaign], Campaign]:
        def edit(campaign: Campaign) -> Campaign:
            body = change(cast("Who", someone(campaign, self.body_id, self.encounter_id)))
            campaign = with_body(campaign, body, self.encounter_id)
            if not note:
                return campaign
            return logged(campaign, f"{body.title}: {note}", encounter=self.encounter_id, about=(body.id,))

        return edit

    def change(self, label: str, change: Callable[[Who], Who], merge: str = "", note: str = "") -> None:
        self.session.apply(label, self.editing(change, note), merge and f"{self.body_id}:{merge}")

    def set(self, label: str, **fields: object) -> None:
        self.change(label, lambda body: replace(body, **fields), merge=label)

    def remove(self, name: str, change: Callable[[Who], Who], note: str) -> None:
        if self.session.apply(f"Remove {name}", self.editing(change, note)):
            self.session.notice.emit(f"{name} is removed. Undo brings it back.")

    def set_wounds_left(self, left: int) -> None:
        health = self.game.health
        note = f"Wounds left changed from {health.wounds_left(self.character)} to {left}"
        self.change("Wounds", lambda body: health.with_wounds_left(body, left), note=note)

    def override(self, key: str, name: str, value: int | None) -> None:
        if value != self.character.overrides.get(key):
            note = (
                f"{name} follows the rules again"
                if value is None
                else f"GM override: {name} is set to {value}"
            )
            self.change(f"Override {name}", lambda body: with_override(body, key, value), note=note)

    def overridable(self, key: str, name: str, least: int = 0, **looks: Unpack[FieldLooks]) -> NumberField:
        field = NumberField(name, lambda value: self.override(key, name, value), least, flat=True, **looks)
        field.cleared = lambda: self.override(key, name, None)
        return field

    def number(self, field: str, name: str, **looks: Unpack[FieldLooks]) -> NumberField:
        """For a count such as Fate, which the log keeps track of."""

        def commit(value: int) -> None:
            note = f"{name} changed from {getattr(self.character, field)} to {value}"
            self.change(name, lambda body: replace(body, **{field: value}), note=note)

        return NumberField(name, commit, flat=True, **looks)

    def buy(
        self, parent: QWidget, offer: Offer[Who], rolling: Callable[[str, Plan], object] | None = None
    ) -> None:
        """`rolling` makes the edit, for an offer that may take a die."""
        from archersheet.campaign import characters
        from archersheet.ui.widgets.dialogs import unless_forbidden

        def plan(campaign: Campaign, dice: Dice) -> Campaign:
            return characters.purchase(campaign, offer, dice, self.encounter_id, anyway=True)

        def at_once(label: str, plan: Plan) -> None:
            self.session.apply(label, lambda campaign: plan(campaign, self.session.dice()))

        objection = characters.purchase_objection(self.session.campaign, self.character, offer)
        unless_forbidden(parent, objection, lambda: (rolling or at_once)(f"Buy {offer.name}", plan))


class Part[C: Character, B = object](Card):
    """A piece of a sheet, filled again whenever the character or the game is another object."""

    def __init__(self, subject: Subject[C, B], title: str = "", *, bare: bool = False) -> None:
        super().__init__(title, "" if bare else "card", 0 if bare else 9)
        self.subject: Final = subject
        self.parts: list[Part[C, object] | Part[Character, object]] = []
        self._filled_for: tuple[object, object] = None, None

    def refresh(self, character: C) -> None:
        game = self.subject.game
        if game is not self._filled_for[0] or character is not self._filled_for[1]:
            self._filled_for = game, character
            self.fill(character)
        for part in self.parts:
            part.refresh(character)

    def fill(self, character: C) -> None:
        """Nothing, for one that only holds other parts."""

    def shooting_offers(self, character: C) -> Sequence[Offer[C] | Offer[Character]]:
        """The purchases in view whose worth to the best shot should be worked out."""
        return [offer for part in self.parts for offer in part.shooting_offers(character)]
