import errno
import json
import os
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.campaign.fight import volleys
from archersheet.campaign.journal import log
from archersheet.storage import backups, campaign_format, files, folders
from archersheet.ui import app
from archersheet.ui.shell import autosave
from archersheet.ui.shell.errors import ErrorReporter
from archersheet.ui.widgets.layout import column


@pytest.fixture(autouse=True)
def quick_saves(monkeypatch):
    monkeypatch.setattr(autosave, "SAVE_AFTER_MS", 10)
    monkeypatch.setattr(autosave, "RETRY_AFTER_MS", 50)


def status_becomes(user, text):
    user.qtbot.waitUntil(lambda: user.window.sidebar.status.text() == text)
    user.settle()


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    user.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.settle()


def test_a_later_start_returns_to_where_the_user_was(user):
    user.go("The North Downs")
    user.go("Nali")
    user.restart()
    assert (user.campaign.name, user.character.name) == ("The North Downs", "Nali")


def test_the_file_menu_lists_recent_campaigns(user):
    bar = user.window.menuBar()
    user.click_at(bar, bar.actionGeometry(bar.actions()[0]).center())
    user.menu("Open recent")
    user.qtbot.waitUntil(lambda: QApplication.activePopupWidget().title() == "Open &recent")
    user.menu("The North Downs")
    assert user.campaign.name == "The North Downs"


def test_a_campaign_is_made_renamed_deleted_and_recovered(user):
    user.new_campaign("First", "Lord of the Rings")
    user.command("rename_campaign")
    user.enter("Name", "A/B")
    campaign, path = user.campaign, user.window.session.path
    user.command("delete_campaign")
    user.click("Delete")
    assert (path.exists(), user.campaign.name) == (False, "Reikland Road")
    user.command("recover_deleted")
    user.click("Recover")
    assert (user.campaign, user.window.session.path) == (campaign, path)


def test_a_typed_in_veteran_has_the_courage_of_their_race(user):
    user.go("The North Downs")
    user.command("new_character")
    user.choose("Race", "Sinda")
    user.click("Type in a veteran")
    assert (user.character.race, user.character.courage) == ("sinda", 3)


def test_a_campaign_opens_from_any_folder_and_is_saved_there(user, tmp_path):
    path = Path(shutil.copy(user.window.others[0].path, tmp_path / "elsewhere.json"))
    user.pick_file(path)
    user.command("open_campaign")
    user.type("Name", "Moved")
    user.restart()
    assert campaign_format.load(path).characters[0].name == user.character.name == "Moved"


@pytest.mark.parametrize(("keep", "reason"), [(0, "empty"), (0.5, "cut off")])
def test_a_damaged_campaign_is_kept_and_its_last_good_backup_offered(user, keep, reason):
    user.type("Name", "Survivor")
    path = user.window.session.path
    user.window.close()
    damaged = path.read_bytes()[: int(path.stat().st_size * keep)]
    path.write_bytes(damaged)
    user.start()
    assert reason in user.text
    user.click("Open the backup")
    user.restart()
    assert (user.character.name, path.read_bytes()) == ("Survivor", damaged)


def test_a_newer_file_is_refused_and_left_untouched(user, tmp_path):
    newer = user.window.session.path.read_bytes().replace(b'"format": 3', b'"format": 4')
    (tmp_path / "newer.json").write_bytes(newer)
    drop(user, tmp_path / "newer.json")
    assert "newer version" in user.text
    assert (tmp_path / "newer.json").read_bytes() == newer


@pytest.mark.parametrize("data", [b"", b"{", b'{"recent": 3}', b"\xff", b'{"recent": [{"path": "\\u0000"}]}'])
def test_a_damaged_settings_file_does_not_stop_the_app(user, data):
    user.window.close()
    folders.settings_file().write_bytes(data)
    user.start()
    assert user.campaign.characters


def test_a_restore_brings_back_everything_or_one_character_and_can_be_undone(user):
    start = user.campaign
    user.type("Name", "Changed")
    user.go("Odo Tanner")
    user.command("delete_character")
    edited = user.campaign
    user.qtbot.waitUntil(lambda: user.window.autosave.is_saved)
    for button in ("Restore one character…", "Restore the whole campaign"):
        user.command("restore")
        dates = user.find("Backups")
        dates.setCurrentItem(dates.topLevelItem(len(dates.options) - 1))
        assert dates.chosen.detail.startswith("Ilse Brandt, Odo Tanner")
        user.click(button)
        if user.top is not user.window:
            user.enter("Search", "Odo")
            assert [each.name for each in user.campaign.characters] == [
                "Changed",
                "Brunna Kessel",
                "Maelis",
                "Odo Tanner",
            ]
        else:
            assert replace(user.campaign, log=start.log) == start
        user.command("undo")
        assert user.campaign == edited


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_is_shown_and_tried_again(user, monkeypatch, code):
    def fail(*_):
        raise OSError(code, "The disk says no")

    with monkeypatch.context() as broken:
        broken.setattr(Path, "replace", fail)
        user.type("Name", "Kept")
        status_becomes(user, "NOT SAVED")
        assert "Not saved: The disk says no" in user.text
    status_becomes(user, "Saved")
    assert campaign_format.load(user.window.session.path).characters[0].name == "Kept"
    assert "Not saved" not in user.text


