"""Promises of docs/files.md that need a whole window or a second process."""

import subprocess
import sys

import pytest

from archersheet.core.base.records import Refusal
from archersheet.storage import campaign_format, library, pictures, settings
from archersheet.storage.campaign_file import CampaignFile
from archersheet.ui.widgets.pictures import shrunk
from tests.ui.fighting import add_foes, enter
from tests.ui.test_pasting import paste

CRASH = """
import os, pathlib, sys
from archersheet.storage.campaign_file import CampaignFile
held = CampaignFile(pathlib.Path(sys.argv[1]))
os._exit(3)
"""


def test_a_lock_left_by_a_crash_is_cleared():
    path = library.create(library.sample("wfrp"))
    assert subprocess.run([sys.executable, "-c", CRASH, path], check=False).returncode == 3
    assert CampaignFile(path).load().name == "Reikland Road"


def test_a_logout_saves_a_number_not_yet_entered_and_the_settings(user):
    user.type("XP", "+50")
    user.window.secure()
    assert campaign_format.load(user.window.session.path).characters[0].xp == 190
    assert settings.load().geometry


def test_a_picture_past_30_mb_is_refused_unread(tmp_path):
    with (tmp_path / "map.png").open("wb") as file:
        file.truncate(pictures.LARGEST + 1)
    with pytest.raises(Refusal, match="30 MB"):
        shrunk(tmp_path / "map.png", 3000)


def test_no_more_than_200_foes_are_added_at_once(user):
    enter(user)
    before = user.campaign
    add_foes(user, "goblin", 201)
    assert ("from 1 to 200" in user.text, user.campaign is before) == (True, True)


def test_more_than_5000_profiles_are_refused(user, qtbot):
    paste(user, "Name,M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel\n" + "Rat,4,3,2,3,4,7,3,1,2,3,2,3,2,2\n" * 5001)
    qtbot.waitUntil(lambda: "5,000" in user.text, timeout=30_000)
