"""What a caster casts when no person chooses."""

from collections import deque

from archersheet.campaign.fight import forecasts, turns
from archersheet.campaign.fight.stage import Stage
from archersheet.core.combat.actions import Move
from archersheet.core.combat.forecast import Totals
from archersheet.core.combat.spell_tactics import best_cast
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.effects import Bonus, Harm, Heal, Inflict
from archersheet.core.model.magic import Spell
from tests.fights.arena import KEY, Arena
from tests.making import seeded

SPELLS = (
    Spell(id="dart", name="Dart", cost=2, yards=30, effects=(Harm("1d6+4"),)),
    Spell(id="burst", name="Burst", cost=5, yards=30, targets="area", radius=5, effects=(Harm("1d6+6"),)),
    Spell(id="daze", name="Daze", cost=6, yards=30, targets="group", effects=(Inflict("stunned", "1d4"),)),
    Spell(id="ward", name="Ward", cost=3, reach="self", rounds="6", effects=(Bonus("soak", 3),)),
    Spell(id="mend", name="Mend", cost=4, reach="touch", effects=(Heal("1d6+2"),)),
    Spell(id="riddle", name="Riddle", cost=1, yards=30, effects=(Harm("0"),)),
)


def caster(game_id, *known, power=30, **how):
    arena = Arena(game_id, content={"spells": SPELLS}, **how)
    return arena.hero(body={"affairs": Affairs(spells=known, power=power)}, numbers={"stamina": 8})


def chosen(arena):
    fight = Stage.of_encounter(arena.edit(turns.next_turn, seeded()).campaign, KEY).fight
    best = best_cast(fight, fight.by_id["Hero"])
    if best is None or isinstance(best[0], Move):
        return best and f"to {best[0].toward.id}"
    return f"{best[0].spell.id} on {' '.join(each.id for each in best[0].targets)}"


def test_an_area_goes_where_it_catches_most_and_never_on_a_friend(game_id):
    def foes():
        return caster(game_id, "dart", "burst").foe("Lone", 10).foe("A", 20).foe("B", 22)

    assert chosen(foes()) == "burst on A B"
    assert chosen(foes().hero("Friend", 21 + 1j)) == "burst on Lone"
    assert chosen(foes().hero("Friend", 21 + 1j).hero("Other", 11)) == "dart on Lone"


def test_nothing_is_cast_at_the_hidden_the_far_or_the_unseen_nor_with_unknown_numbers(game_id):
    wall = Piece("wall", "wall", ((5, -9), (5, 9)))
    assert not chosen(caster(game_id, "dart").foe(at=10, hidden=True).foe("Far", 40))
    assert not chosen(caster(game_id, "dart", pieces=(wall,)).foe(at=10))
    assert not chosen(caster(game_id, "riddle").foe(at=10))


def test_a_lasting_spell_is_not_cast_twice(game_id):
    arena = caster(game_id, "ward", "daze").foe(at=20).inflict("Foe", "stunned", 9).foe("Other", 200)
    assert not chosen(arena)
    arena = caster(game_id, "ward").foe(at=200).edit(turns.next_turn, seeded())
    for _ in range(6):
        arena.edit(turns.play_foes, seeded(), just_one=True)
    assert arena.story.count("casts Ward") == 1


def test_a_healer_goes_to_the_hurt_and_heals_them(game_id):
    def party(at, damage):
        return caster(game_id, "mend").hero("Friend", at, body={"damage": damage}).foe(at=90)

    assert [chosen(party(*each)) for each in ((2, 5), (9, 5), (2, 0))] == [
        "mend on Friend",
        "to Friend",
        None,
    ]


def test_a_spell_that_cannot_be_paid_for_is_not_cast():
    assert chosen(caster("wfrp", "dart", "burst", power=4).foe(at=10)) == "dart on Foe"


def test_spells_count_in_the_forecast_which_names_those_it_leaves_out(game_id):
    def wins(*known):
        arena = caster(game_id, *known).foe(at=30)
        deque(forecasts.forecast_of(arena.campaign, KEY).batch("seed", 0, 100, tally := Totals()), maxlen=0)
        return tally.wins["Party"], forecasts.left_out(Stage.of_encounter(arena.campaign, KEY).fight)

    (plain, _), (with_spells, left_out) = wins(), wins("dart", "daze", "riddle")
    assert with_spells > plain + 10
    assert "the spell “Riddle”" in left_out
    assert "Dart" not in left_out


def test_every_stock_caster_casts():
    casters = [each.id for each in Arena("wfrp").game.catalogue.records("foes").values() if each.spells]
    assert {"liche", "vampire", "spellcaster", "high-elf-mage"} <= set(casters)
    for record in casters:
        arena = Arena("wfrp").creature(record, at=20).hero(numbers={"cl": 100})
        assert "Foe casts" in arena.edit(turns.play_foes, seeded()).story
