"""What the attack panel offers for a WFRP shot besides its mode: aim and switches."""

from archersheet.core.base.wording import counted
from archersheet.core.chance.lines import Line
from archersheet.core.combat.attack_terms import Aim, Arm, Movement, Switch
from archersheet.core.combat.situation import (
    claim_switches,
    situation_switches,
)
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat.chance import (
    MAGIC_WEAPON,
    rule_switch,
    wielding,
)
from archersheet.games.wfrp.combat.weapons import (
    FAMILIES,
    missile,
)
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
SHOOTER_RULES: tuple[RuleName, ...] = ("rested", "moving_mount")
TARGET_RULES: tuple[RuleName, ...] = ("soft_cover", "hard_cover", "small_target")


def aims(rules: WfrpRules) -> list[Aim]:
    if not rules["aiming_allowed"]:
        return []
    return [
        Aim(n, f"Aim {counted(n, 'round')}" if n else "No aim", n, takes_turns=True)
        for n in range(LONGEST_AIM + 1)
    ]


def may_rest(rules: WfrpRules, weapon: MissileWeapon) -> bool:
    return bool(rules["resting"]) and FAMILIES[weapon.family].may_rest


def switches(book: Book, character: WfrpCharacter, arm: Arm) -> list[Switch]:
    weapon = missile(book, character, arm.item)
    keys = SHOOTER_RULES if may_rest(book.rules, weapon) else SHOOTER_RULES[1:]
    return [
        *(rule_switch(book.rules, key) for key in keys),
        *claim_switches(book.rules, wielding(book, character, weapon), arm, weapon.family),
        *situation_switches(book.situations, "to hit", of_target=False, melee=False),
        MAGIC_WEAPON,
    ]


def target_switches(book: Book) -> list[Switch]:
    rivals = {"soft_cover": "hard_cover", "hard_cover": "soft_cover"}
    own = [rule_switch(book.rules, key, rivals.get(key, "")) for key in TARGET_RULES]
    return own + situation_switches(book.situations, "to hit", of_target=True, melee=False)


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
