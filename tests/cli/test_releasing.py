"""What a release leans on: its notes, and a self-test that would notice a missing part."""

import ast
import platform
import runpy
import sys

import msgspec
import pytest

from archersheet import __version__
from archersheet.ui.self_test import parts
from archersheet.ui.widgets import theme
from tests.cli.test_commands import python
from tests.storage.kill_during_writes import ROOT
from tools import launcher

RELEASE = str(ROOT / "packaging" / "release.py")


def test_a_tag_gets_its_own_section_of_the_changelog():
    notes = runpy.run_path(RELEASE)["notes"]
    changelog = "## 2.0.10\nLater\n## 2.0.1 (May)\n\nNew\n\n### Upgrading\n\nStep\n\n## 1.0.0\nOld\n"
    assert [notes(changelog, each) for each in ("2.0.1", "1.0.0", "2.0")] == [
        "New\n\n### Upgrading\n\nStep",
        "Old",
        "",
    ]


def test_only_this_versions_tag_is_released():
    assert python(RELEASE, f"v{__version__}").stdout.strip()
    assert b"the app's version is" in python(RELEASE, "v0.0.1").stderr


@pytest.mark.parametrize("task", ["shoot", "roll", "forecast", "any-new-command", "check", "--version"])
def test_the_commands_need_no_display(task):
    assert launcher.qt_plugin(task) is None


@pytest.mark.parametrize("task", ["", "saves/Reikland Road.json", "self-test", "test", "bundle"])
def test_what_opens_a_window_has_its_libraries_checked(task):
    assert launcher.qt_plugin(task)


def test_an_old_python_is_told_in_one_line_which_is_needed(monkeypatch):
    ast.parse((ROOT / "run.py").read_text("ascii"), feature_version=(3, 4))
    monkeypatch.setattr(sys, "version_info", (3, 13, 0))
    with pytest.raises(SystemExit, match=r"\AArchersheet needs Python 3\.14 or later.*\Z"):
        runpy.run_path(str(ROOT / "run.py"), run_name="__main__")


@pytest.mark.parametrize(
    ("made_by", "is_kept"), [("3.11.7", False), ("3.1.4", False), (platform.python_version(), True)]
)
def test_a_venv_of_another_python_is_made_again(tmp_path, monkeypatch, made_by, is_kept):
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {made_by}\n")
    monkeypatch.setattr(launcher, "VENV", tmp_path)
    monkeypatch.setattr(launcher, "PYTHON", tmp_path)
    commands = []
    monkeypatch.setattr(launcher.subprocess, "call", lambda line, **_: commands.append(line[2]))
    launcher.install(["msgspec"])
    assert commands == (["pip"] if is_kept else ["venv", "pip"])


def test_the_menu_entry_takes_no_kind_of_file_from_other_programs():
    assert "\nMimeType" not in (ROOT / "packaging" / "archersheet.desktop").read_text("utf-8")


def test_the_list_of_parts_has_what_is_loaded_late():
    listed = parts.in_source()
    assert {"platformdirs", "PySide6.QtPrintSupport", "gzip", "archersheet.ui.commands.help"} <= {
        *listed.modules
    }
    assert {"wfrp/careers.json", "fonts/OFL-SourceSansPro.txt"} <= {*listed.resources}


def test_the_self_test_names_what_a_bundle_lacks(qapp, tmp_path, monkeypatch):
    listed = parts.Parts(["archersheet.ui.gone"], ["wfrp/gone.json"], ["gone.md"])
    (tmp_path / parts.LIST_NAME).write_bytes(msgspec.json.encode(listed))
    monkeypatch.setattr(parts, "RESOURCES", tmp_path)
    monkeypatch.setattr(parts, "IS_BUNDLE", True)
    monkeypatch.setattr(parts, "_PLUGINS", {parts.sys.platform: ["platforms/gone"]})
    monkeypatch.setattr(parts, "QFontInfo", lambda _: theme.font())
    said = "; ".join(parts.missing())
    for name in ("archersheet.ui.gone", "wfrp/gone.json", "gone.md", "platforms/gone", theme.SERIF):
        assert name in said
