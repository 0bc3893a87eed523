import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QImageReader

from archersheet.core.base.records import Refusal
from archersheet.storage import pictures
from archersheet.ui.widgets.pictures import choose_picture, picture, shrunk
from tests.ui.test_safekeeping import drop


def drawn(path, side, kind=QImage.Format.Format_ARGB32):
    image = QImage(side, side, kind)
    image.fill(QColor(10, 120, 30, 128))
    image.save(str(path))
    return path


def set_portrait(user, name):
    first, *rest = user.campaign.characters
    user.window.session.apply(
        "Portrait", lambda campaign: replace(campaign, characters=(replace(first, portrait=name), *rest))
    )


@pytest.fixture
def exported(user, tmp_path):
    """Ilse with a portrait, as a file, while the campaign has neither that portrait nor its picture."""
    user.pick_file(drawn(tmp_path / "face.png", 8))
    choose_picture(user.window, user.window.session.path, 800, lambda name: set_portrait(user, name))
    user.pick_file(tmp_path / "ilse.json")
    user.command("export_character")
    user.command("undo")
    shutil.rmtree(pictures.path_of(user.window.session.path, "x").parent)
    return tmp_path / "ilse.json"


def test_an_imported_portrait_is_there_when_the_sheet_is_drawn(user, exported):
    path, seen = user.window.session.path, []
    user.window.session.changed.connect(lambda: seen.append(picture(path, user.character.portrait).width()))
    drop(user, exported)
    user.click("Replace")
    assert seen == [8]


def test_a_picture_that_was_missing_shows_once_it_arrives(qapp, tmp_path):
    data = drawn(tmp_path / "face.png", 8).read_bytes()
    (tmp_path / "other").mkdir()
    name = pictures.keep(tmp_path / "other" / "a.json", data)
    assert picture(tmp_path / "a.json", name).isNull()
    pictures.keep(tmp_path / "a.json", data)
    assert picture(tmp_path / "a.json", name).width() == 8


def test_saving_elsewhere_takes_the_pictures_that_undo_could_want(user, exported, tmp_path):
    drop(user, exported)
    user.click("Replace")
    set_portrait(user, "")
    user.pick_file(tmp_path / "moved.json")
    user.command("save_elsewhere")
    user.command("undo")
    assert picture(tmp_path / "moved.json", user.character.portrait).width() == 8


def test_an_import_whose_portrait_cannot_be_kept_changes_nothing(user, exported):
    user.new_campaign("Empty", "WFRP")
    pictures.path_of(user.window.session.path, "x").parent.touch()
    drop(user, exported)
    assert "Pictures cannot be kept" in user.text
    assert user.campaign.characters == ()


def test_a_map_with_transparency_stays_small(qapp, tmp_path):
    path = drawn(tmp_path / "map.png", 1500)
    assert len(shrunk(path, 3000)) <= 2 * path.stat().st_size
    assert QImage.fromData(shrunk(path, 800)).width() == 800


@pytest.mark.qt_log_ignore("Rejecting image")
def test_a_picture_too_large_to_open_is_told_the_limit(qapp, tmp_path):
    path, limit = drawn(tmp_path / "map.png", 1000), QImageReader.allocationLimit()
    assert limit == 256
    QImageReader.setAllocationLimit(1)
    try:
        with pytest.raises(Refusal, match=r"1,000 by 1,000 pixels.*limit of 1 MB"):
            shrunk(path, 800)
    finally:
        QImageReader.setAllocationLimit(limit)
