"""Tables of weapons, spells and goods, as people paste them."""

import pytest

from archersheet.campaign.document import new_campaign
from archersheet.campaign.library import rows
from archersheet.core.base.records import Refusal

BOWS = [
    ["Weapon", "Damage", "Range", "Price"],
    ["Great bow", "2d6+3", "5/25/50/100/+25", "4 sp"],
    ["War dart", "1d6", "2/5/10/20/+5", "50 cp"],
]


def read(game_id, kind, text):
    campaign = new_campaign(game_id, "Test")
    table = rows.read_table(rows.game_of(campaign), kind, text)
    return rows.read_rows(campaign, kind, table, table.columns)


def records(game_id, kind, text):
    return [each.record for each in read(game_id, kind, text) if each.record]


def joined(between, table=BOWS):
    return "\n".join(between.join(each) for each in table)


@pytest.mark.parametrize(
    "text",
    [
        *map(joined, ("\t", ";", ",", ", ", " | ", "   ", " ", " - ")),
        "Table 8: Missile weapons, by range\n\n" + joined(";").replace("\n", "\r\n;;;\r\n"),
        joined("\t", [[each.upper() for each in BOWS[0]], *BOWS[1:], BOWS[0]]),
        joined(",", [[f'"{cell}"' for cell in each[::-1]] for each in BOWS]),
        "## Bows\n|" + joined("|").replace("\n", "|\n|-|-|-|-|\n|", 1).replace("\nWar", "|\n|War") + "|",
        "<table><tr><td>" + joined("</td><td>").replace("\n", "</td></tr><tr><td>") + "</td></tr></table>",
    ],
)
def test_a_table_reads_the_same_however_it_is_written(text):
    found = records("lotr", "missile_weapons", text)
    assert [(each.name, each.damage, each.long, each.increment, each.price) for each in found] == [
        ("Great bow", "2d6+3", 100, 25, 400),
        ("War dart", "1d6", 20, 5, 50),
    ]


def test_cost_means_what_each_games_book_means_by_it():
    text = "Spell\tCost\tRange\tDamage\tRequisite\nAsh\t2\t30 yards\t2D6\t-\nSoot\t1\tTouch\t\tash"
    ash, soot = records("lotr", "spells", text)
    assert (ash.picks, ash.cost, ash.yards, ash.effects[0].dice) == (2, 0, 30, "2d6")
    assert (soot.reach, soot.requisite) == ("Touch", "ash")
    assert [each.cost for each in records("wfrp", "spells", text)] == [2, 1]


def test_every_line_and_cell_is_used_or_named():
    text = "Arms\nName,Enc,Price (GC),Colour\nPike,90,1.5,red\nMaul,heavy,2\npike,1,1\nAxe,1,2,3,4\n,5,5"
    title, pike, *left_out = read("wfrp", "melee_weapons", text)
    assert (title.record, pike.record.price, pike.remark) == (None, 360, "Not read: “red”.")
    assert [(each.line, each.record, each.remark) for each in left_out] == [
        (4, None, "Encumbrance: needs a whole number, and “heavy” is not one."),
        (5, None, "Line 3 has that name too."),
        (6, None, "It has 5 cells, under 4 columns."),
        (7, None, "It has no name."),
    ]


def test_a_number_that_a_row_leaves_out_is_one_to_check():
    crossbow, longbow = records("wfrp", "missile_weapons", "Name;Short;ES\nSiege crossbow;40;6\nLongbow;30;")
    assert (crossbow.family, crossbow.ammunition) == ("crossbow", "bolt")
    assert crossbow.provenance == "Your table's own. We guessed its extreme range."
    assert (longbow.id, longbow.short, longbow.es, longbow.is_unchecked) == ("long-bow", 30, 3, False)


def test_a_spreadsheets_cell_of_two_lines_and_its_total_make_no_records():
    (pie,) = records("wfrp", "goods", 'Item\tEncumbrance\tNote\nPie\t2\t"Hot,\nwith gravy"\nTotal\t2')
    assert (pie.name, pie.enc, pie.note) == ("Pie", 2, "Hot, with gravy")


def test_too_many_rows_are_refused():
    with pytest.raises(Refusal, match="up to 1,000 rows"):
        read("wfrp", "goods", "Eel;1d\n" * 1100)