def test_quitting_with_the_folder_gone_offers_to_save_elsewhere(user, tmp_path):
    shutil.rmtree(user.window.session.path.parent)
    user.type("Name", "Kept")
    assert not user.window.close()
    user.settle()
    user.press("Escape")
    assert user.window.isVisible()
    user.window.close()
    user.settle()
    user.pick_file(tmp_path / "rescued.json")
    user.click("Save elsewhere…")
    assert not user.window.isVisible()
    user.start()
    assert (user.window.session.path.name, user.character.name) == ("rescued.json", "Kept")


def test_a_campaign_open_in_another_window_is_not_opened_twice(user):
    first = user.window
    user.window = app.open_window()
    user.settle()
    assert "open in another Archersheet window" in user.text
    user.click("Work on a copy")
    user.type("Name", "Second")
    assert user.window.close()
    user.window.deleteLater()
    user.window = first
    assert campaign_format.load(first.session.path).characters[0].name == "Ilse Brandt"


def change_on_disk(user):
    files.write(user.window.session.path, campaign_format.encode(replace(user.campaign, name="Theirs")))


def test_neither_version_is_lost_when_the_file_changes_on_disk(user):
    change_on_disk(user)
    user.type("Name", "Ours")
    status_becomes(user, "Saved")
    assert campaign_format.load(user.window.session.path).characters[0].name == "Ours"
    user.click("Open that version")
    assert (user.campaign.name, user.character.name) == ("Theirs", "Ilse Brandt")


def test_a_change_on_disk_with_nothing_unsaved_is_a_step_to_undo(user):
    user.window.autosave.flush()
    change_on_disk(user)
    user.window.changeEvent(QEvent(QEvent.Type.ActivationChange))
    assert user.campaign.name == "Theirs"
    user.command("undo")
    assert user.campaign.name == "Reikland Road"


def test_a_character_travels_with_its_portrait_and_asks_before_replacing(user, tmp_path):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(str(tmp_path / "face.png"))
    user.click("Notes")
    user.pick_file(tmp_path / "face.png")
    user.click("Choose a portrait")
    ilse, file = user.character, tmp_path / "ilse.json"
    user.pick_file(file)
    user.command("export_character")
    user.type("Name", "Changed")
    drop(user, file)
    user.click("Replace")
    assert user.campaign.characters[0] == ilse
    user.command("import_character")
    user.click("Keep both")
    assert (len(user.campaign.characters), user.character.name) == (5, "Ilse Brandt 2")
    shutil.rmtree(user.window.session.path.parent / "archersheet-pictures")
    user.new_campaign("Other", "WFRP")
    drop(user, file)
    assert user.campaign.characters == (ilse,)
    assert [each.name for each in (user.window.session.path.parent / "archersheet-pictures").iterdir()] == [
        ilse.portrait
    ]
    user.go("The North Downs")
    drop(user, file)
    assert "This character is for WFRP 1st edition" in user.text


def test_json_that_is_something_else_is_named_as_such(user, tmp_path):
    (tmp_path / "other.json").write_text(json.dumps({"name": "left-pad"}))
    user.pick_file(tmp_path / "other.json")
    user.command("import_character")
    assert "not an Archersheet file" in user.text


def test_an_export_never_lands_on_a_campaign(user):
    other = Path(user.window.others[0].path)
    before = other.read_bytes()
    user.pick_file(other)
    user.command("export_character")
    assert ("That file is a campaign" in user.text, other.read_bytes()) == (True, before)


UNREADABLE = [
    b'{"archersheet": "campaign", "format": 4, "game": "wfrp"}',
    b'{"archersheet": "campaign", "for',
]


@pytest.mark.parametrize("data", UNREADABLE)
def test_an_export_never_lands_on_a_newer_or_damaged_campaign(user, tmp_path, data):
    path = tmp_path / "theirs.json"
    path.write_bytes(data)
    user.pick_file(path)
    user.command("export_character")
    assert ("That file is a campaign" in user.text, path.read_bytes()) == (True, data)


@pytest.mark.parametrize("data", UNREADABLE)
def test_saving_elsewhere_leaves_a_newer_or_damaged_campaign_alone(user, tmp_path, data):
    path, home = tmp_path / "theirs.json", user.window.session.path
    path.write_bytes(data)
    user.pick_file(path)
    user.command("save_elsewhere")
    assert "That file is a campaign" in user.text
    assert (path.read_bytes(), user.window.session.path) == (data, home)


def test_an_unexpected_error_is_shown_and_logged_and_changes_nothing(user, monkeypatch):
    before = user.campaign
    monkeypatch.setattr(volleys, "loose", lambda *_: 1 / 0)
    monkeypatch.setattr("sys.excepthook", ErrorReporter(user.window).report)
    user.press("L")
    assert "last good state" in user.text
    assert "ZeroDivisionError" in folders.error_log().read_text("utf-8")
    assert user.campaign is before


