"""The house rules page: every setting and number, each with its way back to the default."""

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.campaign.own_content import origin_of, unchecked_rules, with_rule
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import has_words, sort_key
from archersheet.core.model.rules import Rule, RuleValue
from archersheet.ui.base.page import Host, Page
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.buttons import Button, Tabs, Tick
from archersheet.ui.widgets.fields import DecimalField, NumberField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.source_mark import SourceMark
from archersheet.ui.widgets.text import Label, note, show_if, title
from archersheet.ui.widgets.theme import px

ALL, CHANGED, TO_CHECK = "All", "Changed", "Numbers to check"
_FIRST_SCREEN = 14


class RuleRow(QWidget):
    def __init__(self, session: Session, rule: Rule) -> None:
        super().__init__()
        self._session, self.rule = session, rule
        self._value: RuleValue | None = None
        self.field = self._make_field()
        self.reset = Button(
            f"Back to {rule.shown(rule.default)}"[:24],
            lambda: self._set(rule.default),
            "link",
            name=f"Reset {rule.name}",
            size=12,
        )
        self.mark = SourceMark()
        self.checked = Button(
            "It matches my book", self._check, "link", name=f"{rule.name} matches my book", size=12
        )
        words = column(
            row(Label(rule.name), self.mark, STRETCH, spacing=4), note(rule.explanation), spacing=0
        )
        self.setLayout(row((words, 1), self.checked, self.reset, self.field, margin=2))

    def _make_field(self) -> Tick | Picker | TextField | NumberField:
        rule = self.rule
        if isinstance(rule.default, bool):
            return Tick("On", self._set, name=rule.name)
        if rule.choices:
            return Picker(rule.name, self._set, rule.choices.items())
        if isinstance(rule.default, str):
            field = TextField(rule.name, self._set)
            field.setFixedWidth(px(160))
            return field
        if isinstance(rule.default, float):
            share = DecimalField(rule.name, self._set, rule.least, rule.most, width=60)
            share.step = 0.05
            return share
        return NumberField(rule.name, self._set, rule.least, rule.most, width=60)

    def _set(self, value: RuleValue) -> None:
        self._session.apply(
            self.rule.name,
            lambda campaign: with_rule(campaign, self.rule.id, value),
            (f"rule:{self.rule.id}" if value != self.rule.default else ""),
        )

    def _check(self) -> None:
        self._session.apply(
            f"Check {self.rule.name}", lambda c: replace(c, checked_rules=(*c.checked_rules, self.rule.id))
        )

    def show_value(self, value: RuleValue, *, is_unchecked: bool) -> None:
        source = origin_of(self._session.campaign, self.rule)
        self.mark.show_source(f"{source.capitalize()}.", is_unchecked=is_unchecked)
        show_if(self.checked, is_unchecked)
        if value == self._value:
            return
        self._value, field = value, self.field
        if isinstance(field, Tick):
            field.setChecked(bool(value))
        elif isinstance(field, Picker):
            field.show_options(self.rule.choices.items(), str(value))
        elif isinstance(field, TextField):
            field.show_value(str(value))
        else:
            field.show_value(float(value))
        show_if(self.reset, value != self.rule.default)


class RulesPage(Page):
    has_panel = True

    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.rows: dict[str, RuleRow] = {}
        self._unchecked = unchecked_rules(self.session.campaign)
        self._groups: dict[str, Card] = {}
        self.search = TextField("Search the rules", lambda _: self._filter(), hint="Search")
        self.which = Tabs((ALL, CHANGED, TO_CHECK), lambda _: self._filter(), 12)
        groups = sorted({rule.group for rule in self.session.game.rules.catalogue.values()}, key=sort_key)
        self.group = Picker(
            "Subject", lambda _: self._filter(), [("", "Every subject"), *zip(groups, groups, strict=True)]
        )
        self.nothing = note("No rule matches. Every rule is listed under All.")
        self._list = column()
        self._scroll = scrolling(holder(column(self._list, self.nothing, STRETCH)))
        self.setLayout(
            column(
                row(title("House rules"), (self.search, 1), spacing=12),
                row(self.which, STRETCH, self.group),
                (self._scroll, 1),
            )
        )
        # The first screenful is made now, and the rest between frames.
        work = self._build()
        for _ in zip(range(_FIRST_SCREEN), work, strict=False):
            pass
        self.task = SlicedTask(self)
        self.task.start(work)

    def _build(self) -> Work[None]:
        for rule in self.session.game.rules.catalogue.values():
            if rule.group not in self._groups:
                self._groups[rule.group] = Card(rule.group)
                self._list.addWidget(self._groups[rule.group])
            self.rows[rule.id] = RuleRow(self.session, rule)
            self._groups[rule.group].add(self.rows[rule.id])
            self.rows[rule.id].show_value(
                self.session.game.rules.values[rule.id], is_unchecked=rule.id in self._unchecked
            )
            yield

    def refresh(self) -> None:
        game, self._unchecked = self.session.game, unchecked_rules(self.session.campaign)
        for key, each in self.rows.items():
            each.show_value(game.rules.values[key], is_unchecked=key in self._unchecked)
        show_if(self.nothing, not any(not each.isHidden() for each in self.rows.values()))

    def _filter(self) -> None:
        self.task.finish()
        words, which = self.search.text().strip(), self.which.current
        used = set()
        for key, each in self.rows.items():
            rule = each.rule
            fits = {
                ALL: True,
                CHANGED: key in self.session.campaign.house_rules,
                TO_CHECK: key in self._unchecked,
            }[which]
            fits = fits and self.group.value in ("", rule.group)
            fits = fits and has_words(f"{rule.name} {rule.explanation} {rule.group}", words)
            show_if(each, fits)
            used |= {rule.group} if fits else set()
        for name, card in self._groups.items():
            show_if(card, name in used)
        self.refresh()

    def arrive(self, subject: str) -> None:
        if subject == TO_CHECK:
            self.which.choose(TO_CHECK)
        elif subject in self.session.game.rules.catalogue:
            self.search.clear()
            self.group.setCurrentIndex(0)
            self.which.choose(ALL)
            QApplication.processEvents(
                QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
            )  # lay the rows out first
            self._scroll.ensureWidgetVisible(self.rows[subject], 0, px(160))
            self.rows[subject].field.setFocus(Qt.FocusReason.TabFocusReason)
