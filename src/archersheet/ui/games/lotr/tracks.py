"""The wound and weariness tracks."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from archersheet.core.base.wording import signed
from archersheet.core.chance.lines import Line
from archersheet.games.lotr.character.check_lines import wound_line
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
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject
from archersheet.ui.sheet.common_parts import Tile
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import Label, explain, heading
from archersheet.ui.widgets.theme import px

_ROW, _NAMES = 21, 112
_MOST_BOXES = 24


def _penalty(line: Line) -> str:
    return signed(line.value) if line.value else ""


class WoundTrack(Drawing):
    """A box for each point of Health in each level, emptied as it is lost."""

    def __init__(self) -> None:
        super().__init__("Wound track")
        self._track = Track(1, 1, 0)
        self._levels: list[tuple[str, str]] = []

    def show_track(self, book: Book, character: LotrCharacter) -> None:
        wounds = self._track = track(book, character)
        named = [
            (name, _penalty(wound_line(book, character, level))) for level, name in enumerate(WOUND_LEVELS)
        ]
        self._levels = [named[wounds.level_at(level)] for level in range(wounds.levels)]
        now = " ".join(named[wounds.level]).strip()
        explain(self, f"Now {now}. A level's penalty starts when the one before it is lost.")
        self.setFixedHeight(px(_ROW) * wounds.levels)
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, (size, levels, damage) = theme.colours, self._track
        for level, (name, penalty) in enumerate(self._levels):
            line = QRectF(0, level * px(_ROW), self.width(), px(_ROW))
            is_now, left = (
                level == min(damage // size, levels - 1),
                size - max(0, min(size, damage - level * size)),
            )
            if is_now:
                painter.plate(line, colours.warning if penalty else colours.tint, "", px(4))
            ink, words = (
                colours.ink if is_now else colours.muted,
                QRectF(px(4), line.top(), px(_NAMES - 6), px(_ROW)),
            )
            painter.write(words.adjusted(0, 0, -px(16), 0), name, ink, 11, bold=is_now)
            painter.write(words, penalty, ink, 11, RIGHT, bold=is_now)
            boxes = line.adjusted(px(_NAMES + 4), px(5), -px(3), -px(5))
            if size > _MOST_BOXES:
                painter.wound_bar(boxes, left, size, colours.accent)
                continue
            pitch = boxes.width() / size
            for place in range(size):
                box = QRectF(
                    round(boxes.left() + place * pitch), boxes.top(), round(pitch) - 2, boxes.height()
                )
                painter.plate(box, *((colours.accent, "") if place < left else ("", colours.bad)), 2)


class _Weariness(Tile):
    name = penalty = ""

    def draw(self, painter: Painter) -> None:
        colours, width, is_now = theme.colours, self.width(), self.isChecked()
        lit = colours.warning if self.name != WEARINESS[0] else colours.tint
        ground = lit if is_now else colours.tint if self.isEnabled() and self.underMouse() else colours.inset
        painter.plate(QRectF(self.rect()), ground, colours.ink if is_now else "", px(5))
        ink = colours.ink if is_now else colours.muted
        painter.write(QRectF(0, px(2), width, px(15)), self.name, ink, 10, CENTRE)
        painter.write(QRectF(0, px(16), width, px(15)), self.penalty, ink, 10, CENTRE, bold=True)


class Tracks(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, "Wounds")
        self.left = NumberField(
            "Wounds left", subject.set_wounds_left, flat=True, width=40, size=19, bold=True
        )
        self.full = Label(role="muted", size=14)
        self.health = subject.overridable("health", "Health", 1, width=26, bold=True)
        self.levels = subject.overridable("wound_levels", "Wound levels", 1, most=20, width=22, bold=True)
        self.track = WoundTrack()
        self.weariness = [
            _Weariness(f"Weariness: {name}", partial(self._tire, level), 30, 33)
            for level, name in enumerate(WEARINESS)
        ]
        for tile, name in zip(self.weariness, WEARINESS, strict=True):
            tile.name = name
            tile.setCheckable(True)
        sizes = Label("Health", "muted", 11), self.health, Label("in each of", "muted", 11), self.levels
        self.top.insertLayout(1, row(self.left, self.full, spacing=3))
        self.add(
            self.track,
            row(STRETCH, *sizes, Label("levels", "muted", 11), spacing=1),
            STRETCH,
            heading("Weariness"),
            row(*((tile, len(tile.name) + 3) for tile in self.weariness), spacing=2),
        )

    def _tire(self, level: int) -> None:
        if level != self.subject.character.weariness:
            note = f"weariness is now {WEARINESS[level]}"
            self.subject.change("Weariness", lambda body: replace(body, weariness=level), note=note)
        self.fill(self.subject.character)

    def fill(self, character: LotrCharacter) -> None:
        book = self.subject.book
        wounds = track(book, character)
        self.left.most = wounds.full
        self.left.show_value(wounds.left)
        explain(self.left, "Type −7 to lose seven, +2 to heal two, or the number that is left.")
        self.full.setText(f"of {wounds.full} left")
        self.health.show_derived(health(book, character))
        self.levels.show_derived(wound_levels(book, character))
        self.track.show_track(book, character)
        for level, tile in enumerate(self.weariness):
            tile.penalty = _penalty(state_line(book, tile.name))
            tile.setChecked(level == character.weariness)
            explain(tile, f"{tile.penalty} to every test" if tile.penalty else "")
            tile.update()
