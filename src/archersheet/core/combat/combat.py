"""What the engine asks of a game in a fight. All that is the same in both is written once, beside this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from archersheet.core.base.records import Refusal
from archersheet.core.combat.actions import Hurt, MakeAttack
from archersheet.core.combat.attack_terms import Defence
from archersheet.core.combat.casting_rules import CastingRules
from archersheet.core.combat.events import Blow
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Answer, Fighter, Pace, Stats
from archersheet.core.combat.planner import Planner
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import ConditionKind
from archersheet.core.model.rules import SharedRules


class Combat[C: Character](ABC):
    """All that the engine asks of a game while it plays a fight."""

    covers: ClassVar[tuple[str, str]]  # the target's switches for soft and hard cover
    manoeuvres: ClassVar[Mapping[str, str]]  # names, by id
    morale_test: ClassVar[str]
    dies_at_no_wounds: ClassVar[bool]
    passing_switches: ClassVar[tuple[str, ...]]  # those that end with the fight
    unset_defence: ClassVar[Answer]  # what costs a fighter nothing

    rules: SharedRules
    planner: Planner[C]
    magic: CastingRules[C]
    highest_first = True
    counts_crowds = False  # some house rule needs `crowd`, which is slow

    @property
    @abstractmethod
    def conditions(self) -> Mapping[str, ConditionKind]: ...

    # Between a body and a fighter

    @abstractmethod
    def stats(self, body: C, *, shieldless: bool) -> Stats[C]: ...

    @abstractmethod
    def points(self, body: C) -> int:
        """Of Fate or Courage."""

    @abstractmethod
    def with_points(self, body: C, points: int, insanity: int) -> C:
        """`insanity` is added."""

    @abstractmethod
    def kills(self, wounds: int, damage: int) -> bool | None:
        """Whether this damage kills someone with these wounds left; None if a critical decides."""

    def lesser_forms(self) -> Mapping[str, Callable[[C], C]]:
        """Ways to make a nameless foe quicker to beat, by name."""
        return {}

    def can_cheat_death(self, character: C) -> bool:
        return False

    # Rolls

    @abstractmethod
    def test_score(self, stats: Stats[C], test: str, threat: str) -> int: ...

    @abstractmethod
    def roll_test(self, fight: Fight[C], who: Fighter[C], score: int, difficulty: str, purpose: str) -> int:
        """The margin; below 0 it is failed. With no difficulty, the game's usual one."""

    @abstractmethod
    def test_chance(self, score: int, difficulty: str) -> float:
        """That `roll_test` is passed."""

    @abstractmethod
    def protection(self, stats: Stats[C], hurt: Hurt) -> int:
        """How much of it would be stopped."""

    @abstractmethod
    def test_name(self, test: str) -> str: ...

    @abstractmethod
    def blow(self, fight: Fight[C], who: Fighter[C], hurt: Hurt) -> Blow:
        """What is left after its protection, with any critical."""

    def at_death(self, fight: Fight[C], who: Fighter[C]) -> None:  # noqa: B027 - optional
        """A last chance to be spared."""

    def cheat_death(self, fight: Fight[C], who: Fighter[C]) -> None:
        raise Refusal("This game has no Fate points.")

    # Attacks

    def declare(self, fight: Fight[C], who: Fighter[C], attack: MakeAttack[C]) -> bool:
        """Let the targets answer before the roll. True if that changed what it takes to hit."""
        return False

    def defences(self, who: Fighter[C]) -> tuple[Defence, ...]:
        """What it would meet each of a run of hits with, left to itself."""
        return ()

    def crowd(
        self, fight: Fight[C], who: Fighter[C], target: Fighter[C], *, melee: bool
    ) -> Sequence[Fighter[C]]:
        return ()

    @abstractmethod
    def aim_objection(self, who: Fighter[C], arm_id: str) -> str: ...

    @abstractmethod
    def take_aim(self, who: Fighter[C]) -> None: ...

    @abstractmethod
    def breaks_free(self, fight: Fight[C], who: Fighter[C], holder: Fighter[C]) -> bool:
        """One round's struggle against a hold."""

    # The round

    @abstractmethod
    def initiative(self, fight: Fight[C], who: Fighter[C]) -> int: ...

    def round_time(self, stats: Stats[C]) -> int:
        """How much of the time that a volley is measured in there is to a round."""
        return 1

    def begin_round(self, fight: Fight[C]) -> None:  # noqa: B027 - optional
        """Before anyone's allowance is renewed."""

    @abstractmethod
    def has_time(self, who: Fighter[C]) -> bool:
        """Whether it could still attack this round at no penalty."""

    @abstractmethod
    def round_objection(self, who: Fighter[C]) -> str:
        """Why it cannot give the whole round to something."""

    @abstractmethod
    def move_objection(self, who: Fighter[C], pace: Pace) -> str: ...

    @abstractmethod
    def pay_move(self, fight: Fight[C], who: Fighter[C], pace: Pace) -> float:
        """Gives the most yards that it covers this turn, those already moved included."""

    @abstractmethod
    def manoeuvre_objection(self, who: Fighter[C], manoeuvre: str) -> str: ...

    @abstractmethod
    def manoeuvre(self, fight: Fight[C], who: Fighter[C], manoeuvre: str) -> None: ...

    @abstractmethod
    def end_turn(self, fight: Fight[C], who: Fighter[C]) -> None:
        """Time that is left goes to drawing and loading."""

    @abstractmethod
    def spent_text(self, who: Fighter[C]) -> str:
        """What it has used of this round, in a few words."""
