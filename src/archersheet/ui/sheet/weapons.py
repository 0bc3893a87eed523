"""The sheet's weapons, each with its chance and its quiver, and a line of trappings."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QMenu, QSizePolicy

from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.combat.attack_terms import Arm, supplies
from archersheet.core.model.character import Character, Item, with_item
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.common_parts import link
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, menu_item, pop_up
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, column, row
from archersheet.ui.widgets.painting import RIGHT, Painter
from archersheet.ui.widgets.text import explain, note, show_if
from archersheet.ui.widgets.theme import px

_MOST_WEAPONS, _MOST_TRAPPINGS = 8, 24
_LONGEST_TRAPPING = 40


def _briefly(item: Item) -> str:
    """A long name loses its brackets whole, and then its end."""
    name = item.name if len(item.name) <= _LONGEST_TRAPPING else item.name.partition(" (")[0]
    cut = name if len(name) <= _LONGEST_TRAPPING else f"{name[:_LONGEST_TRAPPING]}…"
    return replace(item, name=cut).with_quantity


class Weapon(NamedTuple):
    arm: Arm
    figure: str
    detail: str
    supply: Item | None
    more: int  # in other batches


class _Heading(Button):
    weapon: Weapon | None = None

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(38))

    def draw(self, painter: Painter) -> None:
        colours, top = theme.colours, QRectF(px(2), 0, self.width() - px(4), px(21))
        if self.isEnabled() and self.underMouse():
            painter.plate(QRectF(self.rect()), colours.tint, "", px(5))
        if self.weapon:
            arm, figure, detail, *_ = self.weapon
            painter.write(top, figure, colours.accent, 15, RIGHT, bold=True)
            name = top.adjusted(0, 0, -painter.width_of(figure, 15, bold=True) - px(4), 0)
            painter.write(name, arm.name, colours.ink, 13, bold=True)
            painter.write(QRectF(top.left(), top.bottom(), top.width(), px(16)), detail, colours.muted, 11)


@lru_cache(8)
def _arrows(count: int, pitch: int, height: int) -> QPainterPath:
    """Standing in a row, points up."""
    path, unit = QPainterPath(), height / 22
    side = ((0, 0), (2.4, 6), (0.6, 5.4), (0.6, 15), (2.2, 17), (2.2, 22), (0, 20))
    outline = [*side, *((-x, y) for x, y in side[::-1])]
    for place in range(count):
        path.addPolygon(QPolygonF([QPointF((place + 0.5) * pitch + x * unit, y * unit) for x, y in outline]))
    return path


class WeaponRow(Row[Weapon]):
    def __init__[C: Character](
        self, subject: Subject[C, object], fill_menu: Callable[[QMenu, Arm], object]
    ) -> None:
        super().__init__()
        self._subject = subject
        self.heading = _Heading(
            "", lambda: pop_up(self.heading, lambda menu: fill_menu(menu, self.value.arm))
        )
        self.heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.stock = NumberField(
            "Ammunition", self._restock, most=HIGHEST_COUNT, flat=True, width=34, size=15, bold=True
        )
        self.setLayout(column(self.heading, row(self.stock, STRETCH), spacing=1))

    def _restock(self, quantity: int) -> None:
        arm, supply = self.value.arm, self.value.supply
        stock = supply or self._subject.game.catalogue.new_items(arm.ammunition, supplied=False)[0]
        self._subject.change(
            "Ammunition",
            lambda body: with_item(body, replace(stock, quantity=quantity, uncounted=False)),
            "ammunition",
        )

    @property
    def _unit(self) -> str:
        arm, _, _, supply, more = self.value
        if supply is arm.item:
            return "held"
        word = ((supply.name if supply else arm.ammunition).lower().split() or ["shot"])[-1].removesuffix("s")
        return word + ("" if supply and supply.quantity == 1 else "s") + (f" and {more} more" if more else "")

    def fill(self) -> None:
        arm, figure, detail, supply, _ = self.heading.weapon = self.value
        self.heading.setAccessibleName(f"Weapon: {arm.name}")
        explain(self.heading, f"{arm.name}: {figure}, {detail}")
        show_if(self.stock, arm.ammunition)
        self.stock.zero = "∞" if supply and supply.uncounted else ""
        count = supply.quantity if supply and not supply.uncounted else 0
        self.stock.setFixedWidth(px(12 + 9 * max(2, len(str(count)))))
        self.stock.show_value(count)
        self.stock.setAccessibleName(f"{arm.item.name}: ammunition")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The quiver: dark arrows are there, and pale ones are lying where they were shot."""
        if self.stock.isHidden():
            return
        colours, field, supply = theme.colours, QRectF(self.stock.geometry()), self.value.supply
        with Painter(self) as painter:
            words = QRectF(field.right(), field.top() + 1, painter.width_of(self._unit, 11), field.height())
            painter.write(words, self._unit, colours.muted, 11)
            if supply and not supply.uncounted:
                left, whole = words.right() + px(4), supply.quantity + supply.shot
                room = max(0, int(self.width() - left))
                pitch = max(px(5), min(px(9), room // max(1, whole)))
                painter.translate(left, field.top())
                for count, colour in ((whole, colours.line), (supply.quantity, colours.accent)):
                    painter.paint(colour)
                    painter.drawPath(_arrows(min(count, room // pitch), pitch, int(field.height())))


class Weapons[C: Character](Part[C, object]):
    """`numbers` gives a missile weapon's ranges and the like, which `names` names."""

    def __init__(
        self,
        subject: Subject[C, object],
        names: Mapping[str, str],
        numbers: Callable[[C, Item], dict[str, int]],
    ) -> None:
        super().__init__(subject, "Weapons")
        self._names, self._numbers = names, numbers
        self.add_tools(link("+ Add", self._add, "Add a weapon or other gear"))
        self.rows: Rows[Weapon] = Rows(lambda: WeaponRow(subject, self._fill_menu), "No weapons at hand.", 4)
        self.trappings = note()
        self.add(self.rows, self.trappings, STRETCH)

    def _add(self) -> None:
        from archersheet.ui.sheet.shop import add_gear

        add_gear(self, self.subject.plain)

    def _fill_menu(self, menu: QMenu, arm: Arm) -> None:
        from archersheet.ui.sheet.item_dialogs import edit_item, edit_numbers

        subject = self.subject

        def take_up() -> None:
            subject.session.apply("Weapon", lambda c: OpenScene(c, subject.body_id).with_weapon(arm.id))

        def numbers() -> None:
            tables = self._numbers(subject.character, replace(arm.item, numbers={}))
            edit_numbers(self, subject, arm.item, self._names, tables)

        if not subject.encounter_id:
            menu_item(menu, "Attack with it", take_up)
        if not arm.melee:
            menu_item(menu, "Change its ranges and numbers…", numbers)
        elif arm.item.numbers:  # as a paste gives it
            plain = subject.editing(lambda body: with_item(body, replace(arm.item, numbers={})))
            menu_item(menu, "Follow the tables", lambda: subject.session.edit("Follow the tables", plain))
        menu_item(menu, "Change its name, state or note…", lambda: edit_item(self, subject, arm.item))

    def fill(self, character: C) -> None:
        planner, weapons = self.subject.game.planner, []
        owned = {item.id for item in character.items}
        arms = [arm for arm in planner.arms(character) if arm.item.id in owned][:_MOST_WEAPONS]
        listed = {arm.item.id for arm in arms}
        for arm in arms:
            facts = planner.describe_arm(character, arm)
            figure, detail = facts.chance if facts.is_unskilled else facts.to_hit, facts.detail
            batches = supplies(character, arm)
            listed.update(each.id for each in batches)
            detail += " · set by hand" if arm.item.numbers and not arm.melee else ""
            more = sum(each.quantity for each in batches[1:])
            weapons.append(Weapon(arm, figure, detail, next(iter(batches), None), more))
        self.rows.show_values(weapons)
        rest = [item for item in character.at_hand if item.id not in listed]
        names = ", ".join(_briefly(item) for item in rest[:_MOST_TRAPPINGS])
        unnamed = len(rest) - _MOST_TRAPPINGS
        self.trappings.say(f"Also has: {names}{f' and {unnamed:,} more' * (unnamed > 0)}." if rest else "")
