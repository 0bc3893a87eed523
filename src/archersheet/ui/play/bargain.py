"""The Bargain test of a purchase or a sale."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from archersheet.campaign.play import money
from archersheet.core.game.checks import Attempt, CheckResult
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.buttons import Button


class BargainButton(Button):
    """A result holds for the thing that was bargained over, and for no other."""

    def __init__(
        self, subject: Subject[Character, object], over: Callable[[], str], settled: Callable[[], object]
    ) -> None:
        self._subject, self._over, self._settled = subject, over, settled
        self._test = subject.game.catalogue.bargain_test
        self._won: dict[str, bool] = {}
        check = subject.game.checks.check(subject.character, Attempt(self._test))
        super().__init__(f"Bargain ({check.figure})…", self._roll, name="Bargain")

    def _roll(self) -> None:
        from archersheet.ui.dialogs.rolling import roll_test

        over, asker = self._over(), self.window().focusWidget()

        def settle(result: CheckResult) -> None:
            self._won[over] = result.passed
            self._settled()

        _off_the_button(asker, self)
        roll_test(self, self._subject, self._test, settle)

    def price(self, asked: int, *, selling: bool) -> tuple[int, str]:
        """What changes hands, and a few words on why."""
        won = self._won.get(self._over())
        if not won:
            return asked, "" if won is None else " The bargain failed."
        percent = self._subject.game.catalogue.trade_percent(resale=False)
        price = money.bargained(self._subject.session.campaign, asked, selling=selling)
        return price, f" The bargain {'adds' if selling else 'takes off'} {percent}%."


def _off_the_button(focused: QWidget | None, button: Button) -> None:
    """So that the next Enter closes the deal, and does not bargain again."""
    if focused is button:
        button.focusPreviousChild()
