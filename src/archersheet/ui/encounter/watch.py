"""One fight played through by everyone's tactics, on a copy of the campaign."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from archersheet.campaign.document import PARTY
from archersheet.campaign.fight import turns
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.campaign.fight.spectacle import spectacle_of
from archersheet.campaign.fight.table import Table
from archersheet.core.combat.forecast import MOST_ROUNDS
from archersheet.ui.encounter.audience import Audience
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.text import note

_TURN_MS = 650


class WatchDialog(Dialog):
    def __init__(self, host: FightHost) -> None:
        forecast_of(host.session.campaign, host.encounter_id)  # for its refusal
        super().__init__(host.window(), "Watch one fight", 1100, 700)
        self._session, self._encounter_id = host.session, host.encounter_id
        self.view = Audience()
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self._turn)
        self.pause = self.add_button("Pause", lambda: self._run(not self._timer.isActive()), closes=False)
        self.add_button("One turn", self._step, closes=False)
        self.add_button("To the end", self._finish, closes=False)
        self.add_button("Another fight", self._start, closes=False)
        self._start()
        self.present(
            (self.view, 1), note("Nothing here changes your campaign."), leave="Close", focus=self.pause
        )
        self.finished.connect(self._timer.stop)

    def _start(self) -> None:
        self.campaign = replace(self._session.campaign, log=(), attacks=())
        self._last_round = Table(self.campaign, self._encounter_id).encounter.round + MOST_ROUNDS
        self._run(True)
        self._show()

    def _run(self, is_running: bool) -> None:
        if is_running:
            self._timer.start()
        else:
            self._timer.stop()
        self.pause.relabel("Pause" if is_running else "Play")

    @property
    def outcome(self) -> str:
        table = Table(self.campaign, self._encounter_id)
        sides, number = table.standing_sides(), table.encounter.round
        if len(sides) > 1:
            return f"Undecided after {MOST_ROUNDS} rounds" if number > self._last_round else ""
        winner = "The party wins" if PARTY in sides else f"{min(sides)} win" if sides else "No one is left"
        return f"{winner}, in round {number}"

    def _play(self) -> None:
        if not self.outcome:
            self.campaign = turns.play_foes(
                self.campaign, self._encounter_id, self._session.dice(), just_one=True
            )

    def _turn(self) -> None:
        self._play()
        self._show()

    def _step(self) -> None:
        self._run(False)
        self._turn()

    def _finish(self) -> None:
        self._timer.setInterval(0)
        self._run(True)

    def _show(self) -> None:
        self.view.show_fight(
            spectacle_of(self.campaign, self._encounter_id, for_players=False), self._session.path
        )
        if outcome := self.outcome:
            self._run(False)
            self._timer.setInterval(_TURN_MS)
            self.view.heading.setText(outcome)
