import hashlib
import os
import sys
from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import logged, new_campaign
from archersheet.storage import backups, campaign_file, campaign_format, folders, library
from archersheet.storage.campaign_file import CampaignFile
from tests.storage.test_files import KEPT

NOON = datetime(2027, 1, 4, 12)


def names(path):
    return [backup.load().name for backup in backups.of(path)]


def test_backups_are_thinned_to_a_bounded_number(tmp_path):
    campaign, path, start = new_campaign("wfrp", "Old"), tmp_path / "old.json", datetime(2020, 1, 1)
    times = [start + timedelta(days=7 * week) for week in range(130)]
    times += [times[-1] + timedelta(hours=6 * step) for step in range(1, 81)]
    for time in times:
        backups.keep(path, campaign, time)
    kept = [backup.time for backup in backups.of(path)]
    assert kept[:10] == times[:-11:-1]
    assert len({time.date() for time in kept if times[-1] - time < timedelta(days=14)}) >= 14
    assert len({(time.year, time.month) for time in kept}) == 24
    assert len(list(backups.folder_for(path).iterdir())) == 2 * len(kept) <= 2 * 48


def test_the_last_good_backup_passes_over_a_damaged_one(tmp_path):
    first, path = library.sample("wfrp"), tmp_path / "a.json"
    backups.keep(path, first)
    backups.keep(path, logged(first, "Later"))
    backups.of(path)[0].path.write_bytes(b"rubbish")
    assert backups.last_good(path)[1] == first


def test_the_last_written_is_the_newest_whatever_the_clock_did(tmp_path):
    path = tmp_path / "a.json"
    for count in range(17):
        time = NOON + timedelta(minutes=count, hours=0 if count < 12 else -3)
        backups.keep(path, new_campaign("wfrp", str(count)), time)
    assert names(path) == [str(count) for count in range(16, 6, -1)]
    assert campaign_format.load(library.recover(*backups.of_missing_campaigns())).name == "16"


def test_backups_that_format_1_left_come_after_the_new_ones(tmp_path):
    path = tmp_path / "a.json"
    backups.keep(path, new_campaign("wfrp", "Old"), NOON)
    for file in backups.folder_for(path).iterdir():
        file.rename(file.with_name(file.name.removeprefix("000001.")))
    backups.keep(path, new_campaign("wfrp", "New"), NOON - timedelta(days=1))
    assert [backup.label.name for backup in backups.of(path)] == names(path) == ["New", "Old"]


def test_a_campaigns_backups_are_where_format_1_kept_them(home):
    path = home / "a.json"
    key = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:16]
    assert backups.folder_for(path) == home / "backups" / key


def test_work_is_backed_up_every_ten_minutes(tmp_path, monkeypatch):
    file = CampaignFile(tmp_path / "a.json")
    for minute in (0, 4, 9, 11, 20, 22):
        monkeypatch.setattr(campaign_file.time, "monotonic", lambda minute=minute: minute * 60)
        file.back_up(new_campaign("wfrp", str(minute)))
    assert names(file.path) == ["22", "11", "0"]


def test_only_looking_at_a_campaign_adds_no_backup():
    path = library.create(library.sample("lotr"))
    for _ in range(3):
        file = CampaignFile(path)
        file.back_up_as_opened(file.load())
        file.close()
    assert len(backups.of(path)) == 1


def test_a_moved_campaign_starts_a_new_set_and_the_old_one_stays(tmp_path):
    path = library.create(library.sample("lotr"))
    backups.keep(path, campaign_format.load(path))
    moved = path.rename(tmp_path / "moved.json")
    assert backups.of(moved) == []
    assert backups.of_missing_campaigns() == backups.of(path) != []


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be no text")
def test_a_file_whose_name_is_not_unicode_has_backups(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.json")
    backups.keep(path, library.sample("wfrp"))
    assert library.recover(*backups.of_missing_campaigns()) == path


@pytest.fixture(params=["1", "2"])
def old(request, tmp_path, game_id):
    """A file in an older format, as an editor on Windows would leave it."""
    path = tmp_path / "old.json"
    data = (KEPT.parent / request.param / f"{game_id}-campaign.json").read_bytes()
    path.write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    return path


def originals(path):
    return [backup.path.read_bytes() for backup in backups.of(path) if backup.is_original]


def test_an_older_file_is_kept_byte_for_byte_and_for_good(old):
    before, file = old.read_bytes(), CampaignFile(old)
    campaign = file.load()
    for count in range(2):
        file.save(replace(campaign, name=str(count)))
    for month in range(40):
        backups.keep(old, new_campaign("wfrp", ""), NOON + timedelta(days=31 * month))
    assert originals(old) == [before]
    assert backups.of(old)[-1].load() == campaign
    assert b'"format": 3' in old.read_bytes()


@pytest.mark.parametrize("act", [CampaignFile.overwrite, CampaignFile.delete])
def test_an_older_file_is_kept_before_it_is_replaced_or_deleted(old, act):
    before, file = old.read_bytes(), CampaignFile(old)
    act(file, file.load())
    assert originals(old) == [before]


def test_an_older_file_that_cannot_be_backed_up_is_not_overwritten(old):
    before, file = old.read_bytes(), CampaignFile(old)
    campaign = replace(file.load(), name="Changed")
    folders.backups().touch()
    with pytest.raises(OSError, match="older format"):
        file.save(campaign)
    assert old.read_bytes() == before
    folders.backups().unlink()
    file.save(campaign)
    assert (originals(old), campaign_format.load(old)) == ([before], campaign)
