"""A rest in town: a bed, and a hired healer. What a purse cannot cover is owed."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, someone
from archersheet.campaign.play import passing
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.money import with_payment
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.game.recovery import care_of, with_care
from archersheet.core.model.character import Character, treated
from archersheet.core.model.spans import DAY, Span

_MOST_TRIES = 12  # in one visit, of what the rules let a healer try again


class Stay(NamedTuple):
    span: Span
    bed: str = ""  # a good's id
    has_healer: bool = False

    @property
    def nights(self) -> int:
        return -(-self.span.minutes // DAY)

    def tends(self, body: Character) -> bool:
        return self.has_healer and bool(body.damage or any(each.until_treated for each in body.conditions))

    def bill(self, campaign: Campaign, body: Character) -> tuple[int, int]:
        """For the bed, and for the healer."""
        game = game_of(campaign)
        bed = game.catalogue.goods[self.bed].price * self.nights if self.bed else 0
        return bed, game.recovery.for_hire()[1] * self.tends(body)


def _visit(campaign: Campaign, patient: Character, dice: Dice, lines: list[str]) -> Character:
    """Every treatment that the rules have nothing against."""
    game = game_of(campaign)
    healer = game.recovery.for_hire()[0]
    for _ in range(_MOST_TRIES):
        treatment = game.recovery.treatments(healer, patient)[0]
        if treatment.objection:
            break
        result = game.checks.check(healer, treatment.attempt).roll(dice)
        patient, story = game.recovery.treat(healer, patient, treatment.id, dice, passed=result.passed)
        lines.append(f"{treatment.name}, {result.working}. {story}")
    return patient


def _tended(
    campaign: Campaign, body: Character, stay: Stay, dice: Dice, lines: list[str]
) -> tuple[Character, int]:
    """With the wounds that the rest then mends. The healer comes back each day until it mends any."""
    recovery, minutes = game_of(campaign).recovery, stay.span.minutes
    for day in range(max(1, stay.nights)):
        if not recovery.pace(body).daily:
            body = with_care(body, replace(care_of(body), tried=()))
        body = _visit(campaign, body, dice, lines)
        if passing.peril(body, stay.span) and not passing.peril(treated(body), stay.span):
            raise Refusal(f"The healer cannot help {body.title}, who may not live that long.")
        if recovery.pace(body).daily:
            return body, recovery.mends(body, minutes - day * DAY)
    return body, 0


def rest(
    campaign: Campaign, wounds: Mapping[str, int], stay: Stay, dice: Dice, encounter_id: str = ""
) -> Campaign:
    """`wounds` is as for `pass_time`, but the dice decide for the healer's patients."""
    game, mending = game_of(campaign), dict(wounds)
    money, healer = game.catalogue.money_text, game.recovery.for_hire()[0]
    for each in wounds:
        body = someone(campaign, each, encounter_id)
        bed, fee = stay.bill(campaign, body)
        if bed:
            body = with_payment(body, -bed, "Lodging")
            title = f"{body.title} takes lodging for {counted(stay.nights, 'night')}, at {money(bed)}"
            campaign = recorded(campaign, [body], "goods", title, (), (), encounter_id)
        if stay.tends(body):
            lines, rolled_before = list[str](), len(dice.used)
            body, mending[each] = _tended(campaign, with_payment(body, -fee, healer.title), stay, dice, lines)
            title = f"{healer.title} tends {body.title} for {money(fee)}"
            faces = dice.used[rolled_before:]
            campaign = recorded(campaign, [body], "healing", title, lines, faces, encounter_id)
    return passing.pass_time(campaign, mending, stay.span, dice, encounter_id)
