"""Whole NPCs and pages of notes, in the layouts that GMs keep them in."""

import json
from contextlib import suppress
from random import Random

import pytest

from archersheet.cli import profiles
from archersheet.core.base.records import Refusal
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.character import written
from archersheet.games.wfrp.character.model import profile, protection
from archersheet.games.wfrp.game import Wfrp
from archersheet.games.wfrp.pasted.reader import WfrpReader
from tests.games.test_pasted import BOOK, KEYS, OWL, RAT, found_in, read, table

SKILLS = ["Dodge Blow", "Specialist Weapon: Net", "Strike to Stun (rarely; see below)", "Whittling"]
GEAR = ["Crossbow (R 32/64/300, ES 4)", "12 bolts", "Two-handed axe", "lucky pebble"]
ROUNDS = 60
HEAD = " ".join(KEYS)


def cells(tag, row):
    return "<tr>" + "".join(f"<{tag}>\n<p><span>{each}</span></p>\n</{tag}>" for each in row) + "</tr>"


def bullets(mark, entries):
    return "".join(f"{mark}{each}\n" for each in entries)


def piped(*rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def markdown(name, row):
    return (
        f"### {name}\n\n*Sleeps by day.*\n\n#### Stats\n\n{piped(KEYS, ['---'] * len(KEYS), row)}\n"
        f"#### Skills\n\n{bullets('* ', SKILLS)}\n**Trappings:**\n\n{bullets('1. ', GEAR)}\n"
        "#### Rumours\n\n- Owes 3 GC\n\n"
    )


def bold_names(name, row):
    return (
        f"**{name}**\n{piped(KEYS, row)}- **Skills**: {', '.join(SKILLS)}\n"
        f"- **Possessions**: {', '.join(GEAR)}\n- **Manner**: surly, slow\n\n"
    )


def lists_first(name, row):
    return f"{name}\nSkills: {', '.join(SKILLS)}\nTrappings: {', '.join(GEAR)}\n{table(' ', KEYS, row)}\n\n"


def one_line(name, row):
    pairs = ", ".join(map(" ".join, zip(KEYS, row, strict=False)))
    return f"{name}: {pairs}. Skills: {'; '.join(SKILLS)}. Equipment: {'; '.join(GEAR)}. Notes: shy.\n"


def pdf(name, row):
    return (
        f"{name}\nHe came down the river in the spring, and has not\nspoken of it since.\n"
        f"{HEAD}\n{' '.join(row)}\nSkills: Dodge Blow, Specialist\nWeapon: Net, Strike to Stun (rarely;\n"
        "see below), Whitt-\nling\nTrappings: Crossbow (R 32/64/300,\nES 4), 12\nbolts, Two-\n"
        "handed axe, lucky pebble. He will not\nsell the pebble.\n17\n"
    )


def wiki_copy(name, row):
    return f"{name}[edit]\n" + "\n\n".join(
        [*KEYS, *row, "Skills", "\n".join(SKILLS), "Trappings[edit]\n" + bullets("", GEAR)]
    )


def wiki_source(name, row):
    return (
        f'== {name} ==\n{{| class="wikitable"\n|-\n{bullets("! ", KEYS)}|-\n{bullets("| ", row)}|}}\n'
        f"'''Skills'''\n{bullets('* ', [f'[[Skills|{each}]]' for each in SKILLS])}"
        f"=== Trappings ===\n{bullets('*', GEAR)}"
    )


def forum(name, row):
    return (
        f"[b]{name}[/b]\n[code]{table('  ', KEYS, row)}[/code]\n"
        f"[b]Skills:[/b] {', '.join(SKILLS)}\n[b]Trappings:[/b]\n[list]\n{bullets('[*]', GEAR)}[/list]\n"
    )


def web_page(name, row):
    return (
        f'<h2>{name}<span class="mw-editsection">[<a href="?a>b">edit</a>]</span></h2><!-- <p>W 9</p> -->'
        f"<table>{cells('th', KEYS)}{cells('td', row)}</table><p><b>Skills:</b> {', '.join(SKILLS)}<br>"
        f"<b>Trappings:</b></p><ul>{''.join(f'<li><p>{each}</p>' for each in GEAR)}</ul>"
    )


def layout_table(name, row):
    return (
        f"<table><tr><td>A guest</td><td><h3>{name}</h3><table>{cells('td', KEYS)}{cells('td', row)}"
        f"</table>Skills: {', '.join(SKILLS)}<br/>Trappings: {', '.join(GEAR)}</td></tr></table>"
    )


def spreadsheet(name, row):
    lists = ['"' + "\n".join(SKILLS) + '"', f'"{", ".join(GEAR)}"']
    return table(",", ["Name", '"How\nmany"', *KEYS, "Skills", "Trappings"], [name, "3", *row, *lists]) + "\n"


TEXTS = [markdown, bold_names, lists_first, one_line, pdf, wiki_copy, wiki_source, forum, spreadsheet]
LAYOUTS = [*TEXTS, web_page, layout_table]


def whole(page):
    return [
        (each.name, [str(value) for value in each.scores.profile.values()], each.skills, each.trappings)
        for each in page.found
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_npc_of_a_page_has_its_own_name_and_lists(layout):
    page = pasted.read(BOOK, layout("Grete Vogel", RAT) + layout("Old Owl", OWL))
    assert (whole(page), page.problems) == (
        [("Grete Vogel", RAT, SKILLS, GEAR), ("Old Owl", OWL, SKILLS, GEAR)],
        [],
    )


@pytest.mark.parametrize("first", TEXTS)
def test_layouts_can_be_mixed(first):
    for second in TEXTS[:-1]:
        page = pasted.read(BOOK, first("Grete Vogel", RAT) + "\n" + second("Old Owl", OWL))
        assert whole(page) == [("Grete Vogel", RAT, SKILLS, GEAR), ("Old Owl", OWL, SKILLS, GEAR)], second


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_block_that_cannot_be_read_is_named_and_stops_no_other(layout):
    page = pasted.read(BOOK, layout("Ann", RAT) + layout("Broken Bert", OWL[:9]) + layout("Cora", OWL))
    assert whole(page) == [("Ann", RAT, SKILLS, GEAR), ("Cora", OWL, SKILLS, GEAR)]
    assert ["Broken Bert" in each for each in page.problems] == [True]


def test_a_later_edition_among_good_blocks_is_named():
    later = "Newer Nell\nWS BS S T Ag Int WP Fel\n31 32 33 34 35 36 37 38\nSkills: Gossip\n\n"
    page = pasted.read(BOOK, f"Ann\n{table(' ', KEYS, RAT)}\n\n{later}Cora\n{table(' ', KEYS, OWL)}")
    assert whole(page) == [("Ann", RAT, [], []), ("Cora", OWL, [], [])]
    assert page.problems[0].startswith("“Newer Nell”, line 6: This is a later edition")


@pytest.mark.parametrize(
    "text",
    [
        "Rat\n" + table(" ", [*KEYS, "MP", "FP"], [*RAT, "12", "-"]),
        "Rat\n" + table(" ", [*KEYS, "Armour"], [*RAT, "1"]),
        "Rat\n" + table(" ", KEYS[:8], RAT[:8], [], [*KEYS[8:], "FP"], [*RAT[8:], "2"]),
        "Rat\n" + table(" ", [each.replace("Cl", "CI") for each in KEYS], RAT),
        "Rat\n" + table("\t", [each.replace("Ld", "Lead") for each in KEYS], RAT),
        "Rat\nSewer dweller\n" + table(" ", KEYS, RAT) + "\n2 more wait outside.",
        "# The mill\n\nIt rains all night, and the river is rising.\n\nRat\n" + table(" ", KEYS, RAT),
        "## Rat\n**Giant vermin**\n" + piped(KEYS, RAT) + "\n" + piped(["Bite", "WS", "S"], ["x", "27", "2"]),
        "{{Creature\n|name = Rat\n" + "".join(f"|{k} = {v}\n" for k, v in zip(KEYS, RAT, strict=True)) + "}}",
        f"<title>Rat - A wiki</title><table>{cells('th', KEYS)}{cells('td', ['5<sup>1</sup>', *RAT[1:]])}",
        "Rat" + "\n" * 50_000 + table(" ", KEYS, RAT),
    ],
)
def test_harder_layouts(text):
    assert read(text) == [("Rat", RAT)]


@pytest.mark.parametrize(
    "lists",
    [
        "Skills • Ride • Swim\nTrappings – sword",
        "Skills & Talents: Ride and Swim.\nWeapons: sword",
        "Skills\tTrappings\nRide\tsword\nSwim\t\n",
        "\n" + piped(["Trappings", "Skills"], ["--", "--"], ["sword", "Ride"], ["", "Swim"]),
        "SKILLS:\n  Ride\n  Swim\nTRAPPINGS:\n  sword\n\nHis friends call him Ratty.",
        f"Skills: Ride, Swim. Trappings: sword. Owl {HEAD} {' '.join(OWL)} Skills: Haggle.",
    ],
)
def test_other_ways_to_write_lists(lists):
    found = found_in(f"Rat\n{table(' ', KEYS, RAT)}\n{lists}")[0]
    assert (found.skills, found.trappings) == (["Ride", "Swim"], ["sword"])


def test_no_profile_of_a_page_is_passed_over_in_silence():
    polish = "Sz WW US S Wt Żw I A Zr CP Int Op SW Ogd"
    page = pasted.read(BOOK, f"Ann\n{' '.join(RAT)}\n\nBert\n{polish}\n{' '.join(RAT)}\n" + pdf("Cora", OWL))
    assert [each.name for each in page.found] == ["Bert", "Cora"]
    assert page.problems[0].startswith("“Ann”, line 2")


def test_a_cell_that_spans_rows_shifts_nothing():
    rows = [
        cells("th", ["Lair", "Name", *KEYS]),
        cells("td", ["Rat", *RAT]).replace("<tr>", "<tr><td rowspan=2>Cellar</td>"),
        cells("td", ["Owl", *OWL]),
    ]
    assert read(f"<table>{''.join(rows)}</table>") == [("Rat", RAT), ("Owl", OWL)]


@pytest.mark.parametrize("empty", ["\u00a0", " ", ""])
def test_a_scheme_copied_one_cell_a_line_keeps_its_gaps(empty):
    row = [empty, "+10", empty, "+1", *[empty] * 8, "+20", empty]
    (found,) = found_in("Ferryman\nAdvance Scheme[]\n" + "\n\n".join([*KEYS, *row, "Skills[]\nRow"]))
    scheme = {key: value for key, value in found.scores.profile.items() if value != 0}
    assert (found.name, scheme, found.skills) == ("Ferryman", {"ws": 10, "s": 1, "wp": 20}, ["Row"])


@pytest.mark.parametrize(
    ("entry", "items", "pence"),
    [
        ("2 Daggers (I +10, D -2)", [("dagger", 2)], 0),
        ("three throwing knives", [("throwing-knife", 3)], 0),
        ("Longbow and 1,000 arrows", [("long-bow", 1), ("arrow", 1000)], 0),
        ("Bow (12 arrows)", [("normal-bow", 1), ("arrow", 12)], 0),
        ("Bolts x14", [("bolt", 14)], 0),
        ("Arrows (20)", [("arrow", 20)], 0),
        ("rusty sword", [("sword", 1)], 0),
        ("Sword, two-handed", [("two-handed-sword", 1)], 0),
        ("2-handed axe", [("two-handed-axe", 1)], 0),
        ("2 handed axe", [("two-handed-axe", 1)], 0),
        ("Chain mail shirt (sleeved)", [("sleeved-mail-shirt", 1)], 0),
        ("purse (2 GC, 3 shillings)", [("purse", 1)], 516),
        ("1 GC 4/6", [], 294),
        *(
            (each, [(each, 1)], 0)
            for each in (
                "toy sword",
                "Club or Dagger",
                "2D6 Shillings",
                "ring worth 5 GC",
                "25% chance of Shield",
            )
        ),
    ],
)
def test_trappings_are_matched_or_kept_as_written(entry, items, pence):
    made, money = written.kit_of(BOOK, [entry], supplied=False)
    assert ([(each.ref or each.name, each.quantity) for each in made], money) == (items, pence)


@pytest.mark.parametrize(
    ("entry", "skill_id"),
    [
        ("strike to stun", "strike-to-stun"),
        ("Concealment (Rural)", "concealment-rural"),
        ("Silent Move - Urban", "silent-move-urban"),
        ("Ride - Horse", "ride"),
        ("Read / Write (Old Worlder)", "read-write"),
        ("Specialist Weapon (Two-handed weapons)", "specialist-weapon:two-handed"),
        ("Secret Language – Thieves’ Tongue", "secret-language:thieves-tongue"),
        ("Secret Signs: Artisan", "secret-signs:artisan"),
        ("Cast Spells - Battle Magic Level 1", "cast-spells:battle-1"),
        ("Charm Animal", "charm-animal"),
        ("Whittling", ""),
    ],
)
def test_skills_are_matched_however_they_are_written(entry, skill_id):
    assert written.skill(BOOK, entry).id == skill_id


def test_a_pasted_character_has_the_scores_as_written_and_wears_its_armour():
    reader = WfrpReader(Wfrp.shared())
    (draft,) = reader.read(
        f"Ann\n{' '.join(OWL)}\nSkills: Very Strong, Whittling\nGear: mail shirt, 3 GC"
    ).drafts
    made = reader.character(draft)
    assert list(map(str, profile(made).values())) == OWL
    assert [each.name for each in made.skills] == ["Very Strong", "Whittling"]
    assert (protection(BOOK, made)["body"].points.value, made.money) == (1, 720)
    again = reader.character(draft, made)
    assert again == made


def test_the_command_gives_ids_and_names_what_it_skipped(tmp_path, capsys):
    (tmp_path / "notes.md").write_text(markdown("Ann", RAT) + markdown("Bert", RAT[:5]), "utf-8")
    (row,) = json.loads(profiles.run(str(tmp_path / "notes.md"), "wfrp", as_json=True))
    assert [each["id"] for each in row["skills"]] == [
        "dodge-blow",
        "specialist-weapon:net",
        "strike-to-stun",
        None,
    ]
    assert [(each["text"], each["id"]) for each in row["trappings"]] == list(
        zip(GEAR, ["crossbow", "bolt", "two-handed-axe", None], strict=True)
    )
    assert "Bert" in capsys.readouterr().err


def random_row(rng):
    """No two alike, so that a value in another's place is seen."""
    small, large = iter(rng.sample(range(1, 10), 5)), iter(rng.sample(range(15, 90), 9))
    return [str(next(small if key in ("M", "S", "T", "W", "A") else large)) for key in KEYS]


NOISE = [
    "\n",
    "\n\n",
    "|",
    "\t",
    '"',
    ",",
    "(",
    ")",
    "<",
    "<td>",
    "</table>",
    "**",
    "# ",
    "Skills:",
    " I ",
    "A ",
]


def damaged(rng, layout, row):
    """A value lost or doubled, a line lost, or something dropped in between two words."""
    place, harm = rng.randrange(len(row)), rng.randrange(5)
    if harm < 2:
        text = layout("Ann", [*row[:place], *[row[place]] * 2 * harm, *row[place + 1 :]])
        return text if layout is not one_line else ""  # there the values would truly stand by other labels
    text = layout("Ann", row)
    if harm == 2:
        lines = text.split("\n")
        del lines[rng.randrange(len(lines))]
        return "\n".join(lines)
    place = rng.choice([at for at, letter in enumerate(text) if letter in " \n,"])
    return text[:place] + (rng.choice(NOISE) + text[place:] if harm == 3 else "")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damage_never_puts_a_value_in_the_wrong_place(layout):
    rng = Random(16)
    for _ in range(ROUNDS):
        row = random_row(rng)
        text = damaged(rng, layout, row)
        with suppress(Refusal):
            for _, values in read(text):
                assert all(got in (wanted, "None") for got, wanted in zip(values, row, strict=True)), text


def test_any_jumble_is_read_or_refused():
    rng, reader = Random(16), WfrpReader(Wfrp.shared())
    pieces = [
        *NOISE,
        *KEYS,
        *RAT,
        *SKILLS,
        *GEAR,
        HEAD,
        " ".join(OWL),
        "Ag",
        "- ",
        "٣",
        "²",
        "\x00",
        "<table>",
    ]
    made = 0
    for _ in range(ROUNDS):
        text = rng.choice(LAYOUTS)("Ann", RAT)
        for _ in range(rng.randrange(12)):
            place = rng.randrange(len(text) + 1)
            text = text[:place] + rng.choice(pieces) + text[place + rng.randrange(6) :]
        with suppress(Refusal):
            for draft in reader.read(text).drafts:
                made += bool(reader.character(draft) and reader.foe(draft, "ann"))
    assert made > ROUNDS / 10


def test_a_race_of_the_bestiary_gives_that_creatures_kin():
    reader = WfrpReader(Wfrp.shared())
    (draft,) = reader.read(f"Gorbad\n{HEAD}\n4 33 25 3 4 7 20 1 29 29 18 29 29 18\nRace: Orc\n").drafts
    kin = ("orc", BOOK.foes["orc"].group)
    assert (reader.fighter(draft).kin, reader.character(draft).kin) == (("gorbad", *kin), kin)
