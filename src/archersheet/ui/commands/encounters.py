"""Preparing and running encounters."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFormLayout

from archersheet.campaign import encounters, log, turns, volleys
from archersheet.campaign.document import FOES, Combatant
from archersheet.core.base.records import FARTHEST, Refusal, new_id
from archersheet.core.combat.attack import Readiness
from archersheet.core.model.character import Character
from archersheet.ui.attack.target_dialogs import foe_options
from archersheet.ui.base.page import Place
from archersheet.ui.dialogs.career_choice import CareerChoice
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask, ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.lists import pick

_MOST_AT_ONCE = 200


def new_encounter(window: MainWindow) -> None:
    made = new_id()
    window.session.edit("New encounter", lambda campaign: encounters.add_encounter(campaign, made))
    window.go(Place("encounter", made))
    window.workspace.encounter_page.next_turn.setFocus()


def duplicate_encounter(window: MainWindow) -> None:
    original, made = window.workspace.encounter_page.encounter_id, new_id()
    window.session.edit(
        "Duplicate the encounter", lambda campaign: encounters.duplicate_encounter(campaign, original, made)
    )
    window.go(Place("encounter", made))


def delete_encounter(window: MainWindow) -> None:
    encounter = window.workspace.encounter_page.fight.encounter
    window.session.edit(
        f"Delete {encounter.title}", lambda campaign: encounters.delete_encounter(campaign, encounter.id)
    )
    window.say(f"{encounter.title} is deleted. Undo brings it back.")


def add_party(window: MainWindow) -> None:
    session, encounter_id = window.session, window.workspace.encounter_page.encounter_id
    ids = [character.id for character in session.campaign.characters]
    session.edit(
        "Add the party",
        lambda campaign: encounters.add_characters(campaign, encounter_id, ids, session.dice()),
    )


class _Joining:
    """How new foes come in: how many, where, on which side, and when."""

    def __init__(self, window: MainWindow) -> None:
        self._session, self._page = window.session, window.workspace.encounter_page
        self.count = NumberField("How many", least=1, most=_MOST_AT_ONCE, value=1)
        self.distance = NumberField("Yards from the party", most=FARTHEST, value=20)
        self.side = TextField("Side", text=FOES)
        self.arrives = NumberField("Arrive in round (0: now)")
        self.hidden, self.surprised = Tick("Hidden"), Tick("Surprised")

    def fields(self) -> QFormLayout:
        return form(
            self.count,
            self.distance,
            self.side,
            self.arrives,
            ("", row(self.hidden, self.surprised, STRETCH)),
        )

    def add(self, make: Callable[[], Any]) -> None:
        session, page = self._session, self._page
        like: Combatant[Character] = Combatant(
            "",
            side=encounters.side_named(page.fight, self.side.text() or FOES),
            hidden=self.hidden.isChecked(),
            arrives=self.arrives.typed,
            readiness=Readiness(
                surprised=(session.game.rules["surprise_rounds"] if self.surprised.isChecked() else 0)
            ),
        )
        bodies = [make() for _ in range(self.count.typed)]
        session.edit(
            "Add foes",
            lambda c: encounters.add_foes(
                c, page.encounter_id, bodies, like, self.distance.typed, session.dice()
            ),
        )


def add_foes(window: MainWindow) -> None:
    game, joining = window.session.game, _Joining(window)
    pick(
        window,
        "Add foes",
        foe_options(game),
        lambda option: joining.add(lambda: game.catalogue.foe(game.catalogue.records("foes")[option.id])),
        joining.fields(),
    )


def roll_npc(window: MainWindow) -> None:
    choice, joining = CareerChoice(window.session), _Joining(window)
    ask_form(
        window,
        "Roll an NPC",
        "Roll",
        lambda: joining.add(choice.roll),
        form(choice.race, choice.career),
        joining.fields(),
    )


def next_turn(window: MainWindow) -> None:
    session, encounter_id = window.session, window.workspace.encounter_page.encounter_id
    session.edit("Next turn", lambda campaign: turns.next_turn(campaign, encounter_id, session.dice()))


def select_group(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    if page.selected:
        page.select(encounters.alike(page.fight, page.selected[0]))


def _shoot_together(window: MainWindow, target_id: str) -> None:
    session, page = window.session, window.workspace.encounter_page
    session.edit(
        "The group shoots",
        lambda c: volleys.attack_together(c, page.encounter_id, page.selected, session.dice(), target_id),
    )
    window.say(log.latest(session.campaign.log).title)


def group_shoots(window: MainWindow) -> None:
    _shoot_together(window, "")


def group_shoots_at_one(window: MainWindow) -> None:
    arrows = window.workspace.scene().attack.setup.arrows
    _shoot_together(window, arrows[0] if arrows else "")


def combatant_menu(window: MainWindow) -> None:
    window.workspace.show_page()
    window.workspace.encounter_page.card.more.click()


def end_fight(window: MainWindow) -> None:
    page = window.workspace.encounter_page
    if not page.fight.encounter.round:
        raise Refusal("This fight has not started.")
    window.session.edit("End the fight", lambda campaign: turns.end_fight(campaign, page.encounter_id))
    if page.fight.party():
        answers = [
            ("Award XP…", lambda: window.run("award_xp")),
            ("Recover arrows and heal…", lambda: window.run("after_the_fight")),
        ]
        ask(
            window,
            "The fight is over",
            "Wounds and spent arrows are already on the sheets. Both of these are also under More.",
            answers,
            "Close",
        )


def players_window(window: MainWindow) -> None:
    from archersheet.ui.encounter.players import PlayersWindow

    page = window.workspace.encounter_page
    page.players = page.players or PlayersWindow(page, window.session)
    page.players.follow(page.encounter_id)


def _act(window: MainWindow, label: str, intent: turns.Intent) -> None:
    page, dice = window.workspace.encounter_page, window.session.dice()
    window.session.edit(label, lambda c: turns.act(c, page.encounter_id, [page.acting_id], intent, dice))


def close_in(window: MainWindow) -> None:
    _act(window, "Move up", turns.closing)


def take_aim(window: MainWindow) -> None:
    _act(window, "Aim", turns.aiming)
