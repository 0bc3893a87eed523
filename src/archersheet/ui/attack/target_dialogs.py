"""Adding a target to the attack panel, and typing its numbers."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.attack_setup import FightScene, OpenScene, Scene
from archersheet.campaign.library.shelves import foe_options
from archersheet.core.base.records import FARTHEST, HIGHEST_SCORE
from archersheet.core.base.wording import in_yards
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.fighter import BYSTANDERS
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.interview import Option
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField
from archersheet.ui.widgets.guidance import EmptyState
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.lists import PickDialog, pick
from archersheet.ui.widgets.text import Label

_UNKNOWN, _TYPED = ":unknown", ":typed"
_USUAL_YARDS = 10


class Numbers(QWidget):
    def __init__(self, game: Game[Character], body: Character) -> None:
        super().__init__()
        self._game = game
        self.fields: dict[str, NumberField] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, number in enumerate(game.health.target_numbers(body)):
            self.fields[number.key] = NumberField(number.name, value=number.value)
            grid.addWidget(Label(number.name), place // 2, place % 2 * 2)
            grid.addWidget(self.fields[number.key], place // 2, place % 2 * 2 + 1)

    def show_body(self, body: Character) -> None:
        for number in self._game.health.target_numbers(body):
            self.fields[number.key].setModified(False)
            self.fields[number.key].show_value(number.value)

    def applied_to(self, body: Character) -> Character:
        for number in self._game.health.target_numbers(body):
            if (typed := self.fields[number.key].typed) != number.value:
                body = self._game.health.with_number(body, number.key, typed)
        return body


def invitation(host: AttackHost) -> QWidget:
    def with_goblin(scene: Scene) -> Campaign:
        assert isinstance(scene, OpenScene)
        goblin = scene.game.catalogue.foe(scene.game.catalogue.records("foes")["goblin"])
        return scene.with_new_target(Target(goblin, 1 if scene.attack.arm.melee else _USUAL_YARDS))

    return EmptyState(
        "No target yet",
        "Add one to see the odds and to roll: a stock foe, a few numbers, or just a distance.",
        [
            ("Try it on a goblin", lambda: host.apply("Add a target", with_goblin)),
            ("Choose a target…", lambda: host.run("add_target")),
        ],
    )


def add_target(parent: QWidget, session: Session, scene: OpenScene) -> None:
    game = scene.game

    def body() -> Character:
        key = dialog.results.chosen.id if dialog.results.chosen else _TYPED
        return (
            game.creation.blank("Target")
            if key in (_UNKNOWN, _TYPED)
            else game.catalogue.foe(game.catalogue.records("foes")[key])
        )

    def follow() -> None:
        numbers.show_body(body())
        numbers.setEnabled(bool(dialog.results.chosen and dialog.results.chosen.id != _UNKNOWN))

    def add(_: Campaign) -> Campaign:
        return scene.with_new_target(
            Target(numbers.applied_to(body()), float(distance.typed), dialog.chosen.id != _UNKNOWN)
        )

    own = [
        Option(_UNKNOWN, "Just a distance", "the GM knows the rest"),
        Option(_TYPED, "My own numbers", "type them below"),
    ]
    dialog = PickDialog(parent, "Add a target", own + foe_options(game), moved=follow, in_order=True)
    distance = NumberField("Distance in yards", most=FARTHEST, value=_USUAL_YARDS)
    numbers = Numbers(game, game.creation.blank(""))
    dialog.add_button("Add", lambda: session.edit("Add a target", add))
    dialog.present(row(form(distance), STRETCH), numbers)


def choose_combatant(parent: QWidget, scene: FightScene, chosen: Callable[[str, bool], object]) -> None:
    """`chosen` is given the combatant's id, and whether it is only for the next arrow."""
    table, me = scene.table, scene.combatant
    allies = [
        each
        for each in table.combatants.values()
        if each.side in (me.side, BYSTANDERS) and each.id != me.id and table.is_standing(each)
    ]
    options = [
        Option(
            each.id,
            table.body(each.id).title,
            f"{in_yards(table.distance(me, each))}, {each.side}{', hidden' if each.hidden else ''}",
        )
        for each in scene.enemies + allies
    ]
    only_next = Tick("Only for the next arrow")
    pick(
        parent,
        "Choose a target",
        options,
        lambda option: chosen(option.id, only_next.isChecked()),
        only_next,
        verb="Choose",
        in_order=True,
    )


def edit_target(parent: QWidget, session: Session, scene: Scene, target: Target[Character]) -> None:
    game = scene.game
    name = TextField("Name", text=target.body.name)
    modifier = NumberField(game.planner.target_modifier_name, least=-HIGHEST_SCORE, value=target.modifier)
    numbers = Numbers(game, target.body)
    numbers.setEnabled(target.known)
    known = Tick("Its numbers are known", numbers.setEnabled, on=target.known)
    known.setEnabled(not scene.encounter_id)

    def change(_: Campaign) -> Campaign:
        body = replace(numbers.applied_to(target.body), name=name.text())
        return scene.with_target(replace(target, body=body, known=known.isChecked(), modifier=modifier.typed))

    ask_form(
        parent,
        "Target",
        "Change",
        lambda: session.edit("Change a target", change),
        form(name, modifier),
        known,
        numbers,
    )
