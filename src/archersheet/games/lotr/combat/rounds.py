"""A LotR round: what each deed costs in actions."""

from msgspec.structs import replace

from archersheet.core.base.records import FARTHEST
from archersheet.core.base.wording import counted
from archersheet.core.combat import bodies, harm
from archersheet.core.combat.attack_terms import LYING_FLAT, Arm
from archersheet.core.combat.events import Did
from archersheet.core.combat.fighter import Pace
from archersheet.games.lotr.combat import defence
from archersheet.games.lotr.combat.costs import readying
from archersheet.games.lotr.combat.manoeuvres import CALLED
from archersheet.games.lotr.combat.protection import LotrFight, LotrFighter
from archersheet.games.lotr.content.book import Book

MANOEUVRES = {
    "dodge": "Dodge",
    "parry": "Parry",
    "draw": "Draw the chosen weapon",
    "reload": "Reload",
    "stand": "Stand up",
    "pick-up": "Pick up its weapon",
    "other": "Do something else",
}
_DEFENCES: dict[str, defence.Kind] = {"dodge": "dodge", "parry": "parry"}
_DISASTER = -11  # the margin at which a runner falls


def paces(book: Book, allowance: int) -> tuple[Pace, ...]:
    rules = book.rules
    return (
        Pace("a walk", rules["walk_yards"], 1),
        Pace("a jog", rules["jog_yards"], 2),
        Pace("a run", rules["run_yards"], 2, True, rules["run_tn"]),
        Pace("a sprint", rules["sprint_yards"], max(2, allowance), True, rules["sprint_tn"]),
    )


def move_objection(who: LotrFighter, pace: Pace) -> str:
    if who.stats.body.is_exhausted:
        return "The Exhausted cannot act."
    if who.stumbled:
        return f"{who.name} failed the Run test, and gets no further this round."
    cost, left = pace.cost - who.move_cost, 0 if who.acted else max(0, who.stats.allowance - who.actions)
    if cost > left:
        return f"That is {pace.name}, which takes {counted(cost, 'action')}; {who.name} has {left} left."
    return ""


def pay_move(fight: LotrFight, who: LotrFighter, pace: Pace) -> float:
    """A failed Run test halves the pace. It is taken once, when the pace is first reached."""
    who.actions += max(0, pace.cost - who.move_cost)
    if not pace.difficulty or (who.moved and who.pace_for(who.moved) is pace):
        return FARTHEST
    margin = harm.take_test(fight, who, "run", pace.name, difficulty=str(pace.difficulty), routine=True)
    if margin <= _DISASTER:
        who.switches += (LYING_FLAT,)
        fight.emit(Did(who.id, "falls flat"))
    who.stumbled = margin < 0
    return pace.yards / 2 if who.stumbled else FARTHEST


def to_draw(who: LotrFighter) -> Arm | None:
    arm = who.chosen_arm
    return arm if arm.hands and who.held not in ("", arm.item.id) else None


def cost(book: Book, who: LotrFighter, deed: str) -> int:
    if deed not in ("draw", "reload"):
        return 1
    nocks = max([needed for _, needed in who.loading], default=0) if deed == "reload" else 0
    return readying(
        book,
        draws=deed == "draw",
        nocks=nocks,
        is_quick="quick-draw" in who.stats.knacks and not who.drew_free,
    )


def manoeuvre_objection(who: LotrFighter, deed: str) -> str:
    if deed in _DEFENCES:
        return defence.objection(who, _DEFENCES[deed])
    if deed == "draw" and not to_draw(who):
        return "The chosen weapon is already in hand."
    if deed == "reload" and not who.loading:
        return "There is nothing to reload."
    return "The Exhausted cannot act." if who.stats.body.is_exhausted else who.stats.barred.get("move", "")


def manoeuvre(fight: LotrFight, book: Book, who: LotrFighter, deed: str) -> None:
    if deed in _DEFENCES:
        defence.defend(fight, book, who, _DEFENCES[deed])
        return
    who.actions += cost(book, who, deed)
    who.drew_free = who.drew_free or (deed in ("draw", "reload") and "quick-draw" in who.stats.knacks)
    story = "picks up a weapon" if deed == "pick-up" else "does something else"
    if deed == "draw" and (arm := to_draw(who)):
        bodies.hold(fight.combat, who, arm.item.id)
        story = f"draws the {arm.item.name.lower()}"
    elif deed == "reload":
        who.loading, story = (), "reloads"
    elif deed == "stand":
        who.switches, story = tuple(each for each in who.switches if each != LYING_FLAT), "stands up"
    if fight.watched:
        fight.emit(Did(who.id, story, routine=deed in ("draw", "reload")))


def end_turn(fight: LotrFight, book: Book, who: LotrFighter) -> None:
    """Spare actions go to drawing the chosen weapon, and to reloading it. A shot is called for one turn."""
    if who.setup.switches and not who.holds_shot:
        kept = tuple(each for each in who.setup.switches if each not in CALLED)
        who.setup, who.way = replace(who.setup, switches=kept), None
    is_spent = who.actions >= who.stats.allowance and "quick-draw" not in who.stats.knacks
    if who.acted or (is_spent and who.held) or "move" in who.stats.barred:
        return
    arm = who.chosen_arm
    if not who.held and arm.hands:
        bodies.hold(fight.combat, who, arm.item.id)
    if arm.hands and who.held != arm.item.id:
        _if_there_is_time(fight, book, who, "draw")
    if who.loading and arm.is_bow:
        _if_there_is_time(fight, book, who, "reload")


def _if_there_is_time(fight: LotrFight, book: Book, who: LotrFighter, deed: str) -> None:
    if not who.stats.body.is_exhausted and who.actions + cost(book, who, deed) <= who.stats.allowance:
        manoeuvre(fight, book, who, deed)
        fight.deeds += 1
