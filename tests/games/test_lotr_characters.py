from random import Random

import pytest
from msgspec.structs import replace

from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Attempt
from archersheet.core.model.character import with_entry
from archersheet.core.model.spans import DAY
from archersheet.games.lotr.character import advancement
from archersheet.games.lotr.character.advancement import granted, held
from archersheet.games.lotr.character.making import Choices, Making, roll_the_rest
from archersheet.games.lotr.character.model import defence, health, reaction, track
from archersheet.games.lotr.content.tables import ATTRIBUTES, BOWS, REACTIONS
from archersheet.games.lotr.game import Lotr
from tests.making import hero

GAME = Lotr({})
BOOK = GAME.book
EXAMPLE = replace(
    GAME.creation.blank("Example"), attributes=dict(zip(ATTRIBUTES, (5, 12, 8, 10, 12, 8), strict=True))
)


@pytest.mark.parametrize("race", BOOK.races.values(), ids=lambda race: race.id)
def test_a_rolled_character_of_every_order_is_legal(race):
    rng = Random(3)
    for order in GAME.creation.first_careers() * 2:
        made = GAME.creation.roll_character(rng, race.id, order.id)
        assert (made.race, [each.id for each in made.orders], made.picks, len(made.favoured)) == (
            race.id,
            [order.id],
            0,
            3,
        )
        bought = [entry.subject for entry in made.ledger if entry.kind == "attribute"]
        assert all(
            2 <= made.attributes[key] - race.adjustments.get(key, 0) - bought.count(key) <= 12
            for key in ATTRIBUTES
        )
        assert max(skill.ranks for skill in made.skills) <= 6
        assert set(made.abilities) & set(order.abilities)
        assert all(trait.picks <= BOOK.edges[trait.id].max_picks for trait in made.traits)
        flaws = sum(trait.flaw for trait in made.traits)
        ranks, edges = (
            sum(skill.ranks for skill in made.skills),
            sum(trait.picks for trait in made.traits if not trait.flaw),
        )
        free = sum(entry.kind in ("rank", "edge") for entry in made.ledger)
        assert (
            ranks + edges - free
            == 6 + 3 * (made.attributes["wits"] - bought.count("wits")) + 15 + 5 + 1 + flaws
        )


def test_the_worked_example_of_derived_numbers():
    assert [reaction(BOOK, EXAMPLE, key).value for key in REACTIONS] == [3, 3, 1, 1]
    assert (defence(BOOK, EXAMPLE).value, health(BOOK, EXAMPLE).value) == (13, 14)


def test_a_penalty_starts_when_the_level_before_is_full():
    assert [track(BOOK, replace(EXAMPLE, damage=damage)).level for damage in (13, 14, 27, 28, 83)] == [
        0,
        1,
        1,
        2,
        5,
    ]
    assert GAME.health.full_wounds(replace(EXAMPLE, race="harfoot")) == 14 * 5
    troll = GAME.catalogue.foe(BOOK.foes["troll"])
    assert [track(BOOK, replace(troll, damage=damage)).level for damage in (37, 38)] == [0, 1]


def test_a_situational_edge_counts_only_when_claimed():
    watcher = granted(BOOK, granted(BOOK, EXAMPLE, "edge", "keen-eyed"), "rank", "observe")
    assert [
        GAME.checks.check(watcher, Attempt("observe", switches=on)).needs for on in ([], ["edge:keen-eyed"])
    ] == [
        "8 or more on two dice",
        "6 or more on two dice",
    ]


def offers(game, character):
    return {
        offer.key: offer for offer in advancement.purchases(game.book, with_entry(character, "", picks=9))
    }


def test_spread_shot_follows_the_setting_and_names_what_is_unmet():
    bold = granted(BOOK, granted(BOOK, EXAMPLE, "edge", "bold"), "rank", BOWS, 7)
    ready = granted(BOOK, bold, "rank", BOWS)
    assert "Accurate or Bold" in offers(GAME, EXAMPLE)["edge:spread-shot"].objection
    assert (
        offers(GAME, bold)["edge:spread-shot"].objection
        == "Spread Shot still needs 8 ranks in Ranged Combat: Bows (now 7)."
    )
    assert not offers(GAME, ready)["edge:spread-shot"].objection
    as_ability = Lotr({"spread_shot": "ability"})
    assert "edge:spread-shot" not in offers(as_ability, ready)
    assert "Archer order" in offers(as_ability, ready)["ability:Spread Shot"].objection
    assert not offers(as_ability, granted(BOOK, ready, "order", "archer"))["ability:Spread Shot"].objection


def test_every_purchase_can_be_taken_back():
    warrior = granted(BOOK, granted(BOOK, EXAMPLE, "order", "warrior"), "rank", BOWS, 2)
    for offer in offers(GAME, warrior).values():
        bought = offer.take(Dice())
        assert replace(bought, ledger=()) != warrior
        assert replace(GAME.creation.take_back(bought, bought.ledger[-1]), ledger=()) == warrior


