"""A fight as it is shown: whole to the GM, and to the players only what is in their sight."""

from collections.abc import Iterator

from archersheet.campaign.document import PARTY, Campaign, encounter_of
from archersheet.campaign.fight.happenings import happenings
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.states import plain_states, token_word
from archersheet.campaign.fight.table import Table, as_last_seen
from archersheet.campaign.players.shown import Chart, Happening, OrderLine, Spectacle, Token
from archersheet.core.base.memo import remembered


def _recent_attacks(campaign: Campaign, table: Table) -> Iterator[tuple[str, str, bool]]:
    """The last run of attacks by one side, in this round or the one before."""
    encounter, side = table.encounter, None
    for attack in reversed(campaign.attacks if encounter.round else ()):
        attacker = table.combatants.get(attack.attacker)
        if (
            attack.encounter != encounter.id
            or attacker is None
            or not 0 <= encounter.round - attack.round <= 1
        ):
            break
        if (side := side or attacker.side) != attacker.side:
            break
        yield from ((attack.attacker, each.target, each.result.hit) for each in attack.landings)


def chart_of(stage: Stage, *, for_players: bool) -> Chart:
    table, tokens = stage.table, {}
    assert table, "only an encounter has a map"
    encounter, sight, sides = table.encounter, table.sight(), {PARTY: PARTY}
    names = table.public_names() if for_players else {}
    for who in stage.fight.fighters:
        combatant, is_seen = table[who.id], who.id in sight.fighters
        if is_seen or not for_players:
            tokens[who.id] = Token(
                names[who.id] if for_players else who.name,
                combatant.place,
                sides.setdefault(who.side, str(len(sides))) if for_players else who.side,
                "dead" if who.dead else who.out,
                not is_seen,
                (who.wounds, who.stats.full) if who.is_hero or not for_players else None,
                token_word(who, secrets=not for_players),
                tuple(table[each.id].place for each in who.near if is_seen and each.id in sight.fighters),
                None if for_players else combatant.came_from,  # it may have come from hiding
            )
    return Chart(
        encounter.id,
        tokens,
        sight.pieces if for_players else encounter.pieces,
        encounter.background,
        encounter.background_yards,
        [each for each in _recent_attacks(stage.campaign, table) if tokens.keys() >= set(each[:2])],
        sight.fog if for_players else None,
    )


@remembered
def _feeds(log: object, _: None) -> dict[object, list[Happening]]:
    return {}


def feed_of(campaign: Campaign, encounter_id: str, *, for_players: bool) -> list[Happening]:
    """Worked out again only when the log has changed."""
    known, key = _feeds(campaign.log, None), (encounter_id, for_players)
    if key not in known:
        known[key] = happenings(campaign, encounter_id, for_players=for_players)
    return known[key]


def spectacle_of(campaign: Campaign, encounter_id: str, *, for_players: bool) -> Spectacle:
    campaign = as_last_seen(campaign, encounter_id) if for_players else campaign
    stage, encounter = Stage.of_encounter(campaign, encounter_id), encounter_of(campaign, encounter_id)
    chart = chart_of(stage, for_players=for_players)
    turns = [
        (turn.combatant, turn.second, place <= encounter.turn) for place, turn in enumerate(encounter.order)
    ] or [(key, False, False) for key in chart.tokens]
    turns = [turn for turn in turns if turn[0] in chart.tokens]
    # While a hidden foe acts, the marker stays on the last turn that the players saw.
    now = max((place for place, (_, _, is_past) in enumerate(turns) if is_past), default=-1)
    order = [
        OrderLine(
            key,
            "second shot" if second else ", ".join(plain_states(stage[key], secrets=not for_players)),
            place == now,
            not stage[key].standing,
            stage[key].is_hero,
        )
        for place, (key, second, _) in enumerate(turns)
    ]
    whose = f"  ·  {chart.tokens[turns[now][0]].name}" if now >= 0 else ""
    idle = "The fight is over" if encounter.ended else "Before the fight"
    heading = f"Round {encounter.round}{whose}" if encounter.round else idle
    feed = feed_of(campaign, encounter_id, for_players=for_players)
    return Spectacle(heading, order, chart, encounter.uses_map, feed)
