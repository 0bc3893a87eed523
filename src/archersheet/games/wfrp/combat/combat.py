"""WFRP in a fight. The rules themselves are in its neighbours."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from archersheet.core.base.records import FARTHEST, HIGHEST_SCORE, MOST_ARROWS
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Alternative, Choice
from archersheet.core.chance.lines import total
from archersheet.core.combat import harm
from archersheet.core.combat.actions import Hurt
from archersheet.core.combat.attack_terms import CASTING_NOW, LYING_FLAT, Defence, count_for
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.events import Blow, cause_of_death
from archersheet.core.combat.fighter import SLACK, Pace, Stats
from archersheet.core.model.conditions import ConditionKind
from archersheet.games.wfrp.character import check_lines
from archersheet.games.wfrp.character.model import WfrpCharacter, load, score
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat import defence, hits, luck, rounds, subduing, weapons
from archersheet.games.wfrp.combat.damage import Impact, stopped
from archersheet.games.wfrp.combat.planner import WfrpPlanner
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter, bonus_to, victim_of, worn_shield
from archersheet.games.wfrp.combat.shooting import LEAST_GROUP
from archersheet.games.wfrp.combat.shot_choices import LONGEST_AIM
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, LOCATIONS
from archersheet.games.wfrp.play.magic import WfrpMagic

_SEEN_BY_A_PLAN = {"hit-only-by-magic", "missile-proof", "unliving", "open-to-blows"}


class WfrpCombat(Combat[WfrpCharacter]):
    covers = ("soft_cover", "hard_cover")
    manoeuvres = rounds.MANOEUVRES
    dies_at_no_wounds = False
    passing_switches = ("parries", "no_dodge", "charge", "winning", LYING_FLAT, CASTING_NOW)
    morale_test = "ld"
    unset_defence = "dodge"

    def __init__(self, book: Book) -> None:
        rules = self.rules = book.rules
        self.book, self.planner, self.magic = book, WfrpPlanner(book), WfrpMagic(book)
        self.highest_first = bool(rules["highest_first"])
        self.counts_crowds = bool(
            rules["outnumbering"] or rules["random_victim"] or rules["groups_double_bs"]
        )
        self._weapons_count = rules["weapon_initiative"]

    @property
    def conditions(self) -> Mapping[str, ConditionKind]:
        return self.book.conditions

    def stats(self, body: WfrpCharacter, *, shieldless: bool) -> Stats[WfrpCharacter]:
        book, rules = self.book, self.book.rules
        stats = Stats(body, sources(book, body), weapons.arms(book, body))
        stats.shield = worn_shield(book, body)
        stats.shieldless = shieldless and bool(stats.shield)
        victim = victim_of(book, body, shieldless=stats.shieldless)
        stats.full, stats.soak, stats.armour = score(body, "w"), victim.toughness, victim.armour
        stats.armour_behind = victim_of(book, body, shieldless=True).armour if stats.shield else victim.armour
        stats.initiative = score(body, "i") + bonus_to(book, body, "initiative")
        stats.look = repr((stats.can_act, sorted(stats.kinds), sorted(stats.knacks & _SEEN_BY_A_PLAN)))
        stats.allowance = min(MOST_ARROWS, score(body, "a"))
        stats.night_yards = bonus_to(book, body, "night-sight") or -1
        pace = max(load(book, body).movement, rules["flying_movement"] * stats.flies)
        stats.paces = (
            Pace("a step", pace * rules["step_rate"], 0, is_step=True),
            Pace("a cautious pace", pace * rules["cautious_rate"], 1),
            Pace("a standard pace", pace * rules["standard_rate"], 1),
            Pace("a run", pace * rules["running_rate"], 1, is_running=True),
        )
        stats.charge_yards = -SLACK, pace * rules["charge_rate"]
        return stats

    def points(self, body: WfrpCharacter) -> int:
        return body.fate

    def with_points(self, body: WfrpCharacter, points: int, insanity: int) -> WfrpCharacter:
        return replace(body, fate=points, insanity=max(0, min(body.insanity + insanity, HIGHEST_SCORE)))

    def kills(self, wounds: int, damage: int) -> bool | None:
        return None if damage > wounds else False

    # Rolls

    def test_score(self, stats: Stats[WfrpCharacter], test: str, threat: str) -> int:
        return total(check_lines.test_lines(self.book, stats.body, test, threat), "chance")

    def roll_test(self, fight: WfrpFight, who: WfrpFighter, score: int, difficulty: str, purpose: str) -> int:
        roll = luck.roll_under(fight, who, score, purpose)
        if fight.watched:
            fight.show(f"Rolled {roll:02} against {score}")
        return score - roll

    def test_chance(self, score: int, difficulty: str) -> float:
        return max(0, min(score, 100)) / 100

    def test_name(self, test: str) -> str:
        if test in CHARACTERISTICS:
            return CHARACTERISTICS[test][1]
        return self.book.tests[test].name if test in self.book.tests else test

    def protection(self, stats: Stats[WfrpCharacter], hurt: Hurt) -> int:
        toughness = 0 if hurt.ignores_toughness else stats.soak
        worn = stats.armour[
            next((n for n, each in enumerate(LOCATIONS) if each == hurt.location), LOCATIONS.index("body"))
        ]
        return toughness + (
            0 if hurt.ignores_armour else stopped(self.book.charts, hurt.points - toughness, worn, 0)
        )

    def blow(self, fight: WfrpFight, who: WfrpFighter, hurt: Hurt) -> Blow:
        """With no location, it meets the body's armour and any critical is by Sudden Death."""
        charts, toughness = self.book.charts, 0 if hurt.ignores_toughness else who.stats.soak
        armour = self.protection(who.stats, hurt) - toughness
        damage = max(0, hurt.points - toughness - armour)
        if fight.watched and (toughness or armour):
            fight.show(f"Damage {hurt.points}{hits.less(toughness, armour)} = {damage}")
        impact = Impact(0, 0, detailed=bool(hurt.location) and not hurt.sudden_death)
        return hits.with_critical(fight, charts, who, who, impact, damage, hurt.location, who.name)

    def can_cheat_death(self, character: WfrpCharacter) -> bool:
        return bool(character.fate) and (character.dead or any(each.fatal for each in character.conditions))

    def at_death(self, fight: WfrpFight, who: WfrpFighter) -> None:
        if not who.points:
            return
        if who.asked:
            how = cause_of_death(fight.events, who.id, lambda key: fight.by_id[key].name)
            prompt = f"{who.name} is killed{how and ' '}{how}, and has {counted(who.points, 'Fate point')}."
            lives = "live, out of this fight" if fight.round else "live"
            answers = (
                Alternative(f"Spend a Fate point and {lives}"),
                Alternative("Accept death", is_grave=True),
            )
            if fight.dice.choose(Choice(who, prompt, answers, 0, insists=True, public="spend a Fate point?")):
                return
        self.cheat_death(fight, who)

    def cheat_death(self, fight: WfrpFight, who: WfrpFighter) -> None:
        who.points, who.dead = who.points - 1, False
        for each in who.conditions:
            if each.fatal or each.bleed:
                harm.lift(fight, who, each)
        harm.take_out(fight, who, "spared")

    # Attacks

    def defences(self, who: WfrpFighter) -> tuple[Defence, ...]:
        return defence.in_turn(self.book, who)

    def crowd(
        self, fight: WfrpFight, who: WfrpFighter, target: WfrpFighter, *, melee: bool
    ) -> Sequence[WfrpFighter]:
        """In melee, those against the target. Otherwise, those whom a shot at it might hit."""
        rules = self.book.rules
        if melee:
            return [each for each in target.near if each.side == who.side] if rules["outnumbering"] else ()
        close = [
            each
            for each in fight.fighters
            if each.standing
            and each is not who
            and fight.gap(target, each) <= fight.reach
            and fight.sees(target, each)
        ]
        is_group = rules["groups_double_bs"] and len(close) >= LEAST_GROUP
        return close if is_group or (rules["random_victim"] and target.near) else ()

    def aim_objection(self, who: WfrpFighter, arm_id: str) -> str:
        if count_for(who.loading, arm_id):
            return "The weapon must be loaded first."
        if not rounds.manoeuvre_objection(who, "draw"):
            return "The weapon must be drawn first."
        return rounds.objection(who) or (
            f"Aiming takes the whole round, and {who.name} has moved." if who.moved else ""
        )

    def take_aim(self, who: WfrpFighter) -> None:
        who.aim, who.acted = min(who.aim + 1, LONGEST_AIM), True

    def breaks_free(self, fight: WfrpFight, who: WfrpFighter, holder: WfrpFighter) -> bool:
        return subduing.breaks_free(fight, self.book, who, holder)

    # The round

    def initiative(self, fight: WfrpFight, who: WfrpFighter) -> int:
        if self._weapons_count and (arm := who.in_hand) and arm.melee:
            return who.stats.initiative + self.book.melee_weapons[arm.item.ref].initiative
        return who.stats.initiative

    def begin_round(self, fight: WfrpFight) -> None:
        rounds.settle_winning(fight, self.book.rules)

    def has_time(self, who: WfrpFighter) -> bool:
        return (
            not who.acted
            and who.blows_lost + who.actions < who.stats.allowance
            and (not who.move_cost or who.contact == "charged")
        )

    def round_objection(self, who: WfrpFighter) -> str:
        return rounds.objection(who)

    def move_objection(self, who: WfrpFighter, pace: Pace) -> str:
        if who.acted and who.aim:
            return f"{who.name} is aiming, which takes the whole round."
        if pace.cost and (who.acted or who.actions):
            return f"{who.name} has already acted this round, and may take only a step."
        return ""

    def pay_move(self, fight: WfrpFight, who: WfrpFighter, pace: Pace) -> float:
        return FARTHEST

    def manoeuvre_objection(self, who: WfrpFighter, manoeuvre: str) -> str:
        return rounds.manoeuvre_objection(who, manoeuvre)

    def manoeuvre(self, fight: WfrpFight, who: WfrpFighter, manoeuvre: str) -> None:
        rounds.manoeuvre(fight, who, manoeuvre)

    def end_turn(self, fight: WfrpFight, who: WfrpFighter) -> None:
        rounds.end_turn(fight, who)

    def spent_text(self, who: WfrpFighter) -> str:
        if who.acted or (who.move_cost and who.contact != "charged"):
            return "round used"
        used = min(who.blows_lost + who.actions, who.stats.allowance)
        return f"{used} of {counted(who.stats.allowance, 'blow')} used" if used else ""
