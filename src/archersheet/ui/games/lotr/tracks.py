"""The wound and weariness tracks."""

from PySide6.QtCore import QRectF

from archersheet.core.base.wording import signed
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    Track,
    health,
    state_line,
    track,
    wound_levels,
)
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import WEARINESS, WOUND_LEVELS
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.pieces import wounds_field
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px

_ROW = 16


def _with_penalty(book: Book, name: str) -> str:
    penalty = state_line(book, name).value
    return f"{name} {signed(penalty)}" if penalty else name


class WoundTrack(Drawing):
    def __init__(self) -> None:
        super().__init__("Wound track")
        self._track = Track(1, 1, 0)
        self._names: list[str] = []

    def show_track(self, book: Book, wounds: Track) -> None:
        self._track = wounds
        self._names = [
            _with_penalty(book, WOUND_LEVELS[wounds.level_at(level)]) for level in range(wounds.levels)
        ]
        explain(
            self,
            f"Now {_with_penalty(book, WOUND_LEVELS[wounds.level])}. "
            "A level's penalty starts when the one before it is full.",
        )
        self.setFixedHeight(px(_ROW) * wounds.levels)
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, (size, levels, damage) = theme.colours, self._track
        for level, name in enumerate(self._names):
            top, lost = level * px(_ROW), max(0, min(size, damage - level * size))
            is_now = level == min(damage // size, levels - 1)
            painter.write(
                QRectF(0, top, px(124), px(_ROW)),
                ("▸ " if is_now else "") + name,
                colours.ink if is_now else colours.muted,
                11,
                bold=is_now,
            )
            bar = QRectF(px(126), top + px(4), self.width() - px(166), px(8))
            painter.bar(bar, colours.line)
            if lost:
                painter.bar(
                    QRectF(bar.left(), bar.top(), bar.width() * lost / size, bar.height()), colours.bad
                )
            painter.write(
                QRectF(bar.right(), top, px(40), px(_ROW)), f"{lost}/{size}", colours.muted, 10, RIGHT
            )


class Tracks(Part):
    watches = ("damage", "attributes", "raised", "overrides", "race", "weariness")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Wounds")
        self.left = wounds_field(subject, 42)
        self.health = subject.overridable("health", "Health", 1, width=28, bold=True)
        self.levels = subject.overridable("wound_levels", "Wound levels", 1, most=20, width=22, bold=True)
        self.track = WoundTrack()
        self.weariness = Picker("Weariness", lambda level: subject.set("Weariness", weariness=int(level)))
        sizes = row(
            self.left,
            Label("left", "muted", 11),
            STRETCH,
            Label("Health", "muted", 11),
            self.health,
            Label("levels", "muted", 11),
            self.levels,
            spacing=2,
        )
        self.add(sizes, self.track, row(Label("Weariness", "muted", 12), (self.weariness, 1)))

    def fill(self, character: LotrCharacter) -> None:
        book = self.subject.book
        wounds = track(book, character)
        self.left.most = wounds.full
        self.left.show_value(wounds.left)
        explain(
            self.left,
            f"Health {wounds.health} × {wounds.levels} levels, "
            f"less {min(wounds.full, character.damage)} lost",
        )
        self.health.show_derived(health(book, character))
        self.levels.show_derived(wound_levels(book, character))
        self.track.show_track(book, wounds)
        self.weariness.show_options(
            [(str(level), _with_penalty(book, name)) for level, name in enumerate(WEARINESS)],
            str(character.weariness),
        )
