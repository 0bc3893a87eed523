"""A WFRP shot: each arrow's lines, its odds and its roll."""

from collections.abc import Sequence
from functools import partial

from archersheet.core.base.records import MOST_ARROWS, Refusal
from archersheet.core.base.wording import counted, in_yards
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike
from archersheet.core.combat import harm
from archersheet.core.combat.attack_terms import Attack, Target, count_for, with_count_for
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.spread import require_spread_size, spread_lines
from archersheet.core.combat.volley import Arrow, Band, Mishap, band_at
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.combat import damage_odds, luck, mishaps, modes
from archersheet.games.wfrp.combat.chance import (
    PROOF,
    is_proof,
    knacks_of,
    limited,
    must_be_drawn,
    round_is_used,
    scene_lines,
    wielding,
    without_damage,
)
from archersheet.games.wfrp.combat.damage import Impact
from archersheet.games.wfrp.combat.damage_odds import Rolls, is_double
from archersheet.games.wfrp.combat.hits import blow_of
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter, victim_in
from archersheet.games.wfrp.combat.shot_choices import SHOOTER_RULES, TARGET_RULES, aim_line, may_rest
from archersheet.games.wfrp.combat.weapons import (
    FAMILIES,
    has_skill,
    is_trained,
    missile,
    strength_of,
    unskilled_line,
)
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName

LEAST_GROUP = 3
_FAR_BANDS: dict[str, tuple[RuleName, RuleName]] = {
    "long": ("long_to_hit", "long_damage"),
    "extreme": ("extreme_to_hit", "extreme_damage"),
}
_NAMES = {noun: [f"{noun} {number + 1}" for number in range(MOST_ARROWS)] for noun in ("arrow", "shot")}
_TO_HIT = {noun: [f"to hit with {name}" for name in names] for noun, names in _NAMES.items()}


