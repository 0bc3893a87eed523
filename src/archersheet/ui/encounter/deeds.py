"""Over the attack panel: how the fighter whose turn it is stands, and what else it can do."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign.fight import turns
from archersheet.campaign.fight.stage import Stage, runs_itself
from archersheet.campaign.fight.states import closing_words, proposal, round_so_far, states
from archersheet.core.base.records import Refusal
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character
from archersheet.core.model.magic import Spell
from archersheet.ui.base.subject import Subject
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.widgets.buttons import Button, MenuButton, ShortButton, menu_item
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.text import ShortLabel, explain, show_if

_MOVE_UP = "Move up"
_ACCEPT = "Accept what it would do"


class Deeds(QWidget):
    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self._host = host
        self.state = ShortLabel(role="muted", size=12)
        self.aim = Button("Aim", partial(host.run, "aim"), "small", size=12, key="A")
        hint = "Towards its target. Coming into contact soon enough is a charge."
        self.close_in = Button(_MOVE_UP, partial(host.run, "close_in"), "small", size=12, key="U", hint=hint)
        self.group = Button("", partial(host.run, "group_shoots"), "small", size=12, key="G")
        self.cast = MenuButton("Cast", self._fill_spells, "small", name="Cast a spell", size=12)
        self.other = MenuButton("Other", self._fill, "small", name="Other actions", size=12)
        self.accept = ShortButton("", partial(host.run, "accept_proposal"), "small", size=12, key="Y")
        self._later = QTimer(self, singleShot=True, interval=20)
        self._later.timeout.connect(self._propose)
        buttons = row(self.aim, self.close_in, self.group, self.cast, self.other, STRETCH, spacing=3)
        self.setLayout(column(self.state, buttons, self.accept, spacing=3))

    def _fill(self, menu: QMenu) -> None:
        host, game = self._host, self._host.table.game
        for deed, text in game.combat.manoeuvres.items():
            menu_item(menu, text, partial(host.act, text, turns.doing(deed)))
        menu.addSeparator()
        menu_item(menu, "Delay\tZ", partial(host.run, "delay"), hint="Shift+Z steps back in")
        hint = "For the first enemy who comes into sight before its next turn"
        menu_item(menu, "Hold a shot\tShift+A", partial(host.run, "hold_shot"), hint=hint)
        menu_item(menu, "Flee", partial(host.run, "flee"), hint="Each enemy in contact gets a free blow")
        menu_item(menu, "Surrender", partial(host.act, "Surrender", turns.doing("surrender")))
        menu_item(menu, "Let its tactic play this turn", partial(host.run, "accept_proposal"))

    def _fill_spells(self, menu: QMenu) -> None:
        host = self._host
        for spell in host.table.game.magic.known(host.table.body(host.acting_id)):
            menu_item(menu, f"{spell.name}…", partial(self._cast, spell), hint=spell.gist)

    def _cast(self, spell: Spell) -> None:
        from archersheet.ui.play.spells import cast

        cast(self, Subject(self._host.session, self._host.acting_id, self._host.encounter_id), spell)

    def _closing_words(self, who: Fighter[Character]) -> str:
        fight = self._host.stage.fight
        try:
            target = turns.target_of(fight, who)
        except Refusal:
            return _MOVE_UP
        return _MOVE_UP if target in who.near else closing_words(fight, who, target)

    def refresh(self) -> None:
        host = self._host
        fight, now = host.stage.fight, host.table.encounter.now
        show_if(self, now)
        if now is None:
            return
        who = host.stage[host.acting_id]
        text = ", ".join(
            [f"{who.wounds} of {who.stats.full} wounds", *states(who, fight.round), *round_so_far(fight, who)]
        )
        self.state.setText(text)
        group = len(host.selected)
        show_if(self.aim, host.table.game.planner.aims() and group < 2 and not who.near)
        self.close_in.relabel(self._closing_words(who) if group < 2 else _MOVE_UP, _MOVE_UP)
        self.group.relabel(f"All {group} attack", "The selected group attacks")
        show_if(self.group, group > 1)
        show_if(self.cast, who.body.affairs.spells and group < 2)
        is_its_own = (
            who.id == now.combatant
            and who.standing
            and runs_itself(host.table[who.id])
            and fight.sides_left > 1
        )
        show_if(self.accept, is_its_own)
        self._later.stop()
        if is_its_own:
            self.accept.relabel("It would…", _ACCEPT)
            self._later.start()

    def _propose(self) -> None:
        """After the frame, like the rest of the panel's advice."""
        if self.isHidden():  # its page has been left
            return
        host = self._host
        spare = Stage.of_encounter(host.session.campaign, host.encounter_id)
        words = f"It would {proposal(spare, spare[host.acting_id])}"
        self.accept.relabel(words, _ACCEPT)
        explain(self.accept, f"{words}.\nAccept that, or play its turn yourself.")
