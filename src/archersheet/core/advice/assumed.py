"""Advice about a target that is only a distance, by taking it to be an ordinary foe."""

from msgspec.structs import replace

from archersheet.core.base.wording import listed
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character


def with_ordinary_foes(game: Game[Character], attack: Attack[Character]) -> Attack[Character]:
    if all(target.known for target in attack.targets):
        return attack
    targets = [
        each
        if each.known
        else replace(each, known=True, body=replace(game.creation.blank(each.body.name), id=each.id))
        for each in attack.targets
    ]
    return attack._replace(targets=targets)


def assumption(game: Game[Character], attack: Attack[Character]) -> str:
    names = [target.body.title for target in attack.targets if not target.known]
    if not names:
        return ""
    numbers = game.health.target_numbers(game.creation.blank(""))
    ordinary = ", ".join(f"{each.name} {each.value}" for each in numbers if each.value)
    return f"Taking {listed(names)} for an ordinary foe: {ordinary}, no armour."
