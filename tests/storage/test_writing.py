import errno
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest
from msgspec.structs import replace

from archersheet.storage import campaign_format, files, folders, library, settings
from archersheet.storage.campaign_file import CampaignFile


def held_by_a_scanner(monkeypatch, times, code):
    real, tries = Path.replace, []

    def replace_file(source, target):
        tries.append(target)
        if len(tries) <= times:
            error = PermissionError(errno.EACCES, "Held")
            error.winerror = code
            raise error
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace_file)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)


@pytest.mark.parametrize("code", [5, 32])
def test_a_write_waits_while_windows_holds_the_file(tmp_path, monkeypatch, code):
    held_by_a_scanner(monkeypatch, 4, code)
    files.write(tmp_path / "a", [b"new"])
    assert (tmp_path / "a").read_bytes() == b"new"


def test_a_write_gives_up_on_a_file_that_stays_held(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    held_by_a_scanner(monkeypatch, 1000, 32)
    with pytest.raises(PermissionError):
        files.write(tmp_path / "a", [b"new"])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("is_offered", [True, False])
def test_a_write_on_a_mac_empties_the_drives_cache_where_it_can(tmp_path, monkeypatch, is_offered):
    calls = []

    def fcntl(_, request):
        calls.append(request)
        if not is_offered:
            raise OSError(errno.ENOTSUP, "Not on this disk")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC="full", fcntl=fcntl))
    monkeypatch.setattr(files.os, "fsync", lambda _: calls.append("plain"))
    files.write(tmp_path / "a", [b"new"])
    assert (calls[0], "plain" in calls) == ("full", not is_offered)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(files.os, "access", lambda *_: False)  # as it is for anyone but root
    with pytest.raises(PermissionError, match="read-only"):
        files.write(tmp_path / "a", [b"new"])
    assert (tmp_path / "a").read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="the whole path would be too long")
@pytest.mark.parametrize("letters", [75, 83])
def test_a_long_name_that_was_changed_elsewhere_is_saved(tmp_path, letters):
    path, ours = tmp_path / f"{'弓' * letters}.json", library.sample("wfrp")
    files.write(path, campaign_format.encode(ours))
    file = CampaignFile(path)
    file.load()
    files.write(path, campaign_format.encode(replace(ours, name="Theirs")))
    kept = file.save(ours).kept
    assert (campaign_format.load(path), campaign_format.load(kept).name) == (ours, "Theirs")


def test_two_windows_keep_each_others_settings():
    start = settings.load()
    start.visit("old"), start.visit("deleted")
    start.save()
    first, second = settings.load(), settings.load()
    first.visit("first")
    first.forget("deleted")
    first.text_percent = 150
    first.save()
    second.visit("second")
    second.theme = "dark"
    second.save()
    stored = settings.load()
    assert [visit.path for visit in stored.recent] == ["second", "first", "old"]
    assert (stored.text_percent, stored.theme) == (150, "dark")


def test_the_data_folder_is_the_systems_unless_one_is_chosen(home, monkeypatch):
    assert folders.home() == home
    monkeypatch.delenv("ARCHERSHEET_HOME")
    assert folders.home() == (platformdirs.user_data_path() / "Archersheet").resolve()
