import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archersheet.core.base.typed_numbers import typed_number
from archersheet.core.base.wording import folded, has_words, sort_key


@pytest.mark.parametrize(
    ("text", "value"),
    {
        " 60 ": 60, "1,000": 1000, "1 000": 1000, "1\u202f000": 1000, "1'000": 1000, "1.000.000": 1e6,
        "22,5": 22.5, "22.5": 22.5, "0,500": 0.5, ".5": 0.5, "1.125": 1.125,
        "1,000.5": 1000.5, "1.000,5": 1000.5,
        "+50": 190, "-3": 137, "−3": 137, "+ 1,000": 1140, "140+50": 190, "10 - 3": 7, "–": 0,
    }.items(),
)  # fmt: skip
def test_a_number_is_read_as_it_was_meant(text, value):
    assert typed_number(text, changing=140) == value


@pytest.mark.parametrize(
    "text", ["", "+", "6o", "1e3", "nan", "inf", "1_000", "1 0", "1,00,0", "--3", "3-", "²", "9" * 400]
)
def test_anything_else_is_no_number(text):
    assert typed_number(text, changing=140) is None


def test_a_sign_is_only_a_sign_with_nothing_to_change():
    assert (typed_number("-3"), typed_number("+50")) == (-3, 50)


@given(st.integers(0, 9_999_999), st.sampled_from(["", ",", " ", "\u00a0", ".", "'"]), st.integers(0, 999))
def test_any_grouping_of_a_whole_number_reads_back(value, separator, held):
    text = f"{value:,}".replace(",", separator)
    read = [typed_number(sign + text, held, whole=True) for sign in ("", "+", "-")]
    assert read == [value, held + value, held - value]


@given(st.text("0123456789 ,.+-−e'\n", max_size=14) | st.text(max_size=50))
def test_no_text_breaks_the_reader(text):
    value = typed_number(text, 7)
    assert value is None or math.isfinite(value)


def test_searching_ignores_accents_and_case():
    assert folded("Jäger Łowca Søren Dúnadan STRAẞE") == "jager lowca soren dunadan strasse"
    assert (has_words("Éowyn of Rohan", "rohan eow"), has_words("Éowyn", "eomer")) == (True, False)


def test_names_sort_as_people_sort_them():
    names = ["2 wolves", "Éclaireur", "elf", "Guard", "Guard 2", "Guard 10", "Łowca", "Zombie"]
    assert sorted(names[3:] + names[2::-1], key=sort_key) == names
