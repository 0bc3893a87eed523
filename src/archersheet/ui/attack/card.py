"""One arrow or blow: its target, its picture, its chance, and what it did."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.core.base.wording import percent, plus, signed
from archersheet.core.chance.lines import total
from archersheet.core.combat.volley import Arrow, Result
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.arrow import ArrowView
from archersheet.ui.widgets.arrow_labels import Words, line_height, small_print, width_of, wrapped
from archersheet.ui.widgets.arrow_parts import Part, Reach, Scale, failure_text
from archersheet.ui.widgets.arrow_picture import ArrowPicture
from archersheet.ui.widgets.buttons import ENTER_KEYS, Tick
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px

_CHANCE_BESIDE_FROM = 440


class Face(NamedTuple):
    arrow: Arrow
    reach: Reach
    scale: Scale
    heading: str
    where: str
    chance: float | None
    repeats: bool  # its skill and bonuses are those of the arrow above
    courage: bool | None
    result: Result | None
    left: int | None  # the target's wounds after it
    thrown: int | None = None  # its roll, while more dice or an answer are awaited
    is_alike: bool = False  # so are its target number and its damage
    stakes: str = ""

    @property
    def chance_text(self) -> str:
        return "?" if self.chance is None else percent(self.chance)

    @property
    def needs(self) -> str:
        reach = self.reach
        if reach.rolls_under:
            return f"Needs {reach.tip} or less"
        if reach.goal is None:
            harder = total(self.arrow.lines, "tn")
            return f"Two dice{plus(reach.tip)} against its Defence{plus(harder)}"
        gap = reach.goal - reach.tip
        return f"Needs {gap} or more on two dice" if gap > 2 else "Cannot miss"

    @property
    def damage(self) -> str:
        return f"Damage {self.arrow.damage_text}" if self.arrow.damage_dice else "No damage"

    @property
    def damage_working(self) -> str:
        lines = (line for line in self.arrow.lines if line.to == "damage")
        working = ", ".join(
            f"{line.label} {signed(line.value)}" if line.value else line.label for line in lines
        )
        return f"{self.damage}: {working}" if working else self.damage

    @property
    def risks(self) -> list[str]:
        arrow = self.arrow
        risks = [self.stakes] if self.stakes else []
        risks += [f"{arrow.lost_before:.0%} that the weapon breaks first"] if arrow.lost_before else []
        risks += [f"{arrow.arrow_breaks}% that the arrow breaks"] if arrow.arrow_breaks else []
        return risks + (["A double misfires"] if arrow.lost_after else [])

    @property
    def is_plain_miss(self) -> bool:
        result = self.result
        if result is None or result.roll is None or result.hit or result.mishap or result.defence:
            return False
        return self.reach.passes(result.roll) is False

    @property
    def sentence(self) -> str:
        result = self.result
        if result is None:
            return ""
        if self.is_plain_miss:
            return failure_text(self.reach, result.roll or 0)
        return result.headline + (f", {self.left} left" if self.left and result.damage else "")


class Fit(NamedTuple):
    size: int = 12
    is_brief: bool = False


class ArrowCard(ArrowView):
    """Clicking its heading, or Enter, opens its menu."""

    def __init__(
        self, face: Face, open_menu: Callable[[ArrowCard], object], spend: Callable[[int, bool], object]
    ) -> None:
        super().__init__()
        self.face, self.fit = face, Fit()
        self._open_menu, self._spend = open_menu, spend
        self.words: list[Words] = []
        self._chance_box = QRectF()
        self._courage: Tick | None = None

    def show_face(self, face: Face) -> None:
        self.face, self.reach, self.scale, self.lit = face, face.reach, face.scale, None
        roll = face.result.roll if face.result else face.thrown
        is_unjudged = face.result and self.reach.passes(roll or 0) is None
        self.land(roll, False if is_unjudged else True if face.result and face.result.hit else None)
        self.setAccessibleName(face.heading)
        self.setAccessibleDescription(self.spoken)
        if face.courage is not None and self._courage is None:
            self._courage = Tick("Courage", lambda on: self._spend(self.face.arrow.number, on))
            self._courage.setParent(self)
        if self._courage:
            self._courage.setChecked(bool(face.courage))
            self._courage.setAccessibleName(f"Spend Courage on arrow {face.arrow.number + 1}")
            self._courage.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the card's menu has it for the keys
            show_if(self._courage, face.courage is not None)

    @property
    def spoken(self) -> str:
        face = self.face
        told = [face.sentence, *face.result.story] if face.result else [face.needs, *face.risks]
        return ". ".join([f"{face.chance_text} to hit", *told, super().spoken, face.damage_working])

    def help_for(self, part: Part) -> str:
        return super().help_for(part) + ("\nClick to see it under House rules." if part.line.rule else "")

    def lay_out(self) -> None:
        face, (size, is_brief) = self.face, self.fit
        self.text_size, self.words = size, []
        margin, top = px(size * 0.85), px(size * (0.3 if is_brief else 0.55))
        left, right = margin, self.width() - margin
        is_beside = self.width() >= px(_CHANCE_BESIDE_FROM)
        column = px(size * 5.4)
        pitch = line_height(size + 2)
        self._head(QRectF(left, top, right - left - (0 if is_beside else column), pitch))
        area = QRectF(left, top + pitch, right - left - (column if is_beside else 0), 0)
        self.picture = ArrowPicture(
            self.reach,
            self.scale,
            area,
            size,
            names_above=not (is_brief and face.repeats),
            names_the_goal=not (is_brief and face.is_alike),
        )
        middle = self.picture.axis if is_beside else top + pitch / 2
        self._chance_box = QRectF(right - column, middle - px(size * 1.4), column, px(size * 2.8))
        bottom = self._foot(left, self.picture.bottom, right - left)
        self.setFixedHeight(round(bottom + top + px(1)))
        self.update()

    def _head(self, line: QRectF) -> None:
        face, size = self.face, self.fit.size
        if self._courage and face.courage is not None:
            hint = self._courage.sizeHint()
            self._courage.setGeometry(
                round(line.right()) - hint.width(), round(line.top()), hint.width(), round(line.height())
            )
            line.setRight(line.right() - hint.width() - px(6))
        heading, small = face.heading, small_print(size)
        box = QRectF(line)
        box.setWidth(min(line.width() - px(12), width_of(heading, size + 2, bold=True)))
        self.words.append(Words(box, heading, "ink", size + 2, True))
        x = box.right() + px(20)
        for text in [face.damage, face.where] if self.fit.is_brief else [face.where]:
            if text and x + (width := width_of(text, small)) <= line.right():
                self.words.append(
                    Words(QRectF(x, line.top() + 1, width, line.height() - 1), text, "muted", small)
                )
                x += width + px(10)

    def _foot(self, left: float, top: float, room: float) -> float:
        """The verdict at the left, and its working beside it if there is room, or else under it."""
        face, (size, is_brief) = self.face, self.fit
        result = face.result
        small, verdict = small_print(size), []
        if result:
            ink = "accent" if result.hit else "ink"
            verdict = wrapped(face.sentence, left, top, room, ink, size + 1, bold=True)
            working = list(result.story) if not face.is_plain_miss or len(result.story) > 1 else []
        elif is_brief:
            is_said = face.is_alike or any(words.text == face.damage for words in self.words)
            working = face.risks + ([] if is_said else [face.damage])
        else:
            verdict = wrapped(face.needs, left, top, room, "ink", size)
            working = [*face.risks, face.damage_working]
        self.words += verdict
        last = verdict[-1].box if verdict else QRectF(left + room, top, 0, 0)
        whole = ". ".join(working)
        width = width_of(whole, small)
        if whole and last.right() + px(14) + width <= left + room:
            self.words.append(
                Words(QRectF(left + room - width, last.top(), width, last.height()), whole, "muted", small)
            )
            return last.bottom()
        top = last.bottom()
        lines: list[str] = []
        for text in working:
            if lines and width_of(f"{lines[-1]}. {text}", small) <= room:
                lines[-1] += f". {text}"
            else:
                lines.append(text)
        for text in lines:
            for words in wrapped(text, left, top, room, "muted", small):
                self.words.append(words)
                top = words.box.bottom()
        return top

    def draw(self, painter: Painter) -> None:
        colours, size = theme.colours, self.fit.size
        painter.bar(QRectF(self.rect()), colours.inset, px(8))
        for words in self.words:
            words.draw(painter)
        heading = self.words[0].box
        painter.chevron(QPointF(heading.right() + px(7), heading.center().y() + 1), colours.muted)
        is_beside = self.width() >= px(_CHANCE_BESIDE_FROM)
        painter.setFont(theme.font(round(size * (2 if is_beside else 1.6)), bold=True, serif=True))
        painter.stroke(colours.accent)
        painter.drawText(self._chance_box, RIGHT, self.face.chance_text)
        super().draw(painter)

    def _is_on_heading(self, event: QMouseEvent) -> bool:
        return self.words[0].box.adjusted(0, 0, px(14), 0).contains(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_link = self._is_on_heading(event) or (self.lit and self.lit.line.rule)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_on_heading(event) or event.button() == Qt.MouseButton.RightButton:
            self._open_menu(self)
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space or (event.key() in ENTER_KEYS and not self.lit):
            self._open_menu(self)
        else:
            super().keyPressEvent(event)
