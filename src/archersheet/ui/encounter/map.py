"""The map: a field in yards, with the acting shooter's bands and arrows over it."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPixmap, QRegion, QWheelEvent
from PySide6.QtWidgets import QToolTip

from archersheet.campaign.players.shown import Chart, Token
from archersheet.core.base.wording import yards
from archersheet.core.ground.pieces import Piece, Point
from archersheet.ui.encounter.overlays import Flight, Ring, draw_chances, draw_flights, draw_rings
from archersheet.ui.encounter.tokens import (
    View,
    background_corners,
    draw_ground,
    draw_token,
    draw_tokens,
    fitted,
    look_alike,
)
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.pictures import picture
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOMS = {"+": 1.25, "=": 1.25, "-": 0.8, "0": 0}


class _Layers(NamedTuple):
    """Two pictures, so that range bands can pass between ground and tokens."""

    key: object
    view: View
    ground: QPixmap
    tokens: QPixmap
    taken: QRegion  # by tokens and captions


class Drag(NamedTuple):
    start: QPointF
    end: QPointF
    token: str

    @property
    def has_moved(self) -> bool:
        return (self.end - self.start).manhattanLength() > 5


class Field(Drawing):
    """Without the two callbacks nothing moves."""

    tool_changed = Signal()
    circled = Signal(str, tuple, int)  # the tool, the centre and the radius

    def __init__(
        self,
        clicked: Callable[[str], object] | None = None,
        moved: Callable[[str, Point], object] | None = None,
    ) -> None:
        super().__init__("Map")
        self._clicked, self._moved = clicked, moved
        self.tokens: Mapping[str, Token] = {}
        self.rings: Sequence[Ring] = ()
        self.recent: Sequence[tuple[str, str, bool]] = ()
        self.flights: Sequence[Flight] = ()
        self.tool = ""  # "ruler", "soft" or "hard"
        self._cover: Sequence[Piece] = ()
        self.drag: Drag | None = None
        self._encounter = self._acting = ""
        self._selected: Sequence[str] = ()
        self._picture, self._picture_yards = QPixmap(), 0
        self._held_view: View | None = None
        self._kept: _Layers | None = None
        self.setMinimumSize(px(180), px(96))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(
            "Arrow keys move the selected token. Plus, minus and 0 zoom. R is the ruler."
        )

    def show_chart(
        self, chart: Chart, campaign_path: Path, acting: str, selected: Sequence[str] = ()
    ) -> None:
        self._cover, self.recent = [each for each in chart.pieces if each.radius], chart.recent
        if chart.encounter != self._encounter:
            self._encounter, self._held_view = chart.encounter, None
        if self._kept and not look_alike(self._kept.view, chart.tokens, self.tokens):
            self._kept = None
        self.tokens = chart.tokens
        self._picture, self._picture_yards = picture(campaign_path, chart.background), chart.background_yards
        self._acting, self._selected = acting, selected
        self.update()

    def show_volley(self, rings: Sequence[Ring], flights: Sequence[Flight]) -> None:
        self.rings, self.flights = rings, flights
        self.update()

    @property
    def view(self) -> View:
        """It fits everyone until the user zooms, pans or drags a token."""
        if self._held_view:
            return self._held_view._replace(size=self.size())
        corners = [] if self._picture.isNull() else background_corners(self._picture, self._picture_yards)
        places = [token.place for token in self.tokens.values() if token.gone != "fled"]
        return fitted(places + corners, self.size())

    def zoom(self, by: float, around: QPointF | None = None) -> None:
        view, around = self.view, around or QPointF(self.rect().center())
        zoomed = view._replace(scale=max(0.02, min(view.scale * by, 120)))
        (x, y), (new_x, new_y) = view.place(around), zoomed.place(around)
        self._held_view = (
            zoomed._replace(centre=(view.centre[0] + x - new_x, view.centre[1] + y - new_y)) if by else None
        )
        self.update()

    def use_tool(self, tool: str) -> None:
        self.tool, self.drag = tool, None
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self.tool_changed.emit()
        self.update()

    def toggle_ruler(self) -> None:
        self.use_tool("" if self.tool == "ruler" else "ruler")

    # Drawing

    def _layers(self) -> _Layers:
        ratio = self.devicePixelRatioF()
        key = (
            self.size(),
            self._held_view,
            theme.colours,
            ratio,
            self._picture.cacheKey(),
            self._picture_yards,
            self._cover,
        )
        if self._kept is None or self._kept.key != key:
            view, ground, tokens = self.view, QPixmap(self.size() * ratio), QPixmap(self.size() * ratio)
            ground.setDevicePixelRatio(ratio)
            tokens.setDevicePixelRatio(ratio)
            tokens.fill(Qt.GlobalColor.transparent)
            with Painter(ground) as painter:
                draw_ground(painter, view, self._picture, self._picture_yards, self._cover)
            with Painter(tokens) as painter:
                draw_tokens(painter, view, self.tokens)
            taken, radius = QRegion(), round(view.token_radius) + px(4)
            for spot in (view.spot(each.place).toPoint() for each in self.tokens.values()):
                taken = taken.united(QRect(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius))
            for patch in self._cover:  # its caption
                top = (
                    view.spot(patch.points[0]) - QPointF(px(32), patch.radius * view.scale + px(7))
                ).toPoint()
                taken = taken.united(QRect(top.x(), top.y(), px(64), px(14)))
            self._kept = _Layers(key, view, ground, tokens, taken)
        return self._kept

    def draw(self, painter: Painter) -> None:
        (_, view, ground, tokens, taken), colours = self._layers(), theme.colours
        shooter = self.tokens.get(self._acting)
        painter.drawPixmap(0, 0, ground)
        if shooter:
            draw_rings(painter, view, view.spot(shooter.place), self.rings, taken)
        for by, at, did_hit in self.recent:
            painter.stroke(
                colours.bad if did_hit else colours.base,
                1.5 if did_hit else 1,
                Qt.PenStyle.SolidLine if did_hit else Qt.PenStyle.DotLine,
            )
            painter.drawLine(view.spot(self.tokens[by].place), view.spot(self.tokens[at].place))
        if shooter:
            draw_flights(painter, view, view.spot(shooter.place), self.flights, self.tokens)
        painter.drawPixmap(0, 0, tokens)
        radius = view.token_radius
        for token in (self.tokens[each] for each in self._selected if each in self.tokens):
            painter.stroke(colours.good, 1.5, Qt.PenStyle.DotLine)
            painter.drawEllipse(view.spot(token.place), radius * 1.3 + 3, radius * 1.3 + 3)
        if shooter:
            draw_chances(painter, view, view.spot(shooter.place), self.flights, self.tokens)
        if self.drag and self.drag.has_moved and (self.tool or self.drag.token):
            start, end = view.place(self.drag.start), view.place(self.drag.end)
            if self.drag.token in self.tokens:
                draw_token(
                    painter,
                    view,
                    self.tokens[self.drag.token]._replace(place=end, unseen=True, gone=""),
                    colours.ink,
                )
            if self.tool in ("soft", "hard"):
                painter.stroke(colours.ink, 1, Qt.PenStyle.DashLine)
                painter.drawEllipse(self.drag.start, *[math.dist(start, end) * view.scale] * 2)
            painter.arrow(self.drag.start, self.drag.end, colours.ink)
            painter.caption(
                self.drag.end - QPointF(0, radius + px(12)), f"{yards(round(math.dist(start, end), 1))} yards"
            )
        painter.plate(QRectF(self.rect()), "", colours.line, 2)

    # Pointer and keys

    def token_at(self, spot: QPointF, slack: int = 2) -> str:
        view = self._layers().view
        place = view.place(spot)
        gap, _, nearest = min(
            ((math.dist(place, each.place), bool(each.gone), key) for key, each in self.tokens.items()),
            default=(math.inf, False, ""),
        )
        return nearest if gap * view.scale <= view.token_radius * 1.3 + slack else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_grab = self._moved and not self.tool and event.button() == Qt.MouseButton.LeftButton
        self.drag = Drag(
            event.position(), event.position(), self.token_at(event.position()) if is_grab else ""
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.drag:
            if not (self.drag.token or self.tool):
                view = self.view
                self._held_view = view._replace(
                    centre=view.place(view.spot(view.centre) + self.drag.end - event.position())
                )
            self.drag = self.drag._replace(end=event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self.drag and self.drag._replace(end=event.position())
        self.drag = drag if self.tool == "ruler" else None
        if drag and drag.has_moved and self.tool in ("soft", "hard"):
            centre, edge = self.view.place(drag.start), self.view.place(drag.end)
            self.circled.emit(self.tool, centre, max(1, round(math.dist(centre, edge))))
            self.use_tool("")
        if drag and drag.token and self._moved and self._clicked:
            if drag.has_moved:
                self._held_view = self.view
                self._moved(drag.token, self.view.place(drag.end))
            else:
                self._clicked(drag.token)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = next((each for each in self._selected if each in self.tokens), "")
        if event.text() in _ZOOMS:
            self.zoom(_ZOOMS[event.text()])
        elif event.key() == Qt.Key.Key_R:
            self.toggle_ruler()
        elif event.key() == Qt.Key.Key_Escape and self.tool:
            self.use_tool("")
        elif (step := _STEPS.get(Qt.Key(event.key()))) and chosen and self._moved:
            pace = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            if self.tool == "ruler":
                start = self.view.spot(self.tokens[chosen].place)
                drag = self.drag or Drag(start, start, "")
                self.drag = drag._replace(end=drag.end + QPointF(*step) * pace * self.view.scale)
                self.update()
            else:
                x, y = self.tokens[chosen].place
                self._moved(chosen, (x + step[0] * pace, y + step[1] * pace))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.text() in _ZOOMS or event.key() == Qt.Key.Key_R)
        ):
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        if isinstance(event, QHelpEvent):
            token = self.tokens.get(self.token_at(QPointF(event.pos())))
            QToolTip.showText(
                event.globalPos(),
                as_tooltip(", ".join(filter(None, (token.name, token.state))) if token else ""),
                self,
            )
            return True
        return super().event(event)
