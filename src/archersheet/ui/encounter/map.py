"""The map: a field in yards, with the acting shooter's bands and arrows over it."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPixmap, QRegion, QWheelEvent
from PySide6.QtWidgets import QToolTip

from archersheet.campaign.players.shown import Chart, Fog, Token
from archersheet.core.base.wording import in_yards
from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.ground.shapes import FIXED
from archersheet.core.ground.vistas import EVERYWHERE, Vista
from archersheet.ui.encounter.fog import draw_fog, draw_shade
from archersheet.ui.encounter.overlays import (
    Flight,
    Preview,
    Ring,
    draw_chances,
    draw_flights,
    draw_rings,
    draw_way,
)
from archersheet.ui.encounter.stands import draw_number
from archersheet.ui.encounter.tokens import (
    Labels,
    View,
    draw_ground,
    draw_scale,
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
_CLEAR_OF_THE_EDGE = 40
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
    """Without the callbacks nothing moves."""

    tool_changed = Signal()
    ground_changed = Signal()
    way_chosen = Signal(int)  # by its number

    def __init__(
        self,
        clicked: Callable[[str], object] | None = None,
        moved: Callable[[str, Point], object] | None = None,
        preview: Callable[[str, Point], Preview] | None = None,
    ) -> None:
        super().__init__("Map")
        self._clicked, self._moved, self._preview = clicked, moved, preview
        self.tokens: Mapping[str, Token] = {}
        self.rings: Sequence[Ring] = ()
        self.recent: Sequence[tuple[str, str, bool]] = ()
        self.flights: Sequence[Flight] = ()
        self.ways: Sequence[Sequence[complex]] = ()  # to the places to stand
        self.fog: Fog | None = None
        self.vista: Vista | None = None  # of whoever acts; the rest is shaded
        self._is_stepping = False  # whoever acts is being moved by the keys
        self._shaded: tuple[object, QPixmap] = None, QPixmap()
        self.tool = ""  # or "ruler"
        self.drag: Drag | None = None
        self._encounter = self._acting = ""
        self._selected: Sequence[str] = ()
        self.scenery = Scenery((), QPixmap(), 0)
        self.is_being_drawn = False
        self._followed: object = None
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
        if not scenery.looks_like(self.scenery) or bool(chart.fog) != bool(self.fog):
            self.scenery, self._corners, self._ground, self._kept = scenery, scenery.corners, None, None
            if chart.fog and EVERYWHERE not in chart.fog.now:  # the size of the whole is not theirs to know
                self._corners = Scenery(
                    [each for each in chart.pieces if each.kind not in FIXED], QPixmap(), 0
                ).corners
            self.ground_changed.emit()
        self._is_stepping = self._is_stepping and acting == self._acting
        self.fog, self._acting, self._selected = chart.fog, acting, selected
        actor = self.tokens.get(acting)
        if actor and self._followed != (acting, actor.place):
            self._followed = acting, actor.place
            self.bring_into_view(actor.place, px(_CLEAR_OF_THE_EDGE))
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

    def bring_into_view(self, place: Point, margin: int = 0) -> None:
        """A view that fits everyone has it already."""
        margin = min(margin, self.height() // 4)
        inside = self.rect().adjusted(margin, margin, -margin, -margin)
        if self._held_view and not inside.contains(self.view.spot(place).toPoint()):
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
            _, ground, taken = self._ground_at(view)
            labels = Labels(view, taken)
            with Painter(tokens := self._blank()) as painter:
                draw_scale(painter, view, labels)
                draw_tokens(painter, view, self.tokens, labels)
            self._kept = _Layers(key, view, ground, tokens, labels.taken)
        return self._kept

    def _in_sight(self, ground: QPixmap, view: View, vista: Vista | None) -> QPixmap:
        key = ground.cacheKey(), self.fog, vista
        if self._shaded[0] != key:
            with Painter(shaded := ground.copy()) as painter:
                if self.fog:
                    draw_fog(painter, view, self.fog, self._blank())
                elif vista:
                    draw_shade(painter, view, vista)
            self._shaded = key, shaded
        return self._shaded[1]

    def draw(self, painter: Painter) -> None:
        (_, view, ground, tokens, taken), colours = self._layers(), theme.colours
        shooter = None if self.is_being_drawn else self.tokens.get(self._acting)
        drag, labels = self.drag if self.drag and self.drag.has_moved else None, Labels(view, taken)
        dragged = drag.token if drag and drag.token in self.tokens else ""
        preview = self._preview(dragged, view.place(drag.end)) if drag and dragged and self._preview else None
        vista = preview.vista if preview else self.vista if shooter else None
        painter.drawPixmap(0, 0, self._in_sight(ground, view, vista))
        for way in self.ways:
            labels.keep_clear(self.number_box(way).center(), px(11))
            draw_way(painter, view, way, colours.accent)
        if shooter and not self.ways:
            is_moving = dragged == self._acting or (self._is_stepping and self.hasFocus())
            rings = [each for each in self.rings if each.is_pace == is_moving]
            draw_rings(painter, view, view.spot(shooter.place), rings, labels)
        for by, at, did_hit in self.recent:
            painter.stroke(
                colours.bad if did_hit else colours.base,
                1.5 if did_hit else 1,
                Qt.PenStyle.SolidLine if did_hit else Qt.PenStyle.DotLine,
            )
            painter.drawLine(view.spot(self.tokens[by].place), view.spot(self.tokens[at].place))
        if shooter:
            draw_flights(
                painter, view, view.spot(shooter.place), () if dragged else self.flights, self.tokens
            )
        painter.drawPixmap(0, 0, tokens)
        radius = view.token_radius
        for token in (self.tokens[each] for each in self._selected if each in self.tokens):
            painter.stroke(colours.good, 1.5, Qt.PenStyle.DotLine)
            painter.drawEllipse(view.spot(token.place), radius * 1.3 + 3, radius * 1.3 + 3)
        if shooter and not dragged:
            draw_chances(painter, view, view.spot(shooter.place), self.flights, self.tokens, labels)
        for number, way in enumerate(self.ways, 1):
            draw_number(painter, self.number_box(way), number)
        if drag and preview:
            ink, end = colours.bad if preview.is_barred else colours.ink, preview.way[-1]
            draw_way(painter, view, preview.way, ink)
            ghost = self.tokens[dragged]._replace(
                place=(end.real, end.imag), unseen=True, gone="", wounds=None
            )
            draw_token(painter, view, ghost, "", ink)
            self._tell(painter, drag.end, preview.words)
        elif drag and self.tool:
            painter.arrow(drag.start, drag.end, colours.ink)
            self._tell(
                painter, drag.end, in_yards(round(math.dist(view.place(drag.start), view.place(drag.end)), 1))
            )
        painter.plate(QRectF(self.rect()), "", colours.line, 2)

    def _tell(self, painter: Painter, pointer: QPointF, words: str) -> None:
        half, above = painter.width_of(words, 10, bold=True) / 2 + px(6), self.view.token_radius + px(12)
        spot = QPointF(max(half, min(pointer.x(), self.width() - half)), max(px(10), pointer.y() - above))
        painter.caption(spot, words, bold=True)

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
        place = complex(*self.view.place(spot))
        is_shown = self.fog is None or self.fog.shows(place)
        return piece_at(self.scenery.pieces, place, px(REACH) / self.view.scale) if is_shown else None

    def number_box(self, way: Sequence[complex]) -> QRectF:
        return QRectF(-px(11), -px(11), px(22), px(22)).translated(
            self.view.spot((way[-1].real, way[-1].imag))
        )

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
        chosen = [n for n, way in enumerate(self.ways, 1) if self.number_box(way).contains(event.position())]
        if drag and chosen and not drag.has_moved:
            self.way_chosen.emit(chosen[0])
        elif drag and drag.token and self._moved and self._clicked:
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
                (x, y), self._is_stepping = self.tokens[chosen].place, chosen == self._acting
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
