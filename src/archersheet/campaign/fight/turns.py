"""Running an encounter: its turns, what is done in them, and the GM's word on both."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from archersheet.campaign.document import PARTY, Campaign, Combatant, Point, encounter_of
from archersheet.campaign.fight.stage import Objection, Stage, runs_itself
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import endings
from archersheet.campaign.play.leisure import first_fighting
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import held_shots, moving, rounds, sizing_up, steering, tactics
from archersheet.core.combat.actions import Action, Flee, Manoeuvre, TakeAim
from archersheet.core.combat.attack_terms import Readiness
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, Fighter
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character, calmed
from archersheet.core.model.conditions import GRAPPLED

# Makes an action from the fight as it is opened, which is done anew for each typed die.
type Intent = Callable[[Fight[Character], Fighter[Character]], Action[Character]]


def reopened(campaign: Campaign, encounter_id: str) -> Campaign:
    """A fight that has ended starts again with all who live."""
    if not encounter_of(campaign, encounter_id).ended:
        return campaign
    table = Table(campaign, encounter_id)
    table.set(ended=False, morale={})
    for each in table.combatants:
        table.change(each, out="")
    return table.done()


def require_free(campaign: Campaign, table: Table, ids: Sequence[str], *, anyway: bool) -> None:
    """No one is in two fights at once, unless the GM says so."""
    if objection := first_fighting(campaign, map(table.body, ids)):
        if not anyway:
            raise Objection(objection)
        table.note(f"{table.encounter.title} runs beside another fight", allowed_anyway(objection))


def _ready(campaign: Campaign, encounter_id: str, *, anyway: bool) -> Campaign:
    campaign = reopened(campaign, encounter_id)
    table = Table(campaign, encounter_id)
    if not table.standing_sides():
        raise Refusal("No one is left to take a turn." if table.combatants else "Add some combatants first.")
    if table.encounter.round:
        return campaign
    people = [key for key, each in table.combatants.items() if each.body is None]
    require_free(campaign, table, people, anyway=anyway)
    return table.done()


def next_turn(campaign: Campaign, encounter_id: str, dice: Dice, *, anyway: bool = False) -> Campaign:
    stage = Stage.of_encounter(_ready(campaign, encounter_id, anyway=anyway), encounter_id, dice)
    with stage.asking():
        rounds.next_turn(stage.fight)
    return stage.close()


def play_foes(
    campaign: Campaign, encounter_id: str, dice: Dice, *, just_one: bool = False, anyway: bool = False
) -> Campaign:
    """End a person's turn, and play those who run themselves up to the next one, or for a round.

    With `just_one`, whoever's turn it is plays it by its tactic, hero or foe.
    """
    campaign = _ready(campaign, encounter_id, anyway=anyway)
    stage, table = Stage.of_encounter(campaign, encounter_id, dice), Table(campaign, encounter_id)
    fight, now = stage.fight, table.encounter.now
    if fight.sides_left < 2:
        raise Refusal("Only one side is left. End the fight, or add more foes.")
    with stage.asking():
        _play_on(fight, table, stage[now.combatant] if now else None, just_one=just_one)
    return stage.close()


def _play_on(
    fight: Fight[Character], table: Table, who: Fighter[Character] | None, *, just_one: bool
) -> None:
    if who is None or not (just_one or runs_itself(table[who.id])):
        who = rounds.next_turn(fight)
    last_round = fight.round + 1
    while who and (just_one or runs_itself(table[who.id])):
        if who.standing:
            was_asked, who.asked = who.asked, False
            tactics.play_turn(fight, who, tactics.own)
            who.asked = was_asked
        if fight.sides_left < 2:
            break
        who = rounds.next_turn(fight)
        if (
            just_one
            or fight.round > last_round
            or (fight.round == last_round and not _has_a_person(table, fight))
        ):
            break


def _has_a_person(table: Table, fight: Fight[Character]) -> bool:
    return any(each.standing and not runs_itself(table[each.id]) for each in fight.fighters)


def act(
    campaign: Campaign,
    encounter_id: str,
    ids: Sequence[str],
    intent: Intent,
    dice: Dice,
    *,
    anyway: bool = False,
) -> Campaign:
    """Of a group, those whom the rules stop are left out, unless that is all of them."""
    stage, stopped = Stage.of_encounter(campaign, encounter_id, dice), []
    if not stage.fight.round:
        raise Refusal("Start the fight first.")
    for who in map(stage.__getitem__, ids):
        try:
            with stage.asking():
                stage.play(who, intent(stage.fight, who), anyway=anyway)
        except Objection as objection:
            stopped.append(objection)
    if len(stopped) == len(ids):
        raise stopped[0] if stopped else Refusal("Select someone first.")
    return stage.close()


def target_of(fight: Fight[Character], who: Fighter[Character]) -> Fighter[Character]:
    chosen = fight.by_id.get(who.targets[0]) if who.targets else None
    target = chosen if chosen and chosen.standing and chosen is not who else None
    target = target or sizing_up.likeliest(fight, who) or sizing_up.quarry_of(fight, who)
    if target is None:
        raise Refusal(f"{who.name} has no enemy in sight.")
    return target


def aiming(fight: Fight[Character], who: Fighter[Character]) -> Action[Character]:
    return TakeAim(target_of(fight, who))


def closing(fight: Fight[Character], who: Fighter[Character]) -> Action[Character]:
    """As far as the round allows. With no time left it goes on, for the GM to allow or not."""
    target = target_of(fight, who)
    who.targets = (target.id, *who.targets[1:])
    if target in who.near:
        raise Objection(f"{who.name} is next to {target.name} already.")
    reach = moving.reach_left(fight, who)
    return steering.approach(fight, who, target, reach if reach > 0.5 else who.stats.paces[-1].yards)


def fleeing(fight: Fight[Character], who: Fighter[Character]) -> Action[Character]:
    return Flee()


def going_to(place: Point) -> Intent:
    return lambda fight, who: steering.move_to(fight, who, complex(*place))


def doing(manoeuvre: str) -> Intent:
    return lambda *_: Manoeuvre(manoeuvre)


# The GM's word


def give_turns(campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice) -> Campaign:
    """To those of these who are present and have none this round."""
    stage = Stage.of_encounter(campaign, encounter_id, dice)
    fight = stage.fight
    listed_already = {who.id for _, who, _ in fight.order}
    for who in map(stage.__getitem__, ids) if fight.round else ():
        if who.arrives <= fight.round and who.id not in listed_already:
            fight.add_turn(rounds.slot_of(fight, who))
    return stage.close()


def show_themselves(campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice) -> Campaign:
    """After they have been revealed, for anyone who holds a shot."""
    stage = Stage.of_encounter(campaign, encounter_id, dice)
    with stage.asking():
        for who in map(stage.__getitem__, ids):
            held_shots.appear(stage.fight, who)
    return stage.close()


def resume(campaign: Campaign, encounter_id: str, dice: Dice) -> Campaign:
    """After whoever's turn it was has been removed."""
    stage = Stage.of_encounter(campaign, encounter_id, dice)
    rounds.find_turn(stage.fight)
    return stage.close()


