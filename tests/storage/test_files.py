import json
import os
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.journal import log
from archersheet.campaign.limits import applied
from archersheet.core.base.records import Refusal
from archersheet.storage import campaign_format, exchange, files, library
from archersheet.storage.campaign_file import CampaignFile, InUse
from tests.storage.kill_during_writes import KEPT, ROOT, kill_repeatedly


def as_bytes(campaign):
    return b"".join(campaign_format.encode(campaign))


def changed(game_id, change):
    data = json.loads((KEPT / f"{game_id}-campaign.json").read_bytes())
    change(data)
    return json.dumps(data).encode()


def test_a_format_1_campaign_opens_whole(game_id):
    data = (KEPT / f"{game_id}-campaign.json").read_bytes()
    campaign = campaign_format.decode(data)
    saved, kept = json.loads(as_bytes(campaign)), json.loads(data)
    assert (saved.pop("format"), kept.pop("format")) == (3, 1)
    assert saved.pop("content").keys() == kept.pop("content").keys()
    assert saved == kept
    # Defaults are left out of files, so what they mean is pinned here too.
    archer = campaign.characters[0]
    assert (
        archer.items[0].quantity,
        archer.items[0].place,
        archer.dead,
        campaign.encounters[0].combatants[-2].side,
    ) == (1, "carried", False, "Foes")
    assert game_of(campaign).health.text(archer) == {"wfrp": "9/9", "lotr": "60/60"}[game_id]


def test_a_format_1_character_and_pack_open_whole(game_id):
    original, empty = campaign_format.load(KEPT / f"{game_id}-campaign.json"), new_campaign(game_id, "")
    traveller = exchange.read_character(empty, (KEPT / f"{game_id}-character.json").read_bytes())
    arrived = exchange.arrive(empty, traveller, "arrives")
    assert arrived.characters == original.characters[1:2]
    assert arrived.content.missile_weapons == original.content.missile_weapons
    assert not arrived.content.foes
    packed = own_content.with_pack(
        empty, *exchange.read_pack(empty, (KEPT / f"{game_id}-pack.json").read_bytes())
    )
    assert (packed.content, packed.house_rules) == (original.content, original.house_rules)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b'{"archersheet": "campaign",\n "format": 1,\n "na', "cut off.*line 3"),
        (b'{"archersheet": "campaign",\n "format" 1}', "line 2, column"),
        (b"\xff\xfe{}", "not UTF-8"),
        (b"[1, 2]", "not an Archersheet file"),
        (b'{"name": "package"}', "not an Archersheet file"),
        (b'{"archersheet": "campaign", "format": 4, "novelty": true}', "newer version"),
        (b'{"a":' * 100_000, "nested deeper than the limit of 100"),
        (
            changed("wfrp", lambda data: data["characters"][0].update(mood="grim")),
            "unknown field `mood`.*Ilse Brandt",
        ),
        (changed("wfrp", lambda data: data["characters"][0].update(fate=10**6)), r"characters\[0\].fate"),
        (
            changed("wfrp", lambda data: data["characters"][1].update(portrait="../../secret.png")),
            "name of a picture",
        ),
        (changed("wfrp", lambda data: data["house_rules"].update(aiming="wild")), "aiming"),
        (changed("wfrp", lambda data: data["characters"].pop()), "matches no single character"),
        (
            changed("lotr", lambda data: data["content"]["melee_weapons"][0].update(damage="999d6")),
            "at most 20",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_campaign_is_refused_with_what_and_where(data, reason):
    with pytest.raises(Refusal, match=reason):
        campaign_format.decode(data)


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    sample = library.sample("lotr")
    assert campaign_format.decode(b"\xef\xbb\xbf" + as_bytes(sample).replace(b"\n", b"\r\n")) == sample


def test_unknown_fields_in_the_log_are_kept():
    campaign = campaign_format.decode(
        changed("wfrp", lambda data: data["log"].extend([{"title": "Hello", "mood": 1}, 7]))
    )
    assert json.loads(as_bytes(campaign))["log"][-2:] == [{"title": "Hello", "mood": 1}, 7]
    assert "cannot be read" in log.latest(campaign.log).title


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as stream:
        stream.truncate(campaign_format.LARGEST + 1)
    with pytest.raises(Refusal, match="limit of 250 MB"):
        campaign_format.load(tmp_path / "huge.json")


def test_an_edit_that_could_not_be_loaded_again_is_refused():
    sample = library.sample("wfrp")
    with pytest.raises(Refusal, match="Fate"):
        applied(
            sample, lambda campaign: replace(campaign, characters=(replace(campaign.characters[0], fate=-1),))
        )


def test_a_character_opens_whole_after_its_career_and_weapon_are_gone():
    campaign = campaign_format.decode(
        changed(
            "wfrp",
            lambda data: (data.update(content={}), data["characters"][0]["careers"][-1].update(id="gone")),
        )
    )
    game, (archer, heir, *_) = game_of(campaign), campaign.characters
    assert (game.presenter.describe(archer), archer.scheme["bs"]) == ("Human  ·  Archer → Targeteer", 40)
    assert heir.items[-1].name == "Łuk dziadka"
    assert game.presenter.sections(heir)


@pytest.mark.skipif(sys.platform == "win32", reason="no file size limit to set")
def test_a_short_write_leaves_the_good_file():
    path = library.create(library.sample("wfrp"))
    before = path.read_bytes()
    script = f"""
import resource, signal, pathlib
from archersheet.storage.campaign_file import CampaignFile
file = CampaignFile(pathlib.Path({str(path)!r}))
campaign = file.load()
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
file.save(campaign)
"""
    failure = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        env={**os.environ, "PYTHONPATH": str(ROOT / "src")},
    )
    assert b"File too large" in failure.stderr
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_the_app_is_killed_during_writes_and_loses_nothing(tmp_path):
    times = int(os.environ.get("ARCHERSHEET_KILLS", 6))
    interrupted, unmigrated = kill_repeatedly(tmp_path / "killed.json", times, Random(1))
    print(f"{times} kills: {interrupted} left a write half done, and {unmigrated} a migration; nothing lost")
    assert interrupted


