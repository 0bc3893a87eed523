"""A clear sheet over the map, on which its ground is drawn and changed, with the pointer or the keys."""

import contextlib
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from archersheet.core.base.records import FARTHEST, Refusal, find
from archersheet.core.base.wording import in_yards
from archersheet.core.ground import shapes
from archersheet.core.ground.pieces import Piece
from archersheet.ui.encounter.map import REACH, STEPS, Field
from archersheet.ui.ground import changing, tools
from archersheet.ui.ground.looks import outline
from archersheet.ui.ground.tools import CHIEF, OTHERS, ROOM, SELECT, Tool
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import ENTER_KEYS, Button, MenuButton, menu_item, pop_up
from archersheet.ui.widgets.digit_keys import digit_of
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.painting import Drawing, Painter
from archersheet.ui.widgets.theme import px

_KEYS = "Arrow keys move the cross, and Enter clicks. Page Down goes from piece to piece. Digits pick tools."
Key = Qt.Key


class DrawingBoard(Drawing):
    def __init__(self, field: Field, keep: changing.Keep) -> None:
        super().__init__("Drawing board")
        self._field, self._keep = field, keep
        self.tool, self._chosen_id = ROOM, ""
        self._at = 0j  # the pointer, or the keys' cross
        self._trail: list[complex] = []  # where it has been since it was pressed
        self._is_by_keys = False
        self.setParent(field)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(_KEYS)
        self._buttons = {
            tool: Button(tool.name, partial(self.use, tool), "small", hint=f"{tool.hint} Key: {key}", size=12)
            for key, tool in enumerate(CHIEF, 1)
        }
        self._more = MenuButton("Other", self._fill_others, "small", name="Other pieces", size=12)
        self._change = MenuButton("Change", self._fill_changes, "small", name="Change the piece", size=12)
        for button in (*self._buttons.values(), self._more):
            button.setCheckable(True)
        top = row(STRETCH, self._change, Button("Done", self.leave, "chosen", name="Done drawing", size=12))
        bottom = row(*self._buttons.values(), self._more, STRETCH, spacing=3)
        self.setLayout(column(top, STRETCH, bottom, margin=6))
        field.installEventFilter(self)
        field.ground_changed.connect(self._show_change)

    def begin(self) -> None:
        self._field.is_being_drawn = True
        self._field.use_tool("")
        self._field.hold_view()
        self._at = complex(*self._field.view.centre)
        self.setGeometry(self._field.rect())
        self.show()
        self.use(SELECT if any(each.kind == "wall" for each in self._pieces) else ROOM)

    def leave(self) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self._field.setFocus()
        self._field.is_being_drawn = False
        self._field.tool_changed.emit()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._field.rect())
        return False

    def use(self, tool: Tool) -> None:
        self.tool, self._trail = tool, []
        for each, button in self._buttons.items():
            button.setChecked(each == tool)
        self._more.setChecked(tool in OTHERS)
        self.setCursor(Qt.CursorShape.ArrowCursor if tool == SELECT else Qt.CursorShape.CrossCursor)
        self.setFocus()
        self._choose(None)

    def _fill_others(self, menu: QMenu) -> None:
        self._more.setChecked(self.tool in OTHERS)
        for tool in OTHERS:
            menu_item(menu, tool.name, partial(self.use, tool), checked=tool == self.tool, hint=tool.hint)

    def _fill_changes(self, menu: QMenu) -> None:
        if chosen := self.chosen:
            changing.fill_piece_menu(self._pieces, chosen, self._keep, menu)

    @property
    def _pieces(self) -> Sequence[Piece]:
        return self._field.scenery.pieces

    @property
    def _reach(self) -> float:
        return px(REACH) / self._field.view.scale

    @property
    def chosen(self) -> Piece | None:
        return find(self._pieces, self._chosen_id)

    def _choose(self, piece: Piece | None) -> None:
        self._chosen_id = piece.id if piece else ""
        announce(self, changing.described(piece) if piece else self.tool.name)
        self._show_change()

    def _show_change(self) -> None:
        self._change.setVisible(self.chosen is not None)
        self.update()

    # Making and moving

    def _snapped(self, place: complex) -> complex:
        """To the end of a wall, or else to whole yards, except over a picture that is being traced."""
        place = complex(*(max(-FARTHEST, min(each, FARTHEST)) for each in (place.real, place.imag)))
        if not self.tool.snaps:
            return place
        ends = (at for each in self._pieces if each.sort.shape == "line" for at in each.places)
        nearest = min(ends, key=lambda at: abs(at - place), default=None)
        if nearest is not None and abs(nearest - place) <= self._reach:
            return nearest
        digits = 0 if self._field.scenery.picture.isNull() else 1
        return complex(round(place.real, digits), round(place.imag, digits))

    def _point_at(self, place: complex) -> None:
        self._at = place
        if self._trail:
            self._trail.append(self._snapped(place))
        self.update()

    def _press(self) -> None:
        self._trail = [self._snapped(self._at)]
        if self.tool == SELECT:
            self._choose(changing.piece_at(self._pieces, self._at, self._reach))
        self.update()

    @property
    def _shift(self) -> complex:
        """Of the piece that is being dragged. Over no picture, it keeps to half yards."""
        by = self._trail[-1] - self._trail[0] if self._trail else 0j
        if abs(by) < self._reach / 2:
            return 0
        return (
            complex(round(by.real * 2), round(by.imag * 2)) / 2
            if self._field.scenery.picture.isNull()
            else by
        )

    def _move(self, piece: Piece, by: complex) -> None:
        if by:
            self._keep(f"Move: {piece.title}", changing.with_moved(self._pieces, piece, by))

    def _drawn(self) -> Piece:
        trail = self._trail or [self._snapped(self._at)]
        if max(abs(each - trail[0]) for each in trail) < self._reach / 2:  # a click with an unsteady hand
            trail = trail[:1]
        return tools.piece_of(self.tool, trail, self._pieces, max(2 * self._reach, 0.6))

    def _release(self) -> None:
        with contextlib.suppress(Refusal):  # the hint over the tools says how
            if self.tool != SELECT:
                self._keep(
                    f"Draw: {self.tool.name}", tools.with_piece(self._pieces, self.tool, self._drawn())
                )
            elif chosen := self.chosen:
                self._move(chosen, self._shift)
        self._trail = []
        self.update()

    def draw(self, painter: Painter) -> None:
        view, chosen, shown = self._field.view, self.chosen, list[Piece]()
        words = f"{changing.described(chosen)}. Drag it, or use the arrow keys." if chosen else ""
        if chosen:
            shown = [shapes.moved(each, self._shift) for each in shapes.group_of(self._pieces, chosen)]
        elif self._trail or self._is_by_keys or self.underMouse():
            with contextlib.suppress(Refusal):
                shown = [self._drawn()]
        for opacity, width in ((0.3, px(16 if chosen else 6)), (1, 1.5)):
            painter.setOpacity(opacity)
            painter.stroke(theme.colours.good, width)
            for each in shown:
                painter.drawPath(view.to_device.map(outline(each)))
        at = view.spot((self._at.real, self._at.imag))
        if self._is_by_keys:
            painter.cross(at, px(6), theme.colours.ink)
        if shown and self._trail and not chosen:
            span = self._trail[-1] - self._trail[0]
            is_box = self.tool.gesture in ("room", "box")
            sides = f"{abs(span.real):.3g} by {abs(span.imag):.3g} yards"
            painter.caption(at - QPointF(0, px(18)), sides if is_box else in_yards(round(abs(span), 1)))
        hint = "Enter at each end, or twice on the spot." if self._is_by_keys and self.tool != SELECT else ""
        words = words or f"{self.tool.name}: {hint or self.tool.hint}"
        width = min(painter.width_of(words) + px(14), self.width() - px(12))
        box = QRectF(px(6), self._more.y() - px(26), width, px(22))
        painter.plate(box, theme.colours.card, theme.colours.line)
        painter.write(box.adjusted(px(7), 0, 0, 0), words, theme.colours.ink)

    # Pointer and keys. What is not taken here goes to the map, which pans and zooms.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._trail, self._is_by_keys = [], False
        self._at = complex(*self._field.view.place(event.position()))
        if event.button() == Qt.MouseButton.LeftButton:
            self._press()
        else:
            self._field.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._field.drag:
            self._field.mouseMoveEvent(event)
        elif not (self._is_by_keys and self._trail):
            self._is_by_keys = False
            self._point_at(complex(*self._field.view.place(event.position())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            self.mouseMoveEvent(event)
            self._release()
        else:
            self._field.mouseReleaseEvent(event)

    def _step(self, event: QKeyEvent) -> None:
        modifiers, chosen = event.modifiers(), self.chosen
        is_fine = modifiers & Qt.KeyboardModifier.AltModifier
        pace = 5 if modifiers & Qt.KeyboardModifier.ShiftModifier else 0.25 if is_fine else 1
        by = complex(*STEPS[Key(event.key())]) * pace
        if chosen:
            self._move(chosen, by)
        self._point_at(complex(round(self._at.real * 4), round(self._at.imag * 4)) / 4 + by)
        self._field.bring_into_view((self._at.real, self._at.imag))

    def _next_piece(self, by: int) -> None:
        """Doors come first, since they are what changes in play, and the many walls last."""
        pieces = [each for each in self._pieces if each.kind not in shapes.FIXED]
        pieces.sort(key=lambda each: (not each.sort.door, each.kind == "wall"))
        if pieces:
            chosen = self.chosen
            piece = pieces[(pieces.index(chosen) + by) % len(pieces) if chosen else min(by, 0)]
            self.use(SELECT)
            self._at = shapes.middle(piece)
            self._field.bring_into_view((self._at.real, self._at.imag))
            self._choose(piece)

    def _let_go(self) -> None:
        if self.chosen or self._trail:
            self.use(self.tool)
        else:
            self.leave()

    def _enter(self) -> None:
        if self.chosen:
            pop_up(self._change, self._fill_changes)
        elif self._trail:
            self._release()
        else:
            self._press()
            if self.tool.gesture in ("select", "opening"):
                self._release()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and digit_of(event):
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen, digit = Key(event.key()), self.chosen, digit_of(event)
        self._is_by_keys = self._is_by_keys or key in STEPS or key in ENTER_KEYS
        if key in STEPS:
            self._step(event)
        elif key in (*ENTER_KEYS, Key.Key_Space):
            self._enter()
        elif key in (Key.Key_PageDown, Key.Key_PageUp):
            self._next_piece(1 if key == Key.Key_PageDown else -1)
        elif key in (Key.Key_Delete, Key.Key_Backspace) and chosen:
            self._keep(f"Delete: {chosen.title}", changing.without(self._pieces, chosen))
        elif key == Key.Key_Escape:
            self._let_go()
        elif digit and digit <= len(CHIEF):
            self.use(CHIEF[digit - 1])
        elif digit == len(CHIEF) + 1:
            self._more.click()
        else:
            super().keyPressEvent(event)
