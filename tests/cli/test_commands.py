import io
import json
import os
import subprocess
import sys

import pytest

from archersheet.cli import main
from tests.making import lotr, wfrp
from tests.storage.kill_during_writes import ROOT


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        return main(arguments), *capsys.readouterr()

    return run


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        env={**os.environ, "PYTHONPATH": str(ROOT / "src")},
        **options,
    )


@pytest.mark.parametrize(("edges", "needs"), [([], 7), (["warwise"], 6), (["hardy"], 6)])
def test_warwise_and_hardy_count_in_a_shot_file(run, edges, needs):
    shooter = {"nimbleness": 10, "ranks": 4, "wound_level": 1, "edges": edges}
    target = {"distance": 20, "defence": 12, "wounds_left": 20}
    shot = {"game": "lotr", "weapon": "longbow", "shooter": shooter, "targets": [target]}
    assert json.loads(run("shoot", "-", "--json", given=json.dumps(shot))[1])["arrows"][0]["needs"] == needs


def test_a_shot_is_answered_as_a_table(run):
    status, out, _ = run(
        "shoot", "-", "--advise", given=json.dumps(wfrp(skills=["marksmanship"], dice=[7, 4]))
    )
    assert status == 0
    for text in (
        "d100 ≤ 60",
        "Marksmanship +10",
        "Hit in the body: 5 wounds",
        "2 left",
        "Wounds per round",
        "Snap ×2",
    ):
        assert text in out


def test_a_list_answers_a_forbidden_shot_in_its_place(run):
    status, out, _ = run("shoot", "-", "--json", "--advise", given=json.dumps([wfrp(mode="rapid"), lotr()]))
    refused, answered = json.loads(out)
    assert (status, list(refused), answered["actions"], answered["advice"][0]["per"]) == (
        0,
        ["refused"],
        1,
        "action",
    )


@pytest.mark.parametrize(
    "given",
    [
        "",
        "{",
        "[[]]",
        json.dumps([lotr(), {"game": "chess"}]),
        json.dumps(wfrp(target={"distance": -1})),
        "[" * 99_999,
    ],
    ids=len,
)
def test_a_malformed_file_exits_2_with_its_reason(run, given):
    status, out, err = run("shoot", "-", given=given)
    assert (status, out, err.startswith("archersheet: standard input: ")) == (2, "", True)


def test_shoot_loads_no_qt():
    script = (
        "import sys; from archersheet.cli import main; main(['shoot', '-']); "
        "sys.exit('PySide6' in sys.modules)"
    )
    done = python("-c", script, input=json.dumps(lotr()).encode())
    assert (done.returncode, b"Arrow" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("game", "race", "career", "ids"),
    [
        ("wfrp", "Elf", "Bounty Hunter", ("elf", "bounty-hunter")),
        ("lotr", "Dúnadan", "warrior", ("dunadan", "warrior")),
    ],
)
def test_roll_is_repeatable_and_grants_wishes(run, game, race, career, ids):
    arguments = ("roll", "--game", game, "--race", race, "--career", career, "--count", "3", "--seed", "9")
    out = run(*arguments, "--json")[1]
    rows = json.loads(out)
    assert out == run(*arguments, "--json")[1]
    assert [(row["race"], row["career"]) for row in rows] == [ids] * 3
    assert all(row["name"] and row["profile"] and row["skills"] for row in rows)
    assert run(*arguments)[1].count("Money") == 3


def test_profiles_prints_all_14_keys_with_null_for_an_open_cell(run):
    given = "Name;M;WS;BS;S;T;W;I;A;Dex;Ld;Int;Cl;WP;Fel\nRat;5;27;-;2-3;3;4;35;1;11;12;13;14;15;16\n"
    (row,) = json.loads(run("profiles", "-", "--json", given=given)[1])
    assert (row["name"], row["kind"], len(row["profile"]), row["profile"]["bs"], row["profile"]["s"]) == (
        "Rat",
        "profile",
        14,
        0,
        None,
    )
    assert run("profiles", "-", given="Nothing here")[0] == 2


def test_the_self_test_passes_and_leaves_nothing_behind(tmp_path, home):
    done = python("-m", "archersheet", "self-test", "--screenshot", str(tmp_path / "shot.png"))
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "shot.png").read_bytes().startswith(b"\x89PNG")
    assert not home.exists()