def test_the_starting_scores_follow_the_house_rules():
    book = Lotr({"picked_score_6": 11, "rolled_scores": 7}).book
    assert sorted(Making(book, Choices()).scores.values()) == [5, 7, 7, 9, 10, 11]
    choices = Choices({"Attributes": "dice"})
    making = Making(book, choices, Random(1))
    assert len(choices.rolls) == 7
    assert sorted(making.scores.values()) == sorted(choices.rolls)[1:]


@pytest.mark.parametrize("seed", range(40))
def test_what_the_dice_choose_is_legal_when_it_is_read_back_as_a_players_choices(seed):
    choices, rng = Choices(), Random(seed)
    rolled = Making(BOOK, choices, rng).made
    again = Making(BOOK, choices)
    assert again.objections == []
    for part in ("attributes", "skills"):
        assert getattr(again.made, part) == getattr(rolled, part)
    roll_the_rest(BOOK, choices, rng)
    assert (Making(BOOK, choices).still_open, Making(BOOK, choices).objections) == ([], [])


@pytest.mark.parametrize("seed", range(20))
def test_rolling_the_rest_keeps_what_was_chosen(seed):
    wanted = {"rank:ranged-combat:bows": 6, "edge:accurate": 1, "rank:lore:herbs": 6, "favoured:wits": 1}
    choices = Choices({"Race": "dunadan"}, scores={"nimbleness": 12}, wanted=dict(wanted))
    Making(BOOK, choices)
    roll_the_rest(BOOK, choices, Random(seed))
    making = Making(BOOK, choices)
    assert (making.still_open, making.objections, making.scores["nimbleness"]) == ([], [], 12)
    assert {key: held(making.made, key) for key in wanted} == wanted


def test_picks_are_paid_for_in_the_cheapest_way_whatever_their_order():
    # Hobbits can pay for Stealth too, but only the order can pay for Siegecraft.
    skills = ("stealth", "siegecraft", "intimidate", "inspire")
    wanted = {f"rank:{skill}": 6 for skill in skills[:1]} | {f"rank:{skill}": 4 for skill in skills[1:]}
    for order in (wanted, dict(reversed(wanted.items()))):
        making = Making(BOOK, Choices({"Race": "stoor", "Order": "warrior"}, wanted=order))
        assert (making.left["Free picks"], making.objections) == (5, [])


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (Choices(scores={"wits": 13}), "Wits stops at 12 before race."),
        (Choices(scores={"wits": 3}), "Wits is too low: 4 is to be placed."),
        (Choices(scores=dict.fromkeys(ATTRIBUTES[:4], 11)), "3 points over what 10, 9, 7, 7, 5 and 4 allow"),
        (Choices(wanted={"rank:climb": 7}), "Ranks stop at 6."),
        (Choices(wanted={"rank:climb": 6, "attribute:wits": 2}), "That is 5 free picks too many."),
        (Choices(wanted={"edge:spread-shot": 1}), "Spread Shot still needs"),
        (Choices(wanted={"favoured:stamina": 1, "favoured:wisdom": 1}), "one reaction are favoured"),
        (Choices({"Attributes": "dice"}, rolls=[12, 12]), "take 9 rolls of 2d6, not 2."),
    ],
)
def test_a_forbidden_choice_has_its_reason(choices, reason):
    assert reason in " ".join(Making(BOOK, choices).objections)


def test_the_weeks_stamina_test_is_taken_as_the_week_ends():
    hurt = replace(EXAMPLE, damage=62, weariness=3)
    assert GAME.checks.check(hurt, Attempt("stamina")).figure == "−8"
    wounds, notes = GAME.recovery.rest_tests(hurt, 7 * DAY, Dice([5, 5, 2]))
    assert (wounds, notes) == (2, ["the week's Stamina test, 5 + 5 = 10 against 10, mends 2"])


def test_a_reaction_that_is_set_by_hand_is_what_is_rolled():
    made = replace(granted(BOOK, EXAMPLE, "ability", "Adaptable (Swiftness)"), overrides={"swiftness": 7})
    assert GAME.checks.check(made, Attempt("swiftness")).figure == "+7"
    assert GAME.combat.stats(made, shieldless=False).initiative == 7


def test_a_skill_that_an_older_file_holds_under_a_typed_name_reaches_the_sword():
    made = granted(BOOK, hero(GAME, ["longsword"]), "rank", "armed-combat:blades", 6)
    assert GAME.planner.describe_arm(made, GAME.planner.arms(made)[0])[0] == "+6"


def test_an_ability_with_a_choice_says_what_its_bonus_is_for():
    (adaptable,) = (each for each in BOOK.abilities.values() if each.name == "Adaptable")
    assert BOOK.figures(adaptable).startswith("The chosen test +2")
