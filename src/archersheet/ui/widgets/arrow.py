"""A roll's arrow as a widget: its parts give their rules, and its die lands."""

from collections.abc import Iterable
from typing import ClassVar

from PySide6.QtCore import QEasingCurve, QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from archersheet.core.chance.lines import Line
from archersheet.core.model.rules import ORIGINS, SharedRules
from archersheet.ui.widgets.arrow_parts import Part, Scale, reach_of, scale_for
from archersheet.ui.widgets.arrow_picture import ArrowPicture
from archersheet.ui.widgets.buttons import ENTER_KEYS
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

_FLIGHT_MS = 320


class ArrowView(Drawing):
    """Takes the height that its labels need. Left and Right go through its parts."""

    rule_wanted = Signal(str)
    animated: ClassVar[bool] = True

    def __init__(self, name: str = "The roll", rules: SharedRules | None = None, size: int = 12) -> None:
        super().__init__(name)
        self.rules, self.text_size = rules, size
        self.reach, self.scale = reach_of(()), Scale()
        self.roll: int | None = None
        self.passed = False
        self.lit: Part | None = None
        self.flown = 1.0
        self._flight: QVariantAnimation | None = None
        self.picture = ArrowPicture(self.reach, self.scale, QRectF(self.rect()))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_roll(self, lines: Iterable[Line], roll: int | None = None, passed: bool | None = None) -> None:
        """`roll` is the d100, or the test's total. `passed` is for when the lines alone do not decide it."""
        self.reach, self.lit = reach_of(lines), None
        self.scale = scale_for([self.reach])
        self.land(roll, passed)
        self.setAccessibleDescription(self.spoken)
        self.lay_out()

    def land(self, roll: int | None, passed: bool | None = None) -> None:
        is_new = roll is not None and roll != self.roll
        self.roll = roll
        self.passed = bool(roll is not None and self.reach.passes(roll) if passed is None else passed)
        if is_new and self.animated and self.isVisible():
            if self._flight is None:
                self._flight = QVariantAnimation(self)
                self._flight.setKeyValues([(0, 0.0), (1, 1.0)])
                self._flight.setDuration(_FLIGHT_MS)
                self._flight.setEasingCurve(QEasingCurve.Type.OutCubic)
                self._flight.valueChanged.connect(self._fly)
            self._flight.stop()
            self._flight.start()
            self.flown = 0

    def _fly(self, flown: float) -> None:
        self.flown, reach = flown, px(self.text_size * 1.5)
        self.update(0, round(self.picture.axis) - reach, self.width(), 2 * reach)

    @property
    def spoken(self) -> str:
        rolled = "" if self.roll is None else f". Rolled {self.roll}"
        return ", ".join(part.text for part in self.reach.parts) + rolled

    def lay_out(self) -> None:
        self.picture = ArrowPicture(self.reach, self.scale, QRectF(4, 3, self.width() - 8, 0), self.text_size)
        self.setFixedHeight(round(self.picture.bottom) + 4)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(420), self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.lay_out()

    def draw(self, painter: Painter) -> None:
        if self.reach.parts:
            self.picture.draw(painter, self.lit)
        if self.roll is not None:
            self.picture.draw_die(painter, self.roll, passed=self.passed, flown=self.flown)

    # Parts and their rules

    def help_for(self, part: Part) -> str:
        rule = self.rules.catalogue.get(part.line.rule) if self.rules else None
        if rule is None:
            effect = {
                "base": "What the roll starts from.",
                "mark": "What the total must reach, before the situation.",
                "harder": "It raises the target number.",
                "easier": "It lowers the target number.",
            }
            change = "It adds to" if part.kind == "bonus" else "It takes from"
            what = "chance" if self.reach.rolls_under else "total"
            return f"{part.text}\n{effect.get(part.kind, f'{change} the {what}.')}"
        # Only House rules knows whether the table has checked such a one since.
        origin = "see House rules" if rule.basis == "unverified" else ORIGINS[rule.basis]
        return f"{part.text}\n{rule.explanation}\nRule: {rule.name} ({origin})."

    def _light(self, part: Part | None) -> None:
        if part is not self.lit:
            self.lit = part
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (part := self.picture.part_at(event.pos().toPointF())):
            QToolTip.showText(event.globalPos(), as_tooltip(self.help_for(part)), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._light(self.picture.part_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._light(None)
        self.setAccessibleDescription(self.spoken)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (part := self.picture.part_at(event.position())) and part.line.rule:
            self.rule_wanted.emit(part.line.rule)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, parts = event.key(), self.reach.parts
        if parts and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if key == Qt.Key.Key_Right else -1
            part = parts[(parts.index(self.lit) + step if self.lit in parts else min(step, 0)) % len(parts)]
            self._light(part)
            self.setAccessibleDescription(self.help_for(part))
            under = self.picture.stretch(part).bottomLeft().toPoint()
            under.setY(round(self.picture.bottom))
            QToolTip.showText(self.mapToGlobal(under), as_tooltip(self.help_for(part)), self)
        elif key in ENTER_KEYS and self.lit and self.lit.line.rule:
            self.rule_wanted.emit(self.lit.line.rule)
        else:
            super().keyPressEvent(event)
