"""The map: a field in yards, with the acting shooter's bands and arrows over it."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPixmap, QRegion, QWheelEvent
from PySide6.QtWidgets import QToolTip

from archersheet.campaign.players.shown import Chart, Token
from archersheet.core.base.wording import in_yards
from archersheet.core.ground.pieces import Piece, Point
from archersheet.ui.encounter.overlays import Flight, Ring, draw_chances, draw_flights, draw_rings
from archersheet.ui.encounter.tokens import (
    View,
    draw_ground,
    draw_token,
    draw_tokens,
    fitted,
    look_alike,
)
from archersheet.ui.ground.changing import described, piece_at
from archersheet.ui.ground.painting import Scenery
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.pictures import picture
from archersheet.ui.widgets.text import as_tooltip
from archersheet.ui.widgets.theme import px

STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
REACH = 9  # pixels by which a click may miss a piece
_ZOOMS = {"+": 1.25, "=": 1.25, "-": 0.8, "0": 0}


class _Ground(NamedTuple):
    """Kept apart from the tokens, since it seldom changes and may have thousands of walls."""

    key: object
    picture: QPixmap
    taken: QRegion  # by its words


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
    ground_changed = Signal()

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
        self.tool = ""  # or "ruler"
        self.drag: Drag | None = None
        self._encounter = self._acting = ""
        self._selected: Sequence[str] = ()
        self.scenery = Scenery((), QPixmap(), 0)
        self.is_being_drawn = False
        self._corners: list[Point] = []
        self._ground: _Ground | None = None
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
        self.recent = chart.recent
        if chart.encounter != self._encounter:
            self._encounter, self._held_view = chart.encounter, None
        if self._kept and not look_alike(self._kept.view, chart.tokens, self.tokens):
            self._kept = None
        self.tokens = chart.tokens
        scenery = Scenery(chart.pieces, picture(campaign_path, chart.background), chart.background_yards)
        if not scenery.looks_like(self.scenery):
            self.scenery, self._corners, self._ground, self._kept = scenery, scenery.corners, None, None
            self.ground_changed.emit()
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
        places = [token.place for token in self.tokens.values() if token.gone != "fled"]
        return fitted(places + self._corners, self.size())

    def hold_view(self) -> None:
        self._held_view = self.view

    def bring_into_view(self, place: Point) -> None:
        if not self.rect().contains(self.view.spot(place).toPoint()):
            self._held_view = self.view._replace(centre=place)
            self.update()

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

    def _blank(self) -> QPixmap:
        blank = QPixmap(self.size() * self.devicePixelRatioF())
        blank.setDevicePixelRatio(self.devicePixelRatioF())
        blank.fill(Qt.GlobalColor.transparent)
        return blank

    def _ground_at(self, view: View) -> _Ground:
        shows_starts = self.is_being_drawn or not self.tokens
        key = view, theme.colours, self.devicePixelRatioF(), shows_starts
        if self._ground is None or self._ground.key != key:
            scenery = self.scenery if shows_starts else self.scenery.in_play
            with Painter(ground := self._blank()) as painter:
                self._ground = _Ground(key, ground, draw_ground(painter, view, scenery))
        return self._ground

    def _layers(self) -> _Layers:
        key = self.size(), self._held_view, theme.colours, self.devicePixelRatioF(), self.is_being_drawn
        if self._kept is None or self._kept.key != key:
            view = self.view
            (_, ground, taken), radius = self._ground_at(view), round(view.token_radius) + px(4)
            with Painter(tokens := self._blank()) as painter:
                draw_tokens(painter, view, self.tokens)
            for spot in (view.spot(each.place).toPoint() for each in self.tokens.values()):
                taken = taken.united(QRect(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius))
            self._kept = _Layers(key, view, ground, tokens, taken)
        return self._kept

    def draw(self, painter: Painter) -> None:
        (_, view, ground, tokens, taken), colours = self._layers(), theme.colours
        shooter = None if self.is_being_drawn else self.tokens.get(self._acting)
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
            painter.arrow(self.drag.start, self.drag.end, colours.ink)
            painter.caption(
                self.drag.end - QPointF(0, radius + px(12)), in_yards(round(math.dist(start, end), 1))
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

    def piece_at(self, spot: QPointF) -> Piece | None:
        return piece_at(self.scenery.pieces, complex(*self.view.place(spot)), px(REACH) / self.view.scale)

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
        if drag and drag.token and self._moved and self._clicked:
            if drag.has_moved:
                self.hold_view()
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
        elif (step := STEPS.get(Qt.Key(event.key()))) and chosen and self._moved:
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
            spot = QPointF(event.pos())
            token, piece = self.tokens.get(self.token_at(spot)), self.piece_at(spot)
            words = [token.name, token.state] if token else [described(piece)] if piece else []
            QToolTip.showText(event.globalPos(), as_tooltip(", ".join(filter(None, words))), self)
            return True
        return super().event(event)
