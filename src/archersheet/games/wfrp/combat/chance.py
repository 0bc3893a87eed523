"""The lines that WFRP's shots and blows have in common."""

from collections.abc import Sequence

from archersheet.core.base.memo import remembered
from archersheet.core.base.wording import signed
from archersheet.core.chance.lines import Line, total
from archersheet.core.combat.attack_terms import Arm, Attack, Switch, Target
from archersheet.core.combat.situation import attacker_lines, effect_lines, light_of, situation_lines
from archersheet.core.model.effects import Source, knacks
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat.protection import bonus_to
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName, WfrpRules
from archersheet.games.wfrp.content.tables import MeleeWeapon, MissileWeapon

MAGIC_WEAPON = Switch("magic_weapon", "Magic weapon", "It harms what ordinary weapons cannot")
_PROOFS = {
    True: ("hit-only-by-magic",),
    False: ("hit-only-by-magic", "missile-proof"),
}  # by whether it is melee


@remembered
def knacks_of(book: Book, character: WfrpCharacter) -> frozenset[str]:
    own = sources(book, character)
    return knacks(own) if own else frozenset()


def rule_switch(rules: WfrpRules, key: RuleName, excludes: str = "") -> Switch:
    rule = rules.catalogue[key]
    return Switch(key, rule.name, f"{signed(rules[key])} to hit. {rule.explanation}", excludes)


def scene_lines(
    book: Book,
    attack: Attack[WfrpCharacter],
    target: Target[WfrpCharacter],
    family: str,
    own: Sequence[Source],
) -> list[Line]:
    """From effects, situations, conditions and the GM."""
    lines = effect_lines(book.rules, book.situations, own, attack, target, family, "chance")
    if attack.setup.switches or target.switches or target.circumstances:
        lines += situation_lines(book.situations, attack, target, "chance")
    light = light_of(book.situations, attack.setup.switches)  # a fight's own light is left out by the engine
    if light and light.modifier < 0 and (sight := bonus_to(book, attack.attacker, "night-sight")):
        lines += [Line("Night vision", -light.modifier, "chance")] * (
            attack.arm.melee or target.distance <= sight
        )
    lines += attacker_lines(attack, "chance")
    if target.modifier:
        lines.append(Line("Target's modifier", target.modifier, "chance"))
    if attack.attacker.conditions and attack.arm.hands and _is_wrong_handed(book, attack.attacker):
        lines.append(book.rules.line("wrong_hand", "chance"))
    return lines


def _is_wrong_handed(book: Book, character: WfrpCharacter) -> bool:
    is_ruined = any(each.limit == "one-armed" and each.location == "right-arm" for each in character.in_force)
    return is_ruined and "off-hand" not in knacks_of(book, character)


def is_proof(book: Book, attack: Attack[WfrpCharacter], target: Target[WfrpCharacter]) -> bool:
    """Whether this attack can do it no harm at all."""
    return (
        bool(target.body.creature_traits or target.body.conditions or target.body.skills)
        and not knacks_of(book, target.body).isdisjoint(_PROOFS[attack.arm.melee])
        and MAGIC_WEAPON.id not in attack.setup.switches
        and "magical-attacks" not in knacks_of(book, attack.attacker)
    )


PROOF = "only magic harms it"


def without_damage(lines: list[Line], why: str = "") -> list[Line]:
    return [line for line in lines if line.to != "damage"] + (
        [Line(why.capitalize(), 0, "damage")] if why else []
    )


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


def round_is_used(name: str, acted: object, move_cost: int) -> str:
    if acted:
        return f"{name} has already acted this round."
    return f"{name} has moved more than a step, which takes the round." if move_cost else ""


def must_be_drawn(arm: Arm) -> str:
    return f"Drawing the {arm.item.name.lower()} takes this round's attack. Ending the turn draws it."


def wielding(book: Book, character: WfrpCharacter, weapon: MeleeWeapon | MissileWeapon) -> list[Source]:
    own = sources(book, character)
    return [*own, Source(weapon.id, weapon.name, weapon.effects)] if weapon.effects else own
