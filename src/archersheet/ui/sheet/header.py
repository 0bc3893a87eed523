"""The head of a sheet: the portrait, the race, and the few numbers that are always in view."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainterPath, QPaintEvent, QPixmap

from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.base.wording import titled
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, SheetTab, Subject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, ShortButton
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Card, row
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.text import Label, ShortLabel, explain
from archersheet.ui.widgets.theme import px

FIGURE = 19  # the size of a number here
_HEIGHT = 58


class Portrait(Button):
    def __init__[C: Character](self, subject: Subject[C, object]) -> None:
        hint = "Choose a portrait under Notes."
        super().__init__(
            "", lambda: subject.tab_wanted.emit(SheetTab.NOTES), name="Portrait and notes", hint=hint
        )
        self._subject = subject
        self._initials = self._name = ""
        self._picture: QPixmap | None = None
        self.setFixedSize(px(_HEIGHT), px(_HEIGHT))

    def show_character[C: Character](self, character: C) -> None:
        initials = "".join(word[0] for word in character.name.split()[:2] if word[0].isalnum()).upper()
        if (initials, character.portrait) != (self._initials, self._name):
            self._initials, self._name, self._picture = initials, character.portrait, None
            self.update()

    def _fitted(self) -> QPixmap | None:
        if self._name and self._picture is None:
            from archersheet.ui.widgets.pictures import picture

            if not (whole := picture(self._subject.session.path, self._name)).isNull():
                self._picture = whole.scaled(
                    self.size() * self.devicePixelRatioF(),
                    Qt.AspectRatioMode.KeepAspectRatioByExpanding,
                    Qt.TransformationMode.SmoothTransformation,
                )
        return self._picture

    def draw(self, painter: Painter) -> None:
        rect = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        painter.paint(theme.colours.tint)
        painter.drawEllipse(rect)
        if picture := self._fitted():
            side, disc = min(picture.width(), picture.height()), QPainterPath()
            disc.addEllipse(rect)
            painter.setClipPath(disc)
            # A face is usually near the top of a tall picture.
            source = QRectF((picture.width() - side) / 2, (picture.height() - side) / 5, side, side)
            painter.drawPixmap(rect, picture, source)
            painter.setClipping(False)
            painter.stroke(theme.colours.accent, 1.5)
            painter.drawEllipse(rect)
        else:
            painter.write(rect, self._initials, theme.colours.accent, 20, CENTRE, serif=True)


class Identity[C: Character](Part[C, object]):
    """The race, which can be changed, and what the game says of the character after it."""

    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, bare=True)
        self.race = ShortButton("", self._choose_race, "text", name="Race", hint="Change the race")
        self.calling = ShortLabel(role="muted")
        self.add(row(self.race, (self.calling, 1), spacing=0))

    def _choose_race(self) -> None:
        from archersheet.core.model.interview import Option
        from archersheet.ui.widgets.lists import pick

        def choose(option: Option) -> None:
            self.subject.set("Race", race=option.id or option.name)

        options = [Option(*each) for each in self.subject.game.catalogue.ids("races").items()]
        pick(self, "Race", options, choose, verb="Choose", free=True)

    def show_calling(self, character: C, calling: str) -> None:
        known = self.subject.game.catalogue.ids("races").get(character.race)
        self.race.relabel(known or titled(character.race) or "No race", "Race")
        self.calling.setText(calling)


def _caption(painter: Painter, width: int, text: str) -> None:
    painter.write(QRectF(px(9), px(5), width - px(10), px(16)), text, theme.colours.muted, 11)


class Counter(Card):
    """A caption over a large number, and perhaps what it is out of."""

    def __init__(self, caption: str, field: NumberField, out_of: NumberField | None = None) -> None:
        super().__init__(margin=0)
        self._caption = caption
        for each in filter(None, (field, out_of)):
            each.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            each.setFixedHeight(px(26))
        self.box.setContentsMargins(px(7), px(20), px(3), px(11))
        self.add(row(field, *((Label("of", "muted"), out_of) if out_of else ()), STRETCH, spacing=1))
        self.setFixedHeight(px(_HEIGHT))
        least = theme.metrics(11).horizontalAdvance(caption) + px(19)
        self.setFixedWidth(max(least, self.box.sizeHint().width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with Painter(self) as painter:
            _caption(painter, self.width(), self._caption)
            self.draw(painter)

    def draw(self, painter: Painter) -> None:
        """Anything besides the caption."""


class Wounds(Counter):
    def __init__[C: Character](self, subject: Subject[C, object]) -> None:
        commit = subject.set_wounds_left
        self.field = NumberField("Wounds left", commit, flat=True, width=40, size=FIGURE, bold=True)
        super().__init__("Wounds", self.field)
        self._left = self._full = 0
        self.setFixedWidth(px(92))
        explain(self.field, "Type −3 to lose three, +2 to heal two, or the number that is left.")

    def show_wounds(self, left: int, full: int) -> None:
        self._left, self._full, self.field.most = left, full, full
        self.field.setFixedWidth(px(8 + 11 * max(2, len(str(full)))))
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.show_value(left)
        self.update()

    def draw(self, painter: Painter) -> None:
        after = QRectF(self.field.geometry().right() + px(2), px(23), px(48), px(23))
        painter.write(after, f"of {self._full}", theme.colours.muted, 14)
        bar = QRectF(px(9), self.height() - px(10), self.width() - px(18), px(5))
        painter.wound_bar(bar, self._left, self._full)


class PurseButton(Button):
    def __init__[C: Character](self, subject: Subject[C, object]) -> None:
        super().__init__("", self._open, name="Purse")
        self._subject, self._money = subject, ""

    def _open(self) -> None:
        from archersheet.ui.play.purse import open_purse

        open_purse(self, self._subject.plain)

    def show_money(self, money: int) -> None:
        self._money = self._subject.game.catalogue.money_text(money)
        explain(self, f"{self._money}\nClick to pay, receive or hand over money.")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        width = theme.metrics(14, bold=True).horizontalAdvance(self._money) + px(20)
        return QSize(max(px(56), min(width, px(150))), px(_HEIGHT))

    def draw(self, painter: Painter) -> None:
        colours = theme.colours
        is_lit = self.isEnabled() and self.underMouse()
        painter.plate(QRectF(self.rect()), colours.tint if is_lit else colours.card, colours.line, px(8))
        _caption(painter, self.width(), "Purse")
        painter.write(
            QRectF(px(9), px(23), self.width() - px(12), px(24)), self._money, colours.ink, 14, bold=True
        )


def xp_field[C: Character](subject: Subject[C, object]) -> NumberField:
    """Typing a new total puts the difference in the ledger, so the two always agree."""

    def commit(total: int) -> None:
        from archersheet.campaign import characters

        change = total - subject.character.xp
        subject.session.apply(
            "XP",
            lambda campaign: characters.award(
                campaign, [subject.body_id], change, "Set on the sheet", subject.encounter_id
            ),
        )

    field = NumberField(
        "XP", commit, -HIGHEST_COUNT, HIGHEST_COUNT, flat=True, width=60, size=FIGURE, bold=True
    )
    field.takes_changes = True
    explain(field, "Type +50 to add 50, or a new total. The ledger under Advancement keeps the difference.")
    return field
