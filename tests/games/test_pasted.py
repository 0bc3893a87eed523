import pytest

from archersheet.core.base.records import Refusal
from archersheet.games.wfrp import pasted
from archersheet.games.wfrp.game import Wfrp

BOOK = Wfrp.shared().catalogue.book
KEYS = ["M", "WS", "BS", "S", "T", "W", "I", "A", "Dex", "Ld", "Int", "Cl", "WP", "Fel"]
RAT = ["5", "27", "0", "2", "3", "4", "35", "1", "11", "12", "13", "14", "15", "16"]
OWL = ["2", "41", "9", "3", "2", "6", "55", "2", "21", "22", "23", "24", "25", "26"]
PAIRS = list(zip(KEYS, RAT, strict=True))


def table(separator, *rows):
    return "\n".join(separator.join(row) for row in rows)


def found_in(text):
    return pasted.read(BOOK, text).found


def read(text):
    return [(each.name, [str(value) for value in each.scores.profile.values()]) for each in found_in(text)]


@pytest.mark.parametrize(
    "text",
    [
        *(table(each, ["Name", *KEYS], ["Rat", *RAT]) for each in ("\t", ",", ";", " | ", " ", ", ")),
        "Our foes,,,\n\n"
        + table(
            ",",
            ["name", *map(str.lower, KEYS), "Notes"],
            [],
            ['"Rat"', *RAT, '"Bites, and\nruns"'],
            [""] * 16,
        ),
        table(",", ["Name", *KEYS], ["", *["(-)"] * 7, *["-"] * 7], ["Rat&nbsp;", "5.0E+00", *RAT[1:]]),
        "## Rat\nFrom the cellar\n" + table("|", KEYS, RAT),
        table(",", [*KEYS[::-1], "Name"], [*RAT[::-1], "Rat"]),
        table(";", ["Name", *KEYS], ["Rat", *(f"{each},00" for each in RAT)]),
        "### Rat\n\n**Basic Profile**\n\n"
        + "\n".join(f"| {' | '.join(row)} |" for row in ([f"**{key}**" for key in KEYS], [":-:"] * 14, RAT)),
        "Rat\r\n" + table("   ", KEYS, RAT) + "\r\nIt has 2 eyes and a tail.",
        "Rat\n" + table("\t", KEYS) + "\n" + table(" ", RAT),
        table("\t", KEYS, ["Rat", *RAT]),
        "Rat\n" + "\n".join(KEYS + RAT),
        "Rat\n" + table(" ", KEYS[:8], RAT[:8], KEYS[8:], RAT[8:]),
        "Rat\n" + table("\n", *PAIRS),
        "Rat\n" + "\n".join(f"- **{key}:** {value}" for key, value in PAIRS),
        "Rat: " + ", ".join(f"{key} {value}" for key, value in PAIRS) + ". Skills: Flee (+1 M, +10 I).",
        "Rat\n" + " ".join(key + value for key, value in PAIRS),
        "Name: Rat\n" + "\n".join(f"| {key} | {value} |" for key, value in PAIRS),
        "Rat\n"
        + table(" ", ["M", "CC", "CT", "F", "E", "B", "I", "A", "Dex", "Cd", "Int", "Cl", "FM", "Soc"], RAT),
        "Rat\n"
        + table(
            "\t", ["Sz", "WW", "US", "S", "Wt", "Żw", "I", "A", "Zr", "CP", "Int", "Op", "SW", "Ogd"], RAT
        ),
        "Rat\n[table][tr]"
        + "".join(f"[td]{key}[/td]" for key in KEYS)
        + "[/tr]\n[tr]"
        + "".join(f"[td]{each}[/td]" for each in RAT)
        + "[/tr][/table]",
    ],
)
def test_a_profile_is_read_in_any_layout(text):
    assert read(text) == [("Rat", RAT)]


@pytest.mark.parametrize(
    "text",
    [
        table(",", ["Name", *KEYS], ["Rat A", *RAT], ["Owl", *OWL]),
        table(" ", KEYS, ["Rat A", *RAT], ["Owl", *OWL]),
        table(" ", [*KEYS, "Name"], [*RAT, "Rat A"], [*OWL, "Owl"]),
        "Rat A: "
        + table(" ", *PAIRS).replace("\n", ", ")
        + ". Owl: "
        + " ".join(map(" ".join, zip(KEYS, OWL, strict=True))),
        "Rat A\n" + table(" ", KEYS, RAT) + "\n\nOwl\n" + table(" ", KEYS, OWL),
        "Rat A\n" + table("\t", KEYS, RAT) + "\n\nOwl\n" + table(" ", KEYS, OWL),
        table("\t", ["", "Rat A", "Owl"], *zip(KEYS, RAT, OWL, strict=True)),
        "Rat A\n" + table(" ", *PAIRS) + "\nOwl\n" + table(" ", *zip(KEYS, OWL, strict=True)),
    ],
)
def test_several_profiles_keep_their_names(text):
    assert read(text) == [("Rat A", RAT), ("Owl", OWL)]


