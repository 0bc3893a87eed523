"""Loosing a volley: arrows spent, wounds applied and the log written, as one edit."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign import log, public
from archersheet.campaign.attack_setup import FightScene, Scene
from archersheet.campaign.document import (
    KEPT_ATTACKS,
    Campaign,
    Landing,
    PastAttack,
    Report,
    body_of,
    game_of,
    logged,
    with_body,
)
from archersheet.campaign.table import Table
from archersheet.core.base.records import Refusal, find, new_id
from archersheet.core.base.wording import counted, listed, yards
from archersheet.core.chance.dice import ChoiceWanted, Dice, DieWanted
from archersheet.core.chance.lines import recite
from archersheet.core.combat.attack import Target
from archersheet.core.combat.planning import with_ammunition_spent
from archersheet.core.combat.volley import Arrow, Result
from archersheet.core.model.character import Character


class Loosed(NamedTuple):
    campaign: Campaign
    report: Report[Character]
    title: str
    lines: list[str]
    public: str


def _with_wounds(
    campaign: Campaign, report: Report[Character], dice: Dice
) -> tuple[Campaign, list[Landing], list[str]]:
    """No wounds are claimed on a target whose numbers are not known."""
    game, bodies, landings = game_of(campaign), [target.body for target in report.before], []
    for arrow, result in zip(report.arrows, report.results, strict=True):
        before, is_known = bodies[arrow.target], report.before[arrow.target].known
        after = bodies[arrow.target] = (
            game.combat.wound(before, result, dice) if result.hit and is_known else before
        )
        wounds = (game.health.wounds_left(before), game.health.wounds_left(after)) if is_known else None
        caused = tuple(each.id for each in after.conditions[len(before.conditions) :])
        landings.append(Landing(before.id, replace(result, story=()), wounds, caused))
    notes = []
    for target, body in zip(report.before, bodies, strict=True):
        campaign = with_body(campaign, body, report.encounter)
        if body != target.body:
            gained = [each.summary for each in body.conditions[len(target.body.conditions) :]]
            notes.append("; ".join([f"{body.title} is now {game.health.text(body)}", *gained]))
    return campaign, landings, notes


def _arrow_lines(word: str, arrow: Arrow, target: Target[Character], result: Result) -> list[str]:
    to_hit = recite(line for line in arrow.lines if line.to in ("chance", "roll"))
    tn = recite(line for line in arrow.lines if line.to == "tn")
    where = "" if arrow.band == "melee" else f", {yards(target.distance)} yd"
    working = ". ".join([to_hit + (f"; TN: {tn}" if tn else ""), *result.story])
    return [f"{word} {arrow.number + 1} at {target.body.title}{where}. {result.headline}", f"    {working}"]


def _loose(scene: Scene, dice: Dice) -> Loosed:
    attack, volley = scene.attack, scene.due
    if volley.objections and not attack.setup.allow_anyway:
        raise Refusal(volley.objections[0])
    results = tuple(volley.resolve(dice))
    struck = list(dict.fromkeys(arrow.target for arrow in volley.arrows))
    arrows = tuple(replace(arrow, target=struck.index(arrow.target)) for arrow in volley.arrows)
    before = tuple(attack.targets[index] for index in struck)
    report = Report(scene.encounter_id, attack.attacker.id, attack.arm.noun, arrows, results, before)
    campaign, landings, states = _with_wounds(scene.campaign, report, dice)
    attacker, notes = scene.game.combat.after_attack(
        with_ammunition_spent(attack, results), attack, results, dice
    )
    campaign = scene.after(with_body(campaign, attacker, scene.encounter_id), results)

    lines = log.allowed_anyway(*volley.objections)
    for arrow, result in zip(arrows, results, strict=True):
        lines += _arrow_lines(attack.arm.noun.title(), arrow, before[arrow.target], result)
    names = listed(target.body.title for target in before)
    verb = "strikes" if attack.arm.melee else "shoots"
    who = f"{attacker.title} {verb} at {names}"
    encounter = find(campaign.encounters, scene.encounter_id)
    past = PastAttack(
        new_id(), who, attacker.id, tuple(landings), scene.encounter_id, encounter.round if encounter else 0
    )
    return Loosed(
        replace(campaign, attacks=(*campaign.attacks, past)[-KEPT_ATTACKS:]),
        replace(report, notes=tuple(notes)),
        f"{who}: {attack.arm.item.name}, {scene.mode.name.lower()}",
        lines + states + notes,
        public.of_attack(campaign, past),
    )


def loose(scene: Scene, dice: Dice) -> Campaign:
    done = _loose(scene, dice)
    campaign = logged(done.campaign, done.title, done.lines, dice.used, scene.encounter_id, done.public)
    return replace(campaign, last_volley=done.report)


def loose_together(
    campaign: Campaign, encounter_id: str, ids: Sequence[str], dice: Dice, target_id: str = ""
) -> Campaign:
    """Each shoots as it is set to: at `target_id` while that stands, or else at its own target."""
    lines, seen, held = [], [], []
    shooters = hits = wounds = 0
    fallen: list[str] = []
    for each in ids:
        try:
            done = _loose(_ready_to_shoot(campaign, encounter_id, each, target_id), dice)
        except Refusal as reason:
            held.append(f"{body_of(campaign, each, encounter_id).title} does not shoot. {reason}")
            continue
        fight = Table(done.campaign, encounter_id)
        now = fight.encounter.now
        if now and (now.combatant != each or not fight.game.combat.counts_actions):
            fight.change(each, readiness=replace(fight[each].readiness, acted=True))
        campaign, shooters = fight.done(), shooters + 1
        for arrow, result in zip(done.report.arrows, done.report.results, strict=True):
            hits, wounds = hits + result.hit, wounds + result.damage
            fallen += [done.report.before[arrow.target].body.title] if result.kills else []
        lines += [done.title, *(f"    {line}" for line in done.lines)]
        seen += [done.public] if done.public else []
    if not shooters:
        raise Refusal(held[0] if held else "Select the shooters first.")
    title = f"{counted(shooters, 'shooter')}: {counted(hits, 'hit')}, {counted(wounds, 'wound')}"
    title += (f"; {listed(fallen)} killed" if fallen else "") + (
        f"; {len(held)} could not shoot" if held else ""
    )
    return logged(campaign, title, lines + held, dice.used, encounter_id, "\n".join(seen))


def _ready_to_shoot(campaign: Campaign, encounter_id: str, combatant_id: str, target_id: str) -> FightScene:
    scene = FightScene(campaign, encounter_id, combatant_id)
    if scene.attack.arm.melee:
        missile = next((arm for arm in scene.game.planner.arms(scene.attacker) if not arm.melee), None)
        if missile is None:
            raise Refusal("It has no missile weapon.")
        scene = FightScene(scene.with_weapon(missile.id), encounter_id, combatant_id)
    if any(enemy.id == target_id for enemy in scene.enemies):
        scene = FightScene(scene.with_pick(target_id), encounter_id, combatant_id)
    return scene


def results_so_far(scene: Scene, dice: Dice) -> list[Result]:
    """Of the arrows that these dice are enough for. With no dice at all, it asks for the first."""
    results: list[Result] = []
    try:
        results.extend(scene.due.resolve(dice))
    except (DieWanted, ChoiceWanted):
        if not dice.faces:
            raise
    return results
