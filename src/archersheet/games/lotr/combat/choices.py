"""What the attack panel offers in LotR: modes, aim and switches."""

from archersheet.core.combat import spread
from archersheet.core.combat.attack_terms import Aim, Arm, Mode, Switch
from archersheet.core.combat.situation import (
    claim_switches,
    facts_of,
    situation_switches,
)
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    has_spread_shot,
    shield,
)
from archersheet.games.lotr.combat.costs import AIMED, AIMING_NOW
from archersheet.games.lotr.combat.manoeuvres import CALLED, STROKES
from archersheet.games.lotr.combat.weapons import (
    family_of,
    skill_for,
    wielding,
)
from archersheet.games.lotr.content.book import Book

AIMS = [Aim(0, "No aim", 0), Aim(AIMING_NOW, "Aim (1 action)", 1), Aim(AIMED, "Already aimed", None)]


def spread_objection(book: Book, character: LotrCharacter, arm: Arm) -> str:
    setting = book.rules.setting("spread_shot")
    if setting == "off":
        return "Spread Shot is switched off in the house rules."
    if not arm.is_bow:
        return "A spread shot needs a bow."
    return "" if has_spread_shot(book, character) else f"This needs the Spread Shot {setting}."


def modes(book: Book, character: LotrCharacter, arm: Arm) -> list[Mode]:
    if arm.melee:
        return [
            Mode(key, stroke.name, 1, 1, stroke_objection(book, character, arm, key), hint=stroke.hint)
            for key, stroke in STROKES.items()
            if key == "melee" or stroke.is_bare != bool(arm.hands)
        ]
    objection = spread_objection(book, character, arm)
    return [
        Mode("single", "Single", 1, 1, hint="One ordinary shot"),
        Mode("spread", "Spread", 2, book.rules["spread_most"], objection, hint=spread.HINT),
    ]


def stroke_objection(book: Book, character: LotrCharacter, arm: Arm, key: str) -> str:
    is_full = key == "two-handed" and arm.hands == 1 and shield(book, character)
    return "A two-handed attack needs the shield's hand too." if is_full else ""


def switches(book: Book, character: LotrCharacter, arm: Arm) -> list[Switch]:
    found = (
        check_lines.edge_switches(
            book, character, skill_for(book, arm.item), facts_of(arm, family_of(book, arm.item))
        )
        if arm.item.attack_bonus is None
        else []
    )
    found += claim_switches(book.rules, wielding(book, character, arm.item), arm, family_of(book, arm.item))
    if arm.melee:
        found.append(Switch("charge", "Charging", book.rules.catalogue["charge"].explanation))
    found += [
        Switch(key, f"Called shot: {each.name.lower()}", each.hint, " ".join(CALLED))
        for key, each in CALLED.items()
    ]
    found += situation_switches(book.situations, "to the target number", of_target=False, melee=arm.melee)
    return list({each.id: each for each in found}.values())