class Shot(Rollable[WfrpCharacter]):
    has_criticals = True

    def __init__(self, book: Book, attack: Attack[WfrpCharacter]) -> None:
        self._book, self._attack = book, attack
        rules, shooter, mode = book.rules, attack.attacker, attack.setup.mode
        self._weapon = weapon = missile(book, shooter, attack.arm.item)
        self._skills = knacks_of(book, shooter)
        self._sources = wielding(book, shooter, weapon)
        self._rapid = mode in modes.RAPID_MODES
        self._pace = modes.pace(book, weapon, mode)
        self._spread = len(attack.arrows) if mode == "spread" else 1
        self._victims = [victim_in(book, target) for target in attack.targets]
        self._crossbow = (
            bool(rules["crossbow_rules"]) and weapon.family == "crossbow" and not weapon.no_crossbow_bonus
        )
        self._misfires = weapon.family == "firearm"
        self._arrow_breaks = (
            attack.supply.break_chance if attack.supply and attack.supply is not attack.arm.item else 0
        )
        self._impact = Impact(
            bonus=0,
            extra_test=score(shooter, "ws" if rules.setting("extra_damage_test") == "ws" else "bs"),
            pierces=rules["crossbow_pierces"] if self._crossbow else 0,
            shift=rules["accurate_shift"] if "accurate-fire" in self._skills and not self._rapid else 0,
            detailed=rules.setting("criticals") == "detailed",
            harmless="the GM decides the effect" if weapon.harmless else "",
        )
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self.objections = self._objections()
        self.bands = self._bands()
        self._set_timing()
        self._opening = self._opening_lines()
        self._circumstances = self._shooter_lines()
        self._impacts: list[Impact] = []
        self._is_sound = not (self._arrow_breaks or self._misfires or self._flaws(0))
        self._at = {index: self._lines_at(index) for index in dict.fromkeys(attack.arrows)}
        self.arrows = tuple(self._arrow(number, target) for number, target in enumerate(attack.arrows))

    def _objections(self) -> list[str]:
        attack, rules = self._attack, self._book.rules
        setup, count = attack.setup, len(attack.arrows)
        if setup.mode == "spread":
            require_spread_size(rules, count)
        elif not 1 <= count <= self._pace.shots:
            raise Refusal(
                f"This mode gives {counted(self._pace.shots, 'shot')} with this weapon, not {count}."
            )
        found = [modes.objection(self._book, self._weapon, self._skills, setup.mode)]
        if not score(attack.attacker, "bs"):
            found.append("With BS 0 a creature cannot shoot.")
        if setup.aim and setup.mode in modes.SNAP_MODES:
            found.append("A snap shot cannot be aimed.")
        if setup.aim and not rules["aiming_allowed"]:
            found.append("Aiming is switched off in the house rules.")
        if "rested" in setup.switches and not may_rest(rules, self._weapon):
            found.append(f"This weapon ({self._weapon.name}) cannot be rested.")
        if state := attack.readiness:
            if reason := round_is_used(attack.attacker.title, state.acted or state.actions, state.move_cost):
                found.append(reason)
            elif state.must_draw(attack.arm):
                found.append(must_be_drawn(attack.arm))
            elif loading := count_for(state.loading, attack.arm.id):
                found.append(f"Still loading: {counted(loading, 'more round')}. Ending the turn loads it.")
            left = self._weapon.magazine - count_for(state.fired, attack.arm.id)
            if self._weapon.magazine and count > left:
                found.append(f"The magazine holds only {left} more.")
        return [reason for reason in found if reason]

    def _bands(self) -> tuple[Band, ...]:
        weapon = self._weapon
        point_blank = weapon.short * self._book.rules.fraction("point_blank")
        limits = (
            ("point-blank", point_blank),
            ("short", weapon.short),
            ("long", weapon.long),
            ("extreme", weapon.extreme),
        )
        return tuple(Band(band, limit / self._spread) for band, limit in limits if limit)

    def _set_timing(self) -> None:
        weapon, rounds = self._weapon, self._pace.rounds
        self.time = rounds
        self.timing = (
            f"{counted(rounds, 'round')}: {rounds - 1} of loading" if rounds > 1 else "1 round, no loading"
        )
        if weapon.magazine:
            self.time += weapon.refill_rounds * len(self._attack.arrows) / weapon.magazine
            self.timing = (
                f"{counted(rounds, 'round')}; {weapon.refill_rounds} to refill after {weapon.magazine} shots"
            )

    def _opening_lines(self) -> list[Line]:
        shooter = self._attack.attacker
        skill = score(shooter, "bs")
        lines = [Line("Ballistic Skill", skill, "chance")]
        if own := self._attack.arm.item.numbers.get("to_hit"):
            lines.append(Line(self._weapon.name, own, "chance"))
        if not is_trained(shooter, self._weapon.specialist):
            lines.append(unskilled_line(self._book, skill))
        if not self._weapon.harmless:
            lines.append(
                Line(
                    "Strength" if self._weapon.es is None else self._weapon.name,
                    strength_of(shooter, self._weapon),
                    "damage",
                )
            )
        return lines

    def _shooter_lines(self) -> list[Line]:
        rules, weapon, chosen = self._book.rules, self._weapon, self._attack.setup.switches
        lines = [rules.line("crossbow_to_hit", "chance")] if self._crossbow else []
        lines += [rules.line(key, "chance") for key in SHOOTER_RULES if key in chosen]
        if "marksmanship" in self._skills and not self._rapid:
            key: RuleName = (
                "marksmanship_specialist"
                if has_skill(self._attack.attacker, weapon.specialist)
                else "marksmanship"
            )
            lines.append(rules.line(key, "chance", "Marksmanship"))
        if weapon.id == "improvised":
            lines.append(rules.line("improvised", "chance"))
        return lines

    def _range_lines(self, band: str) -> list[Line]:
        rules = self._book.rules
        if band in _FAR_BANDS:
            label = f"{band.title()} range"
            return [
                rules.line(_FAR_BANDS[band][0], "chance", label),
                rules.line(_FAR_BANDS[band][1], "damage", label),
            ]
        if not (rules["close_range_es"] and FAMILIES[self._weapon.family].close_range_es):
            return []
        if band == "short":
            return [rules.line("short_es", "damage", "Short range")]
        return [rules.line("point_blank_es", "damage", "Point-blank")]

    def _band(self, target: Target[WfrpCharacter]) -> str:
        band = band_at(self.bands, target.distance)
        reason = ""
        if band is None:
            band = self.bands[-1]
            reason = f"{target.body.title} is out of range: this shot reaches {in_yards(band.limit)}."
        elif self._rapid and band.id == "extreme":
            reason = f"Rapid Fire cannot reach extreme range, where {target.body.title} is."
        if reason and reason not in self.objections:
            self.objections.append(reason)
        return band.id

    def _lines_at(self, index: int) -> tuple[str, list[Line], list[Line], bool]:
        """What every arrow at this target shares: its band, the lines before and after aim, and proof."""
        rules, target = self._book.rules, self._attack.targets[index]
        band = self._band(target)
        own = [*self._opening, *self._range_lines(band), *self._circumstances]
        scene = [
            rules.line(key, "chance", target.causes.get(key, ""))
            for key in TARGET_RULES
            if key in target.situations
        ]
        scene += scene_lines(self._book, self._attack, target, self._weapon.family, self._sources)
        if rules["groups_double_bs"] and target.crowd >= LEAST_GROUP:
            scene.append(Line("A close group", own[0].value, "chance", "groups_double_bs"))
        return band, own, scene, is_proof(self._book, self._attack, target)

    def _arrow(self, number: int, index: int) -> Arrow:
        rules, setup, target = self._book.rules, self._attack.setup, self._attack.targets[index]
        band, own, scene, has_proof = self._at[index]
        aimed = [aim_line(rules, setup.aim, target.movement)] if setup.aim and not number else []
        lines = [*own, *aimed, *scene]
        if setup.mode in modes.SNAP_MODES:
            so_far = total(lines, "chance")
            lines.append(
                Line("Snap shot", so_far * rules["snap_percent"] // 100 - so_far, "chance", "snap_percent")
            )
        second = number >= self._pace.first_shots
        if self._rapid:
            lines.append(rules.line("rapid_second" if second else "rapid_first", "chance"))
            if len(set(self._attack.arrows)) > 1:
                lines.append(rules.line("rapid_split", "chance", "Several targets"))
        if self._spread > 1:
            lines += spread_lines(rules, number, self._spread, "chance")
        impact = self._impact._replace(harmless=PROOF) if has_proof else self._impact
        if impact.harmless:
            lines = without_damage(lines, "" if self._weapon.harmless else PROOF)
        self._impacts.append(impact._replace(bonus=total(lines, "damage")))
        needs = limited(rules, lines)
        intact = 1.0
        for _, chance in self._flaws(number):
            intact *= 1 - chance / 100
        whole = 1 - self._arrow_breaks / 100
        initiative = score(self._attack.attacker, "i")
        return Arrow(
            number,
            index,
            band,
            tuple(lines),
            needs,
            chance=damage_odds.hit_chance(Rolls(needs, self._misfires)) * whole,
            damage_dice="" if impact.harmless else "d6",
            damage_bonus=self._impacts[-1].bonus,
            initiative=initiative // 2 if second else initiative,
            lost_before=1 - intact,
            lost_after=sum(map(self._bursts, range(rules["burst_from"], 101))) / 100 * whole
            if self._misfires
            else 0.0,
            arrow_breaks=self._arrow_breaks,
        )

    def _flaws(self, number: int) -> list[tuple[Mishap, int]]:
        """What may break before this arrow. A spread draws the bow only once."""
        item = self._attack.arm.item
        if number and self._spread > 1:
            return []
        flaws: list[tuple[Mishap, int]] = [
            ("weapon", item.break_chance),
            ("string", item.string_break_chance),
        ]
        return [flaw for flaw in flaws if flaw[1]]

    def _bursts(self, roll: int) -> bool:
        return roll >= self._book.rules["burst_from"] and is_double(roll)

    def strike(self, arrow: Arrow) -> Strike:
        impact, crowd = self._impacts[arrow.number], self._attack.targets[arrow.target].crowd
        rolls = Rolls(arrow.needs, self._misfires)
        return damage_odds.strike(
            self._book.charts,
            self._victims[arrow.target],
            impact,
            rolls,
            (1 - self._arrow_breaks / 100) / max(1, crowd),
        )

    def roll(
        self, fight: WfrpFight, who: WfrpFighter, targets: Sequence[WfrpFighter], arrows: Sequence[Arrow]
    ) -> tuple[int, int, bool]:
        noun, loosed, snapped, is_whole = self._attack.arm.noun, 0, 0, True
        if who.stats.shield and self._attack.arm.hands == 2:
            fight.pending.append(partial(mishaps.sling_shield, fight, who))
        for arrow in arrows:
            number = arrow.number
            target, name = targets[number], _NAMES[noun][number]
            mishap: Mishap = (
                "" if self._is_sound else self._breakage(fight, who, number, name) if is_whole else "lost"
            )
            roll = None if mishap else self._to_hit(fight, who, arrow.needs, _TO_HIT[noun][number])
            if roll and self._misfires and is_double(roll):
                fight.show(f"Rolled {roll:02}, a double")
                mishap = "burst" if self._bursts(roll) else "misfire"
            loosed += mishap in ("", "arrow", "burst")
            if mishap or roll is None:
                harm.miss(fight, target, roll, mishap)
                snapped += mishap == "arrow"
                is_whole = is_whole and mishap in ("arrow", "misfire")
                if mishap in ("weapon", "string", "burst"):
                    fight.pending.append(
                        partial(mishaps.wreck, fight, self._book, who, self._attack.arm.item, mishap)
                    )
            elif roll <= arrow.needs:
                if self._attack.targets[arrow.target].crowd > 1:
                    target = mishaps.whoever_is_hit(fight, who, target, name)
                blow = blow_of(fight, self._book.charts, who, target, self._impacts[number], roll, name)
                harm.land(fight, who, target, roll, blow)
            elif fight.watched:
                fight.show(f"Rolled {roll:02}, needed {arrow.needs} or less")
                harm.miss(fight, target, roll)
        return loosed, snapped, is_whole

    def _to_hit(self, fight: WfrpFight, who: WfrpFighter, needs: int, purpose: str) -> int:
        roll = fight.dice.roll(who, 100, purpose)
        lower = max(1, roll - luck.ON_A_D100)
        if self._misfires and is_double(roll):
            return luck.moved(fight, who, roll, lower, purpose, "not misfire")
        if lower <= needs < roll and not (self._misfires and is_double(lower)):
            return luck.moved(fight, who, roll, lower, f"{purpose}, needing {needs}", "hit")
        return roll

    def _breakage(self, fight: WfrpFight, who: WfrpFighter, number: int, name: str) -> Mishap:
        arrow_flaw: list[tuple[Mishap, int]] = [("arrow", self._arrow_breaks)] if self._arrow_breaks else []
        for part, chance in self._flaws(number) + arrow_flaw:
            purpose = f"to see if the {part} breaks on {name}"
            roll = fight.dice.roll(who, 100, purpose)
            if roll <= chance < (higher := min(100, roll + luck.ON_A_D100)):
                roll = luck.moved(fight, who, roll, higher, purpose, "it holds")
            held = ": it holds" if roll > chance else ""
            fight.show(f"Rolled {roll:02} against the {part}'s {chance}% to break{held}")
            if roll <= chance:
                return part
        return ""

    def pay(self, who: WfrpFighter, arrows: int) -> None:
        who.acted, weapon, rounds = True, self._weapon, self._pace.rounds - 1
        if weapon.magazine:
            fired = count_for(who.fired, self._attack.arm.id) + arrows
            if fired >= weapon.magazine:
                rounds, fired = weapon.refill_rounds, 0
            who.fired = with_count_for(who.fired, self._attack.arm.id, fired)
        if rounds or who.loading:
            who.loading = with_count_for(who.loading, self._attack.arm.id, rounds)
