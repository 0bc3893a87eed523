"""Spells as actions of the engine, and the creatures that they do and do not work on."""

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of
from archersheet.campaign.fight import turns
from archersheet.campaign.play import spells
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.effects import Bonus, Harm
from archersheet.core.model.magic import Spell
from tests.fights.arena import KEY, Arena
from tests.making import seeded

BURST = Spell(id="burst", name="Burst", cost=1, yards=30, targets="area", radius=5, effects=(Harm("9"),))
WALL = Piece("wall", "wall", ((5, 1), (25, 1)))


def wizard(*known, game_id="wfrp", power=30, numbers=None, **how):
    numbers = {"stamina": 20} | (numbers or {})
    return Arena(game_id, **how).hero(body={"affairs": Affairs(spells=known, power=power)}, numbers=numbers)


def wish(arena, spell, target="Foe", caster="Hero", **how):
    spell = game_of(arena.campaign).magic.spells[spell] if isinstance(spell, str) else spell
    return spells.Intention(caster, spell, KEY, target, **how)


def cast(arena, spell, *faces, **how):
    dice = Dice(faces)
    arena.campaign = spells.cast(arena.campaign, wish(arena, spell, **how), dice)
    assert dice.count == len(faces)
    return arena


def objection(arena, spell, **how):
    return " ".join(spells.casting_objections(arena.campaign, wish(arena, spell, **how)))


def lost(arena, name):
    return arena[name].body.damage


def test_each_fire_ball_is_paid_for_and_halved_by_an_initiative_test():
    arena = wizard("fire-ball", "lightning-bolt").foe(at=20, numbers={"w": 30}).next()
    assert "level 2" in objection(arena, "fire-ball", missiles=3)
    cast(arena, "fire-ball", 7, 31, 7, 30, missiles=2)
    assert (lost(arena, "Foe"), arena["Hero"].body.affairs.magic_points) == ((10 - 3) + (5 - 3), 28)
    assert "Hero casts Fire Ball on Foe" in arena.story


def test_a_fire_ball_does_more_to_the_flammable():
    arena = wizard().foe(at=20, numbers={"w": 30}, body={"creature_traits": ("flammable",)}).next()
    assert lost(cast(arena, "fire-ball", 7, 8, 99), "Foe") == 7 + 3 + 8 - 3


def test_a_fire_ball_strikes_as_many_of_a_group_as_its_die_says():
    arena = (
        wizard().foe(at=20).foe("Near", 21).foe("Next", 23).foe("Apart", 26).hero("Friend", 20 + 1j).next()
    )
    cast(arena, "fire-ball", 2, 1, 99, 2, 99)
    assert [lost(arena, each) for each in ("Foe", "Near", "Next", "Apart", "Friend")] == [1, 2, 0, 0, 0]


def test_an_area_catches_friends_and_stops_at_a_wall(game_id):
    arena = wizard(game_id=game_id, pieces=(WALL,)).foe(at=20).foe("Behind", 20 + 3j).hero("Friend", 20 - 4j)
    arena.edit(turns.next_turn, seeded())
    assert "It catches Foe and Friend (a friend)." in spells.outlook(arena.campaign, wish(arena, BURST))[1]
    assert "out of sight" in objection(arena, BURST, target="Behind")
    cast(arena, BURST, *(3, 3) * (game_id == "lotr"))
    assert [bool(lost(arena, each)) for each in ("Foe", "Friend", "Behind", "Hero")] == [1, 1, 0, 0]


def test_the_chance_shown_is_that_of_taking_hold():
    arena = wizard(power=7).foe(numbers={"wp": 50}).next()
    assert spells.outlook(arena.campaign, wish(arena, "sleep"))[0] == pytest.approx(21 / 36 * 0.4 * 0.5)
    assert not cast(arena, "sleep", 1, 1, 41).kinds("Foe")
    assert [each.rounds for each in cast(arena, "sleep", 1, 1, 40, 51, 2)["Foe"].conditions] == [12]


def test_a_light_cure_is_by_touch_and_for_the_lightly_wounded():
    arena = (
        wizard().hero("Ilse", 200, body={"damage": 7}).hero("Near", 2, body={"damage": 6}).foe(at=50).next()
    )
    assert "needs a touch" in objection(arena, "cure-light-injury", target="Ilse")
    assert "2 wounds left" in objection(arena, "cure-light-injury", target="Ilse")
    assert not objection(arena, "cure-light-injury", target="Near")


