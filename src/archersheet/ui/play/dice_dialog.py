"""A dialog whose edit may need dice: the player's own, or rolled."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice, DieWanted
from archersheet.ui.base.session import Session
from archersheet.ui.base.subject import Plan
from archersheet.ui.play.telling import Preview, announce, on_change
from archersheet.ui.widgets.announcing import announce as say_aloud
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.choice import ChoiceView
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Piece, column, holder, row
from archersheet.ui.widgets.text import Label, show_if


class DiceDialog(Dialog):
    """With `pauses`, Enter stops at the dice box before any die is rolled."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        verb: str,
        plan: Plan,
        describe: Callable[[], str],
        objection: Callable[[], str] = str,
        *,
        pauses: bool = False,
    ) -> None:
        super().__init__(parent, title, 500)
        self._session, self._plan, self._objection, self._pauses = session, plan, objection, pauses
        self.preview = Preview(describe)
        self.refused.connect(self.preview.give_way)
        self.objection, self.allow = Label(role="bad", wrap=True), Tick("Allow anyway")
        self.dice_box = DiceBox(session.rng, self._play, session.seats)
        self.choice = ChoiceView(self.dice_box)
        self.dice_box.moved.connect(self._follow_the_dice)
        self.add_button(verb, self._go, closes=False)

    def ask(self, *pieces: Piece, watching: tuple[QWidget, ...] = (), focus: QWidget | None = None) -> None:
        on_change(watching, self.follow)
        warning = row((self.objection, 1), self.allow)
        content = holder(
            column(*pieces, self.preview, warning, self.dice_box, self.choice, STRETCH, spacing=10)
        )
        self.follow()
        self.present(content, focus=self.default if focus and focus.isHidden() else focus)

    def follow(self) -> None:
        try:
            objection = self._objection()
            self.dice_box.expect(lambda dice: self._plan(self._session.campaign, dice))
        except Refusal:
            objection = ""
            self.dice_box.expect(None)
        self.objection.say(objection)
        show_if(self.allow, objection)
        self._follow_the_dice()

    def _follow_the_dice(self) -> None:
        box = self.dice_box
        self.problem.say(box.problem)
        self.preview.follow()
        self.preview.give_way(box.problem)
        if box.hasFocus() and not (box.wanted or box.choice) and self.default:
            self.default.setFocus()
        show_if(box, box.wanted or box.text())
        self.choice.follow()
        if box.choice:
            self.choice.take_keys()
            say_aloud(self, box.choice.prompt)
        elif box.dice and box.wanted and self.choice.isAncestorOf(self.focusWidget() or self):
            box.setFocus()
        if self.isVisible():
            wanted = min(self.heightForWidth(self.width()), self.screen().availableSize().height() - 50)
            self.resize(self.width(), max(self.height(), wanted))

    def _go(self) -> None:
        box = self.dice_box
        if box.choice:
            box.pick(box.marked)
        elif self._pauses and box.wanted and not (box.hasFocus() or box.dice or box.text()):
            box.setFocus()
            box.setPlaceholderText(f"Type {box.prompt}, or press Enter")
        else:
            box.go()
            if box.dice and box.wanted:
                box.setFocus()
            if box.problem:
                raise Refusal(box.problem)

    def _play(self, dice: Dice) -> None:
        for field in self.findChildren(NumberField):
            if field.problem:
                raise Refusal(field.problem)
        if (objection := self._objection()) and not self.allow.isChecked():
            raise Refusal(f"{objection} Tick “Allow anyway” to go on.")
        announce(self._session, self.windowTitle(), lambda campaign: self._plan(campaign, dice))
        self.accept()


def edit_with_dice(parent: QWidget, session: Session, label: str, plan: Plan) -> None:
    """At once, unless it takes a die that is for a person to roll."""
    try:
        plan(session.campaign, Dice())
    except DieWanted as wanted:
        if session.seats().asks(wanted.owner):
            words = f"It takes {wanted.asked}."
            dialog = DiceDialog(parent, session, label, "Roll", plan, lambda: words)
            dialog.ask(focus=dialog.dice_box)
            return
    session.apply(label, lambda campaign: plan(campaign, session.dice()))
