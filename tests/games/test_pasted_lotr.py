import csv
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.play.money import with_payment
from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Item
from archersheet.games.lotr.character.model import RankedSkill, Trait, defence
from archersheet.games.lotr.game import Lotr
from archersheet.games.lotr.pasted.reader import LotrReader
from archersheet.games.lotr.pasted.writing import as_text
from archersheet.storage import campaign_format

ROUNDS = 100
GAME = Lotr.shared()
BOOK, READER = GAME.catalogue.book, LotrReader(GAME)
ROOT = Path(__file__).parents[2]
BODIES = [
    body
    for name in ("tests/tables/lotr.json", "tests/formats/1/lotr-campaign.json")
    for body in campaign_format.decode((ROOT / name).read_bytes()).bodies
]
AWKWARD = [
    "=1+1",
    "a, =SUM(A1)",
    '@x;-2\t"+3"',
    '**<p>b</p>** {"a": 1}',
    " two\n\nlines\u00a0",
    "Skills:",
    "",
    "3 ×4",
]
STAT_BLOCK = """Mablung of the Ford
Race: Dúnadan
Attributes: Bearing 8 (+1), Nimbleness 10 (+2)*, Perception 9 (+1),
Strength 7 (±0), Vitality 2d6, Wits 6 (±0)
Reactions: Stamina +1, Swiftness +2
Defence: 14
Skills: Observe (Spot) +5, Ranged Combat: Bows
(Longbow) +7, Whittling +2
Edges: Accurate 2
Gear: Longbow, 18 arrows, a horn.
He keeps the crossing.
"""


def without_ids(character):
    return replace(
        character,
        id="",
        items=tuple(replace(item, id=str(place)) for place, item in enumerate(character.items)),
    )


def pasted_back(character):
    (draft,) = READER.read(as_text(BOOK, character)).drafts
    return READER.character(draft)


def test_every_kept_character_pastes_back_whole():
    for body in BODIES:
        back = pasted_back(body)
        assert without_ids(back) == without_ids(body)
        named = {item.id for item in body.items} & {body.setup.weapon, body.setup.ammunition}
        assert named <= {item.id for item in back.items}


@pytest.mark.parametrize("text", AWKWARD)
def test_any_text_pastes_back_and_is_no_formula(text):
    hero = BODIES[0]
    hero = replace(
        hero,
        name=text,
        notes=text,
        details={"age": text},
        skills=(*hero.skills, RankedSkill("own", text, 3, (text,))),
        traits=(*hero.traits, Trait("own", text, 2, True)),
        items=(*hero.items, Item("own", text, quantity=0, place="stored", note=text)),
    )
    assert without_ids(pasted_back(hero)) == without_ids(hero)
    for separator in "\t,;":
        for row in csv.reader(as_text(BOOK, hero).splitlines(), delimiter=separator):
            assert not any(cell.strip().startswith(("=", "+", "@", "-S")) for cell in row), row


def test_a_stat_block_from_elsewhere_is_read_and_nothing_is_guessed():
    first, second = READER.read(STAT_BLOCK + "\n" + STAT_BLOCK.replace("Mablung", "Damrod")).drafts
    assert (first.name, second.name, second.lists) == (
        "Mablung of the Ford",
        "Damrod of the Ford",
        first.lists,
    )
    with pytest.raises(Refusal, match="Vitality still needs a number"):
        READER.character(first)
    made = READER.character(first._replace(cells={**first.cells, "vitality": "9"}))
    assert (list(made.attributes.values()), made.favoured) == ([8, 10, 9, 7, 9, 6], ("nimbleness",))
    assert [(each.id, each.ranks) for each in made.skills] == [
        ("observe", 5),
        ("ranged-combat:bows", 7),
        ("whittling", 2),
    ]
    assert [(each.ref, each.quantity) for each in made.items[:2]] == [("longbow", 1), ("arrow", 18)]
    assert (made.taken("accurate"), defence(BOOK, made).value, made.notes) == (
        2,
        14,
        "He keeps the crossing.",
    )


def test_two_entries_for_one_skill_are_both_kept():
    text = STAT_BLOCK.replace("2d6", "9").replace("Whittling +2", "Observe (Hear) +2")
    made = READER.character(READER.read(text).drafts[0])
    assert [each.ranks for each in made.skills if each.name.startswith("Observe")] == [5, 2]


@pytest.mark.parametrize("seed", range(5))
def test_a_rolled_hero_with_a_past_pastes_back_whole(seed):
    hero = with_payment(GAME.creation.roll_character(Random(seed)), -9_000, "A debt, -5 for ale")
    hero = replace(hero, damage=7, weariness=2, raised={"health": 1}, overrides={"defence": 15})
    assert without_ids(pasted_back(hero)) == without_ids(hero)


def test_damaged_text_is_read_or_refused():
    rng, made = Random(16), 0
    for _ in range(ROUNDS):
        text = rng.choice([as_text(BOOK, BODIES[0]), STAT_BLOCK])
        for _ in range(rng.randrange(1, 4)):
            place = rng.randrange(len(text))
            text = (
                text[:place]
                + rng.choice([*AWKWARD, "\n", "99999", "{", "²"])
                + text[place + rng.randrange(9) :]
            )
        with suppress(Refusal):
            made += len([READER.character(draft) for draft in READER.read(text).drafts])
    assert made


MABLUNG = """Mablung
Race: Dúnadan
Bearing 8, Nimbleness 10*, Perception 9, Strength 7, Vitality 9, Wits 6
Defence 12, Health 9
Skills: Observe (Spot) +5, Ranged Combat: Bows (Longbow) +7
Abilities: ADAPTABLE: Swiftness, spread shot
"""


def test_a_new_character_has_the_courage_of_its_race_unless_the_text_gives_it():
    def courage(text):
        draft = READER.read(text).drafts[0]
        return READER.character(draft).courage, READER.fighter(draft).courage

    assert courage(MABLUNG) == (GAME.creation.blank("Veteran", "dunadan").courage, 0)
    assert courage(MABLUNG.replace("Race: Dúnadan\n", "")) == (GAME.creation.blank("Veteran").courage, 0)
    assert [courage(MABLUNG.replace("Health 9", f"Courage {each}")) for each in (0, 2)] == [(0, 0), (2, 2)]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009", "&nbsp;"])
def test_any_space_is_a_space(space):
    clean, odd = (
        READER.character(READER.read(text).drafts[0]) for text in (MABLUNG, MABLUNG.replace(" ", space))
    )
    assert replace(odd, id=clean.id) == clean


def test_pasted_abilities_work_however_they_are_spelt():
    made = READER.character(READER.read(MABLUNG).drafts[0])
    assert (GAME.presenter.summary(made)["reactions"]["swiftness"], made.abilities[1]) == (4, "Spread Shot")
