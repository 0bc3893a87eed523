"""WFRP's step-by-step creation, with the sheet filling in beside the questions."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent

from archersheet.campaign.characters import add_character
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Character
from archersheet.core.model.interview import Answer, Interview, Option, Question, random_answer
from archersheet.games.wfrp.character.creation import STEPS, WfrpCreation, wishes
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.ui.base.page import Host, Place
from archersheet.ui.base.session import Session
from archersheet.ui.base.subject import Subject
from archersheet.ui.sheet.sheet import Sheet
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import ENTER_KEYS, Action, Button
from archersheet.ui.widgets.dialogs import Dialog, form, unless_forbidden
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.painting import RIGHT, Drawing, Painter
from archersheet.ui.widgets.text import Label, ShortLabel, show_if
from archersheet.ui.widgets.theme import px

_RECENT = 4
_NARROWEST_WITH_SHEET = 900
_FITS_THE_LIST = 32


def _shown(option: Option) -> Option:
    rolls = option.rolls
    span = (str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}") if rolls else ""
    return option._replace(detail=", ".join(filter(None, (span and f"on a roll of {span}", option.detail))))


def _recital(question: Question, answer: Answer) -> str:
    return f"{question.prompt}  →  {answer.option.name}" + (f" (rolled {answer.roll})" if answer.roll else "")


class _DiceField(SearchField):
    """Keeps Enter to itself, so that the last answer does not also press Finish."""

    def __init__(self, options: OptionList, entered: Action) -> None:
        super().__init__(options, lambda: None)
        self.setAccessibleName("Your own dice")
        self._entered = entered

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._entered()
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self._results.setFocus()  # from there, Enter chooses


class _Steps(Drawing):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("Steps")
        self._names, self._place = names, 0
        self.setFixedHeight(px(36))

    def show_step(self, name: str | None) -> None:
        self._place = self._names.index(name) if name else len(self._names)
        self.setAccessibleDescription(
            f"Step {self._place + 1} of {len(self._names)}: {name}" if name else "Every step is done"
        )
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, pitch = theme.colours, (self.width() + px(3)) / len(self._names)
        for place in range(len(self._names)):
            shade = (
                colours.accent
                if place < self._place
                else colours.base
                if place == self._place
                else colours.line
            )
            painter.bar(QRectF(place * pitch, px(6), pitch - px(3), px(6)), shade, px(3))
        line, now = QRectF(0, px(16), self.width(), px(20)), self.accessibleDescription()
        painter.write(line, now, colours.ink, 12, bold=True)
        for coming in self._names[self._place + 1 : self._place + 2]:
            line.setLeft(painter.width_of(now, 12, bold=True) + px(8))
            painter.write(line, f"Next: {coming.lower()}", colours.muted, 12, RIGHT)


class Wizard(Dialog):
    def __init__(self, host: Host, interview: Interview[WfrpCharacter], name: str) -> None:
        super().__init__(host.window(), "New character", 1120, 720)
        self._host, self._session, self.interview = host, host.session, interview
        session = host.session
        # The sheet shows a campaign of its own, so nothing reaches the real one before the end.
        self._scratch = Session(
            replace(session.campaign, characters=(self.interview.so_far,), log=()),
            session.path,
            session.looks,
        )
        subject: Subject[Character, object] = Subject(self._scratch, self.interview.so_far.id)
        subject.is_preview = True
        self.sheet = Sheet(subject)
        self.name = TextField("Name", lambda _: self._show_sheet(), name, hint="Can wait until the end")
        self.steps, self.prompt, self.status = (
            _Steps(STEPS),
            Label(size=19, serif=True, wrap=True),
            Label(role="accent", bold=True, wrap=True),
        )
        self.detail = Label(size=12, wrap=True)
        self.options = OptionList("Choices", self._choose, self._show_detail)
        self.dice = _DiceField(self.options, lambda: self.attempt(self._take_dice))
        # Whatever lies under the buttons has one height, so that they never move.
        self.recent = [ShortLabel(role="muted", size=12) for _ in range(_RECENT)]
        self.back = Button("Back", self._back, hint="Alt+Left")
        self.back.setShortcut("Alt+Left")
        self.choose = Button("Choose", self._choose, hint="Or press Enter in the list")
        self.roll = Button("Roll", lambda: self.attempt(self._take_dice), hint="Ctrl+R")
        self.roll.setShortcut("Ctrl+R")
        self.roll_step = Button("Roll this step", lambda: self.attempt(lambda: self._roll_on(whole=False)))
        self.roll_rest = Button("Roll the rest", lambda: self.attempt(lambda: self._roll_on(whole=True)))
        self.finish = self.add_button("Finish", self._finish)
        questions = holder(
            column(
                form(self.name),
                self.steps,
                self.prompt,
                self.status,
                (self.options, 100),
                self.detail,
                self.dice,
                STRETCH,
                row(self.back, self.choose, self.roll, STRETCH, self.roll_step, self.roll_rest, spacing=3),
                column(*self.recent, spacing=0),
            )
        )
        questions.setFixedWidth(px(440))
        has_room = self.screen().availableSize().width() >= px(_NARROWEST_WITH_SHEET)
        self.present((row(questions, (self.sheet, 1) if has_room else STRETCH, spacing=14), 1))
        self._show()

    def _show_detail(self) -> None:
        """In full, where the list has had to cut it short."""
        text = f"{chosen.detail} {chosen.objection}" if (chosen := self.options.chosen) else ""
        self.detail.say(text if len(text) > _FITS_THE_LIST else "")

    def _answer(self, answer: Answer) -> None:
        self.interview.answer(answer)
        self._show()

    def _choose(self) -> None:
        question, chosen = self.interview.question, self.options.chosen
        if self.dice.text().strip():
            self.problem.say("You have typed your dice. Press Roll to use them, or clear the box to choose.")
        elif question and chosen:
            option = question.options[self.options.currentIndex().row()]
            unless_forbidden(self, option.objection, lambda: self._answer(Answer(option)))

    def _roll(self) -> None:
        if question := self.interview.question:
            self._answer(random_answer(question, self._session.rng))

    def _roll_on(self, *, whole: bool) -> None:
        if question := self.interview.question:
            if self.dice.text().strip():
                self._take_dice()
            try:
                self.interview.roll_rest(self._session.rng, "" if whole else question.step)
            finally:
                self._show()

    def _take_dice(self) -> None:
        question = self.interview.question
        if not self.dice.text().strip():
            self._roll()
        elif question:
            answer = question.answer_to(self.dice.text())
            if answer.option.objection:
                raise Refusal(f"{answer.option.name}. {answer.option.objection}")
            self._answer(answer)

    def _back(self) -> None:
        if self.interview.history:
            previous = self.interview.history[-1][1].option.id
            self.interview.back_to(len(self.interview.history) - 1)
            self._show()
            self.options.show_options(self.options.options, previous)

    def _show_sheet(self) -> None:
        character = self.interview.so_far
        self.sheet.subject.body_id = character.id
        self._scratch.campaign = replace(
            self._scratch.campaign, characters=(replace(character, name=self.name.text() or character.name),)
        )
        self.sheet.refresh()

    def _show(self) -> None:
        question = self.interview.question
        self.problem.say("")
        self.steps.show_step(question.step if question else None)
        self.prompt.setText(
            question.prompt if question else "The character is ready. Give it a name, and finish."
        )
        self.status.say(question.status if question else "")
        wished = self.interview.wished
        self.options.show_options(
            [_shown(option) for option in question.options] if question else [], wished.id if wished else None
        )
        latest = (_recital(*each) for each in reversed(self.interview.history))
        for label in self.recent:
            label.setText(next(latest, ""))
        self.dice.clear()
        show_if(self.dice, question and question.dice)
        show_if(self.options, question)
        self.back.setEnabled(bool(self.interview.history))
        for button in (self.choose, self.roll, self.roll_step, self.roll_rest):
            button.setEnabled(question is not None)
        self.finish.setEnabled(question is None)
        if question and question.dice:
            self.dice.setPlaceholderText(
                f"Type your {question.dice.bare}{' (dice or total)' if question.dice.dice > 1 else ''}; "
                "or just Enter to roll"
            )
        focus = self.name if question is None else self.dice if question.dice and not wished else self.options
        focus.setFocus(Qt.FocusReason.TabFocusReason)
        self._show_sheet()

    def reject(self) -> None:
        if self.interview.history:
            self._session.unfinished = partial(Wizard, self._host, self.interview, self.name.text())
        super().reject()

    def _finish(self) -> None:
        character = self.sheet.subject.character
        lines = [
            ". ".join([_recital(question, answer), *allowed_anyway(answer.option.objection)])
            for question, answer in self.interview.history
        ]
        self._session.edit(
            "New character", lambda campaign: add_character(campaign, character, "joins the party", lines)
        )
        self._session.unfinished = None
        self._host.go(Place("sheet", character.id))


def step_by_step(host: Host, name: str, race: str, career: str) -> None:
    creation, rng = host.session.game.creation, host.session.rng
    assert isinstance(creation, WfrpCreation)
    interview = Interview(creation.script, wishes(creation.book, rng, race, career))
    if race and interview.question:
        interview.roll_rest(rng, interview.question.step)
    Wizard(host, interview, name)
