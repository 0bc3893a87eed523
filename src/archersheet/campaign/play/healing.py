"""Treatment by a test, and healing on the GM's word."""

from collections.abc import Sequence
from typing import NamedTuple

from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.leisure import first_fighting
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import recite
from archersheet.core.game.checks import Check
from archersheet.core.game.recovery import Treatment, care_of, with_care
from archersheet.core.model.character import Character, treated


class Visit(NamedTuple):
    healer: str
    treatment: str
    modifier: int = 0


def prospect(
    campaign: Campaign, healer: Character, patient: Character, visit: Visit
) -> tuple[Treatment, Check]:
    """The treatment, with all that the rules have against it, and its test."""
    game = game_of(campaign)
    treatment = next(each for each in game.recovery.treatments(healer, patient) if each.id == visit.treatment)
    attempt = treatment.attempt._replace(modifier=treatment.attempt.modifier + visit.modifier)
    check = game.checks.check(healer, attempt)
    in_a_fight = "" if treatment.is_quick else first_fighting(campaign, (healer, patient))
    objection = in_a_fight or treatment.objection or check.objection
    objection = f"{patient.title} is dead." if patient.dead else objection
    return treatment._replace(objection=objection, attempt=attempt), check


def treat(
    campaign: Campaign, ids: Sequence[str], visit: Visit, dice: Dice, encounter_id: str = ""
) -> Campaign:
    """One test for each patient."""
    game = game_of(campaign)
    for each in ids:
        healer, patient = someone(campaign, visit.healer, encounter_id), someone(campaign, each, encounter_id)
        treatment, check = prospect(campaign, healer, patient, visit)
        rolled_before = len(dice.used)
        healer, result = game.checks.tried(healer, treatment.attempt, dice)
        patient = healer if healer.id == patient.id else patient
        patient, story = game.recovery.treat(healer, patient, treatment.id, dice, passed=result.passed)
        by = "" if healer.id == patient.id else f" from {healer.title}"
        title = f"{treatment.name} for {patient.title}{by}. {story}"
        title += f". {patient.title} {game.health.told(patient)}"
        working = recite(line for line in check.lines if line.to != "tn")
        lines = [f"{result.verdict}: {result.working} ({working})", *allowed_anyway(treatment.objection)]
        bodies = list({body.id: body for body in (healer, patient)}.values())
        campaign = recorded(
            campaign, bodies, "healing", title, lines, dice.used[rolled_before:], encounter_id
        )
    return campaign


def heal(
    campaign: Campaign, ids: Sequence[str], points: int, encounter_id: str = "", *, treats: bool = False
) -> Campaign:
    """With `treats`, it also ends whatever lasts until treated."""
    health, bodies, lines = game_of(campaign).health, [], []
    for each in ids:
        before = someone(campaign, each, encounter_id)
        ended = [condition for condition in before.conditions if treats and condition.until_treated]
        if not (ended or (points and (before.damage or before.dead))):
            continue
        body = with_care(health.healed(treated(before) if treats else before, points), care_of(before))
        bodies.append(body)
        known = listed(condition.name for condition in ended if not condition.secret)
        lines.append(
            f"{body.title} {health.told(body)}"
            + (f", and is treated for {known}" if known else "")
            + (" (GM override: no longer dead)" if before.dead > body.dead else "")
        )
    if not bodies:
        raise Refusal("There is nothing to heal." if points else "There is nothing that treatment would end.")
    title = f"Healing of {points}. {lines[0]}" if points else lines[0]
    return recorded(campaign, bodies, "healing", title, lines[1:], (), encounter_id)
