"""The table, the odds and the forecast play by one set of rules, on encounters made at random."""

from collections import deque
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.fight import encounters, forecasts, strain, turns
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.table import Table
from archersheet.core.chance.dice import Dice, DieWanted
from archersheet.core.combat import bodies, referee, tactics
from archersheet.core.combat.actions import MakeAttack, Move, TakeAim
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.forecast import Totals, play_out
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.character import Setup
from archersheet.storage import campaign_format
from archersheet.ui.base.session import Session
from archersheet.ui.games import looks_of
from tests.fights.arena import KEY, Arena
from tests.fights.test_casting_tactics import SPELLS
from tests.making import seeded

KITS = {
    "wfrp": [
        (["bow", "sword", "shield"], ["rapid-fire:bow", "dodge-blow"]),
        (["crossbow", "two-handed-sword"], ["marksmanship"]),
        (["sword", "shield", "javelin"], ["dodge-blow"]),
        (["bow", "dagger"], ["accurate-fire", "spread-shot"]),
        (["pistol", "spear"], []),
        (["repeating-crossbow"], []),
    ],
    "lotr": [
        (["bow", "sword", "shield"], ["accurate", "spread-shot"]),
        (["sword", "shield"], ["dodge"]),
        (["bow", "sword"], ["quick-draw", "accurate"]),
        (["spear", "bow"], ["bold"]),
    ],
}
SETTINGS = {
    "wfrp": {
        "outnumbering": 10,
        "pressed_back": 2,
        "random_victim": True,
        "weapon_initiative": True,
        "criticals": "detailed",
    },
    "lotr": {"initiative_each_round": True, "free_blow": 2, "spread_shot": "standard"},
}


def at_random(game_id, seed):
    rng, magic = Random(seed), Random(-seed)
    rules = {key: value for key, value in SETTINGS[game_id].items() if rng.random() < 0.25}
    ground = {"uses_map": rng.random() < 0.8, "light": rng.choice(["", "", "darkness"])}
    fight = Arena(
        game_id,
        rules,
        content={"spells": SPELLS},
        pieces=(Piece("cover-1", "soft-cover", ((12, 0),), 6),),
        **ground,
    )

    def affairs(share):
        known = [each.id for each in fight.game.magic.spells.values() if each.is_playable]
        return (
            Affairs(spells=tuple(magic.sample(known, 4)), power=14) if magic.random() < share else Affairs()
        )

    def tactic():
        return Tactic(rng.choice(["", "", *tactics.STYLES]), rng.choice(["", *tactics.ANSWERS]), None, True)

    for number in range(rng.randint(1, 3)):
        gear, skills = rng.choice(KITS[game_id])
        body = {"fate" if game_id == "wfrp" else "courage": rng.randint(0, 2)}
        body["affairs"] = affairs(0.4)
        numbers = {"a": rng.randint(1, 3)} if game_id == "wfrp" else {}
        fight.hero(
            f"Hero {number}", 3j * number, gear, body=body, skills=skills, numbers=numbers, tactic=tactic()
        )
    kinds = rng.sample(sorted(fight.game.catalogue.records("foes")), 2)  # so that like creatures meet
    for number, record in enumerate(rng.choices(kinds, k=rng.randint(1, 4))):
        how = {"hidden": rng.random() < 0.2, "arrives": rng.choice([0, 0, 0, 2]), "tactic": tactic()}
        side = rng.choice(["Foes", "Foes", "Foes", "Others", *["Party"] * bool(number)])
        fight.creature(
            record, f"Foe {'ABCD'[number]}", rng.choice([2, 6, 12, 40]) + 2j * number, side=side, **how
        )
        fight.change(
            fight.encounter.combatants[-1].id,
            body=replace(fight.encounter.combatants[-1].body, affairs=affairs(0.4)),
        )
    ids = [each.id for each in fight.encounter.combatants]
    fight.edit(encounters.change_all, ids, lambda each: replace(each, initiative_set=None))
    return fight.edit(encounters.set_surprised, rng.sample(ids, rng.randint(0, 1)), surprised=True)


def reloaded(campaign):
    return campaign_format.decode(b"".join(campaign_format.encode(campaign)))


