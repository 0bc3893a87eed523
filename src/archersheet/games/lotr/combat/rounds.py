"""Initiative and actions in a LotR fight."""

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Line, recite, total
from archersheet.core.combat.attack import Attack, Readiness
from archersheet.core.model.character import with_count
from archersheet.games.lotr.character import checks
from archersheet.games.lotr.character.model import LotrCharacter, edges_of, reaction, shield
from archersheet.games.lotr.combat.attacks import AIMED, actions_after
from archersheet.games.lotr.combat.weapons import arms, weapon_lines
from archersheet.games.lotr.content.book import Book

MANOEUVRES = {"dodge": "Dodge", "parry": "Parry", "reload": "Reload", "other": "Other"}


def roll_initiative(book: Book, character: LotrCharacter, dice: Dice) -> int:
    bonus = reaction(book, character, "swiftness").value + sum(
        edge.initiative for edge, _ in edges_of(book, character)
    )
    return dice.total("2d6", f"for the initiative of {character.title}") + bonus


def spend(book: Book, attack: Attack[LotrCharacter], state: Readiness) -> Readiness:
    arm = attack.arm
    reload = (book.rules["reload_actions"] if arm.is_bow else 0) - state.loading.get(arm.id, 0)
    return replace(
        state, actions=actions_after(book, attack), loading=with_count(state.loading, arm.id, reload)
    )


def take_aim(aim: int, state: Readiness) -> tuple[int, Readiness]:
    if aim == AIMED:
        raise Refusal("Aim does not stack.")
    return AIMED, replace(state, actions=state.actions + 1)


def end_turn(book: Book, character: LotrCharacter, state: Readiness) -> Readiness:
    """Spare actions go to reloading."""
    spare = 0 if character.is_limited("helpless") else book.rules["actions_per_round"] - state.actions
    for weapon, needed in state.loading.items():
        if 0 < needed <= spare:
            spare -= needed
            state = replace(
                state, actions=state.actions + needed, loading=with_count(state.loading, weapon, -needed)
            )
    return state


def manoeuvre(
    book: Book, action: str, character: LotrCharacter, state: Readiness, dice: Dice
) -> tuple[Readiness, str]:
    if state.surprised or character.dead or character.is_exhausted:
        raise Refusal(f"{character.title} cannot act now.")
    if action == "other":
        return replace(state, actions=state.actions + 1), "takes an action"
    if action == "reload":
        if not state.loading:
            raise Refusal("There is nothing to reload.")
        return replace(state, actions=state.actions + max(state.loading.values()), loading={}), "reloads"
    actions = state.actions + book.rules["defence_actions"]
    lines = _dodge_lines(book, character) if action == "dodge" else _parry_lines(book, character)
    lines += checks.state_lines(book, character) + checks.extra_action_lines(book.rules, actions)
    rolled = checks.roll_test(dice, total(lines, "roll"), f"to {action}")
    result = max(0, min(rolled.total, HIGHEST_SCORE))
    story = f"{'dodges' if action == 'dodge' else 'parries'}: {rolled} ({recite(lines)})"
    return replace(state, actions=actions, **{f"{action}_result": result}), story


def _dodge_lines(book: Book, character: LotrCharacter) -> list[Line]:
    edges = [Line(edge.name, edge.dodge, "roll") for edge, _ in edges_of(book, character) if edge.dodge]
    return checks.subject_lines(book, character, "swiftness") + edges


def _parry_lines(book: Book, character: LotrCharacter) -> list[Line]:
    options = [weapon_lines(book, character, arm.item) for arm in arms(book, character) if arm.melee]
    best = max(
        options,
        key=lambda lines: total(lines, "roll"),
        default=checks.skill_lines(book, character, "armed-combat"),
    )
    bonus = shield(book, character)
    return [line for line in best if line.to == "roll"] + ([Line("Shield", bonus, "roll")] if bonus else [])
