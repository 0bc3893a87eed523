"""A record's effects as sentences, each of which opens in a small form of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import convert, to_builtins
from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.library.typed import as_record
from archersheet.core.base.records import Refusal
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.effect_words import in_words
from archersheet.core.model.effects import (
    Bonus,
    Effect,
    Forbid,
    Grant,
    Harm,
    Heal,
    Inflict,
    Reminder,
    Trigger,
)
from archersheet.ui.widgets.buttons import MenuButton, ShortButton, menu_item, remove_button
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, column, row
from archersheet.ui.widgets.text import Label, explain

KINDS: dict[type[Effect], str] = {
    Bonus: "A bonus or penalty",
    Grant: "Something special that it can do",
    Forbid: "Something that it cannot do",
    Trigger: "Something that happens in a fight",
    Inflict: "A condition",
    Harm: "Damage",
    Heal: "Healing",
    Reminder: "A line for the GM",
}
OF_A_HOLDER = (Bonus, Grant, Forbid, Trigger, Reminder)
OF_A_SPELL = (Harm, Heal, Inflict, *OF_A_HOLDER)


class Editor(NamedTuple):
    """`read` gives plain JSON values, for the record's type to judge, or refuses what is typed."""

    widget: QWidget
    read: Callable[[], Any]


type MakeForm = Callable[[type, Mapping[str, Any], Callable[[], object]], Editor]


class _EffectRow(Row[tuple[int, str]]):
    def __init__(self, edit: Callable[[int], object], remove: Callable[[int], object]) -> None:
        super().__init__()
        self.words = ShortButton("", lambda: edit(self.value[0]), "text")
        self.remove = remove_button(lambda: remove(self.value[0]))
        self.setLayout(row(self.words, self.remove, STRETCH))

    def fill(self) -> None:
        words = self.value[1]
        self.words.relabel(words, f"Change {words}")
        explain(self.words, f"{words}\nClick to change it.")
        self.remove.setAccessibleName(f"Remove {words}")


class EffectList(QWidget):
    def __init__(
        self,
        game: Game[Character],
        name: str,
        kinds: Sequence[type[Effect]],
        data: Sequence[object],
        make_form: MakeForm,
        changed: Callable[[], object],
    ) -> None:
        super().__init__()
        self._game, self._kinds, self._make_form, self._changed = game, kinds, make_form, changed
        self._effects: list[Effect] = convert(data, list[Effect])
        self._rows: Rows[tuple[int, str]] = Rows(lambda: _EffectRow(self._edit, self._remove))
        add = MenuButton("Add an effect", self._fill_menu, "link", name=f"Add to {name}", size=12)
        self.setLayout(column(self._rows, row(add, STRETCH), spacing=2))
        self._show()

    def read(self) -> object:
        return to_builtins(self._effects)

    def _words(self, effect: Effect) -> str:
        return in_words(effect, self._game.rules, self._game.name_of)

    def _show(self) -> None:
        self._rows.show_values(list(enumerate(map(self._words, self._effects))))

    def _fill_menu(self, menu: QMenu) -> None:
        for kind in self._kinds:
            menu_item(menu, KINDS[kind], partial(self._open, len(self._effects), kind, {}))

    def _edit(self, place: int) -> None:
        self._open(place, type(self._effects[place]), to_builtins(self._effects[place]))

    def _remove(self, place: int) -> None:
        del self._effects[place]
        self._show()
        self._changed()

    def _open(self, place: int, kind: type[Effect], data: Mapping[str, Any]) -> None:
        dialog, sentence = Dialog(self, KINDS[kind], 640), Label(role="accent", size=15, bold=True, wrap=True)
        sentence.setMinimumHeight(sentence.fontMetrics().height() * 2)

        def effect() -> Effect:
            made = as_record(self._game, editor.read(), kind)
            if isinstance(made, Bonus) and not (made.value or made.rule):
                raise Refusal("Type how much it adds, or takes away.")
            if isinstance(made, Trigger) and not made.then:
                raise Refusal("Add what then happens.")
            return made

        def follow() -> None:
            try:
                sentence.setText(self._words(effect()))
            except Refusal as reason:
                sentence.setText(str(reason))
            dialog.problem.say("")

        def keep() -> None:
            self._effects[place : place + 1] = [effect()]
            self._show()
            self._changed()

        editor = self._make_form(kind, data, follow)
        follow()
        dialog.add_button("Keep the effect", keep)
        dialog.present(sentence, editor.widget, STRETCH)