@pytest.fixture
def events(monkeypatch):
    """All that is told at the table."""
    told, close = [], Stage.close
    monkeypatch.setattr(Stage, "close", lambda stage: (close(stage), told.extend(stage.fight.events))[0])
    return told


def ends(fight):
    return [
        (who.wounds, who.dead, who.out, who.points, who.place, [each.kind for each in who.conditions])
        for who in fight.fighters
    ]


@pytest.mark.parametrize("seed", range(25))
def test_the_table_and_the_forecast_give_the_same_events(game_id, seed, events, monkeypatch):
    monkeypatch.setattr(strain, "after_gaining", lambda campaign, *_: campaign)  # which decides no fight
    campaign, last_round = at_random(game_id, seed).campaign, 12
    forecast = forecasts.forecast_of(campaign, KEY)
    for _ in range(3):  # so that whatever it keeps from one fight to the next is in play
        deque(forecast.batch("earlier", seed, 1, Totals()), maxlen=0)
    unwatched, watched = (
        forecast.start.copy(seeded(seed)),
        Stage.of_encounter(campaign, KEY, seeded(seed)).fight,
    )
    for who in watched.fighters:
        who.asked = False
    for fight in (unwatched, watched):
        for _ in play_out(fight, tactics.own):
            if fight.round >= last_round:
                break
    assert (unwatched.dice.faces, ends(unwatched)) == (watched.dice.faces, ends(watched))

    faces = watched.dice.faces
    while len(events) < len(watched.events):
        dice = Dice(faces)
        campaign = (
            turns.play_foes(campaign, KEY, dice, just_one=True)
            if events
            else turns.next_turn(campaign, KEY, dice)
        )
        faces = faces[dice.count :]
    assert events == watched.events
    assert ends(Stage.of_encounter(campaign, KEY).fight) == ends(watched)


def typed(play, faces):
    """As at the table: the action is run again for each die that it asks for."""
    for count in range(len(faces) + 1):
        try:
            return play(Dice(faces[:count]))
        except DieWanted:
            continue
    raise AssertionError("it wants more dice than were rolled")


@pytest.mark.parametrize("seed", range(8))
def test_random_legal_actions_can_be_typed_saved_and_undone(qapp, game_id, seed, events):
    rng, start = Random(seed), at_random(game_id, 100 + seed).campaign
    session, states = Session(start, Path("unused.json"), looks_of(game_id)), []
    for _ in range(40):
        before = session.campaign
        fight, now = Stage.of_encounter(before, KEY).fight, before.encounters[0].now
        if fight.sides_left < 2:
            break
        legal = referee.actions(fight, fight.by_id[now.combatant]) if now and rng.random() < 0.7 else []
        weights = [
            20 if isinstance(each, MakeAttack) else 5 if isinstance(each, Move) else 1 for each in legal
        ]
        pick = rng.choices(range(len(legal)), weights)[0] if legal else None

        def play(dice, before=before, now=now, pick=pick):
            if pick is None:
                return turns.next_turn(before, KEY, dice)
            return turns.act(before, KEY, [now.combatant], lambda *both: referee.actions(*both)[pick], dice)

        states.append(reloaded(before))
        events.clear()
        after = play(dice := Dice(rng=rng))
        rolled = events[:]
        events.clear()
        again = typed(play, dice.faces)
        assert (events, again.encounters, again.characters) == (rolled, after.encounters, after.characters)
        assert reloaded(after) == after
        session.apply("Play", lambda _, after=after: after)
    for state in reversed(states):
        session.undo()
        assert session.campaign == state


@pytest.mark.parametrize("seed", range(25))
def test_a_tactic_never_does_what_the_rules_object_to_nor_goes_for_the_hidden(game_id, seed):
    def checked(fight, who):
        action = tactics.own(fight, who)
        assert action is None or referee.objections(fight, who, action) == []
        match action:
            case MakeAttack(_, targets):
                assert not any(each.hidden or each.side == who.side for each in targets)
            case Move(toward=target) | TakeAim(target) if target:
                assert not target.hidden
        return action

    forecast = forecasts.forecast_of(at_random(game_id, 200 + seed).campaign, KEY)
    forecast.choose = checked
    deque(forecast.batch("seed", 0, 4, tally := Totals()), maxlen=0)
    assert tally.fights == 4


