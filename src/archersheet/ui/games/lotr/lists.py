"""LotR's skills, and its edges, flaws, abilities and orders, all of which can be typed in freely."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.core.base.wording import signed, slug
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Check, recite, total
from archersheet.core.model.content import offered, typed_id
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.interview import Option
from archersheet.games.lotr.character import checks
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.model import LotrCharacter, RankedSkill, Trait
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, SPREAD_SHOT
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.sheet.pieces import Named, NamedRow
from archersheet.ui.widgets.buttons import Button, ShortButton, Tick
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, row
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px

_USUAL_TN = 10


def open_check(parent: QWidget, subject: Subject, key: str) -> None:
    from archersheet.ui.sheet.rolling import RollDialog

    dialog = RollDialog(parent, subject, subject.book.skill_name(key), 1)
    tn = NumberField("Target number", value=_USUAL_TN)
    ticks = {}
    for switch in checks.switches_for(subject.book, subject.character, key):
        ticks[switch.id] = Tick(switch.name)
        explain(ticks[switch.id], switch.hint)

    def check() -> Check:
        switches = [switch for switch, tick in ticks.items() if tick.isChecked()]
        return checks.check(subject.book, subject.character, key, tn.typed, dialog.modifier.typed, switches)

    def outcome(check: Check, dice: Dice) -> tuple[Any, str]:
        story, character = check.roll(dice), subject.character
        spent = min(character.courage, character.courage_spent + ticks["courage"].isChecked())
        ticks["courage"].setChecked(False)
        ticks["courage"].setText(f"Spend Courage ({character.courage - spent} left)")
        return replace(character, courage_spent=spent), story

    dialog.ask(check, outcome, [tn], list(ticks.values()))


def _pick(parent: QWidget, title: str, options: list[Option], action: Any, verb: str = "Add") -> None:
    from archersheet.ui.widgets.lists import pick

    pick(parent, title, options, action, verb=verb, free=True)


class Ranked(NamedTuple):
    skill: RankedSkill
    bonus: int
    working: str


class SkillRow(Row[Ranked]):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self.name = ShortButton("", lambda: open_check(self, subject, self.value.skill.id), "text", size=12)
        self.ranks = NumberField("Ranks", self._set_ranks, flat=True, width=24, size=12)
        self.bonus = Label(size=12, bold=True)
        self.bonus.setFixedWidth(px(28))
        self.specialty = Button("…", self._toggle_specialty, "cell", size=12)
        self.specialty.setFixedWidth(px(18))
        self.setLayout(row((self.name, 1), self.ranks, self.bonus, self.specialty, spacing=2))

    def _set_ranks(self, ranks: int) -> None:
        subject, skill = self._subject, self.value.skill
        subject.change(
            "Ranks", lambda body: granted(subject.book, body, "rank", skill.id, ranks - skill.ranks), skill.id
        )

    def _toggle_specialty(self) -> None:
        subject, skill = self._subject, self.value.skill
        names = dict.fromkeys([*skill.specialties, *subject.book.specialties(skill.id)])
        options = [
            Option(name, name, ("taken: choose it to remove it" if name in skill.specialties else ""))
            for name in names
        ]

        def toggle(option: Option) -> None:
            step = -1 if option.name in skill.specialties else 1
            subject.session.edit(
                "Specialty",
                subject.editing(
                    lambda body: granted(subject.book, body, "specialty", f"{skill.id}/{option.name}", step)
                ),
            )

        _pick(self, f"Specialties of {skill.name}", options, toggle, "Choose")

    def fill(self) -> None:
        skill, bonus, working = self.value
        name = skill.name.replace("Ranged Combat", "Ranged") + (
            f" ({', '.join(skill.specialties)})" if skill.specialties else ""
        )
        self.name.relabel(name, f"Test {skill.name}")
        explain(self.name, f"{name}\nClick to test it.")
        self.ranks.setAccessibleName(f"Ranks in {skill.name}")
        explain(self.ranks, "Ranks. At 0, with no specialty, the skill leaves the sheet.")
        self.ranks.show_value(skill.ranks)
        self.bonus.setText(signed(bonus))
        explain(self.bonus, working)
        self.specialty.setAccessibleName(f"Specialties of {skill.name}")
        explain(self.specialty, "Specialties")


class Skills(Part):
    watches = ("skills", "attributes", "traits", "race")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Skills")
        self.add_tools(
            Button("Test another", self._test, "link", size=12),
            Button("+ Add", self._add, "link", name="Add a skill", size=12),
        )
        self.rows: Rows[Ranked] = Rows(lambda: SkillRow(subject), "No skills yet.")
        self.add(self.rows, STRETCH)

    def _test(self) -> None:
        _pick(
            self,
            "Test a skill untrained",
            self.subject.unknown_skills(),
            lambda option: open_check(self, self.subject, option.id or slug(option.name)),
            "Test",
        )

    def _add(self) -> None:
        subject = self.subject

        def add(option: Option) -> None:
            skill = option.id or typed_id(option.name)
            subject.session.edit(
                f"Add {option.name}", subject.editing(lambda body: granted(subject.book, body, "rank", skill))
            )

        _pick(self, "Add a skill", self.subject.unknown_skills(), add)

    def fill(self, character: LotrCharacter) -> None:
        lines = [checks.skill_lines(self.subject.book, character, skill.id) for skill in character.skills]
        self.rows.show_values(
            [
                Ranked(skill, total(each, "roll"), recite(each, "\n"))
                for skill, each in zip(character.skills, lines, strict=True)
            ]
        )


class Traits(Part):
    watches = ("traits", "abilities", "orders")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Edges and flaws")
        self.add_tools(
            Button(
                "+ Add",
                self._add,
                "link",
                name="Add an edge, flaw, ability or order",
                hint="Add any, with no picks to pay",
                size=12,
            )
        )
        self.rows: Rows[Named] = Rows(lambda: NamedRow(self._describe, self._remove, "About"), "None yet.")
        self.add(self.rows, STRETCH)

    def _describe(self, key: str) -> None:
        self.subject.session.notice.emit(
            next(each.value.hint for each in self.rows.rows if each.value.id == key)
        )

    def _remove(self, key: str) -> None:
        kind, _, name = key.partition(":")
        self.subject.change("Remove", lambda body: granted(self.subject.book, body, kind, name, -1))

    def _add(self) -> None:
        subject, book = self.subject, self.subject.book
        abilities = dict.fromkeys(
            [*(name for order in offered(book.orders) for name in order.abilities), SPREAD_SHOT]
        )
        options = [
            Option(f"edge:{each.id}", each.name, "flaw" if each.flaw else "edge")
            for each in offered(book.edges)
        ]
        options += [Option(f"ability:{name}", name, "order ability") for name in abilities]
        options += [Option(f"order:{each.id}", each.name, "order") for each in offered(book.orders)]
        options += [
            Option(f"favoured:{key}", key.title(), "make it favoured, or not")
            for key in (*ATTRIBUTES, *REACTIONS)
        ]

        def given(body: LotrCharacter, option: Option) -> LotrCharacter:
            kind, _, name = option.id.partition(":")
            return (
                granted(book, body, kind, name, -1 if name in body.favoured else 1)
                if option.id
                else granted(book, body, "ability", option.name)
            )

        _pick(
            self,
            "Add an edge, flaw, ability or order",
            options,
            lambda option: subject.session.edit(
                f"Add {option.name}", subject.editing(lambda body: given(body, option))
            ),
        )

    def _hint(self, trait: Trait) -> str:
        return f"{trait.name}: {gist_of(self.subject.book.edges.get(trait.id))}"

    def fill(self, character: LotrCharacter) -> None:
        named = [
            Named(f"edge:{each.id}", each.label, "flaw" if each.flaw else "edge", self._hint(each))
            for each in character.traits
        ]
        named += [
            Named(f"ability:{name}", name, "ability", f"{name}: see your book.")
            for name in character.abilities
        ]
        named += [
            Named(f"order:{each.id}", each.name, "order", f"{each.name}: its skills cost fewer picks.")
            for each in character.orders
        ]
        self.rows.show_values(named)
