"""“Saved” is true, and trouble with the disk is said and stays in view."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent

from archersheet.storage import backups, campaign_format, folders, library, settings
from archersheet.ui.shell import autosave, safekeeping
from tests.storage.kill_during_writes import ROOT
from tests.storage.test_files import KEPT
from tests.ui.test_safekeeping import change_on_disk, quick_saves, status_becomes  # noqa: F401


def come_back(user):
    user.window.changeEvent(QEvent(QEvent.Type.ActivationChange))
    user.settle()


def on_disk(user):
    return campaign_format.load(user.window.session.path)


def test_quitting_after_one_failed_write_never_leaves_a_window_that_does_not_save(user, monkeypatch):
    real, path, failures = Path.replace, user.window.session.path, [OSError(errno.EIO, "A hiccup")]

    def fail_once(source, target):
        if target == path and failures:
            raise failures.pop()
        return real(source, target)

    monkeypatch.setattr(autosave, "SAVE_AFTER_MS", 60_000)
    monkeypatch.setattr(Path, "replace", fail_once)
    user.window.session.apply("Rename", lambda campaign: replace(campaign, name="Kept"))
    user.window.run("quit_app")
    user.settle()
    assert (user.window.isVisible(), campaign_format.load(path).name) == (False, "Kept")


def test_saving_is_tried_again_after_a_quit_that_was_called_off(user, tmp_path):
    folder = user.window.session.path.parent
    user.window.autosave.flush()
    user.qtbot.wait(80)
    folder.rename(tmp_path / "away")
    user.command("quit_app")
    user.click("Cancel")
    assert user.window.sidebar.status.text() == "NOT SAVED"
    (tmp_path / "away").rename(folder)
    status_becomes(user, "Saved")


def test_saved_does_not_show_over_a_number_that_is_typed_or_refused(user):
    user.type("XP", "77")
    assert user.window.sidebar.status.text() == "Typing…"
    user.type("XP", "7..7")
    assert user.window.sidebar.status.text() == "NOT SAVED"
    assert not user.window.close()
    user.enter("XP", "77")
    status_becomes(user, "Saved")
    assert on_disk(user).characters[0].xp == 77


@pytest.mark.parametrize(
    ("place", "command"), [("Odo Tanner", "delete_character"), (None, "delete_encounter")]
)
def test_a_backup_is_made_before_a_deletion(user, place, command):
    user.window.autosave.flush()
    user.type("Name", "Edited")
    user.go(place or user.campaign.encounters[0].title)
    before = user.campaign
    user.command(command)
    assert user.campaign != before
    user.restart()
    assert before in [backup.load() for backup in backups.of(user.window.session.path)]


@pytest.mark.parametrize("notice", [come_back, lambda user: user.type("Name", "Edited")])
def test_a_file_renamed_while_open_is_said_to_be(user, notice):
    path = user.window.session.path
    path.rename(path.with_name("renamed.json"))
    notice(user)
    status_becomes(user, "Saved")
    assert "was renamed, moved or deleted while it was open" in user.text
    assert on_disk(user) == user.campaign


@pytest.mark.parametrize(("ruin", "reason"), [(b"", "empty"), (b'{"archersheet": "camp', "cut off")])
def test_a_file_ruined_while_open_is_said_to_be_and_written_again(user, ruin, reason):
    path = user.window.session.path
    user.window.autosave.flush()
    path.write_bytes(ruin)
    come_back(user)
    assert "unreadable" in user.text
    assert reason in user.text
    assert on_disk(user) == user.campaign
    assert [each.read_bytes() for each in path.parent.glob("*changed elsewhere*")] == ([ruin] if ruin else [])


def test_a_file_ruined_under_the_users_eyes_is_noticed(user, monkeypatch):
    monkeypatch.setattr(safekeeping, "LOOK_EVERY_MS", 20)
    user.restart()
    user.window.session.path.write_bytes(b"")
    user.qtbot.waitUntil(lambda: "unreadable" in user.text)
    assert on_disk(user) == user.campaign


def test_a_file_ruined_just_before_quitting_is_written_again(user):
    campaign = user.campaign
    user.window.session.path.write_bytes(b"")
    user.restart()
    assert user.campaign == campaign


def test_a_failed_backup_is_said_until_one_works(user):
    user.window.close()
    shutil.rmtree(folders.backups())
    folders.backups().touch()
    user.start()
    user.type("Name", "Edited")
    status_becomes(user, "Saved")
    user.command("larger_text")
    assert "Backups have stopped" in user.text
    assert "backups" in folders.error_log().read_text("utf-8")
    folders.backups().unlink()
    user.click("Try again")
    assert "Backups have stopped" not in user.text
    assert backups.of(user.window.session.path)[0].load() == user.campaign


def test_deleting_a_campaign_keeps_a_change_made_while_the_dialog_was_open(user):
    user.command("delete_campaign")
    change_on_disk(user)
    user.click("Delete")
    user.command("recover_deleted")
    user.click("Recover")
    assert user.campaign.name == "Theirs"


def test_saving_over_another_campaign_backs_it_up_first(user):
    other = Path(user.window.others[0].path)
    before = campaign_format.load(other)
    user.pick_file(other)
    user.command("save_elsewhere")
    assert (campaign_format.load(other), backups.of(other)[-1].load()) == (user.campaign, before)


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be no text")
def test_a_campaign_whose_file_name_is_not_unicode_works_like_any_other(user, tmp_path):
    path = Path(shutil.copy(user.window.session.path, tmp_path / os.fsdecode(b"caf\xe9.json")))
    user.window.open(path)
    user.settle()
    user.type("Name", "Edited")
    user.restart()
    assert (user.window.session.path, backups.of(path)[0].load()) == (path, user.campaign)
    user.go("The North Downs")
    user.command("all_campaigns")
    user.enter("Search", "caf")
    assert user.window.session.path == path


def test_a_format_1_campaign_is_untouched_until_edited_and_can_be_restored(user, tmp_path):
    path = Path(shutil.copy(KEPT / "wfrp-campaign.json", tmp_path))
    before = path.read_bytes()
    user.window.open(path)
    user.restart()
    assert path.read_bytes() == before
    user.type("Name", "Edited")
    status_becomes(user, "Saved")
    user.command("restore")
    assert user.find("Backups").options[-1].detail.startswith("Before the upgrade: Ilse Brandt")


def test_undo_goes_back_200_steps(user):
    for count in range(205):
        user.window.session.replace("Count", replace(user.campaign, name=str(count)))
    while user.window.session.history.canUndo():
        user.window.session.history.undo()
    assert user.campaign.name == "4"


TYPE_AND_WAIT = """
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from archersheet.ui import app

def act():
    window = next(each for each in application.topLevelWidgets() if hasattr(each, "autosave"))
    window.resize(900, 600)
    field = next(each for each in window.findChildren(QLineEdit) if each.accessibleName() == "XP")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "4321")
    window.run("about") if {dialog} else None
    print("typed", flush=True)

application = app.application()
QTimer.singleShot(0, act)
raise SystemExit(app.run(None))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="no such signals")
@pytest.mark.parametrize(("name", "dialog"), [("SIGTERM", False), ("SIGHUP", True)])
def test_a_signal_ends_the_app_with_everything_saved(name, dialog):
    path = library.create(library.sample("wfrp"))
    with subprocess.Popen(
        [sys.executable, "-c", TYPE_AND_WAIT.format(dialog=dialog)],
        env={**os.environ, "PYTHONPATH": str(ROOT / "src")},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"typed\n"
        process.send_signal(getattr(signal, name))
        assert process.wait(20) == 0
    assert campaign_format.load(path).characters[0].xp == 4321
    assert settings.load().geometry
    assert not list(folders.locks().iterdir())
