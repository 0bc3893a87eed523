"""`archersheet shoot`: the attack panel's resolver, with no window."""

from typing import NamedTuple

from archersheet.cli import text
from archersheet.core.advice.ranking import MOST_RANKED_TARGETS, Advice, Advisor
from archersheet.core.advice.worth import Goal
from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import finish
from archersheet.core.base.wording import number, percent, plus
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import recite
from archersheet.core.combat.attack_terms import Attack
from archersheet.core.combat.bodies import practice
from archersheet.core.combat.events import results_of
from archersheet.core.combat.shot_file import ShotFile
from archersheet.core.combat.volley import Arrow, Result, Volley, hit_chances, require_targets
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.games import game_type
from archersheet.storage import shots


class Answer(NamedTuple):
    game: Game[Character]
    attack: Attack[Character]
    volley: Volley
    results: list[Result] | None
    advice: list[Advice] | None


def answer(shot: ShotFile, goal: Goal | None = None) -> Answer:
    game = game_type(shot.game).shared(**shot.rules)
    attack = game.planner.shot_attack(shot)
    require_targets(attack.arrows, len(attack.targets))
    volley = game.planner.plan(attack)
    if volley.objections:
        raise Refusal(volley.objections[0])
    results = None
    if shot.dice is not None:
        # The arrows alone: what follows them, such as how long a critical lasts, is no part of a shot file.
        fight = practice(game.combat, [attack.attacker], attack.targets, Dice(shot.dice))
        who, *targets = fight.fighters
        volley.roll(fight, who, [targets[index] for index in attack.arrows], volley.arrows)
        results = results_of(fight.events)
    return Answer(game, attack, volley, results, finish(Advisor(game, attack, goal).rank()) if goal else None)


def _needs(arrow: Arrow) -> str:
    """Chance lines are rolled under, and the others are added to two dice."""
    if any(line.to == "chance" for line in arrow.lines):
        return f"d100 ≤ {arrow.needs}"
    return f"2d6{plus(-arrow.needs)} ≥ Defence" if arrow.chance is None else f"2d6 ≥ {number(arrow.needs)}"


def _target_states(answer: Answer, results: list[Result]) -> list[dict[str, int]]:
    states = [
        {"wounds_left": wounds or 0, "dead": target.body.dead}
        for wounds, target in zip(answer.volley.wounds, answer.attack.targets, strict=True)
    ]
    for arrow, result in zip(answer.volley.arrows, results, strict=True):
        state = states[arrow.target]
        state.update(
            wounds_left=max(0, state["wounds_left"] - result.damage), dead=state["dead"] or result.kills
        )
    return states


def as_data(answer: Answer) -> dict[str, object]:
    volley = answer.volley
    data: dict[str, object] = {
        "arrows": [
            {
                "target": arrow.target,
                "band": arrow.band,
                "needs": arrow.needs,
                "hit_chance": chance,
                "damage_bonus": arrow.damage_bonus,
                **({} if arrow.initiative is None else {"initiative": arrow.initiative}),
                "lines": arrow.lines,
            }
            for arrow, chance in zip(volley.arrows, hit_chances(volley.arrows), strict=True)
        ],
        "targets": [
            {"expected_wounds": odds.expected_wounds, "kill_chance": odds.kill_chance}
            for odds in map(volley.odds, range(len(volley.wounds)))
            if odds
        ],
        "timing": volley.timing,
    }
    if volley.actions is not None:
        data["actions"] = volley.actions
    if answer.results is not None:
        arrows = [
            {
                "hit": each.hit,
                **({"location": each.location} if each.location else {}),
                "damage": each.damage,
                "text": each.headline,
            }
            for each in answer.results
        ]
        data["result"] = {"arrows": arrows, "targets": _target_states(answer, answer.results)}
    if answer.advice is not None:
        data["advice"] = [
            {
                "title": each.title,
                "mode": each.setup.mode,
                "aim": each.setup.aim,
                "arrows": list(map(int, each.setup.arrows)),
                "time": each.time,
                "per": answer.game.planner.time_unit,
                "expected_wounds": each.wounds,
                "expected_kills": each.kills,
            }
            for each in answer.advice
        ]
    return data


def as_text(answer: Answer) -> str:
    volley, names = answer.volley, [target.body.title for target in answer.attack.targets]
    rows = [["Arrow", "Target", "Range", "Needs", "Chance", "Damage", "Modifiers"]]
    for arrow, chance in zip(volley.arrows, hit_chances(volley.arrows), strict=True):
        groups = [("", ("chance", "roll")), ("TN: ", ("tn",)), ("damage: ", ("damage",))]
        working = [
            title + recite(lines)
            for title, kinds in groups
            if (lines := [each for each in arrow.lines if each.to in kinds])
        ]
        needs = _needs(arrow)
        rows.append(
            [
                str(arrow.number + 1),
                names[arrow.target],
                arrow.band,
                needs,
                percent(chance or 0),
                arrow.damage_text,
                "; ".join(working),
            ]
        )
    targets = [["Target", "Wounds left", "Expected wounds", "Chance to die"]]
    for index, name in enumerate(names):
        if odds := volley.odds(index):
            targets.append(
                [name, str(volley.wounds[index]), f"{odds.expected_wounds:.2f}", percent(odds.kill_chance)]
            )
    parts = [text.table(rows), text.table(targets), f"Time: {volley.timing}"]
    if answer.results is not None:
        rolled = [
            [f"Arrow {place}", each.headline, ". ".join(each.story)]
            for place, each in enumerate(answer.results, 1)
        ]
        states = zip(names, _target_states(answer, answer.results), strict=True)
        rolled += [
            [name, "dead" if state["dead"] else f"{state['wounds_left']} left", ""] for name, state in states
        ]
        parts.append(text.table(rolled))
    if answer.advice is not None:
        unit = answer.game.planner.time_unit
        ranking = [["Best shots", "At", f"Wounds per {unit}", f"Kills per {unit}"]]
        ranking += [
            [each.title, each.sharing, f"{each.wounds:.2f}", f"{each.kills:.3f}"] for each in answer.advice
        ]
        note = (
            f"\nOnly {MOST_RANKED_TARGETS} targets are ranked: those shot at, then the nearest."
            if len(names) > MOST_RANKED_TARGETS
            else ""
        )
        parts.append(f"{text.table(ranking)}\nAiming and loading count as time.{note}")
    return "\n\n".join(parts)


def run(file: str, *, as_json: bool, goal: Goal | None) -> str:
    with text.reading(file, shots.LARGEST) as data:
        read = shots.read(data)
    shown = as_data if as_json else as_text
    if not read.is_list:
        only = shown(answer(read.shots[0], goal))
        return text.as_json(only) if as_json else str(only)

    def outcome(shot: ShotFile) -> object:
        try:
            return shown(answer(shot, goal))
        except Refusal as reason:
            return {"refused": str(reason)} if as_json else f"Refused: {reason}"

    answers = map(outcome, read.shots)
    if as_json:
        return text.as_json_list(answers)
    return "\n\n".join(f"Shot {place}\n{each}" for place, each in enumerate(answers, 1))