def set_initiative(
    campaign: Campaign, encounter_id: str, combatant_id: str, initiative: int | None, dice: Dice
) -> Campaign:
    """A turn that is still to come this round moves at once; otherwise it holds from the next."""
    table = Table(campaign, encounter_id)
    table.change(combatant_id, initiative_set=initiative)
    order, now = table.encounter.order, table.encounter.turn
    table.set(
        order=tuple(
            turn
            for place, turn in enumerate(order)
            if place <= now or turn.second or turn.combatant != combatant_id
        )
    )
    name = table.body(combatant_id).title
    table.note(
        f"GM override: the initiative of {name} is {'by the rules' if initiative is None else initiative}"
    )
    return give_turns(table.done(), encounter_id, [combatant_id], dice)


def _is_pinned(body: Character) -> bool:
    return any(each.limit == "helpless" or each.kind in ("held", GRAPPLED) for each in body.in_force)


def is_decided(fight: Fight[Character]) -> bool:
    """One side is left, or the party's last enemies are all stunned or held."""
    enemies = fight.enemies.get(PARTY, [])
    return fight.sides_left < 2 or (bool(enemies) and all(_is_pinned(each.body) for each in enemies))


def _take_prisoners(table: Table) -> None:
    """If any of the party can, it secures the foes whom the end of the fight would set free."""
    standing = [(each, table.body(key)) for key, each in table.combatants.items() if table.is_standing(each)]
    if any(each.side == PARTY and not _is_pinned(body) for each, body in standing):
        for each, body in standing:
            if (
                each.side not in (PARTY, BYSTANDERS)
                and _is_pinned(body)
                and not calmed(body).is_limited("helpless")
            ):
                table.change(each.id, out="captured")
                is_seen = each.id in table.sight().fighters
                public = f"{table.public_names()[each.id]} is captured" if is_seen else ""
                table.note(f"{body.title} is captured", public=public, kind="left", about=[each.id])


def end_fight(campaign: Campaign, encounter_id: str) -> Campaign:
    """Wounds and spent arrows are on the sheets already; only passing states are cleared."""
    table, lines, lifted = Table(campaign, encounter_id), list[str](), list[str]()
    _take_prisoners(table)
    for combatant in list(table.combatants.values()):
        body = table.body(combatant.id)
        if not body.dead and (ended := endings(body, calmed(body))):
            table.set_body(calmed(body))
            lines += ended
            if not combatant.out:
                names = (each.name for each in body.conditions if each.ends_with_the_fight)
                lifted.append(f"{body.title}: {', '.join(names)}")
        table.combatants[combatant.id] = at_rest(table.game, table[combatant.id])
    number = table.encounter.round
    table.set(ended=True, order=(), turn=0, round=0, morale={}, lifted=tuple(lifted))
    table.note(
        f"{table.encounter.title} ends in round {number}", lines, public="The fight is over", kind="fight"
    )
    return table.done()


def at_rest(game: Game[Character], combatant: Combatant[Character]) -> Combatant[Character]:
    def lasting(switches: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in switches if each not in game.combat.passing_switches)

    return replace(
        combatant,
        readiness=Readiness(),
        setup=replace(combatant.setup, aim=0, arrows=(), switches=lasting(combatant.setup.switches)),
        switches=lasting(combatant.switches),
        loosed=0,
        came_from=None,
        movement="stationary",
        initiative_roll=None,
    )
