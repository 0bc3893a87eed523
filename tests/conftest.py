import os
from pathlib import Path
from random import Random

# Relative, because Qt would split a Windows path at its colon.
_SCREEN = os.path.relpath(__file__.removesuffix("conftest.py") + "screen.json")
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={_SCREEN}"
if os.name == "nt":  # where the offscreen platform finds no fonts by itself
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "\\Fonts"

import pytest
from hypothesis import HealthCheck, settings
from msgspec.structs import replace

from archersheet.campaign.fight import meetings
from archersheet.storage import campaign_format, library
from archersheet.ui import app
from archersheet.ui.base import session
from tests.user import User

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test keeps its data under a folder with an awkward name."""
    path = (tmp_path / "Żółć" / "Éowyn").resolve()
    monkeypatch.setenv("ARCHERSHEET_HOME", str(path))
    return path


@pytest.fixture(autouse=True)
def samples(monkeypatch):
    """Tests start from the fixed campaigns in tables/, so that the shipped samples are free to change."""
    tables = Path(__file__).with_name("tables")
    monkeypatch.setattr(library, "sample", lambda game_id: campaign_format.load(tables / f"{game_id}.json"))


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """So that a test which sets no seed still goes the same way each time."""
    monkeypatch.setattr(session, "Random", lambda: Random(1))


@pytest.fixture(scope="session")
def qapp():
    return app.application()


@pytest.fixture
def user(qtbot, monkeypatch):
    """Someone at the real window, on its first start."""
    person = User(qtbot, monkeypatch)
    person.start()
    yield person
    person.leave()


@pytest.fixture(params=["wfrp", "lotr"])
def game_id(request):
    return request.param


@pytest.fixture
def player(user, game_id):
    """The same, in each game's sample."""
    if game_id == "lotr":
        user.go("The North Downs")
    return user


@pytest.fixture
def watchful_foes(monkeypatch, game_id):
    """LotR's stock foes seldom notice anyone, so an ambush would take hundreds of tries."""
    stock = meetings._foe

    def keen(*arguments):
        body = stock(*arguments)
        return replace(body, attributes=body.attributes | {"perception": 18})

    if game_id == "lotr":
        monkeypatch.setattr(meetings, "_foe", keen)