@pytest.mark.parametrize("style", tactics.STYLES)
def test_where_the_hidden_are_makes_no_difference_to_a_tactic(game_id, style):
    def played(at):
        fight = (
            Arena(game_id)
            .foe(at=20, gear=["bow", "sword"], tactic=Tactic(style))
            .hero(tactic=Tactic("hold", "never"))
        )
        fight.hero("Lurker", at, hidden=True, tactic=Tactic("hold", "never"))
        for _ in range(4):
            fight.edit(turns.play_foes, seeded())
        return fight.story

    assert played(21 + 1j) == played(4) == played(500)


SPREAD = Setup(mode="spread", arrows=("Foe",) * 3)
DUELS = [
    (
        "wfrp",
        2,
        {"skills": ["strike-to-injure"], "numbers": {"s": 8, "ws": 90}},
        {"tactic": Tactic(defence="never")},
    ),
    (
        "lotr",
        4,
        {"gear": ["bow"], "skills": ["accurate", "Mighty Shot"]},
        {
            "skills": ["Evasion"],
            "numbers": {"defence": 6, "swiftness": 3, "absorbs": 6},
            "tactic": Tactic(defence="dodge"),
        },
    ),
    (
        "wfrp",
        2,
        {"gear": ["sword"], "numbers": {"a": 3, "s": 5}},
        {"skills": ["dodge-blow"], "tactic": Tactic(defence="always")},
    ),
    ("wfrp", 5, {"gear": ["bow"], "skills": ["accurate-fire"]}, {"gear": ["sword", "shield"]}),
    ("lotr", 2, {"gear": ["sword"]}, {"numbers": {"defence": 5}, "tactic": Tactic(defence="always")}),
    (
        "lotr",
        4,
        {"gear": ["bow"], "skills": ["accurate", "spread-shot"], "setup": SPREAD},
        {"numbers": {"defence": 6}, "tactic": Tactic(defence="dodge")},
    ),
]


@pytest.mark.parametrize(("game_id", "yards", "hero", "foe"), DUELS)
def test_a_duels_first_attack_comes_out_as_its_exact_odds_say(game_id, yards, hero, foe):
    fight = Arena(game_id).hero(**hero).foe(at=yards, **foe)
    body = fight["Foe"].body
    fight.change("Foe", body=replace(body, damage=fight["Foe"].stats.full - 5)).next()
    odds, start = (
        fight.scene("Hero").volley.odds(0),
        forecasts.forecast_of(fight.campaign, KEY, as_set=True).start,
    )
    dice, kills, runs = seeded(), 0, 3000
    for _ in range(runs):
        again = start.copy(dice)
        referee.perform(again, again.by_id["Hero"], tactics.as_set(again, again.by_id["Hero"]))
        kills += again.by_id["Foe"].dead
    exact = odds.kill_chance
    assert 0.02 < exact < 0.98
    assert kills / runs == pytest.approx(exact, abs=3.5 * (exact * (1 - exact) / runs) ** 0.5)


def test_a_whole_duel_is_won_as_often_as_its_exact_odds_say():
    """Any hit kills and each has two blows a round, so the chance to win is a geometric series."""
    frail = {"wound_levels": 1, "health": 1, "defence": 5}
    fight = Arena("lotr").hero(numbers=frail).foe(numbers=frail | {"defence": 8}).next()
    mine, theirs = (1 - (1 - fight.scene(name).volley.odds(0).kill_chance) ** 2 for name in ("Hero", "Foe"))
    deque(
        forecasts.forecast_of(fight.campaign, KEY, as_set=True).batch("seed", 0, 4000, tally := Totals()),
        maxlen=0,
    )
    exact = mine / (1 - (1 - mine) * (1 - theirs))
    assert tally.share(tally.wins["Party"]) == pytest.approx(exact, abs=0.025)


def test_opening_and_closing_changes_nothing(game_id):
    campaign = at_random(game_id, 1).edit(turns.play_foes, seeded()).campaign
    stage = Stage.of_encounter(campaign, KEY)
    assert stage.close() == campaign
    assert all(bodies.body_now(stage.fight.combat, who) is who.body for who in stage.fight.fighters)


