"""A race and a first career to roll, either of which may be left to chance."""

from archersheet.core.base.wording import sort_key
from archersheet.core.model.character import Character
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