def test_a_wfrp_caster_may_not_be_engaged_and_is_helpless_for_that_round():
    arena = wizard().foe().next()
    assert "engaged" in objection(arena, "aura-of-resistance", target="Hero")
    assert cast(arena, "aura-of-resistance", target="Hero").needs("Foe") == 100
    assert arena.until("Hero").needs("Foe") == 40


def test_one_aura_works_at_a_time_and_costs_the_next_spell_nothing():
    arena = wizard().foe(at=30).next()
    for spell, points in (("aura-of-resistance", 1), ("aura-of-protection", 2)):
        assert {each for each, _ in cast(arena, spell, target="Hero")["Hero"].stats.armour} == {points}
    assert arena["Hero"].body.affairs.magic_points == 30 - 2 - 3


def test_a_lotr_cast_wearies_at_once_and_takes_its_actions():
    arena = wizard(game_id="lotr", numbers={"stamina": 0}).foe().edit(turns.next_turn, seeded())
    before = arena.needs("Hero")
    cast(arena, replace(BURST, cost=8, actions=1), 3, 4)
    assert (arena["Hero"].body.weariness, arena["Hero"].actions, arena.needs("Hero")) == (1, 1, before + 1)
    assert "too few actions" in objection(arena, BURST)


def test_a_foes_lasting_spell_works_and_is_kept_from_the_players(game_id):
    curse = Spell(id="curse", name="Hex", cost=1, rounds="2", effects=(Bonus("hit", -2),))
    arena = Arena(game_id).hero().foe(body={"affairs": Affairs(power=30)}).edit(turns.next_turn, seeded())
    before = arena.needs("Hero")
    cast(arena, curse, *(6, 5) * (game_id == "lotr"), caster="Foe", target="Hero")
    assert abs(arena.change("Foe", switches=()).needs("Hero") - before) == 2
    assert "Foe casts a spell" in arena.heard
    assert "Hex" not in arena.heard


def test_unknown_numbers_are_typed_once_and_kept():
    arena = wizard().foe(at=20).next()
    hail = arena.game.magic.spells["hailstorm"]
    assert not hail.is_playable
    for wrong in (("", "d6", "-10"), ("6", "lots", "-10"), ("6", "0", "-10"), ("6", "d6", "0")):
        with pytest.raises(Refusal):
            spells.with_numbers(arena.campaign, hail, dict(zip(hail.gaps, wrong, strict=True)))
    typed = dict(zip(hail.gaps, (" 6", "1D6 + 3", "−10"), strict=True))
    known = game_of(spells.with_numbers(arena.campaign, hail, typed)).magic.spells["hailstorm"]
    assert (known.radius, known.effects[0].dice, known.effects[1].value) == (6, "1d6+3", -10)
    assert known.is_playable


def test_the_undead_neither_sleep_nor_rout_nor_bleed():
    arena = wizard().creature("skeleton", at=20).edit(turns.next_turn, seeded())
    for spell in ("sleep", "steal-mind", "cause-panic"):
        assert "does not work on Foe" in objection(arena, spell)
    assert "flee" in arena["Foe"].stats.barred
    assert not any(each.bleed for each in arena.inflict("Foe", "bleeding")["Foe"].conditions)


def haunted(record):
    return Arena("wfrp").creature(record).hero(numbers={"cl": 100}).next()


@pytest.mark.parametrize(("roll", "kinds"), [(20, []), (21, ["must-flee"])])
def test_a_ghosts_touch_routs_and_takes_no_wounds(roll, kinds):
    arena = haunted("ghost").attack("Foe", 1, roll)
    assert (lost(arena, "Hero"), arena.kinds("Hero")) == (0, kinds)


def test_a_wight_takes_strength_and_kills_at_none():
    arena, dead = haunted("wight"), []
    for _ in range(3):
        arena.change("Foe", readiness=type(arena.encounter.combatants[0].readiness)()).attack("Foe", 1)
        dead.append(arena["Hero"].dead)
    assert (dead, lost(arena, "Hero")) == ([False, False, True], 0)


def test_a_hawk_outflies_a_halfling():
    arena = Arena("wfrp").creature("hawk").creature("halfling", "Halfling")
    assert arena["Foe"].stats.paces[-1].yards > arena["Halfling"].stats.paces[-1].yards
