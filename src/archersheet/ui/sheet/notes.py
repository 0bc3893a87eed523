"""The Notes tab: personal details, a portrait, notes, magic and the small headings of a paper sheet."""

from functools import partial

from PySide6.QtCore import Qt

from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.magic import MagicPart
from archersheet.ui.sheet.particulars import ParticularsPart
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NotesField, TextField
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.pictures import choose_picture, picture
from archersheet.ui.widgets.text import Label, show_if
from archersheet.ui.widgets.theme import px

DETAILS = ("Player", "Age", "Gender", "Height", "Looks", "Background", "Alignment")
_PORTRAIT_PIXELS = 800


class NotesTab(Part[Character, object]):
    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__(subject, bare=True)
        self.details = {name: TextField(name, partial(self._set_detail, name)) for name in DETAILS}
        self.portrait = Label(role="muted")
        self.portrait.setAccessibleName("Portrait")
        self.portrait.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.portrait.setFixedSize(px(120), px(124))
        self._remove = Button(
            "Remove",
            lambda: subject.set("Remove the portrait", portrait=""),
            "link",
            name="Remove the portrait",
            size=12,
        )
        choose = Button("Choose…", self._choose, "link", name="Choose a portrait", size=12)
        personal = Card("Personal details")
        player, age, gender, height, *others = self.details.values()
        short = row((age, 1), Label("Gender"), (gender, 1), Label("Height"), (height, 1), spacing=8)
        personal.add(
            row(
                (form(player, ("Age", short), *others), 1),
                column(self.portrait, row(STRETCH, choose, self._remove, STRETCH)),
                spacing=12,
            )
        )
        self.notes = NotesField(
            "Notes", lambda text: subject.set("Notes", notes=text), "Friends, debts, secrets"
        )
        self.spells = NotesField(
            "Spells",
            lambda text: subject.set("Spells", spells=text),
            "Notes on magic",
        )
        notes, magic = Card("Notes"), MagicPart(subject)
        for card, field, least in ((notes, self.notes, 140), (magic, self.spells, 60)):
            field.setMinimumHeight(px(least))
            card.add((field, 1))
        headings = subject.game.particulars.headings
        small = [ParticularsPart(subject, heading, title) for heading, title in headings.items()]
        self.parts = [magic, *small]
        pairs = (row(*((part, 1) for part in small[start : start + 2])) for start in range(0, len(small), 2))
        self.add(personal, (row((notes, 1), (magic, 1)), 1), *pairs)

    def _set_detail(self, name: str, text: str) -> None:
        details = {**self.subject.character.details, name: text}
        self.subject.set(name, details={key: value for key, value in details.items() if value})

    def _choose(self) -> None:
        choose_picture(
            self,
            self.subject.session.path,
            _PORTRAIT_PIXELS,
            lambda name: self.subject.set("Portrait", portrait=name),
        )

    def fill(self, character: Character) -> None:
        for name, field in self.details.items():
            field.show_value(character.details.get(name, ""))
        self.notes.show_value(character.notes)
        self.spells.show_value(character.spells)
        show_if(self._remove, character.portrait)
        portrait = picture(self.subject.session.path, character.portrait)
        if portrait.isNull():
            self.portrait.setText("The picture is missing" if character.portrait else "No portrait")
        else:
            ratio = self.devicePixelRatioF()
            fitted = portrait.scaled(
                self.portrait.size() * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            fitted.setDevicePixelRatio(ratio)
            self.portrait.setPixmap(fitted)
