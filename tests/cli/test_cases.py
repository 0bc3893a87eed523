import json
from pathlib import Path

import pytest

from archersheet.cli import main

CASES = [
    case
    for name in ("worked", "mixed")
    for case in json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text("utf-8"))
]


def assert_holds(actual, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(actual[key], value)
    elif isinstance(expected, list):
        assert len(actual) == len(expected)
        for pair in zip(actual, expected, strict=True):
            assert_holds(*pair)
    else:
        assert actual == (pytest.approx(expected, abs=1e-6) if isinstance(expected, float) else expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("title", case["shot"]["weapon"]))
def test_a_worked_case_gets_its_answer(case, tmp_path, capsys):
    file = tmp_path / "shot.json"
    file.write_text(json.dumps(case["shot"]))
    status = main(["shoot", str(file), "--json"])
    out, err = capsys.readouterr()
    if "refused" in case["answer"]:
        assert (status, out) == (2, "")
        assert err
        return
    answer = json.loads(out)
    assert_holds(answer, case["answer"])
    for arrow in answer["arrows"]:
        sums = {
            to: sum(line["value"] for line in arrow["lines"] if line["to"] == to)
            for to in ("chance", "tn", "roll", "damage")
        }
        assert arrow["needs"] == sums["chance"] + sums["tn"] - sums["roll"]
        assert arrow["damage_bonus"] == sums["damage"]