@pytest.mark.parametrize("separator", ["\t", " "])
@pytest.mark.parametrize(
    "between", ["# Exported: 2022-08-14\n# Source: a wiki", "```txt", "It lives in the sewers of any town."]
)
def test_a_name_is_found_past_lines_that_name_nobody(between, separator):
    assert read(f"Rat\n{between}\n" + table(separator, KEYS, RAT)) == [("Rat", RAT)]


@pytest.mark.parametrize(
    "cell", ["2-5", "5/11", "3 (4)", "d6", "2d6+1", "?", "", "3.5", "-10", "+10", "1000", "05-Feb", "many"]
)
def test_a_doubtful_cell_is_left_open(cell):
    (found,) = found_in(table("\t", KEYS, [*RAT[:3], cell, *RAT[4:]]))
    assert (found.scores.profile["s"], found.scores.doubts, found.scores.profile["t"]) == (
        None,
        {"s": cell},
        3,
    )


def test_a_dash_is_0_and_a_footnote_is_kept():
    (found,) = found_in(table("\t", KEYS, ["–", "27*", *RAT[2:]]) + "\n* Ten more when cornered.")
    assert (found.scores.profile["m"], found.scores.profile["ws"], found.note) == (
        0,
        27,
        "* Ten more when cornered.",
    )


SCHEME = ["", "+10", "", "", "", "+2", *[""] * 8]


@pytest.mark.parametrize(
    "text",
    [
        table("\t", KEYS, [each or "\u00a0" for each in SCHEME]),
        table("\t", KEYS, SCHEME).rstrip(),
        table(" ", KEYS, [each or "-" for each in SCHEME]),
        "Advance scheme\n" + table(",", KEYS, [each.lstrip("+") for each in SCHEME]),
        "WS +10, W +2",
    ],
)
def test_a_scheme_has_0_for_its_blanks(text):
    (found,) = found_in(text)
    assert (found.scores.kind, {key: value for key, value in found.scores.profile.items() if value != 0}) == (
        "scheme",
        {"ws": 10, "w": 2},
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (table(" ", [*KEYS, "+10", "+2", "+10"]), "3 values under 14 headers"),
        (table("\t", KEYS, ["+10", "+2", "+10"]), "3 cells under 14 headers"),
        (table(" ", KEYS, [*RAT, "7"]), "15 values"),
        (table(",", ["Name", *KEYS], ["Rat", " giant", *RAT]), "16 cells"),
        (table(",", [*KEYS, "WS"], [*RAT, "9"]), "two columns for WS"),
        ("".join(KEYS) + "\n" + "".join(RAT), "run together"),
        ("WS BS S T Ag Int WP Fel\n31 32 33 34 35 36 37 38", "later edition"),
        ("M WS BS S T W I A Ld\n4 3 3 3 3 1 3 1 7", "has no Dex"),
        ("I saw a 3 headed dog.", "No WFRP profile"),
        (table(",", KEYS), "no values under them"),
        ("Rat: " + ", ".join(f"{value} {key}" for key, value in PAIRS), "before its label"),
        (table(" ", ["Name", *KEYS], ["Rat 2", *RAT[:-1]]), "do not fit"),
        ("", "No WFRP profile"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        found_in(text)


@pytest.mark.parametrize("name", ["Rat", '=SUM(A1), "the Rat"', "Żółć 2", "12"])
def test_a_copied_profile_pastes_back_and_is_no_formula(name):
    game = Wfrp({})
    character = game.creation.blank(name)
    text = game.presenter.profile_text(character)
    assert [(each.name, each.scores.profile) for each in found_in(text)] == [(name, character.starter)]
    assert not text.splitlines()[1].lstrip('"').startswith("=")


def test_a_name_may_end_in_a_number():
    assert read(table(" ", KEYS, ["Rat 1", *RAT], ["Owl 12", *OWL])) == [("Rat 1", RAT), ("Owl 12", OWL)]


@pytest.mark.parametrize("separator", ",;\t|")
def test_odd_scores_in_cells_of_their_own_are_read_as_they_stand(separator):
    odd = ["12", "5", "33", "41", "7", "60", "9", "22", "1", "17", "58", "3", "44", "20"]
    assert read(table(separator, ["Name", *KEYS], ["Golem", *odd])) == [("Golem", odd)]
