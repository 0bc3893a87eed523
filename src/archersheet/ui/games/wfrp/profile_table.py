"""The whole profile to type in: starter, scheme, advances and current."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.games.wfrp.character.model import WfrpCharacter, current
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic
from archersheet.ui.games.wfrp.typed import WfrpSubject
from archersheet.ui.sheet.figures import ScoreFields
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.text import Label, note
from archersheet.ui.widgets.theme import px

_ADVICE = (
    "Tab runs along a row. Advances typed here cost no XP. "
    "A current score that is typed over stays so, until it is cleared."
)


def _signed(name: str, commit: Callable[[int], object]) -> NumberField:
    field = NumberField(name, commit, 0, HIGHEST_SCORE, flat=True, width=0, size=12)
    field.with_sign, field.zero = True, "–"
    return field


class ProfileTable(ScoreFields[WfrpCharacter, Book]):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, bare=True)
        names = {key: name for key, (_, name) in CHARACTERISTICS.items()}
        self.starter = {
            key: NumberField(f"Starter {name}", partial(self._set, "starter", key), flat=True, width=0)
            for key, name in names.items()
        }
        self.scheme = {
            key: _signed(f"Scheme {name}", partial(self._set_scheme, key)) for key, name in names.items()
        }
        self.advances = {
            key: _signed(f"Advances in {name}", partial(self._set, "advances", key))
            for key, name in names.items()
        }
        self.current: dict[str, NumberField] = {
            key: subject.overridable(key, f"Current {name}", width=0, size=15, bold=True)
            for key, name in names.items()
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(0)
        grid.setVerticalSpacing(px(3))
        for place, (short, _) in enumerate(CHARACTERISTICS.values(), 1):
            grid.addWidget(Label(short, "muted", 11, bold=True), 0, place, Qt.AlignmentFlag.AlignCenter)
            grid.setColumnStretch(place, 1)
        rows: dict[str, Iterable[NumberField]] = {
            "Starter": self.starter.values(),
            "Scheme": self.scheme.values(),
            "Advances": self.advances.values(),
            "Current": self.current.values(),
        }
        for line, (caption, fields) in enumerate(rows.items(), 1):  # row by row, which is the order of Tab
            grid.addWidget(Label(caption, "muted", 11), line, 0)
            for place, field in enumerate(fields, 1):
                grid.addWidget(field, line, place)
        self.add(grid, note(_ADVICE))
        self.first = self.starter["m"]

    def field_for(self, key: str) -> NumberField:
        return self.current[key]

    def _set(self, field: str, key: Characteristic, value: int) -> None:
        scores = {**getattr(self.subject.character, field), key: value}
        self.subject.set(f"{CHARACTERISTICS[key][1]}, {field}", **{field: scores})

    def _set_scheme(self, key: Characteristic, value: int) -> None:
        *past, now = self.subject.character.careers
        self.subject.set("Advance scheme", careers=(*past, replace(now, scheme={**now.scheme, key: value})))

    def fill(self, character: WfrpCharacter) -> None:
        for key in CHARACTERISTICS:
            self.starter[key].show_value(character.starter.get(key, 0))
            self.scheme[key].show_value(character.scheme.get(key, 0))
            self.scheme[key].setReadOnly(not character.careers)
            self.advances[key].show_value(character.advances.get(key, 0))
            self.current[key].show_derived(current(character, key))