def test_one_campaign_has_one_writer():
    path = library.create(library.sample("wfrp"))
    first = CampaignFile(path)
    with pytest.raises(InUse):
        CampaignFile(path.parent / ".." / path.parent.name / path.name)
    first.close()
    assert CampaignFile(path).load()


@pytest.mark.parametrize("name", ["A/B", "CON", "x:", "", "🏹", "..", "a" * 200, "nul"])
def test_any_name_makes_a_file_of_its_own(name, home):
    paths = {library.create(new_campaign("lotr", name)) for _ in range(2)}
    assert [(path.parent, campaign_format.load(path).name) for path in paths] == [
        (home / "campaigns", name)
    ] * 2
    assert files.safe_stem(name).upper() not in ("", "CON", "NUL", "..")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            lambda pack: pack["content"]["missile_weapons"][0].update(short="far"),
            r"missile_weapons\[0\].short.*Own missile_weapons",
        ),
        (
            lambda pack: pack["content"]["careers"][0].update(exits=["astronaut"]),
            "Own careers.*Exits.*astronaut",
        ),
        (lambda pack: pack["house_rules"].update(soft_cover="__import__('os')"), "soft_cover"),
        (lambda pack: pack.update(game="lotr"), "is for The Lord of the Rings"),
    ],
)
def test_a_bad_pack_is_refused_naming_the_record_and_field(change, reason):
    pack, campaign = json.loads((KEPT / "wfrp-pack.json").read_bytes()), new_campaign("wfrp", "")
    change(pack)
    with pytest.raises(Refusal, match=reason):
        own_content.with_pack(campaign, *exchange.read_pack(campaign, json.dumps(pack).encode()))
