"""The encounter page: a large map, with the turn order, cards, the forecast and what happened around it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import Campaign, Point, encounter_of, with_encounter
from archersheet.campaign.fight import encounters, turns
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.spectacle import chart_of, feed_of
from archersheet.campaign.fight.stage import Stage, runs_itself
from archersheet.campaign.fight.table import Table
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import percent
from archersheet.core.combat.volley import hit_chances
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.base.page import Host, Page
from archersheet.ui.encounter.card import CombatantCard
from archersheet.ui.encounter.deeds import Deeds
from archersheet.ui.encounter.feed import Feed
from archersheet.ui.encounter.forecast import ForecastStrip
from archersheet.ui.encounter.map_panel import MapPanel
from archersheet.ui.encounter.notes import EncounterNotes
from archersheet.ui.encounter.overlays import Flight, rings_of
from archersheet.ui.encounter.page_menus import fill_add_menu, fill_more_menu
from archersheet.ui.encounter.roster import Roster
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import Button, MenuButton, Tabs
from archersheet.ui.widgets.fields import TextField
from archersheet.ui.widgets.guidance import EmptyState, Tip
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row
from archersheet.ui.widgets.text import Label, set_role, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.encounter.second_screen import SecondScreen

_FEED, _NOTES = "What happened", "Notes and loot"
_ROOM_FOR_TWO_CARDS = 860  # in the window, since the page itself grows with what it shows
_TIP = "On a hero's turn, click a foe, then L attacks or U moves up. K then plays the foes."


class EncounterPage(Page):
    """An encounter, being prepared or played."""

    has_panel = True
    fight: Table
    stage: Stage  # to be read, and never played in

    def __init__(self, workspace: Host, panel: AttackPanel) -> None:
        super().__init__(workspace)
        self.panel = panel
        self.selected: list[str] = []
        self.players: SecondScreen | None = None
        self._out_of_turn, self._is_free_blow = "", False
        self._moment: tuple[object, ...] = ("", 0, None)
        self._is_by_hand = False  # whether the selection was made, or only follows the turn
        self._shown: object = None
        self._scene: FightScene | None = None

        self.name = TextField(
            "Encounter name", lambda name: self.change("Rename the encounter", name=name), flat=True
        )
        self.name.setFont(theme.font(22, serif=True))
        self.round = Label(role="muted")
        hint = "Ends this turn, and plays everyone who runs itself, up to the next hero's turn."
        self.play_foes = Button("Play the foes", partial(self.run, "play_foes"), key="K", hint=hint)
        self.next_turn = Button("", partial(self.run, "next_turn"), "primary", key="N")
        self.end = Button("End the fight", partial(self.run, "end_fight"), "primary", key="Shift+N")
        self.add, self.more = (
            MenuButton("Add", partial(fill_add_menu, self.run)),
            MenuButton(
                "More",
                lambda menu: fill_more_menu(self.run, menu, shows_forecast=workspace.settings.shows_forecast),
            ),
        )

        self.forecast, self.roster = ForecastStrip(self), Roster(self._picked)
        self.actor_card, self.card = (
            CombatantCard(self, "The one who acts"),
            CombatantCard(self, "The selected"),
        )
        self.ground = MapPanel(self, self._token_clicked, self._move)
        self.field, self.feed, self.notes = self.ground.field, Feed(), EncounterNotes(self)
        self.deeds = Deeds(self, panel.controls.set_weapon)
        self.tabs = Tabs((_FEED, _NOTES), self._turn_tab, size=12)
        self._story = Card(margin=6)
        undo = Button("Undo", partial(self.run, "undo"), "link", size=12)
        self._story.add(row(self.tabs, STRETCH, undo), (self.feed, 1), (self.notes, 1))
        self._side = holder(column((self.roster, 5), (self.actor_card, 3), (self.card, 4)))
        self._middle = column((self.ground, 1), self._story, spacing=2)
        self._body = holder(column(self.forecast, (row(self._side, (self._middle, 1)), 1)))
        offers = (
            ("Add the party", "add_party"),
            ("Add foes…", "add_foes"),
            ("Paste your notes…", "paste_profiles"),
        )
        self.invitation = EmptyState(
            "No one is here yet",
            "Add the party and some foes. The forecast then says how the fight is likely to go.",
            [(text, partial(self.run, command)) for text, command in offers],
        )
        self._tip = Tip(workspace.settings, "encounter", _TIP)
        header = row(
            (self.name, 1), self.round, self.add, self.more, self.play_foes, self.next_turn, self.end
        )
        self.setLayout(column(header, self._tip, self.invitation, (self._body, 1)))
        panel.set_actions(self.deeds)
        panel.refreshed.connect(self._draw_volley)

    @property
    def encounter_id(self) -> str:
        return self.workspace.place.subject

    @property
    def acting_id(self) -> str:
        """Before the fight starts, whoever is selected can try a shot."""
        now = self.fight.encounter.now
        return self._out_of_turn or (now.combatant if now else next(iter(self.selected), ""))

    def scene(self) -> FightScene:
        if not self.acting_id:
            raise Refusal("The attacks of whoever's turn it is appear here.")
        scene, campaign = self._scene, self.session.campaign
        wanted = self.encounter_id, self.acting_id, self._is_free_blow
        if not (
            scene
            and scene.campaign is campaign
            and (scene.encounter_id, scene.attacker.id, scene.is_free_blow) == wanted
        ):
            scene = self._scene = FightScene(campaign, *wanted[:2], free_blow=self._is_free_blow)
        return scene

    # Showing

    def refresh(self) -> None:
        campaign = self.session.campaign
        self.fight = table = Table(campaign, self.encounter_id)
        encounter = table.encounter
        self._follow_the_turn()
        self._shown = self.workspace.place, id(campaign)
        self.stage = self.scene().view if self.acting_id else Stage.of_encounter(campaign, encounter.id)
        self._show_header()
        show_if(self.invitation, not table.combatants)
        show_if(self._side, table.combatants)
        self._tip.message.setText(_TIP if encounter.round else f"N starts. {_TIP}")
        is_beginning = table.combatants and encounter.round < 2 and not encounter.ended
        show_if(self._tip, is_beginning and not self._tip.is_dismissed)
        show_if(self.forecast, table.combatants and self.workspace.settings.shows_forecast)
        if self.workspace.settings.shows_forecast:
            self.forecast.refresh()
        for part in (self.ground, self.notes, self.deeds):
            part.refresh()
        if self.panel.question.interruption:
            self._show_so_far()
        self._show_field(self.stage, self.acting_id, [self._asked] if self._asked else self.selected)
        self._fit()
        # Not while the GM prepares another fight, which the players should not see.
        if self.players and encounter.round:
            self.players.follow(encounter.id)

    def _show_field(self, stage: Stage, acting: str, selected: Sequence[str]) -> None:
        assert stage.table, "only an encounter has a map"
        self.roster.show_fight(stage.table, stage, selected)
        self.field.show_chart(chart_of(stage, for_players=False), self.session.path, acting, selected)
        self.feed.show_rows(feed_of(stage.campaign, self.encounter_id, for_players=False))

    def _show_so_far(self) -> None:
        """A player who is asked to parry must see what has led up to it."""
        self.deeds.hide()
        if so_far := self.panel.question.so_far:
            self.stage = Stage.of_encounter(so_far, self.encounter_id)
            self.fight = Table(so_far, self.encounter_id)
            self._show_header()

    @property
    def _asked(self) -> str:
        question = self.panel.question
        who = question.asked if question.interruption else None
        return who.id if who and who.id in self.fight.combatants else ""

    @property
    def _is_current(self) -> bool:
        """Qt may resize the page before it has been refreshed."""
        place = self.workspace.place
        return self._shown == (place, id(self.session.campaign))

    def _follow_the_turn(self) -> None:
        table, encounter = self.fight, self.fight.encounter
        now, moment = encounter.now, (encounter.id, encounter.round, encounter.now)
        if moment != self._moment:
            if (encounter.id, not encounter.round) != (self._moment[0], not self._moment[1]):
                self.tabs.choose(_FEED if encounter.round or encounter.ended else _NOTES)
            self._moment, self._out_of_turn, self.selected = moment, "", [now.combatant] if now else []
            self._is_by_hand = False
            if now:
                announce(self, f"{table.body(now.combatant).title}'s turn")
        self.selected = [each for each in self.selected if each in table.combatants] or list(
            table.combatants
        )[:1]
        if self._out_of_turn not in table.combatants:
            self._out_of_turn, self._is_free_blow = "", False

    def _show_header(self) -> None:
        encounter = self.fight.encounter
        is_decided = encounter.round and self.stage.fight.sides_left < 2
        is_a_foes_turn = bool(encounter.now and runs_itself(self.fight[encounter.now.combatant]))
        self.name.show_value(encounter.name)
        self.round.setText(
            f"Round {encounter.round}" if encounter.round else "Ended" if encounter.ended else ""
        )
        self.next_turn.relabel("Next turn" if encounter.round else "Start")
        set_role(self.next_turn, "" if is_decided or is_a_foes_turn else "primary")
        set_role(self.play_foes, "primary" if is_a_foes_turn else "")
        show_if(self.play_foes, encounter.round and not is_decided)
        show_if(self.end, is_decided)

    def _show_cards(self) -> None:
        """The lower card is the selected's, or until someone is selected, the target's."""
        actor, has_two = (
            self.acting_id,
            self.window().height() >= px(_ROOM_FOR_TWO_CARDS) and bool(self.fight.encounter.round),
        )
        target = self.scene().attack.setup.arrows[:1] if self.fight.encounter.round else ()
        shown = (
            list(target) if target and not self._is_by_hand and self.selected == [actor] else self.selected
        )
        shown = [self._asked] if self._asked else shown
        show_if(self.actor_card, has_two and shown != [actor])
        if not self.actor_card.isHidden():
            self.actor_card.show_fighters([actor], "acts now")
        part = "target" if shown == list(target) else self.fight[shown[0]].side
        self.card.show_fighters(shown, "is asked" if self._asked else part)

    def _fit(self) -> None:
        uses_map = self.fight.encounter.uses_map
        self._side.setFixedWidth(max(px(216), min(self.width() * (24 if uses_map else 40) // 100, px(420))))
        tall = max(px(128), self.height() // 5)
        self._story.setMinimumHeight(px(84))
        self._story.setMaximumHeight(tall if uses_map else 100_000)
        self._middle.setStretchFactor(self.ground, 3 if uses_map else 0)
        self._middle.setStretchFactor(self._story, 1)
        if self.selected:
            self._show_cards()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_current:
            self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.workspace.place.kind != "encounter":
            self.deeds.hide()

    def _turn_tab(self, name: str) -> None:
        show_if(self.feed, name == _FEED)
        show_if(self.notes, name == _NOTES)

    def _draw_volley(self) -> None:
        if self.workspace.place.kind != "encounter":
            self.deeds.hide()
            return
        scene, volley, report, flights = self.panel.scene, self.panel.volley, self.panel.report, []
        if self.panel.question.interruption:
            volley = None
        elif report:
            for arrow, result in zip(report.arrows, report.results, strict=True):
                flights.append(Flight(report.before[arrow.target].id, "hit" if result.hit else "miss"))
        elif scene and volley:
            for arrow, chance in zip(volley.arrows, hit_chances(volley.arrows), strict=True):
                flights.append(Flight(scene.targets[arrow.target].id, percent(chance or 0)))
        self.field.show_volley(rings_of(self.stage.fight, self.acting_id, volley), flights)

    # Selecting

    def select(self, ids: Sequence[str]) -> None:
        self.selected, self._is_by_hand = list(ids), True
        self.workspace.refresh()

    def act_out_of_turn(self, combatant_id: str, *, free_blow: bool = False) -> None:
        self._out_of_turn, self._is_free_blow, self.selected = combatant_id, free_blow, [combatant_id]
        self.workspace.refresh()

    def _picked(self, ids: Sequence[str]) -> None:
        """One enemy of whoever acts becomes its target too."""
        table, actor = self.fight, self.acting_id
        self.select(ids)
        picked = table[ids[0]]
        is_enemy = len(ids) == 1 and table.encounter.round and picked.side != table[actor].side
        if is_enemy and table.is_standing(picked) and not self.panel.question.is_open:
            self.panel.targets.clicked(picked.id)

    def _token_clicked(self, combatant_id: str) -> None:
        if not QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            self._picked([combatant_id])
        elif combatant_id in self.selected:
            self.select([each for each in self.selected if each != combatant_id])
        else:
            self.select([*self.selected, combatant_id])

    # Edits

    def run(self, command: str) -> None:
        self.workspace.command.emit(command)

    def edit(self, label: str, edit: Callable[[Campaign], Campaign]) -> None:
        self.session.apply(label, edit)

    def change(self, label: str, **fields: object) -> None:
        key = self.encounter_id
        self.session.apply(
            label, lambda c: with_encounter(c, replace(encounter_of(c, key), **fields)), label + key
        )

    def act(self, label: str, intent: turns.Intent, ids: Sequence[str] = ()) -> None:
        key, ids = self.encounter_id, ids or self.actors
        self.session.play(
            label, lambda campaign, dice, anyway: turns.act(campaign, key, ids, intent, dice, anyway=anyway)
        )

    @property
    def actors(self) -> list[str]:
        """A selected group, or else whoever acts."""
        return self.selected if len(self.selected) > 1 else [self.acting_id]

    def _move(self, combatant_id: str, place: Point) -> None:
        """Whoever acts pays for its move. With Alt, or for anyone else, the GM is only placing a token."""
        is_placing = QApplication.keyboardModifiers() & Qt.KeyboardModifier.AltModifier
        if self.fight.encounter.round and combatant_id == self.acting_id and not is_placing:
            self.act("Move", turns.going_to(place), [combatant_id])
        else:
            self.session.apply(
                "Place a token",
                lambda c: encounters.place(c, self.encounter_id, combatant_id, place),
                f"place:{combatant_id}",
            )
