"""The encounter page: the turn order, the map, and the selected combatant's card."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from archersheet.campaign import encounters, log
from archersheet.campaign.attack_setup import FightScene
from archersheet.campaign.document import Point, encounter_of, with_encounter
from archersheet.campaign.table import Table
from archersheet.core.base.records import FARTHEST, Refusal
from archersheet.core.base.wording import percent
from archersheet.core.combat.volley import hit_chances
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.base.page import Host, Page
from archersheet.ui.encounter.card import CombatantCard
from archersheet.ui.encounter.map import Field, Flight
from archersheet.ui.encounter.roster import Roster
from archersheet.ui.menus import COMMANDS
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row
from archersheet.ui.widgets.pictures import choose_picture
from archersheet.ui.widgets.text import Label, ShortLabel, explain, note, show_if

if TYPE_CHECKING:
    from archersheet.ui.encounter.players import PlayersWindow

_MAP_PIXELS = 3000


class EncounterPage(Page):
    has_panel = True

    def __init__(self, workspace: Host, panel: AttackPanel) -> None:
        super().__init__(workspace)
        self.panel = panel
        self.selected: list[str] = []
        self.players: PlayersWindow | None = None
        self._out_of_turn = ""
        self._moment: object = None
        self._scene: FightScene | None = None
        command = workspace.command.emit
        self.name = TextField(
            "Encounter name", lambda name: self._change("Rename the encounter", name=name), flat=True
        )
        self.name.setFont(theme.font(22, serif=True))
        self.round = Label(role="muted")
        self.next_turn = Button("", lambda: command("next_turn"), "primary", hint="Or press N")
        self.add = MenuButton("Add", self._fill_add)
        self.more = MenuButton("More", self._fill_more)
        self.roster = Roster(self.select)
        self.field = Field(self._token_clicked, self._move)
        self.ruler = Button(
            "Ruler",
            self.field.toggle_ruler,
            "link",
            hint="Drag on the map to measure. Or press R there.",
            size=12,
        )
        self.ruler.setCheckable(True)
        self.field.ruler_changed.connect(self.ruler.setChecked)
        zooms = (("−", 0.8, "Zoom out"), ("+", 1.25, "Zoom in"), ("Fit", 0, "Zoom to fit"))
        tools = [
            Button(text, partial(self.field.zoom, by), "link", name=name, size=12) for text, by, name in zooms
        ]
        self._map = holder(column((self.field, 1), row(self.ruler, STRETCH, *tools), spacing=2))
        self.latest = ShortLabel(role="muted", size=12)
        self.card = CombatantCard(self)
        self._invitation = holder(
            column(
                STRETCH,
                note("No one is here yet. Add the party and some foes, then start the fight."),
                row(
                    Button("Add the party (P)", lambda: command("add_party")),
                    Button("Add foes… (F)", lambda: command("add_foes")),
                    STRETCH,
                ),
                STRETCH,
                margin=30,
            )
        )
        self._body = holder(
            column((row((self.roster, 2), (self._map, 3)), 1), self.latest, self.card, spacing=4)
        )
        self.setLayout(
            column(
                row((self.name, 1), self.round, self.add, self.more, self.next_turn),
                (self._body, 1),
                (self._invitation, 1),
            )
        )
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
        if not (
            scene
            and scene.campaign is campaign
            and (scene.encounter_id, scene.attacker.id) == (self.encounter_id, self.acting_id)
        ):
            scene = self._scene = FightScene(campaign, self.encounter_id, self.acting_id)
        return scene

    def refresh(self) -> None:
        self.fight = fight = Table(self.session.campaign, self.encounter_id)
        encounter, now = fight.encounter, fight.encounter.now
        moment = encounter.id, encounter.round, now
        if moment != self._moment:
            self._moment, self._out_of_turn, self.selected = moment, "", [now.combatant] if now else []
        self.selected = [each for each in self.selected if each in fight.combatants] or list(
            fight.combatants
        )[:1]
        if self._out_of_turn not in fight.combatants:
            self._out_of_turn = ""
        self.name.show_value(encounter.name)
        self.round.setText(
            f"Round {encounter.round}" if encounter.round else "Ended" if encounter.ended else ""
        )
        self.next_turn.relabel("Next turn" if encounter.round else "Start")
        for widget, wanted in (
            (self._invitation, not fight.combatants),
            (self._body, fight.combatants),
            (self._map, encounter.uses_map),
        ):
            show_if(widget, wanted)
        self.roster.show_fight(fight, self.selected)
        self.field.show_fight(fight, self.session.path, self.acting_id, self.selected)
        self.card.show_combatant(fight, self.selected)
        self._show_latest()
        # Not while the GM prepares another fight, which the players should not see.
        if self.players and self.players.isVisible() and encounter.round:
            self.players.follow(encounter.id)

    def _show_latest(self) -> None:
        if self.fight.encounter.round and len(self.fight.standing_sides()) < 2:
            text = "Only one side is left standing. “End the fight” is under More."
            explain(self.latest, text)
        else:
            last = log.latest(self.session.campaign.log)
            text = " · ".join((last.title, *last.lines[:1])) if last.encounter == self.encounter_id else ""
            explain(self.latest, text and last.text[:1500])
        self.latest.setText(text)

    def _draw_volley(self) -> None:
        scene, volley, report = (
            self.panel.scene,
            self.panel.volley,
            self.panel.report,
        )
        flights = []
        if report:
            for arrow, result in zip(report.arrows, report.results, strict=True):
                flights.append(Flight(report.before[arrow.target].id, "hit" if result.hit else "miss"))
        elif scene and volley:
            for arrow, chance in zip(volley.arrows, hit_chances(volley.arrows), strict=True):
                flights.append(Flight(scene.targets[arrow.target].id, percent(chance or 0)))
        if self.workspace.place.kind == "encounter":
            self.field.show_volley(volley.bands if volley else (), flights)

    # Selecting

    def select(self, ids: Sequence[str]) -> None:
        self.selected = list(ids)
        self.workspace.refresh()

    def act_out_of_turn(self, combatant_id: str) -> None:
        self._out_of_turn = combatant_id
        self.workspace.refresh()

    def _token_clicked(self, combatant_id: str) -> None:
        fight = self.fight
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            self.select(
                [each for each in self.selected if each != combatant_id]
                if combatant_id in self.selected
                else [*self.selected, combatant_id]
            )
            return
        is_target = (
            fight.encounter.round
            and self.acting_id
            and fight[combatant_id].side != fight[self.acting_id].side
        )
        self.select([combatant_id])
        if is_target and fight.is_standing(fight[combatant_id]):
            self.panel.targets.clicked(combatant_id)

    # Edits

    def _move(self, combatant_id: str, place: Point) -> None:
        self.session.apply(
            "Move",
            lambda c: encounters.place(c, self.encounter_id, combatant_id, place),
            f"move:{combatant_id}",
        )

    def _change(self, label: str, **fields: object) -> None:
        self.session.apply(
            label,
            lambda c: with_encounter(c, replace(encounter_of(c, self.encounter_id), **fields)),
            label + self.encounter_id,
        )

    def _commands(self, menu: QMenu, *ids: str) -> None:
        for each in ids:
            menu_item(menu, COMMANDS[each].text.replace("&", ""), partial(self.workspace.command.emit, each))

    def _fill_add(self, menu: QMenu) -> None:
        self._commands(menu, "add_party", "add_foes", "roll_npc")

    def _fill_more(self, menu: QMenu) -> None:
        encounter = self.fight.encounter
        self._commands(menu, "end_fight", "award_xp", "after_the_fight", "players_window", "export_pdf")
        menu.addSeparator()
        menu_item(
            menu,
            "Use the map",
            lambda: self._change("Use the map", uses_map=not encounter.uses_map),
            checked=encounter.uses_map,
        )
        menu_item(
            menu,
            "Background picture…",
            lambda: choose_picture(self, self.session.path, _MAP_PIXELS, self._scale_background),
        )
        if encounter.background:
            menu_item(menu, "Scale the picture…", lambda: self._scale_background(encounter.background))
            menu_item(menu, "Remove the picture", lambda: self._change("Remove the picture", background=""))
        menu.addSeparator()
        self._commands(menu, "duplicate_encounter", "delete_encounter")

    def _scale_background(self, name: str) -> None:
        width = NumberField(
            "Width of the picture in yards",
            least=1,
            most=FARTHEST,
            value=self.fight.encounter.background_yards,
        )
        ask_form(
            self,
            "Background picture",
            "Use it",
            lambda: self._change("Background picture", background=name, background_yards=width.typed),
            form(width),
        )