def test_an_error_in_an_event_handler_is_reported_and_is_no_crash(qtbot):
    class Faulty(QWidget):
        def showEvent(self, event):
            self.share = 1 / self.minimumWidth()

    class Sibling(QWidget):
        def resizeEvent(self, event):
            resized.append(self)

    parent, resized = QWidget(), []
    qtbot.addWidget(parent)
    Faulty(parent)
    sibling = Sibling(parent)
    with qtbot.captureExceptions() as errors:
        parent.show()
    assert ([kind for kind, *_ in errors], resized) == ([ZeroDivisionError], [sibling])


def test_an_error_where_qt_wants_an_answer_is_reported_and_is_no_crash(qtbot):
    class Faulty(QWidget):
        def sizeHint(self):
            return 1 / self.minimumWidth()

        minimumSizeHint = sizeHint

    class Sibling(QWidget):
        def sizeHint(self):
            return QSize(321, 20)

    parent = QWidget()
    qtbot.addWidget(parent)
    with qtbot.captureExceptions() as errors:
        parent.setLayout(column(Faulty(), Sibling()))
        parent.show()
    assert ({kind for kind, *_ in errors}, parent.width()) == ({ZeroDivisionError}, 321)


def test_a_file_that_is_deleted_while_open_is_written_again(user):
    user.window.session.path.unlink()
    user.restart()
    assert user.character.name == "Ilse Brandt"


def test_a_run_of_deletions_pushes_out_no_backup_from_before_it(user):
    path, opened = user.window.session.path, user.campaign
    user.type("Name", "Made today")
    user.command("delete_character")
    for _ in range(backups.KEPT_LATEST + 2):
        user.window.run("new_encounter")
        user.window.run("delete_encounter")
    assert user.window.close()
    kept = [backup.load() for backup in backups.of(path)]
    assert kept[-1] == opened
    assert any(campaign.characters[0].name == "Made today" for campaign in kept)


def test_trying_many_backups_pushes_out_none_of_the_usual_ones(user):
    path = user.window.session.path
    for count in range(backups.KEPT_LATEST - 3):
        backups.keep(path, replace(user.campaign, name=f"Evening {count}"))
    wanted = backups.of(path)
    for _ in range(5):
        user.command("restore")
        user.click("Restore the whole campaign")
    assert set(wanted) <= set(backups.of(path))


def test_the_file_left_behind_by_saving_elsewhere_is_listed_as_older(player, tmp_path):
    old, name = player.window.session.path, player.campaign.name
    os.utime(old, (1e9, 1e9))
    player.pick_file(tmp_path / "moved.json")
    player.command("save_elsewhere")
    assert player.window.others[0].name.startswith(f"Older: {name} (2001-09-")
    player.window.open(old)
    assert (player.window.others[0].name, player.campaign.name) == (name, name)


def kept_note(path):
    entries = campaign_format.load(path).log
    note = log.at(entries, log.length(entries) - 1)
    assert not note.for_players
    return note.title


@pytest.mark.parametrize("leave", ["quit_app", "larger_text", "another campaign"])
def test_a_half_typed_journal_note_is_kept(player, leave):
    path = player.window.session.path
    player.command("show_log")
    player.type("A note for the journal", "The ferryman lies")
    player.click("Players may read it")
    status_becomes(player, "Typing…")
    if leave == "another campaign":
        player.window.open(Path(player.window.others[0].path))
    else:
        player.window.run(leave)
    player.window.close()
    assert kept_note(path).endswith("The ferryman lies")


def test_a_dialogs_text_is_not_called_saved_and_outlasts_a_shutdown(user):
    user.command("add_note")
    QTest.keyClicks(user.find("Note"), "The baron is dead")
    status_becomes(user, "Typing…")
    user.window.secure()
    assert kept_note(user.window.session.path).endswith("The baron is dead")


def test_a_dialog_that_is_cancelled_leaves_nothing_behind(user):
    before = user.campaign
    user.command("rename_campaign")
    user.type("Name", "Second thoughts")
    status_becomes(user, "Typing…")
    user.press("Escape")
    assert user.window.sidebar.status.text() == "Saved"
    user.window.secure()
    assert user.campaign is before


@pytest.mark.parametrize("length", [300, 30_000])
def test_refused_text_whose_field_is_hidden_is_kept(user, length):
    field = user.find("Name")
    field.setFocus()
    field.insert("ab" * length)
    field.hide()
    assert user.window.sidebar.status.text() == "NOT SAVED"
    path = user.window.session.path
    assert user.window.close()
    assert "ab" * length in kept_note(path)


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_logout_is_stopped_only_if_the_save_fails(user, is_saved):
    if not is_saved:
        shutil.rmtree(user.window.session.path.parent)
    user.type("Name", "Kept")
    manager = Mock()
    app.before_logout(user.window, manager)
    assert manager.cancel.called != is_saved
