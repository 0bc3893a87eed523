"""The encounter page: a large map, with the turn order, cards, the forecast and what happened around it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import PARTY, Campaign, Point, encounter_of, with_encounter
from archersheet.campaign.fight import encounters, meetings, turns
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.spectacle import chart_of, feed_of
from archersheet.campaign.fight.stage import Stage, runs_itself
from archersheet.campaign.fight.table import Table
from archersheet.core.advice.standing import Stand, where_to_stand
from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import finish
from archersheet.core.base.wording import percent
from archersheet.core.combat.volley import hit_chances
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.base.page import Host, Page
from archersheet.ui.encounter.card import CombatantCard
from archersheet.ui.encounter.deeds import Deeds
from archersheet.ui.encounter.feed import Feed
from archersheet.ui.encounter.forecast import ForecastStrip
from archersheet.ui.encounter.map import Field
from archersheet.ui.encounter.map_panel import MapPanel
from archersheet.ui.encounter.notes import EncounterNotes
from archersheet.ui.encounter.overlays import Flight, Preview, preview_of, rings_of
from archersheet.ui.encounter.page_menus import fill_add_menu, fill_more_menu
from archersheet.ui.encounter.roster import Roster
from archersheet.ui.encounter.stands import Stands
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
_ROOMY = 1600, 850  # a window in which the turn order fits under the attack
_ROUND_THE_ORDER = 375  # the headings over it, and a card under it
_STORY, _LOW_STORY = 196, 96
_TIP = "On a hero's turn, click a foe, then L attacks or U moves up. K then plays the foes."


def _way_to(stand: Stand) -> Sequence[complex]:
    return stand.move.route.points if stand.move and stand.move.route else [stand.place]


class EncounterPage(Page):
    """An encounter, being prepared or played."""

    has_panel = True
    table: Table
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
        self.is_as_players = self._is_unfolded = False
        self._unseen: Collection[str] = ()  # foes that are kept from someone who plays alone
        self._is_roomy: bool | None = None
        self._stands_for: object = None

        self.name = TextField(
            "Encounter name", lambda name: self.change("Rename the encounter", name=name), flat=True
        )
        self.name.setFont(theme.font(22, serif=True))
        self.round = Label(role="muted")
        hint = "Ends this turn, and plays everyone who runs itself, up to the next hero's turn."
        self.play_foes = Button("Play the foes", partial(self.run, "play_foes"), key="K", hint=hint)
        self.next_turn = Button("", partial(self.run, "next_turn"), "primary", key="N")
        for button, width in (
            (self.play_foes, 128),
            (self.next_turn, 108),
        ):  # whichever of them is the primary
            button.setFixedSize(px(width), px(30))
        self.end = Button("End the fight", partial(self.run, "end_fight"), "primary", key="Shift+N")
        self.slip = Button("Slip away", partial(self.run, "slip_away"), hint="They have not noticed you.")
        self.add, self.more = (
            MenuButton("Add", partial(fill_add_menu, self.run)),
            MenuButton(
                "More",
                lambda menu: fill_more_menu(
                    self.run, menu, shows_forecast=self.shows_forecast, alone=self.session.campaign.alone
                ),
            ),
        )

        self.forecast, self.roster = ForecastStrip(self), Roster(self._picked)
        self.card, self.stands = CombatantCard(self, "The selected"), Stands(self._stand)
        self._tip = Tip(workspace.settings, "encounter", _TIP)
        self.field = Field(self._token_clicked, self._move, self._preview)
        self.field.way_chosen.connect(self.stands.pick)
        self.ground, self.feed, self.notes = (
            MapPanel(self, self.field, self._tip),
            Feed(),
            EncounterNotes(self),
        )
        self.deeds = Deeds(self)
        self.tabs = Tabs((_FEED, _NOTES), self._turn_tab, size=12)
        self._story = Card(margin=6)
        undo = Button("Undo", partial(self.run, "undo"), "link", size=12)
        self._taller = Button("Taller", self._fit, "link", hint="More room to read, and less map", size=12)
        self._taller.setCheckable(True)
        self._story.box.setSpacing(px(2))
        self._story.add(
            row(self.tabs, self.notes.rewards, STRETCH, self._taller, undo, spacing=0),
            (self.feed, 1),
            (self.notes, 1),
        )
        self._beside, self._below = column(self.roster, self.card), row((self._story, 3))
        self._side, self._foot = holder(self._beside), holder(self._below)
        self._middle = column((self.ground, 1), self._foot)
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
        buttons = self.slip, self.end, self.add, self.more, self.play_foes, self.next_turn
        header = row((self.name, 1), self.round, *buttons)
        self.setLayout(column(header, self.invitation, (self._body, 1)))
        panel.set_actions(self.deeds, self.stands, self.stands.take_digit)
        panel.refreshed.connect(self._draw_volley)

    @property
    def encounter_id(self) -> str:
        return self.workspace.place.subject

    @property
    def acting_id(self) -> str:
        """Before the fight starts, whoever is selected can try a shot."""
        now = self.table.encounter.now
        acting = self._out_of_turn or (now.combatant if now else next(iter(self.selected), ""))
        return "" if acting in self._unseen else acting

    @property
    def shows_forecast(self) -> bool:
        return self._is_unfolded if self.session.campaign.alone else self.workspace.settings.shows_forecast

    def toggle_forecast(self) -> None:
        if self.session.campaign.alone:
            self._is_unfolded = not self._is_unfolded
        else:
            self.workspace.settings.shows_forecast = not self.shows_forecast
        self.workspace.refresh()

    def scene(self) -> FightScene:
        if not self.acting_id and self.table.encounter.now:
            raise Refusal("Something is out there. K plays its turn.")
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
        self.table = table = Table(campaign, self.encounter_id)
        encounter = table.encounter
        self._unseen = table.unseen()
        self._follow_the_turn()
        self._shown = self.workspace.place, id(campaign)
        self.stage = self.scene().stage if self.acting_id else Stage.of_encounter(campaign, encounter.id)
        self._show_header()
        show_if(self.invitation, not table.combatants)
        self._tip.message.setText(_TIP if encounter.round else f"N starts. {_TIP}")
        is_beginning = table.combatants and encounter.round < 2 and not encounter.ended
        show_if(self._tip, is_beginning and not self._tip.is_dismissed)
        show_if(self.forecast, table.combatants and self.shows_forecast)
        if self.shows_forecast:
            self.forecast.refresh()
        for part in (self.ground, self.notes):
            part.refresh()
        if self.acting_id:
            self.deeds.refresh()
        else:
            self.deeds.hide()
        if self.panel.question.interruption:
            self._show_so_far()
        if self._stands_for != (self._shown, self.acting_id, self.is_as_players):
            self._show_stands(())
        self._show_field(self.stage, self.acting_id, [self._asked] if self._asked else self.selected)
        self._fit()
        # Not while the GM prepares another fight, which the players should not see.
        if self.players and encounter.round:
            self.players.follow(encounter.id)

    def _show_field(self, stage: Stage, acting: str, selected: Sequence[str]) -> None:
        assert stage.table, "only an encounter has a map"
        self.roster.show_fight(stage.table, stage, selected)
        ground, actor = stage.fight.ground, stage.fight.by_id.get(acting)
        is_shaded = stage.fight.round and ground.hides and not self.is_as_players
        self.field.vista = ground.vista(actor.place) if actor and is_shaded else None
        self.field.show_chart(
            chart_of(stage, for_players=self.is_as_players), self.session.path, acting, selected
        )
        self.feed.show_rows(feed_of(stage.campaign, self.encounter_id, for_players=bool(self._unseen)))

    def _show_so_far(self) -> None:
        """A player who is asked to parry must see what has led up to it."""
        self.deeds.hide()
        if so_far := self.panel.question.so_far:
            self.stage = Stage.of_encounter(so_far, self.encounter_id)
            self.table = Table(so_far, self.encounter_id)
            self._show_header()

    @property
    def _asked(self) -> str:
        question = self.panel.question
        who = question.asked if question.interruption else None
        return who.id if who and who.id in self.table.combatants else ""

    @property
    def _is_current(self) -> bool:
        """Qt may resize the page before it has been refreshed."""
        place = self.workspace.place
        return self._shown == (place, id(self.session.campaign))

    def _follow_the_turn(self) -> None:
        table, encounter = self.table, self.table.encounter
        now, moment = encounter.now, (encounter.id, encounter.round, encounter.now, table.is_played_blind)
        if moment != self._moment:
            if (encounter.id, not encounter.round) != (self._moment[0], not self._moment[1]):
                is_told = encounter.round or encounter.ended or table.is_played_blind
                self.tabs.choose(_FEED if is_told else _NOTES)
            self._moment, self._out_of_turn, self.selected = moment, "", [now.combatant] if now else []
            self._is_by_hand = False
            if self.session.campaign.alone:
                self.is_as_players = table.is_played_blind
            if now and now.combatant not in self._unseen:
                announce(self, f"{table.body(now.combatant).title}'s turn")
        known = [each for each in table.combatants if each not in self._unseen]
        self.selected = [each for each in self.selected if each in known] or known[:1]
        if self._out_of_turn not in table.combatants:
            self._out_of_turn, self._is_free_blow = "", False

    def _show_header(self) -> None:
        encounter = self.table.encounter
        is_decided = encounter.round and turns.is_decided(self.stage.fight)
        is_a_foes_turn = bool(encounter.now and runs_itself(self.table[encounter.now.combatant]))
        self.name.show_value(encounter.name)
        self.round.setText(
            f"Round {encounter.round}" if encounter.round else "Ended" if encounter.ended else ""
        )
        self.next_turn.relabel("Next turn" if encounter.round else "Start")
        set_role(self.next_turn, "" if is_decided or is_a_foes_turn else "primary")
        set_role(self.play_foes, "primary" if is_a_foes_turn else "")
        show_if(self.play_foes, encounter.round)
        self.play_foes.setEnabled(self.stage.fight.sides_left > 1)
        show_if(self.end, is_decided)
        show_if(self.slip, meetings.may_slip_away(self.table))

    def _show_card(self) -> None:
        """The selected's. Until someone is selected it is a foe's: the one who acts, or a hero's target."""
        actor, shown, part = self.acting_id, self.selected, self.table[self.selected[0]].side
        if self._asked:
            shown, part = [self._asked], "is asked"
        elif self.table.encounter.round and shown == [actor]:
            target = () if self._is_by_hand or part != PARTY else self.scene().attack.setup.arrows[:1]
            shown, part = (list(target), "target") if target else (shown, "acts now")
        self.card.show_fighters(shown, part)

    def _fit(self) -> None:
        """By the window's size, since the page itself grows with what it shows."""
        uses_map, window = self.table.encounter.uses_map, self.window()
        is_roomy = uses_map and window.width() >= px(_ROOMY[0]) and window.height() >= px(_ROOMY[1])
        if is_roomy != self._is_roomy:
            self._is_roomy = is_roomy
            (self.panel.foot if is_roomy else self._beside).addWidget(self.roster)
            (self._below if is_roomy else self._beside).addWidget(self.card, 3)
        for part in (self.roster, self.card):
            show_if(part, self.selected)
        show_if(self._side, self.selected and not is_roomy)
        self._side.setFixedWidth(max(px(204), min(self.width() * (24 if uses_map else 40) // 100, px(420))))
        self.forecast.fit(is_roomy=is_roomy or not uses_map)
        self.roster.fit_into(window.height() * 2 // 5 if is_roomy else window.height() - px(_ROUND_THE_ORDER))
        story = px(_STORY) if is_roomy else max(px(_LOW_STORY), window.height() // 8)
        self._foot.setMaximumHeight(story if uses_map and not self._taller.isChecked() else 100_000)
        self._taller.relabel("Lower" if self._taller.isChecked() else "Taller", "Taller")
        show_if(self._taller, uses_map)
        self._middle.setStretchFactor(self.ground, int(uses_map))
        self._middle.setStretchFactor(self._foot, 1)
        if self.selected:
            self._show_card()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_current:
            self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.workspace.place.kind != "encounter":
            self._leave_the_panel()

    def _leave_the_panel(self) -> None:
        self.deeds.hide()
        self.roster.hide()
        self._show_stands(())

    def _turn_tab(self, name: str) -> None:
        show_if(self.feed, name == _FEED)
        show_if(self.notes, name == _NOTES)
        show_if(self.notes.rewards, name == _NOTES)

    def _draw_volley(self) -> None:
        if self.workspace.place.kind != "encounter":
            self._leave_the_panel()
            return
        scene, volley, report, flights = self.panel.scene, self.panel.volley, self.panel.report, []
        if self.panel.question.interruption:
            volley = None
        elif report:
            for arrow, result in zip(report.arrows, report.results, strict=True):
                flights.append(Flight(report.before[arrow.target].id, "hit" if result.hit else "miss"))
        elif scene and volley:
            for arrow, chance in zip(volley.arrows, hit_chances(volley.arrows), strict=True):
                target = scene.targets[arrow.target].id
                if scene.setup.allow_anyway or (target, False) not in scene.barred:
                    flights.append(Flight(target, percent(chance or 0)))
        self.field.show_volley(rings_of(self.stage.fight, self.acting_id, volley), flights)

    # The ground

    def see_as_players(self, is_on: bool) -> None:
        """The map, the ways on it and Where to stand then know only what the heroes do."""
        self.is_as_players = is_on
        self.workspace.refresh()

    def _as_known(self) -> Stage:
        if not self.is_as_players:
            return self.stage
        stage = Stage.of_encounter(self.stage.campaign, self.encounter_id)
        for who in stage.fight.fighters:
            who.hidden = who.id not in self.field.tokens
        return stage

    def _pays(self, combatant_id: str) -> bool:
        """Whoever acts pays for its move. With Alt, or for anyone else, the GM is only placing a token."""
        is_placing = QApplication.keyboardModifiers() & Qt.KeyboardModifier.AltModifier
        return bool(self.table.encounter.round and combatant_id == self.acting_id and not is_placing)

    def _preview(self, combatant_id: str, place: Point) -> Preview:
        stage, pays = self._as_known(), self._pays(combatant_id)
        return preview_of(stage.fight, stage[combatant_id], complex(*place), self.field.fog, pays=pays)

    def toggle_stands(self) -> None:
        if self.stands.stands:
            self._stand(None)
            return
        stage, fog = self._as_known(), self.field.fog
        stands = finish(where_to_stand(stage.fight, stage[self.acting_id])) if self.acting_id else []
        if not stands:
            raise Refusal(
                "Where to stand needs a map, a fighter who is standing, and an enemy to reckon with."
            )
        self._show_stands(
            [each for each in stands if not (fog and each.move) or all(map(fog.shows, _way_to(each)))]
        )
        self._stands_for = self._shown, self.acting_id, self.is_as_players
        self.panel.refresh()
        self.stands.setFocus()

    def _show_stands(self, stands: Sequence[Stand]) -> None:
        if stands != self.stands.stands:
            if self.stands.hasFocus():
                self.field.setFocus()
            self.stands.show_stands(stands)
            self.field.ways = [_way_to(each) for each in stands if each.move]
            self.field.update()

    def _stand(self, stand: Stand | None) -> None:
        self._show_stands(())
        self.panel.refresh()
        if stand and stand.move:
            self._move(self.acting_id, (stand.place.real, stand.place.imag))

    # Selecting

    def select(self, ids: Sequence[str]) -> None:
        self.selected, self._is_by_hand = list(ids), True
        self.workspace.refresh()

    def act_out_of_turn(self, combatant_id: str, *, free_blow: bool = False) -> None:
        self._out_of_turn, self._is_free_blow, self.selected = combatant_id, free_blow, [combatant_id]
        self.workspace.refresh()

    def _picked(self, ids: Sequence[str]) -> None:
        """One enemy of whoever acts becomes its target too."""
        table, actor = self.table, self.acting_id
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
        if self._pays(combatant_id):
            self.act("Move", turns.going_to(place), [combatant_id])
        else:
            self.session.apply(
                "Place a token",
                lambda c: encounters.place(c, self.encounter_id, combatant_id, place),
                f"place:{combatant_id}",
            )
