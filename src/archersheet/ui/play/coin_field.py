"""A field for a sum of money, as players write it."""

from archersheet.core.game.catalogue import Catalogue
from archersheet.core.model.character import Character
from archersheet.ui.widgets.fields import TextField


class CoinField(TextField):
    def __init__(self, name: str, catalogue: Catalogue[Character], amount: int = 0) -> None:
        super().__init__(name, hint=catalogue.coinage.examples)
        self._catalogue = catalogue
        self.propose(amount)

    def propose(self, amount: int) -> None:
        self.setText(self._catalogue.money_text(amount) if amount else "")

    @property
    def amount(self) -> int:
        """Nothing if the field is empty, and a refusal if it cannot be read."""
        return self._catalogue.read_money(self.text()) if self.text().strip() else 0
