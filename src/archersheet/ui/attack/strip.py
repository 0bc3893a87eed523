"""The range strip: shooter, targets and arrows over the range bands."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainterPath

from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import in_yards, yards
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, Drawing, Painter, band_colour
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px


class RangeStrip(Drawing):
    """The scale is the weapon's own, so a spread's bands shrink on it. It is a square root,
    which gives near ranges the room."""

    def __init__(self, host: AttackHost) -> None:
        super().__init__("Range strip")
        self._host = host
        self._farthest = 1.0
        self._chosen = 0
        self._is_dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setToolTip(
            as_tooltip(
                "Drag a target to move it. With the keys: Up and Down choose one, Left and Right move it."
            )
        )

    def refresh(self) -> None:
        scene, volley = self._host.scene, self._host.volley
        if scene and volley and volley.bands:
            self._chosen = min(self._chosen, len(scene.targets) - 1)
            if not self._is_dragging:
                undivided = volley.bands[-2].limit * self._divisor
                self._farthest = max(undivided * 1.4, *(target.distance * 1.15 for target in scene.targets))
            self.setAccessibleDescription(
                ", ".join(f"{band.id} to {in_yards(round(band.limit, 1))}" for band in volley.bands[:-1])
            )
            self.update()

    @property
    def _divisor(self) -> int:
        scene = self._host.scene
        return len(scene.attack.arrows) if scene and scene.mode.id == "spread" else 1

    def x_of(self, distance: float) -> float:
        return px(12) + (self.width() - px(20)) * math.sqrt(min(distance / self._farthest, 1.1))

    def spot(self, index: int) -> QPointF:
        targets = self._host.scene.targets if self._host.scene else ()
        lane = (self.height() - px(20)) / len(targets)
        return QPointF(self.x_of(targets[index].distance), px(3) + lane * (index + 0.5))

    def draw(self, painter: Painter) -> None:
        scene, volley, colours = self._host.scene, self._host.volley, theme.colours
        if not scene or not volley:
            return
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), px(7), px(7))
        painter.setClipPath(outline)
        painter.bar(QRectF(self.rect()), colours.paper, 0)
        left = 0.0
        for band in (*volley.bands, None):
            right = min(self.x_of(band.limit), self.width()) if band else self.width()
            if band and right > left:
                painter.bar(QRectF(left, 0, right - left, self.height()), band_colour(band.id), 0)
                painter.stroke(colours.card)
                painter.drawLine(QPointF(right, 0), QPointF(right, self.height()))
            name = band.id if band else "out of range"
            reach = round(band.limit, 1) if band else math.inf
            limit, captions = yards(reach) if math.isfinite(reach) else "", [name]
            if limit:
                captions = [f"{name}, to {in_yards(reach)}", f"{name}, to {limit}", f"{name} {limit}"]
                captions += [f"to {limit}", limit]
            caption = next((each for each in captions if painter.width_of(each, 11) < right - left - 2), "")
            painter.write(
                QRectF(left, self.height() - px(17), right - left, px(16)), caption, colours.ink, 11, CENTRE
            )
            left = max(left, right)
        shooter = QPointF(self.x_of(0), px(3) + (self.height() - px(20)) / 2)
        # After a volley the arrows stay where they went, as the cards do.
        report = self._host.report
        arrows, aimed_at = (report.arrows, report.before) if report else (volley.arrows, scene.targets)
        for index, target in enumerate(scene.targets):
            spot = self.spot(index)
            count = sum(aimed_at[arrow.target].id == target.id for arrow in arrows)
            for place in range(count):
                fan = (place - (count - 1) / 2) * min(px(6), px(20) / count)
                painter.arrow(shooter, spot + QPointF(0, fan), colours.accent, px(10))
        for index, target in enumerate(scene.targets):
            self._draw_target(
                painter, index, f"{target.body.title}, {in_yards(target.distance)}", dead=target.body.dead
            )
        painter.paint(colours.accent)
        painter.drawEllipse(shooter, px(7), px(7))

    def _draw_target(self, painter: Painter, index: int, caption: str, *, dead: bool) -> None:
        spot, colours = self.spot(index), theme.colours
        if dead:
            painter.cross(spot, px(5), colours.muted)
        else:
            painter.paint(colours.bad)
            painter.drawEllipse(spot, px(7), px(7))
        if self.hasFocus() and index == self._chosen:
            painter.stroke(colours.ink, 1.5)
            painter.drawEllipse(spot, px(9), px(9))
        width = min(painter.width_of(caption, 12, bold=True), px(190))
        fits = spot.x() + px(12) + width < self.width()
        box = QRectF(
            spot.x() + px(12) if fits else spot.x() - px(20) - width, spot.y() - px(8), width, px(16)
        )
        if not fits:
            painter.bar(box.adjusted(-3, 0, 3, 0), colours.card, 4)
        painter.write(box, caption, colours.ink, 12, LEFT if fits else RIGHT, bold=True)

    def _target_at(self, point: QPointF) -> int | None:
        count = len(self._host.scene.targets) if self._host.scene else 0
        gaps = [((self.spot(index) - point).manhattanLength(), index) for index in range(count)]
        return min(gaps)[1] if gaps and min(gaps)[0] < px(20) else None

    def _move(self, distance: float) -> None:
        if scene := self._host.scene:
            target = scene.targets[self._chosen]
            moved = replace(target, distance=float(max(0, min(distance, FARTHEST))))
            if moved.distance != target.distance:
                self._host.apply(
                    "Move a target", lambda scene: scene.with_target(moved), f"distance:{target.id}"
                )
                self._follow(target.id)

    def _follow(self, target_id: str) -> None:
        """In a fight the list is by distance, so a moved target may change its place."""
        targets = self._host.scene.targets if self._host.scene else ()
        self._chosen = next(
            (index for index, each in enumerate(targets) if each.id == target_id), self._chosen
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._target_at(event.position())
        if index is not None:
            self._chosen, self._is_dragging = index, True
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            share = max(0.0, min((event.position().x() - px(12)) / (self.width() - px(20)), 1.0))
            self._move(round(share**2 * self._farthest))
        else:
            is_over = self._target_at(event.position()) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if is_over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene, key = self._host.scene, event.key()
        if scene and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._chosen = (self._chosen + (1 if key == Qt.Key.Key_Down else -1)) % len(scene.targets)
            self.update()
        elif scene and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._move(scene.targets[self._chosen].distance + (step if key == Qt.Key.Key_Right else -step))
        else:
            super().keyPressEvent(event)
