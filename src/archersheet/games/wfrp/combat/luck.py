"""Luck: a die is moved after it is seen, a secret number of times a day."""

from typing import TYPE_CHECKING

from archersheet.core.chance.dice import GM, Alternative, Choice, Dice

if TYPE_CHECKING:
    from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter

ON_A_D100, ON_A_D6 = 10, 1


def after_a_use(left: int | None, dice: Dice) -> int:
    return (dice.roll(GM, 6, "for today's uses of Luck (secret)") if left is None else left) - 1


def has_luck(who: WfrpFighter) -> bool:
    """A tactic never spends it."""
    return who.asked and who.is_hero and who.luck != 0 and "luck" in who.stats.knacks


def moved(fight: WfrpFight, who: WfrpFighter, roll: int, to: int, purpose: str, gain: str) -> int:
    """For when the caller has found that it would matter."""
    if not has_luck(who):
        return roll
    ways = Alternative("Keep the roll"), Alternative(f"Use Luck: make it {to}, and {gain}")
    prompt = f"{who.name} rolls {roll} {purpose}."
    if not fight.dice.choose(Choice(who, prompt, ways, 0, insists=True, public="use Luck?")):
        return roll
    who.luck = after_a_use(who.luck, fight.dice)
    fight.show(f"{who.name}'s Luck moves {roll} to {to}{'' if who.luck else ', and has run out for today'}")
    return to


def roll_under(fight: WfrpFight, who: WfrpFighter, needs: int, purpose: str) -> int:
    roll = fight.dice.roll(who, 100, purpose)
    if 0 < needs < roll <= needs + ON_A_D100:
        return moved(fight, who, roll, max(1, roll - ON_A_D100), f"{purpose}, needing {needs}", "succeed")
    return roll
