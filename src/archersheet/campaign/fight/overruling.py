"""The GM's word over the dice, for any recent attack and whatever has happened since."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, Landing, PastAttack, body_of, game_of, logged, with_body
from archersheet.campaign.fight import public
from archersheet.campaign.fight.table import Table
from archersheet.campaign.play.entries import endings
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import counted
from archersheet.core.combat.volley import Result
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import GRAPPLING


class Ruling(NamedTuple):
    """What the GM says that one arrow did."""

    hit: bool
    damage: int
    kills: bool


def _is_open(campaign: Campaign, attack: PastAttack) -> bool:
    """What it did to a target that has been removed since is past changing, but the rest is not."""
    return any(body_of(campaign, each.target, attack.encounter) for each in attack.landings)


def open_to_overruling(campaign: Campaign, encounter_id: str) -> list[PastAttack]:
    """Newest first."""
    return [
        each
        for each in reversed(campaign.attacks)
        if each.encounter == encounter_id and _is_open(campaign, each)
    ]


def _ruled(landing: Landing, ruling: Ruling) -> Landing:
    old = landing.result
    hit, damage, kills = ruling if ruling.hit else (False, 0, False)
    if (hit, damage, kills) == (old.hit, old.damage, old.kills):
        return landing
    headline = f"GM: hit, {counted(damage, 'wound')}{', killed' if kills else ''}" if hit else "GM: miss"
    effect = old.effect if hit and damage >= old.damage else 0
    result = replace(old, hit=hit, damage=damage, kills=kills, headline=headline, effect=effect)
    is_critical = landing.critical and hit and damage >= old.damage
    return replace(landing, result=result, overruled=True, critical=is_critical)


def _wounded(game: Game[Character], body: Character, damage: int, *, kills: bool) -> Character:
    """Where no wounds left is death, a GM who overrules a death leaves one."""
    left, is_fatal = game.health.wounds_left(body), game.combat.dies_at_no_wounds
    left = 0 if kills and is_fatal else max(int(is_fatal), left - damage)
    return replace(game.health.with_wounds_left(body, left), dead=kills)


def _as_it_would_end(game: Game[Character], body: Character, hit: Result) -> Result:
    kills = game.combat.kills(game.health.wounds_left(body), hit.damage)
    if kills is None:  # a critical: the one that was rolled stands
        return hit
    if (kills, 0) == (hit.kills, hit.effect):
        return hit
    headline = f"Hit: {counted(hit.damage, 'wound')}{', killed' if kills else ''}"
    return replace(hit, headline=headline, kills=kills, effect=0)


def _landed_again(game: Game[Character], body: Character, landing: Landing, spared: int) -> Landing:
    """`spared` is how many more wounds the target would have had at that moment than the record says."""
    if landing.wounds is None:
        return landing
    then = game.health.with_wounds_left(replace(body, dead=False), max(0, landing.wounds[0] + spared))
    result = landing.result
    if result.hit and spared and not landing.overruled:
        result = _as_it_would_end(game, then, result)
    after = _wounded(game, then, result.damage, kills=result.kills) if result.hit else then
    return replace(
        landing,
        result=result,
        wounds=(game.health.wounds_left(then), game.health.wounds_left(after)),
        conditions=landing.conditions
        if result.effect or (result.hit and not landing.overruled and not landing.result.effect)
        else (),
        critical=landing.critical and result.damage > game.health.wounds_left(then),
    )


def _corrected(
    game: Game[Character], body: Character, changes: Sequence[tuple[Landing, Landing]], spared: int
) -> Character:
    """Only the difference is applied, so that healing, other harm and a spent Fate point all stand."""
    lifted = {each for old, new in changes for each in old.conditions if each not in new.conditions}
    body = replace(body, conditions=tuple(each for each in body.conditions if each.id not in lifted))
    if undone := sum(old.critical and not new.critical for old, new in changes):
        body = game.combat.with_points(body, game.combat.points(body), -undone)
    was_killed = any(old.result.kills for old, _ in changes)
    is_killed = any(new.result.kills and (body.dead or not old.result.kills) for old, new in changes)
    if body.dead and not was_killed:
        return body
    if spared > 0:
        body = game.health.healed(body, spared)
    return _wounded(game, replace(body, dead=False), max(0, -spared), kills=is_killed)


def overrule(campaign: Campaign, attack_id: str, rulings: Sequence[Ruling], reason: str = "") -> Campaign:
    """Nothing is rolled. Later hits keep their damage, and are applied again to what is now left."""
    attack = find(campaign.attacks, attack_id)
    if attack is None or not _is_open(campaign, attack):
        raise Refusal("That attack can no longer be overruled. Change its target's wounds instead.")
    ruled = [_ruled(each, ruling) for each, ruling in zip(attack.landings, rulings, strict=True)]
    if ruled == list(attack.landings):
        return campaign
    game, first = game_of(campaign), campaign.attacks.index(attack)
    bodies = {
        each.target: body
        for each in attack.landings
        if (body := body_of(campaign, each.target, attack.encounter))
    }
    spared = dict.fromkeys(bodies, 0)
    changes: dict[str, list[tuple[Landing, Landing]]] = {each: [] for each in bodies}
    attacks, lines = list(campaign.attacks), []
    for place, past in enumerate(campaign.attacks[first:], first):
        landings = list(past.landings)
        for number, old in enumerate(past.landings):
            if body := bodies.get(old.target):
                landing = ruled[number] if past is attack else old
                new = landings[number] = _landed_again(game, body, landing, spared[body.id])
                if old.wounds and new.wounds:
                    spared[body.id] = new.wounds[1] - old.wounds[1]
                    changes[body.id].append((old, new))
                if new.result != old.result:
                    which = number + 1 if past is attack else "A later hit"
                    lines.append(
                        f"{which} at {body.title}: “{old.result.headline}” becomes “{new.result.headline}”"
                    )
        attacks[place] = replace(past, landings=tuple(landings))
    for body in bodies.values():
        if changes[body.id] and (now := _corrected(game, body, changes[body.id], spared[body.id])) != body:
            campaign = with_body(campaign, now, attack.encounter)
            lines += [f"{body.title} is now {game.health.text(now)}", *endings(body, now)]
    for landing in ruled:
        if attack.round and landing.conditions and not landing.result.hit and landing.target in bodies:
            campaign = _released(Table(campaign, attack.encounter), attack.attacker, landing)
    campaign = _with_tally_corrected(campaign, attack, attacks[first])
    seen = public.of_attack(campaign, attacks[first])
    campaign = logged(
        replace(campaign, attacks=tuple(attacks)),
        f"GM override: {attack.title}",
        [f"Reason: {reason}", *lines] if reason.strip() else lines,
        encounter=attack.encounter,
        public=seen and f"The GM rules instead: {seen}",
    )
    return _with_cards_ruled(campaign, attacks[-1]) if first == len(attacks) - 1 else campaign


def _released(table: Table, attacker: str, landing: Landing) -> Campaign:
    """A hit that is taken back leaves no hold, and no one knocked flat."""
    if attacker in table.combatants:
        body = table.body(attacker)
        kept = [each for each in body.conditions if (each.kind, each.cause) != (GRAPPLING, landing.target)]
        table.set_body(replace(body, conditions=tuple(kept)))
    switches = table[landing.target].switches
    table.change(landing.target, switches=tuple(each for each in switches if each not in landing.conditions))
    return table.done()


def _with_cards_ruled(campaign: Campaign, attack: PastAttack) -> Campaign:
    """If the panel still shows this attack's results, it goes on showing them, as ruled."""
    report = campaign.last_volley
    if report is None or report.attacker != attack.attacker:
        return campaign
    results = tuple(
        old
        if new.result.headline == old.headline
        else replace(new.result, story=(*old.story, f"Overruled; it was “{old.headline}”"))
        for old, new in zip(report.results, attack.landings, strict=False)
    )
    return replace(campaign, last_volley=replace(report, results=results))


def _with_tally_corrected(campaign: Campaign, before: PastAttack, after: PastAttack) -> Campaign:
    """The wounds that decide who is winning, while their round lasts."""
    encounter = find(campaign.encounters, before.encounter)
    attacker = find(encounter.combatants, before.attacker) if encounter else None
    if not (encounter and attacker and attacker.readiness.dealt and encounter.round == before.round):
        return campaign
    change = sum(
        new.result.damage - old.result.damage
        for old, new in zip(before.landings, after.landings, strict=True)
    )
    table = Table(campaign, encounter.id)
    table.change(
        attacker.id, readiness=replace(attacker.readiness, dealt=max(0, attacker.readiness.dealt + change))
    )
    return table.done()
