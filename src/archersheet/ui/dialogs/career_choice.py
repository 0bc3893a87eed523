"""A race and a first career to roll, either of which may be left to chance."""

from msgspec.structs import replace

from archersheet.core.base.wording import sort_key
from archersheet.core.model.character import Character
from archersheet.core.model.personal_names import rolled_name
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.fields import Picker

_ANY = [("", "Random")]


class CareerChoice:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.race = Picker(
            "Race", lambda _: self._list_careers(), _ANY + list(session.game.catalogue.ids("races").items())
        )
        self.career = Picker(session.game.creation.career_word.title())
        self._list_careers()

    def _list_careers(self) -> None:
        careers = sorted(
            self._session.game.creation.first_careers(self.race.value),
            key=lambda career: sort_key(career.name),
        )
        self.career.show_options(_ANY + [(career.id, career.name) for career in careers])

    def roll(self) -> Character:
        return self._session.game.creation.roll_character(
            self._session.rng, self.race.value, self.career.value
        )

    def roll_npc(self) -> Character:
        session = self._session
        body = session.game.creation.as_npc(self.roll())
        return replace(body, name=rolled_name(session.campaign.game, body.race, session.rng))
