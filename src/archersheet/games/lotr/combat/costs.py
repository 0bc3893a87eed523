"""What a LotR attack takes of the round, with the drawing, nocking and aiming before it."""

from typing import NamedTuple

from archersheet.core.chance.lines import Line, total
from archersheet.core.combat.attack_terms import Arm, Attack, count_for
from archersheet.core.combat.situation import facts_of
from archersheet.core.model.effects import Facts, bonus_lines, knacks
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.combat.manoeuvres import STROKES
from archersheet.games.lotr.combat.weapons import family_of
from archersheet.games.lotr.content.book import Book

AIMED, AIMING_NOW = 1, 2


class Cost(NamedTuple):
    own: int  # of the attack itself
    after: int  # actions used this round once it is made
    is_charge: bool = False
    uses_quick_draw: bool = False


def allowance(book: Book, character: LotrCharacter, arm: Arm | None = None) -> int:
    """Some abilities give an action that is only for attacks of one kind."""
    facts = facts_of(arm, family_of(book, arm.item)) if arm else Facts()
    extra = bonus_lines(book.rules, sources(book, character), ("actions",), "value", facts)
    return book.rules["actions_per_round"] + total(extra)


def readying(book: Book, *, draws: bool, nocks: int, is_quick: bool) -> int:
    """Quick-draw makes one draw or reload a round free."""
    draw = book.rules["draw_actions"] if draws else 0
    return draw + nocks - (max(draw, nocks) if is_quick else 0)


def cost_of(book: Book, attack: Attack[LotrCharacter]) -> Cost:
    rules, setup, arm, footing = book.rules, attack.setup, attack.arm, attack.readiness
    is_quick = "quick-draw" in knacks(sources(book, attack.attacker))
    if setup.mode == "spread":
        own = rules["quick_spread_actions" if is_quick else "spread_actions"]
    else:
        own = rules["slow_blow_actions" if arm.melee and STROKES[setup.mode].is_slow else "shot_actions"]
    before = setup.actions_spent + (setup.aim == AIMING_NOW)
    if footing is None:
        return Cost(own, before + own, "charge" in setup.switches)
    if footing.free:
        return Cost(0, 0)
    is_charge = arm.melee and footing.contact == "charged"
    if is_charge:  # the move has paid for an ordinary blow
        own -= rules["shot_actions"]
    draws, nocks = footing.must_draw(arm), count_for(footing.loading, arm.id) if setup.mode == "single" else 0
    is_quick = is_quick and not footing.drew_free and bool(draws or nocks)
    after = before + footing.actions + readying(book, draws=draws, nocks=nocks, is_quick=is_quick) + own
    return Cost(own, after, is_charge or "charge" in setup.switches, is_quick)


def rush_lines(book: Book, character: LotrCharacter, actions: int, arm: Arm | None = None) -> list[Line]:
    extra = actions - allowance(book, character, arm)
    return (
        [book.rules.line("extra_action", "roll", f"Action {actions} this round", extra)] if extra > 0 else []
    )
