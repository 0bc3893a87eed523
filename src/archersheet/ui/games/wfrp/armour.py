"""Armour points, drawn on a body."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QResizeEvent

from archersheet.core.base.wording import spoken
from archersheet.games.wfrp.character.model import Protection, WfrpCharacter, armour_key, protection, score
from archersheet.games.wfrp.content.tables import LOCATIONS, Location
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.body import Body
from archersheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, Painter
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px

_BESIDE = 44  # the room for words on each side of the figure


class ArmouredBody(Body):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__("Armour by location")
        self.layers: dict[Location, Protection] = {}
        self.spans: list[str] = []
        self.setMinimumSize(px(100 + 2 * _BESIDE), px(162))
        self.fields = {
            place: subject.overridable(
                armour_key(place), f"{spoken(place)} armour", width=21, size=14, bold=True
            )
            for place in LOCATIONS
        }
        for field in self.fields.values():
            field.setParent(self)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), px(218))

    def figure(self) -> QRectF:
        return QRectF(self.rect()).adjusted(px(_BESIDE), 0, -px(_BESIDE), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place, field in self.fields.items():
            field.adjustSize()
            field.move(self.part(place).center().toPoint() - field.rect().center())

    def _layer(self, location: str) -> tuple[int, bool]:
        found = (layer for place, layer in self.layers.items() if place == location)
        return next(((layer.points.value, layer.leather) for layer in found), (0, False))

    def colour_of(self, location: str) -> str:
        return theme.colours.tint if any(self._layer(location)) else theme.colours.inset

    def edge_of(self, location: str) -> tuple[str, float]:
        points = self._layer(location)[0]
        return (theme.colours.accent, min(points, 3) + 1) if points > 0 else super().edge_of(location)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        for (place, layer), span in zip(self.layers.items(), self.spans, strict=False):
            part = self.part(place)
            top = part.center().y() - px(13 if layer.leather else 7)
            if place == "body":
                where, align = QRectF(part.left(), part.top() + px(3), part.width(), px(13)), CENTRE
            elif place.startswith("right"):
                where, align = QRectF(0, top, part.left() - px(3), px(13)), RIGHT
            else:
                where, align = QRectF(part.right() + px(3), top, px(_BESIDE), px(13)), LEFT
            painter.write(where, span, theme.colours.muted, 10, align)
            if layer.leather:
                where.moveTop(part.center().y() + px(11) if place == "body" else where.bottom())
                painter.write(where, "leather", theme.colours.accent, 10, align)


class ArmourPart(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Armour")
        self.body, self.toughness = ArmouredBody(subject), Label(role="muted", size=12)
        explain(self.toughness, "Toughness and the armour where it lands come off every hit.")
        self.add_tools(self.toughness)
        self.add((self.body, 1))

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        self.toughness.setText(f"and Toughness {score(character, 't')}")
        layers, self.body.spans = protection(book, character), book.charts.spans
        if layers != self.body.layers:
            self.body.layers = layers
            self.body.update()
        for (place, layer), span in zip(layers.items(), self.body.spans, strict=False):
            field = self.body.fields[place]
            field.show_derived(layer.points)
            leather = f"\nLeather stops 1 more of a hit of up to {book.charts.leather_up_to}." * layer.leather
            explain(field, f"{spoken(place)}, hit on {span}\n{field.accessibleDescription()}{leather}")