def test_a_campaign_of_format_1_plays_on_from_mid_round(game_id):
    campaign = campaign_format.load(Path(__file__).parents[1] / "formats" / "1" / f"{game_id}-campaign.json")
    encounter = next(each for each in campaign.encounters if each.round)
    key, dice = encounter.id, seeded()
    assert FightScene(campaign, key, encounter.now.combatant).volley.arrows
    deque(forecasts.forecast_of(campaign, key).batch("seed", 0, 5, tally := Totals()), maxlen=0)
    for _ in range(2 * len(encounter.order)):
        campaign = turns.play_foes(campaign, key, dice, just_one=True)
    played = next(each for each in campaign.encounters if each.id == key)
    assert (played.round > encounter.round, tally.fights, reloaded(campaign)) == (True, 5, campaign)


def test_every_creature_of_the_bestiary_fights(game_id):
    peaceful = []
    for record in game_of(new_campaign(game_id, "Test")).catalogue.records("foes"):
        fight = Arena(game_id).hero(numbers={"w": 90, "health": 90}, tactic=Tactic(runs_itself=True))
        fight.creature(record, at=6)
        for _ in range(6):
            if len(Table(fight.campaign, KEY).standing_sides()) > 1 and "Foe" not in {
                each.attacker for each in fight.campaign.attacks
            }:
                fight.edit(turns.play_foes, seeded(len(fight.entries)))
        assert reloaded(fight.campaign) == fight.campaign
        has_fought = "Foe" in {each.attacker for each in fight.campaign.attacks} or "Foe casts" in fight.story
        if not has_fought and fight["Foe"].standing:
            peaceful.append(record)
    assert (
        peaceful == {"wfrp": ["guardian-spirit", "marshlight", "sunworm"], "lotr": []}[game_id]
    )  # Attacks 0


@pytest.mark.parametrize(("game_id", "record"), [("wfrp", "wolf"), ("lotr", "brigand")])
def test_a_note_on_one_side_of_like_creatures_changes_no_forecast(game_id, record):
    def totals(note):
        fight = Arena(game_id)
        for number in range(8):
            side = "Party" if number < 4 else "Foes"
            fight.creature(record, f"Like {number}", 40 * (number // 4) + 2j * (number % 4), side=side)
        allies = [f"Like {number}" for number in range(4)]
        fight.edit(
            encounters.change_all, allies, lambda each: replace(each, body=replace(each.body, notes=note))
        )
        deque(forecasts.forecast_of(fight.campaign, KEY).batch("seed", 0, 30, found := Totals()), maxlen=0)
        return found

    assert totals("") == totals("A note")


@pytest.mark.parametrize("seed", range(12))
def test_the_panel_shows_the_arrows_that_are_rolled(game_id, seed):
    rng, campaign, compared = Random(seed), at_random(game_id, 200 + seed).campaign, 0
    for _ in range(12):
        campaign = turns.next_turn(campaign, KEY, Dice(rng=rng))
        me = campaign.encounters[0].now.combatant
        scene = FightScene(campaign, KEY, me)
        if scene.targets and not scene.already_loosed:
            arm = rng.choice(scene.game.planner.arms(scene.attacker))
            scene = FightScene(scene.with_weapon(arm.id), KEY, me)
            scene = FightScene(scene.with_mode(rng.choice(scene.modes)), KEY, me)
            scene = FightScene(scene.with_pick(rng.choice(scene.targets).id, rng.randrange(2)), KEY, me)
            rolled = scene.action(scene.open_stage(Dice())).plan.volley.arrows
            for shown, arrow in zip(scene.volley.arrows, rolled, strict=True):
                will_defend = scene.targets[shown.target].defences  # which the panel's chance allows for
                assert shown == replace(
                    arrow, target=shown.target, chance=shown.chance if will_defend else arrow.chance
                )
            compared += 1
        campaign = (
            turns.act(campaign, KEY, [me], advancing, Dice(rng=rng), anyway=True)
            if scene.targets
            else campaign
        )
    assert compared


def advancing(fight, who):
    return tactics.own(fight, who) or Move(who.place, 0)
