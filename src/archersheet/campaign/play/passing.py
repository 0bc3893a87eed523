"""Time passes: conditions run their course, and rest gives back what it can."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, someone, with_body
from archersheet.campaign.fight import harm
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.campaign.play.entries import at_the_table, recorded, subject
from archersheet.campaign.play.leisure import first_fighting
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice
from archersheet.core.game.recovery import care_of, mended, with_care
from archersheet.core.model.character import Character, calmed, with_luck
from archersheet.core.model.spans import DAY, Span


def peril(body: Character, span: Span) -> str:
    """Why so much time should not pass for someone. Rounds are passed with open eyes."""
    if body.dead or span.in_rounds:
        return ""
    deadly = (each for each in body.conditions if each.fatal or (each.bleed and each.rounds is None))
    names = listed(each.name for each in deadly)
    return names and f"{body.title} may not live that long ({names}). Treat that first."


def objections(campaign: Campaign, bodies: Collection[Character], span: Span) -> list[str]:
    return list(filter(None, (first_fighting(campaign, bodies), *(peril(body, span) for body in bodies))))


def clock_after(campaign: Campaign, span: Span) -> int:
    clock = campaign.clock + span.minutes
    return -(-clock // DAY) * DAY if span.overnight else clock


def with_clock(campaign: Campaign, clock: int) -> Campaign:
    """A new day brings new Luck."""
    if clock // DAY > campaign.clock // DAY:
        for body in (each for each in campaign.people if each.affairs.luck is not None):
            campaign = with_body(campaign, with_luck(body, None))
    return replace(campaign, clock=clock)


def pass_time(
    campaign: Campaign,
    wounds: Mapping[str, int],
    span: Span,
    dice: Dice,
    encounter_id: str = "",
    *,
    resting: bool = True,
    title: str = "",
) -> Campaign:
    """`wounds` has everyone for whom it passes, with the wounds that each mends."""
    game, bodies, lines = game_of(campaign), [], []
    before = {each: someone(campaign, each, encounter_id) for each in wounds}
    allowed = allowed_anyway(*objections(campaign, before.values(), span))
    # One at a time, since some may be in the encounter and some not.
    for each in (body.id for body in before.values() if body.conditions):
        campaign = harm.pass_rounds(campaign, [each], span.rounds, dice, encounter_id)
    rolled_before, recovery = len(dice.used), game.recovery
    for each, points in wounds.items():
        body, notes = someone(campaign, each, encounter_id), list[str]()
        body = body if span.in_rounds else calmed(body)
        if resting and not body.dead:
            more, tests = recovery.rest_tests(body, span.minutes, dice)
            care = care_of(body)
            counted = span.minutes if recovery.pace(body).daily else 0
            body, notes = recovery.refreshed(
                with_care(body, replace(care, rested=care.rested + counted)), span.minutes
            )
            points, notes = points + more, notes + tests
        full = game.health.full_wounds(body)
        if not body.dead and (points := min(points, body.damage, full)):
            body = mended(body, points, full)
            notes.insert(0, f"mends {points}, to {game.health.text(body)}")
        bodies.append(body)
        lines += [f"{body.title}: {'; '.join(notes)}"] if notes else []
    lines += allowed
    who = listed(body.title for body in bodies)
    if not title:
        rests = f"{who} {'rest' if bodies[1:] else 'rests'} for {span.text}"
        title = rests if resting and span.minutes else f"Time passes for {who}: {span.text}"
        if len(bodies) == 1 and bodies[0].damage < before[bodies[0].id].damage:
            title += f", and then {game.health.told(bodies[0])}"
    campaign = recorded(campaign, bodies, "time", title, lines, dice.used[rolled_before:], encounter_id)
    return with_clock(campaign, clock_after(campaign, span))


def travel(campaign: Campaign, span: Span, where: str, dice: Dice) -> Campaign:
    """Everyone at the table. Nothing mends on the road."""
    party, where = at_the_table(campaign), where.strip().removeprefix("to ")
    if not party:
        raise Refusal("No hero is here to travel.")
    title = f"{subject(party, 'travel')} for {span.text}{where and f' to {where}'}"
    return pass_time(campaign, {each.id: 0 for each in party}, span, dice, resting=False, title=title)
