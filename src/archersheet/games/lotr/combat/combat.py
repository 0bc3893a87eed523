"""LotR in a fight. The rules themselves are in its neighbours."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import GM, formula
from archersheet.core.chance.lines import total
from archersheet.core.chance.odds import totals
from archersheet.core.combat import harm
from archersheet.core.combat.actions import Hurt, MakeAttack
from archersheet.core.combat.attack_terms import LYING_FLAT, Defence
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.events import Blow
from archersheet.core.combat.fighter import SLACK, Pace, Stats
from archersheet.core.model.character import with_override
from archersheet.core.model.conditions import ConditionKind
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.model import LotrCharacter, track, unaided
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.combat import costs, defence, rounds, weapons
from archersheet.games.lotr.combat.manoeuvres import CALLED
from archersheet.games.lotr.combat.planner import LotrPlanner
from archersheet.games.lotr.combat.protection import (
    LotrFight,
    LotrFighter,
    as_victim,
    bonus_to,
    size_of,
    through,
)
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import WEARINESS, WOUND_LEVELS
from archersheet.games.lotr.play.magic import LotrMagic


class LotrCombat(Combat[LotrCharacter]):
    covers = ("light-cover", "heavy-cover")
    manoeuvres = rounds.MANOEUVRES
    dies_at_no_wounds = True
    passing_switches = ("parries", "no_dodge", "charge", LYING_FLAT, *CALLED)
    morale_test = "willpower"
    unset_defence = "never"

    def __init__(self, book: Book) -> None:
        self.book, self.rules, self.planner = book, book.rules, LotrPlanner(book)
        self.magic = LotrMagic(book)

    @property
    def conditions(self) -> Mapping[str, ConditionKind]:
        return self.book.conditions

    def stats(self, body: LotrCharacter, *, shieldless: bool) -> Stats[LotrCharacter]:
        book, wounds = self.book, track(self.book, body)
        stats = Stats(body, sources(book, body), weapons.arms(book, body))
        worn = (item for item in body.items if item.place == "worn" and item.ref in book.armour)
        stats.shield = next((item.id for item in worn if book.armour[item.ref].shield), "")
        stats.shieldless = shieldless and bool(stats.shield)
        stats.full, stats.level_size, stats.soak = wounds.full, wounds.health, as_victim(book, body).absorbs
        levels = (WOUND_LEVELS, wounds.level), (WEARINESS, body.weariness)
        stats.plights = [names[level].lower() for names, level in levels if level]
        stats.initiative = unaided(book, body, "swiftness") + bonus_to(book, body, "swiftness", "initiative")
        guard = as_victim(book, body)[:2], stats.shieldless, size_of(book, body)
        stats.look = repr((guard, sorted(stats.kinds)))
        stats.allowance = costs.allowance(book, body)
        stats.most_actions = max(costs.allowance(book, body, arm) for arm in stats.arms)
        stats.paces = rounds.paces(book, stats.allowance)
        stats.charge_yards = book.rules["walk_yards"] + SLACK, book.rules["charge_yards"]
        stats.is_idle = stats.is_idle or body.is_exhausted
        return stats

    def points(self, body: LotrCharacter) -> int:
        return body.courage_left

    def with_points(self, body: LotrCharacter, points: int, insanity: int) -> LotrCharacter:
        return replace(body, courage_spent=body.courage_spent + body.courage_left - points)

    def kills(self, wounds: int, damage: int) -> bool:
        return damage >= wounds and damage > 0

    def lesser_forms(self) -> Mapping[str, Callable[[LotrCharacter], LotrCharacter]]:
        return {
            f"Minor foe, {counted(levels, 'wound level')}": partial(
                with_override, key="wound_levels", value=levels
            )
            for levels in (1, 2, 3)
        }

    # Rolls

    def test_score(self, stats: Stats[LotrCharacter], test: str, threat: str) -> int:
        return total(check_lines.test_lines(self.book, stats.body, test, threat), "roll")

    def roll_test(self, fight: LotrFight, who: LotrFighter, score: int, difficulty: str, purpose: str) -> int:
        tn = (
            fight.dice.total(GM, difficulty, f"{purpose} of {who.name}: its target number")
            if difficulty
            else self.book.rules["usual_tn"]
        )
        rolled = check_lines.roll_test(fight.dice, who, score, purpose)
        if fight.watched:
            fight.show(f"Rolled {rolled} against target number {tn}")
        return rolled.total - tn

    def test_chance(self, score: int, difficulty: str) -> float:
        tn = formula(difficulty or str(self.book.rules["usual_tn"]))
        return sum(
            weight * check_lines.chance_to_reach(rolled + tn.bonus - score)
            for rolled, weight in enumerate(totals(tn))
        )

    def protection(self, stats: Stats[LotrCharacter], hurt: Hurt) -> int:
        return 0 if hurt.ignores_armour else stats.soak

    def test_name(self, test: str) -> str:
        return self.book.skill_name(test)

    def blow(self, fight: LotrFight, who: LotrFighter, hurt: Hurt) -> Blow:
        armour = self.protection(who.stats, hurt)
        damage = through(hurt.points, armour)
        if armour:
            fight.show(f"Damage {hurt.points} − armour {armour} = {damage}")
        return Blow(damage, not who.dead and self.kills(who.wounds, damage))

    # Attacks

    def declare(self, fight: LotrFight, who: LotrFighter, attack: MakeAttack[LotrCharacter]) -> bool:
        answered = False
        for target in () if attack.plan.free else dict.fromkeys(attack.targets):
            if target.asked or target.tactic.defence:
                answered |= defence.answer(fight, self.book, who, target, attack)
        return answered

    def defences(self, who: LotrFighter) -> tuple[Defence, ...]:
        return defence.proposed(self.book, who)

    def aim_objection(self, who: LotrFighter, arm_id: str) -> str:
        return "Aim does not stack." if who.aim == costs.AIMED else rounds.manoeuvre_objection(who, "other")

    def take_aim(self, who: LotrFighter) -> None:
        who.aim, who.actions = costs.AIMED, who.actions + 1

    def breaks_free(self, fight: LotrFight, who: LotrFighter, holder: LotrFighter) -> bool:
        """The holder's total is the target number, and wins a tie."""
        who.actions += 1
        grip = check_lines.roll_test(
            fight.dice, holder, harm.score_for(fight, holder, "strength"), "to hold on"
        )
        fight.show(f"{holder.name} holds on with {grip}")
        return harm.take_test(fight, who, "strength", "a hold", difficulty=str(max(0, grip.total + 1))) >= 0

    # The round

    def initiative(self, fight: LotrFight, who: LotrFighter) -> int:
        if who.initiative_roll is None or self.book.rules["initiative_each_round"]:
            who.initiative_roll = fight.dice.total(who, "2d6", "for initiative") + who.stats.initiative
        return who.initiative_roll

    def round_time(self, stats: Stats[LotrCharacter]) -> int:
        return stats.allowance

    def has_time(self, who: LotrFighter) -> bool:
        return not who.acted and (who.actions < who.stats.most_actions or who.contact == "charged")

    def round_objection(self, who: LotrFighter) -> str:
        if who.acted or who.actions >= who.stats.allowance:
            return f"{who.name} has no actions left this round."
        return rounds.manoeuvre_objection(who, "other")

    def move_objection(self, who: LotrFighter, pace: Pace) -> str:
        return rounds.move_objection(who, pace)

    def pay_move(self, fight: LotrFight, who: LotrFighter, pace: Pace) -> float:
        return rounds.pay_move(fight, who, pace)

    def manoeuvre_objection(self, who: LotrFighter, manoeuvre: str) -> str:
        return rounds.manoeuvre_objection(who, manoeuvre)

    def manoeuvre(self, fight: LotrFight, who: LotrFighter, manoeuvre: str) -> None:
        rounds.manoeuvre(fight, self.book, who, manoeuvre)

    def end_turn(self, fight: LotrFight, who: LotrFighter) -> None:
        rounds.end_turn(fight, self.book, who)

    def spent_text(self, who: LotrFighter) -> str:
        """A weapon that is chosen and not yet drawn counts already."""
        if who.acted:
            return "round used"
        used = who.actions + (rounds.cost(self.book, who, "draw") if rounds.to_draw(who) else 0)
        return f"{used} of {counted(who.stats.allowance, 'action')} used"
