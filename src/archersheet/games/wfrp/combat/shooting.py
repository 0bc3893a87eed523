"""A WFRP shot: each arrow's lines, its odds and its roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, signed, yards
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike
from archersheet.core.combat.attack import Aim, Attack, Movement, Switch, Target
from archersheet.core.combat.situation import attacker_lines, situation_lines, situation_switches
from archersheet.core.combat.spread import require_spread_size, spread_lines
from archersheet.core.combat.volley import Arrow, Band, Mishap, Result, Volley, band_at
from archersheet.games.wfrp.character.model import WfrpCharacter, as_victim, score, skills_in_play
from archersheet.games.wfrp.combat import damage_odds, modes
from archersheet.games.wfrp.combat.damage import Impact, Victim, land
from archersheet.games.wfrp.combat.damage_odds import Rolls, is_double
from archersheet.games.wfrp.combat.weapons import FAMILIES, is_trained, missile, strength_of, unskilled_line
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName, WfrpRules
from archersheet.games.wfrp.content.tables import MissileWeapon

LONGEST_AIM = 3
_AIM_BONUSES: tuple[RuleName, ...] = ("aim_1", "aim_2", "aim_3")
_AIM_CAPS: dict[Movement, tuple[RuleName, RuleName]] = {  # usually, and with sustained aim
    "running": ("aim_cap_running", "sustained_cap_running"),
    "moving": ("aim_cap_moving", "sustained_cap_moving"),
    "stationary": ("aim_cap_stationary", "sustained_cap_stationary"),
}
_FAR_BANDS: dict[str, tuple[RuleName, RuleName]] = {
    "long": ("long_to_hit", "long_damage"),
    "extreme": ("extreme_to_hit", "extreme_damage"),
}
_SHOOTER_RULES: tuple[RuleName, ...] = ("rested", "moving_mount")
_TARGET_RULES: tuple[RuleName, ...] = ("soft_cover", "hard_cover", "small_target")
_LOST = Result(False, "Not loosed", mishap="lost")


def aims(rules: WfrpRules) -> list[Aim]:
    if not rules["aiming_allowed"]:
        return []
    return [Aim(n, f"Aim {counted(n, 'round')}" if n else "No aim", n) for n in range(LONGEST_AIM + 1)]


def rule_switch(rules: WfrpRules, key: RuleName, excludes: str = "") -> Switch:
    rule = rules.catalogue[key]
    return Switch(key, rule.name, f"{signed(rules[key])} to hit. {rule.explanation}", excludes)


def may_rest(rules: WfrpRules, weapon: MissileWeapon) -> bool:
    return bool(rules["resting"]) and FAMILIES[weapon.family].may_rest


def switches(book: Book, weapon: MissileWeapon) -> list[Switch]:
    keys = _SHOOTER_RULES if may_rest(book.rules, weapon) else _SHOOTER_RULES[1:]
    return [rule_switch(book.rules, key) for key in keys] + situation_switches(
        book.situations, "attacker", "to hit"
    )


def target_switches(book: Book) -> list[Switch]:
    rivals = {"soft_cover": "hard_cover", "hard_cover": "soft_cover"}
    own = [rule_switch(book.rules, key, rivals.get(key, "")) for key in _TARGET_RULES]
    return own + situation_switches(book.situations, "target", "to hit")


def target_lines(book: Book, target: Target[WfrpCharacter]) -> list[Line]:
    lines = situation_lines(book.situations, target.switches, "chance")
    if target.modifier:
        lines.append(Line("Target's modifier", target.modifier, "chance"))
    return lines


def limited(rules: WfrpRules, lines: list[Line]) -> int:
    """The chance held within its limits, by a line of its own so that the lines still add up."""
    chance = total(lines, "chance")
    if chance < rules["least_chance"]:
        lines.append(
            Line(
                f"At least {rules['least_chance']}", rules["least_chance"] - chance, "chance", "least_chance"
            )
        )
        return rules["least_chance"]
    if chance > rules["most_chance"]:
        lines.append(
            Line(f"At most {rules['most_chance']}", rules["most_chance"] - chance, "chance", "most_chance")
        )
        return rules["most_chance"]
    return chance


def victims_of(book: Book, attack: Attack[WfrpCharacter]) -> list[Victim | None]:
    return [as_victim(book, target.body) if target.known else None for target in attack.targets]


def aim_line(rules: WfrpRules, rounds: int, movement: Movement) -> Line:
    setting = rules.setting("aiming")
    cap = _AIM_CAPS[movement][setting == "sustained"]
    counts = min(rounds, rules[cap])
    label = (
        f"Aim, {counted(counts, 'round')}" if counts == rounds else f"Aim, {counts} of {rounds} ({movement})"
    )
    if not counts:
        return Line(label, 0, "chance", cap)
    if setting == "accurate":
        return rules.line("aim_per_round", "chance", label, counts)
    return rules.line(_AIM_BONUSES[counts - 1], "chance", label)


class Shot(Volley):
    has_criticals = True

    def __init__(self, book: Book, attack: Attack[WfrpCharacter]) -> None:
        self._book, self._attack = book, attack
        rules, shooter, mode = book.rules, attack.attacker, attack.setup.mode
        self._weapon = weapon = missile(book, shooter, attack.arm.item)
        self._skills = skills_in_play(book, shooter)
        self._rapid = mode in modes.RAPID_MODES
        self._pace = modes.pace(book, weapon, mode)
        self._spread = len(attack.arrows) if mode == "spread" else 1
        self._victims = victims_of(book, attack)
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
            harmless=weapon.harmless,
        )
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self.objections = self._objections()
        self.bands = self._bands()
        self._set_timing()
        self._opening = self._opening_lines()
        self._circumstances = self._shooter_lines()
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
            if state.acted or state.actions:
                found.append(f"{attack.attacker.title} has already acted this round.")
            elif loading := state.loading.get(attack.arm.id):
                found.append(f"Still loading: {counted(loading, 'more round')}.")
            left = self._weapon.magazine - state.fired.get(attack.arm.id, 0)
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
        if not is_trained(self._book, shooter, self._weapon.specialist):
            lines.append(unskilled_line(self._book, skill))
        if not self._weapon.harmless:
            lines.append(
                Line(
                    "Strength" if self._weapon.es is None else "ES",
                    strength_of(shooter, self._weapon),
                    "damage",
                )
            )
        return lines

    def _shooter_lines(self) -> list[Line]:
        rules, weapon, chosen = self._book.rules, self._weapon, self._attack.setup.switches
        lines = [rules.line("crossbow_to_hit", "chance")] if self._crossbow else []
        lines += [rules.line(key, "chance") for key in _SHOOTER_RULES if key in chosen]
        if "marksmanship" in self._skills and not self._rapid:
            key: RuleName = "marksmanship_specialist" if weapon.specialist in self._skills else "marksmanship"
            lines.append(rules.line(key, "chance", "Marksmanship"))
        if weapon.id == "improvised":
            lines.append(rules.line("improvised", "chance"))
        return (
            lines
            + situation_lines(self._book.situations, chosen, "chance")
            + attacker_lines(self._attack, "chance")
        )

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
            reason = f"{target.body.title} is out of range: this shot reaches {yards(band.limit)} yards."
        elif self._rapid and band.id == "extreme":
            reason = f"Rapid Fire cannot reach extreme range, where {target.body.title} is."
        if reason and reason not in self.objections:
            self.objections.append(reason)
        return band.id

    def _arrow(self, number: int, index: int) -> Arrow:
        rules, setup, target = self._book.rules, self._attack.setup, self._attack.targets[index]
        band = self._band(target)
        lines = [*self._opening, *self._range_lines(band), *self._circumstances]
        if setup.aim and not number:
            lines.append(aim_line(rules, setup.aim, target.movement))
        lines += [rules.line(key, "chance") for key in _TARGET_RULES if key in target.switches]
        lines += target_lines(self._book, target)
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
        if self._weapon.harmless:
            lines = [line for line in lines if line.to != "damage"]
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
            damage_dice="" if self._weapon.harmless else "d6",
            damage_bonus=total(lines, "damage"),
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
        impact = self._impact._replace(bonus=arrow.damage_bonus)
        rolls = Rolls(arrow.needs, self._misfires)
        return damage_odds.strike(
            self._book.charts, self._victims[arrow.target], impact, rolls, 1 - self._arrow_breaks / 100
        )

    def resolve(self, dice: Dice) -> Iterator[Result]:
        victims = list(self._victims)
        usable = True
        for arrow in self.arrows:
            victim = victims[arrow.target]
            result = self._roll(arrow, victim, dice) if usable else _LOST
            usable = result.mishap not in ("weapon", "string", "burst", "lost")
            victims[arrow.target] = victim and victim.after(result)
            yield result

    def _roll(self, arrow: Arrow, victim: Victim | None, dice: Dice) -> Result:
        name = f"{self._attack.arm.noun} {arrow.number + 1}"
        held = []
        arrow_flaw: list[tuple[Mishap, int]] = [("arrow", self._arrow_breaks)] if self._arrow_breaks else []
        for part, chance in self._flaws(arrow.number) + arrow_flaw:
            roll = dice.roll(100, f"to see if the {part} breaks on {name}")
            story = f"Rolled {roll:02} against the {part}'s {chance}% to break"
            if roll <= chance:
                return Result(False, f"The {part} breaks", (story,), mishap=part)
            held.append(f"{story}: it holds")
        roll = dice.roll(100, f"to hit with {name}")
        if self._misfires and is_double(roll):
            story = f"Rolled {roll:02}, a double"
            if self._bursts(roll):
                return Result(False, "The weapon bursts", (*held, story), mishap="burst")
            return Result(False, "Misfire", (*held, story), mishap="misfire")
        if roll > arrow.needs:
            return Result(
                False, "Miss", (*held, f"Rolled {roll:02}, needed {arrow.needs} or less"), roll=roll
            )
        result = land(
            self._book.charts, victim, self._impact._replace(bonus=arrow.damage_bonus), roll, dice, name
        )
        return replace(result, story=(*held, *result.story), roll=roll)
