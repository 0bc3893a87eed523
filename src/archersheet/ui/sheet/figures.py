"""A card of scores in large figures, which Edit swaps for the fields behind them."""

from PySide6.QtWidgets import QWidget

from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.common_parts import link
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.text import show_if

_NAME = "Edit the profile"


class ScoreFields[C: Character, B](Part[C, B]):
    first: NumberField  # where typing in a whole character starts

    def field_for(self, key: str) -> NumberField:
        raise NotImplementedError


class Figures[C: Character, B](Part[C, B]):
    def __init__(self, subject: Subject[C, B], title: str) -> None:
        super().__init__(subject, title)
        self.editing = link("Edit", self._swap, _NAME, "Type any score, or override it")
        self.editing.setCheckable(True)
        self._fields: ScoreFields[C, B] | None = None
        subject.typing_wanted.connect(self.edit)

    def make_fields(self) -> ScoreFields[C, B]:
        """Called when they are first wanted."""
        raise NotImplementedError

    def add_figures(self, figures: QWidget, *tools: QWidget) -> None:
        self._figures = figures
        self.add_tools(*tools, self.editing)
        self.add(figures)

    def _swap(self) -> ScoreFields[C, B]:
        if self._fields is None:
            self._fields = self.make_fields()
            self.add(self._fields)
        is_on = self.editing.isChecked()
        self.editing.relabel("Done" if is_on else "Edit", _NAME)
        self.parts = [self._fields] if is_on else []
        show_if(self._figures, not is_on)
        show_if(self._fields, is_on)
        self.refresh(self.subject.character)
        return self._fields

    def edit(self, key: str = "") -> None:
        self.editing.setChecked(True)
        fields = self._swap()
        field = fields.field_for(key) if key else fields.first
        field.setFocus()
        field.selectAll()
