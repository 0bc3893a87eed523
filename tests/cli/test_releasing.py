"""What a release leans on: its notes, and a self-test that would notice a missing part."""

import runpy

import msgspec
import pytest

from archersheet import __version__
from archersheet.ui.self_test import parts
from archersheet.ui.widgets import theme
from tests.cli.test_commands import python
from tests.storage.kill_during_writes import ROOT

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


@pytest.mark.parametrize("task", ["shoot", "roll", "sheet", "forecast", "profiles", "--version"])
def test_the_commands_need_no_display(task):
    assert runpy.run_path(str(ROOT / "run.py"))["qt_plugin"](task) is None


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
