"""Wounds and criticals on a character, and what an attack costs the attacker."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from archersheet.core.base.records import Refusal, find, new_id
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Attack
from archersheet.core.combat.volley import Result
from archersheet.core.model.character import with_item, with_items
from archersheet.core.model.conditions import Condition
from archersheet.games.wfrp.character.model import WfrpCharacter, as_victim, is_shield, score
from archersheet.games.wfrp.combat.damage import Impact, effect_of, land, part_of, with_critical
from archersheet.games.wfrp.combat.weapons import missile, strength_of
from archersheet.games.wfrp.content.book import Book


def wound(character: WfrpCharacter, result: Result, dice: Dice) -> WfrpCharacter:
    conditions = character.conditions
    if result.effect and not result.kills:
        conditions += _conditions(result, dice)
    damage = max(character.damage, min(score(character, "w"), character.damage + result.damage))
    return replace(character, damage=damage, dead=character.dead or result.kills, conditions=conditions)


def _conditions(result: Result, dice: Dice) -> tuple[Condition, ...]:
    effect = effect_of(part_of(result.location), result.effect)
    if effect.fatal:  # the GM has overruled the death
        return ()
    if not effect.conditions:
        return (Condition(new_id(), effect.text.rstrip("."), rounds=1, note=effect.text),)
    conditions: list[Condition] = []
    for affliction in effect.conditions:
        fields = asdict(affliction)
        delay = conditions[-1].rounds if fields.pop("follows") else 0
        purpose = f"for the rounds of “{affliction.name}”"
        fields["rounds"] = dice.total(affliction.rounds, purpose) if affliction.rounds else None
        conditions.append(Condition(id=new_id(), delay=delay or 0, note=effect.text, **fields))
    return tuple(conditions)


def injure(book: Book, character: WfrpCharacter, points: int, dice: Dice, location: str) -> Result:
    """With a location a critical uses the detailed chart, and without one Sudden Death."""
    hit = Result(True, counted(points, "wound"), (), location, points)
    impact = Impact(0, 0, detailed=bool(location))
    return with_critical(book.charts, as_victim(book, character), impact, hit, dice, character.title)


def cheat_death(character: WfrpCharacter) -> WfrpCharacter:
    if not character.fate:
        raise Refusal(f"{character.title} has no Fate points left.")
    conditions = tuple(each for each in character.conditions if not (each.fatal or each.bleed))
    return replace(character, fate=character.fate - 1, dead=False, conditions=conditions)


def after_attack(
    book: Book, attacker: WfrpCharacter, attack: Attack[WfrpCharacter], results: Sequence[Result], dice: Dice
) -> tuple[WfrpCharacter, list[str]]:
    if attack.arm.melee:
        return attacker, []
    notes = []
    weapon = missile(book, attacker, attack.arm.item)
    for item in attacker.items if weapon.family in ("bow", "crossbow") else ():
        if item.place == "worn" and is_shield(book, item.ref):
            attacker = with_item(attacker, replace(item, place="carried"))
            notes.append(f"{attacker.title} puts the shield away to shoot.")
    mishaps = {result.mishap for result in results}
    held = find(attacker.items, attack.arm.item.id)
    if held and mishaps & {"weapon", "string", "burst"}:
        broken = replace(held, quantity=1, broken="string" if "string" in mishaps else "weapon")
        spares = [replace(held, id=new_id(), quantity=held.quantity - 1)] if held.quantity > 1 else []
        attacker = with_items(with_item(attacker, broken), spares)
    if "burst" in mishaps:
        impact = Impact(
            strength_of(attacker, weapon), 0, detailed=book.rules.setting("criticals") == "detailed"
        )
        roll = dice.roll(100, "for where the burst hits")
        burst = land(book.charts, as_victim(book, attacker), impact, roll, dice, "the burst")
        attacker = wound(attacker, burst, dice)
        notes.append(f"The burst strikes {attacker.title}. {burst.headline}. {'. '.join(burst.story)}.")
    return attacker, notes
