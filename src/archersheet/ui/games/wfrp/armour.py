"""Armour points, drawn on a body."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from archersheet.core.base.wording import spoken
from archersheet.games.wfrp.character.model import Protection, WfrpCharacter, armour_key, protection
from archersheet.games.wfrp.content.tables import LOCATIONS, Location
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.body import Body
from archersheet.ui.widgets.layout import STRETCH
from archersheet.ui.widgets.painting import CENTRE, LEFT, RIGHT, Painter
from archersheet.ui.widgets.text import explain
from archersheet.ui.widgets.theme import px


class ArmouredBody(Body):
    def __init__(self, subject: Subject) -> None:
        super().__init__("Armour by location")
        self.layers: dict[Location, Protection] = {}
        self.spans: list[str] = []
        self.setFixedSize(px(184), px(170))
        self.fields = {
            place: subject.overridable(armour_key(place), f"{spoken(place)} armour", width=21, bold=True)
            for place in LOCATIONS
        }
        for field in self.fields.values():
            field.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place, field in self.fields.items():
            field.adjustSize()
            field.move(self.part(place).center().toPoint() - field.rect().center())

    def colour_of(self, location: str) -> str:
        is_armoured = any(
            place == location and (layer.points.value or layer.leather)
            for place, layer in self.layers.items()
        )
        return theme.colours.tint if is_armoured else theme.colours.paper

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        muted = theme.colours.muted
        for (place, layer), span in zip(self.layers.items(), self.spans, strict=False):
            part = self.part(place)
            middle = part.center().y() - px(7)
            if place == "body":
                painter.write(
                    QRectF(part.left(), part.top() + 2, part.width(), px(14)), span, muted, 10, CENTRE
                )
            elif place.startswith("right"):
                painter.write(QRectF(0, middle, part.left() - 3, px(14)), span, muted, 10, RIGHT)
            else:
                painter.write(QRectF(part.right() + 3, middle, px(40), px(14)), span, muted, 10, LEFT)
            if layer.leather:
                below = (
                    QRectF(part.left() - px(22), middle, px(20), px(14))
                    if place == "head"
                    else QRectF(part.left(), middle + px(17), part.width(), px(12))
                )
                painter.write(below, "+L", theme.colours.ink, 10, CENTRE)


class Armour(Part):
    watches = ("items", "overrides")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Armour")
        self.body = ArmouredBody(subject)
        self.add(self.body, STRETCH)

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        self.body.layers, self.body.spans = protection(book, character), book.charts.spans
        for place, layer in self.body.layers.items():
            field = self.body.fields[place]
            field.show_derived(layer.points)
            if layer.leather:
                explain(
                    field,
                    f"{field.accessibleDescription()}\n+L: "
                    f"leather stops 1 more of a hit of up to {book.charts.leather_up_to}.",
                )
        self.body.update()
