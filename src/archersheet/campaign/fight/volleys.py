"""Attacking from the panel, or as a group: one edit, however much comes of it."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, Report, logged
from archersheet.campaign.fight import turns
from archersheet.campaign.fight.attack_setup import Scene
from archersheet.campaign.fight.stage import Stage
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import ChoiceWanted, Dice, DieWanted
from archersheet.core.combat import referee, tactics
from archersheet.core.combat.events import (
    Attacked,
    Did,
    Gained,
    Harmed,
    Landed,
    Left,
    Settled,
    in_wounds,
    results_of,
)
from archersheet.core.combat.volley import Result
from archersheet.core.model.character import Character


def _play(scene: Scene, stage: Stage) -> None:
    stage.play(stage[scene.attacker.id], scene.action(stage), anyway=scene.attack.setup.allow_anyway)


def _report(scene: Scene, stage: Stage) -> Report[Character]:
    events = stage.fight.events
    start, attack = next((place, each) for place, each in enumerate(events) if isinstance(each, Attacked))
    struck, notes = list(dict.fromkeys(attack.targets)), []
    for event in events[start:]:
        match event:
            case Did(who, deed):
                notes.append(f"{stage[who].name} {deed}.")
            case Harmed(who, cause, blow):
                notes.append(f"{cause}, {stage[who].name}: {in_wounds(blow)}.")
            case Gained(who, condition):
                notes.append(f"{stage[who].name}: {condition.summary}.")
            case Left(who, "spared"):
                notes.append(f"{stage[who].name} spends a Fate point, and lives.")
    # Blows stop at a corpse, and a held shot may answer the attack.
    results = results_of(list(takewhile(lambda each: not isinstance(each, Settled), events)))
    landed = list(zip(attack.arrows, attack.targets, results, strict=False))
    before = {target.id: replace(target, defences=()) for target in scene.targets}
    return Report(
        scene.encounter_id,
        attack.who,
        attack.noun,
        tuple(replace(arrow, target=struck.index(at)) for arrow, at, _ in landed),
        tuple(result for _, _, result in landed),
        tuple(before[each] for each in struck),
        tuple(notes),
        scene.is_free_blow,
    )


def loose(scene: Scene, dice: Dice) -> Campaign:
    if scene.volley.objections and not scene.attack.setup.allow_anyway:
        raise Refusal(scene.volley.objections[0])
    stage = scene.open_stage(dice)
    _play(scene, stage)
    campaign = stage.close()
    return replace(scene.keep(campaign, scene.next_setup(campaign)), last_volley=_report(scene, stage))


def results_so_far(scene: Scene, dice: Dice) -> list[Result]:
    """Of the arrows that these dice are enough for. With no dice at all, it asks for the first."""
    stage = scene.open_stage(dice)
    try:
        stage.play(stage[scene.attacker.id], scene.action(stage), anyway=True)
    except DieWanted, ChoiceWanted:
        if not dice.faces:
            raise
    return results_of(stage.fight.events)


def attack_together(
    campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice, target_id: str = ""
) -> Campaign:
    """Each strikes if it is in melee, and otherwise shoots: at `target_id` while that stands, or at its own.

    That is its turn for the round.
    """
    stage, held = Stage.of_encounter(campaign, encounter_id, dice), []
    fight = stage.fight
    now = fight.order[fight.turn][1] if fight.turn < len(fight.order) else None
    if now is None:
        raise Refusal("Start the fight first.")
    for who in map(stage.__getitem__, ids):
        if target_id and not who.loosed:
            who.turn_on(target_id)
        attack = tactics.attack_now(fight, who, turns.target_of(fight, who)) if fight.nearest(who) else None
        objections = (
            referee.objections(fight, who, attack) if attack else [f"{who.name} has no one in reach."]
        )
        if objections or attack is None:
            held.append(objections[0])
            continue
        who.asked = who.asked and who.is_hero
        with stage.asking():
            referee.perform(fight, who, attack)
        who.acted = who.acted or who is not now
    if len(held) == len(ids):
        raise Refusal(held[0] if held else "Select the attackers first.")
    return logged(stage.close(), _summary(stage, len(ids) - len(held), len(held)), held, (), encounter_id)


def _summary(stage: Stage, attackers: int, held: int) -> str:
    wounds: dict[str, list[int]] = {}
    for event in stage.fight.events:
        if isinstance(event, Landed) and event.blow:
            wounds.setdefault(event.target, []).append(event.blow.damage)
    hits = [
        f"{stage[key].name} {'is killed' if stage[key].dead else 'loses ' + counted(sum(each), 'wound')}"
        f" ({counted(len(each), 'hit')})"
        for key, each in wounds.items()
    ]
    return f"{counted(attackers, 'attacker')}: {listed(hits) or 'no hits'}" + (
        f"; {held} could not attack" if held else ""
    )
