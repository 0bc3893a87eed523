"""What is put before people: words and places, with no way back to the campaign that they came from."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from archersheet.core.combat.fighter import Out
from archersheet.core.ground.pieces import Piece, Point
from archersheet.core.ground.vistas import Vista
from archersheet.core.model.character import Character


class Token(NamedTuple):
    """A fighter as a map shows it."""

    name: str
    place: Point
    side: str
    gone: Literal["dead"] | Out  # how it left the fight, if it has
    unseen: bool
    wounds: tuple[int, int] | None  # left and full; None where the players may not know
    state: str
    fighting: tuple[Point, ...]
    came_from: Point | None


class Fog(NamedTuple):
    """What is in sight is clear, what was seen before is dim, and the rest is blank, as the veils are."""

    now: Sequence[Vista]
    before: Sequence[Vista]
    veils: Sequence[Piece] = ()

    def shows(self, place: complex) -> bool:
        is_seen = any(each.holds(place) for each in (*self.now, *self.before))
        return is_seen and not any(each.holds(place) for each in self.veils)


class Chart(NamedTuple):
    """All that a map draws."""

    encounter: str
    tokens: Mapping[str, Token]
    pieces: Sequence[Piece]
    background: str
    background_yards: int
    recent: Sequence[tuple[str, str, bool]]  # attacks that have just been made: by, at, and if it hit
    fog: Fog | None = None


class OrderLine(NamedTuple):
    fighter: str  # a key of the chart's tokens
    state: str
    is_now: bool
    is_gone: bool
    is_hero: bool


class Happening(NamedTuple):
    """A row of a fight's feed."""

    text: str
    dice: str = ""
    working: str = ""
    tone: Literal["ink", "muted", "bad"] = "ink"


class Spectacle(NamedTuple):
    """A fight as someone who only watches it sees it."""

    heading: str
    order: Sequence[OrderLine]
    chart: Chart
    uses_map: bool
    feed: Sequence[Happening]
    question: str = ""  # what a hero is being asked


class Event(NamedTuple):
    time: str
    lines: list[str]


class Chapter(NamedTuple):
    """An evening of the journal."""

    title: str
    dates: str
    recap: list[str]
    notes: str
    events: list[Event]


class PlayersView(NamedTuple):
    """All that the players are given."""

    party: Sequence[Character]
    fight: Spectacle | None
    journal: Sequence[Chapter]
