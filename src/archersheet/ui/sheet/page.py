"""The page that shows a character's sheet, and works out what each purchase would add."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.fight.attack_setup import Scene
from archersheet.core.advice.ranking import best_wounds, ranked_targets
from archersheet.core.base.slices import Work
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import Character, Offer, Setup
from archersheet.games import GAME_NAMES, other_game
from archersheet.ui.attack.panel import AttackPanel
from archersheet.ui.base.page import Host, Page, Place
from archersheet.ui.base.subject import SheetTab, Subject
from archersheet.ui.menus import COMMANDS
from archersheet.ui.sheet.sheet import Sheet
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.guidance import EmptyState, Tip
from archersheet.ui.widgets.layout import STRETCH, Beside, column, row
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import Label, show_if

_AFTER_THE_RANKING_MS = 150
_TOOLS = (("I am hit", "damage"), ("Rest", "rest"), ("Roll dice", "roll_dice"))
_TIP_KEY = "sheet"
_TIP = "Try it: {}click a score or a test to roll it. Ctrl+Z undoes anything."


def gains(scene: Scene, offers: Sequence[Offer[Character]]) -> Work[dict[str, str]]:
    game, attack, found = scene.game, scene.attack, {}
    now = yield from best_wounds(game, attack, scene.attacker)
    unit = f"{'an' if game.planner.time_unit[0] in 'aeiou' else 'a'} {game.planner.time_unit}"
    for offer in offers:
        gain = (yield from best_wounds(game, attack, offer.take(Dice(rng=Random(0))))) - now
        found[offer.key] = (
            f"{gain:+.{1 if gain >= 0.1 else 2}f} wounds {unit}"
            if gain >= 0.005
            else "adds nothing to this shot"
        )
    return found


class SheetPage(Page):
    has_panel = True

    def __init__(self, workspace: Host, panel: AttackPanel) -> None:
        super().__init__(workspace)
        self.panel = panel
        self.subject: Subject[Character, object] = Subject(self.session)
        self.subject.setParent(self)  # or its connections would keep a closed campaign in memory
        self.subject.careers_wanted.connect(
            lambda career: workspace.go(Place("library", f"careers/{career}"))
        )
        self.subject.command.connect(workspace.command)
        self.tools = [self._tool(text, command) for text, command in _TOOLS if command in COMMANDS]
        is_told = _TIP_KEY in workspace.settings.dismissed_tips
        self._tip = None if is_told else Tip(workspace.settings, _TIP_KEY, _TIP.format(""), *self._welcome())
        self.sheet = Sheet(self.subject, tools=self.tools, tip=self._tip)
        self.task = SlicedTask(self, _AFTER_THE_RANKING_MS)
        self._question: object = None
        self._empty: QWidget | None = None
        self._box = column(self.sheet)
        self.setLayout(self._box)
        panel.refreshed.connect(self._weigh_offers)
        panel.refreshed.connect(self._word_tip)
        self.sheet.tab_changed.connect(self._weigh_offers)

    def _tool(self, text: str, command: str) -> Button:
        key = next((each.toString() for each in COMMANDS[command].shortcuts), "")
        return Button(text, lambda: self.workspace.command.emit(command), size=12, key=key)

    def _welcome(self) -> list[QWidget]:
        """A sample says what it is, and where else to go."""
        path, game, command = str(self.session.path), self.session.campaign.game, self.workspace.command.emit
        if not any(each.is_sample and each.path == path for each in self.workspace.settings.recent):
            return []
        words = Label(f"This is a sample for {GAME_NAMES[game]}.", size=12, bold=True, wrap=True)
        words.setIndent(4)
        other = Button(
            f"See {GAME_NAMES[other_game(game)]}", lambda: command("other_sample"), "small", size=12
        )
        own = Button("Make your own hero…", lambda: command("own_hero"), "small", size=12)
        return [Beside(540, (words, 1), row(other, own, STRETCH, spacing=4), spacing=4)]

    def _invitation(self) -> QWidget:
        command = self.workspace.command.emit
        return EmptyState(
            "No characters yet",
            "Roll one in a click, make your own, type in a veteran, "
            "or drop a character's file on this window.",
            [
                ("New character", lambda: command("new_character")),
                ("Import one…", lambda: command("import_character")),
            ],
        )

    def refresh(self) -> None:
        self.subject.body_id = self.workspace.character_id
        if not self.subject.body_id and self._empty is None:
            self._empty = self._invitation()
            self._box.addWidget(self._empty)
        if self._empty:
            show_if(self._empty, not self.subject.body_id)
        show_if(self.sheet, self.subject.body_id)
        self.sheet.refresh()

    def start_typing(self) -> None:
        self.sheet.tabs.choose(SheetTab.FRONT)
        self.subject.typing_wanted.emit()

    def _word_tip(self) -> None:
        scene = self.panel.scene
        if self._tip and scene and self.panel.loose_button.isEnabled():
            verb = "strike" if scene.attack.arm.melee else "shoot"
            self._tip.message.setText(_TIP.format(f"press L to {verb}, or "))
        elif self._tip:
            self._tip.message.setText(_TIP.format(""))

    def _weigh_offers(self) -> None:
        scene, question = self.panel.scene, None
        if (
            self.workspace.place.kind == "sheet"
            and scene
            and scene.attack.arrows[:1]
            and scene.attack.arrows[0] in ranked_targets(scene.attack)
        ):
            setup = scene.attack.setup
            archer = replace(scene.attacker, setup=Setup(), name="", notes="", spells="", details={})
            question = (
                scene.game,
                archer,
                scene.targets[scene.attack.arrows[0]],
                setup.switches,
                setup.modifier,
                setup.actions_spent,
                self.sheet.tabs.current,
            )
        if question != self._question:
            self._question = question
            self._show_gains({})
            self.task.cancel()
            if scene and question:
                self.task.start(self._work(scene), self._show_gains)

    def _work(self, scene: Scene) -> Work[dict[str, str]]:
        offers = self.sheet.tab.shooting_offers(scene.attacker)
        return (yield from gains(scene, offers)) if offers else {}

    def _show_gains(self, found: dict[str, str]) -> None:
        if found != self.subject.gains:
            self.subject.gains = found
            self.subject.gains_changed.emit()
