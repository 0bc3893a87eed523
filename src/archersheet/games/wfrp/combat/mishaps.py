"""What shooting can do to the weapon, to the shooter, and to those who stand too near the target."""

from archersheet.core.combat import bodies, harm
from archersheet.core.combat.events import Did
from archersheet.core.combat.volley import Mishap
from archersheet.core.model.character import Item
from archersheet.games.wfrp.combat.damage import Impact
from archersheet.games.wfrp.combat.hits import blow_of
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter
from archersheet.games.wfrp.combat.weapons import missile, strength_of
from archersheet.games.wfrp.content.book import Book


def sling_shield(fight: WfrpFight, who: WfrpFighter) -> None:
    shield = who.stats.shield
    who.changes += ((shield, "carried"),)
    who.slung = shield if fight.round else ""
    bodies.restat(fight.combat, who)
    fight.emit(Did(who.id, "puts the shield away to shoot"))


def wreck(fight: WfrpFight, book: Book, who: WfrpFighter, item: Item, mishap: Mishap) -> None:
    strength = strength_of(who.stats.body, missile(book, who.stats.body, item))
    who.changes += ((item.id, "string" if mishap == "string" else "weapon"),)
    bodies.restat(fight.combat, who)
    if mishap == "burst":
        impact = Impact(strength, 0, detailed=book.rules.setting("criticals") == "detailed")
        roll = fight.dice.roll(who, 100, "for where the burst hits")
        harm.suffer(fight, who, "The burst", blow_of(fight, book.charts, who, who, impact, roll, "the burst"))


def whoever_is_hit(fight: WfrpFight, who: WfrpFighter, target: WfrpFighter, name: str) -> WfrpFighter:
    crowd = fight.combat.crowd(fight, who, target, melee=False)
    if len(crowd) < 2:
        return target
    struck = crowd[fight.dice.roll(who, len(crowd), f"for whom {name} hits") - 1]
    fight.show(f"Of {len(crowd)} close together, it finds {struck.name}")
    return struck
