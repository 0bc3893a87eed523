"""Who is at the table, and a test that several take at once."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, logged, someone
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice, DieWanted, Owner, typed_face
from archersheet.core.game.checks import Attempt, Check, CheckResult
from archersheet.core.model.character import Character

Attendance = Literal["present", "absent", "retired"]
_NEWS: dict[Attendance, str] = {"present": "is here", "absent": "is away", "retired": "retires"}


class Rolled(NamedTuple):
    body: Character
    check: Check
    result: CheckResult
    faces: tuple[int, ...]


def with_attendance(campaign: Campaign, character_id: str, attendance: Attendance) -> Campaign:
    character = replace(someone(campaign, character_id), attendance=attendance)
    title = f"{character.title} {_NEWS[attendance]}"
    return recorded(campaign, [character], "party", title)


class _Typed(Dice):
    """The faces as they were typed, since what "00" means depends on the die that is asked for."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.words = text.replace(",", " ").replace("+", " ").split()

    def roll(self, owner: Owner, sides: int, purpose: str) -> int:
        if self.words:
            word = self.words.pop(0)
            self.faces.append(typed_face(word, sides) if len(word) < 4 else 0)
            if not 1 <= self.faces[-1] <= sides:
                raise Refusal(f"“{word[:20]}” is not a face of a d{sides}. Type each die by itself.")
        return super().roll(owner, sides, purpose)


def roll_one(body: Character, check: Check, typed: str, rng: Random) -> Rolled:
    """With the dice that were typed, all of them and no more, or else with new ones."""
    dice = _Typed(typed)
    dice.rng = None if dice.words else rng
    try:
        result = check.roll(dice)
    except DieWanted as wanted:
        raise Refusal(f"{body.title} needs one more d{wanted.sides} {wanted.purpose}.") from wanted
    except Refusal as reason:
        raise Refusal(f"{body.title}: {reason}") from reason
    if dice.words:
        raise Refusal(f"{body.title} has more dice than this test takes: {listed(dice.words[:9])}.")
    return Rolled(body, check, result, dice.used)


def checks_of(campaign: Campaign, bodies: Sequence[Character], attempt: Attempt) -> Mapping[str, Check]:
    checks = game_of(campaign).checks
    return {body.id: checks.check(body, attempt) for body in bodies}


def headline(name: str, rolls: Sequence[Rolled]) -> str:
    parts = []
    for passed, one, several in ((True, "passes", "pass"), (False, "fails", "fail")):
        if names := [each.body.title for each in rolls if each.result.passed == passed]:
            parts.append(f"{listed(names)} {one if len(names) == 1 else several}")
    return f"{name}: {'; '.join(parts)}" if parts else ""


def record(
    campaign: Campaign, name: str, rolls: Sequence[Rolled], encounter_id: str, *, secret: bool
) -> Campaign:
    """The players are told of their own side's rolls only."""
    lines = [
        line
        for each in rolls
        for line in (f"{each.body.title}: {each.result.story}", *allowed_anyway(each.check.objection))
    ]
    return logged(
        campaign,
        headline(name, rolls),
        lines,
        [face for each in rolls for face in each.faces],
        encounter_id,
        headline(name, [each for each in rolls if are_heroes(campaign, [each.body.id], encounter_id)]),
        kind="test",
        about=[each.body.id for each in rolls],
        secret=secret,
    )
