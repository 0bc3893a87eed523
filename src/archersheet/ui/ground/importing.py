"""Taking a map file into an encounter, once the size of its squares is known."""

import binascii
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, encounter_of, game_of, with_encounter
from archersheet.campaign.fight import encounters, grounds
from archersheet.core.base.records import LONGEST_NAME, LONGEST_TEXT, Refusal, find
from archersheet.core.base.wording import counted, listed, unused
from archersheet.core.ground.placing import Placing
from archersheet.storage import envelope, files, maps, pictures
from archersheet.storage.maps.map_file import MapFile
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.number_field import DecimalField
from archersheet.ui.widgets.pictures import MAP_PIXELS, shrunk_bytes
from archersheet.ui.widgets.text import Label, note

LARGEST_PICTURE = 150 * files.MEGABYTE
_UNITS = {"feet": 1 / 3, "yards": 1, "metres": 1 / 0.9144}
_WINDOWS = "What lets light through came in as a window. Right-click a door or a window to change it."


def _picture_of(found: MapFile) -> tuple[bytes, str]:
    """The picture as it will be kept, or why it is left out."""
    if found.picture is None:
        return b"", ""
    try:
        files.require_size(len(found.picture) * 3 // 4, LARGEST_PICTURE)
        text: str = envelope.decode(b'"' + found.picture + b'"', str)
        written = text.rpartition("base64,")[2]
        if "." in written:  # which base64 never has
            raise Refusal("The map only names another file. Ground > Background picture adds it.")
        return shrunk_bytes(binascii.a2b_base64(written), MAP_PIXELS), ""
    except Refusal as reason:
        return b"", f"Its picture is left out. {reason}"
    except ValueError:
        return b"", "Its picture is left out. It is damaged."


def _with_map(campaign: Campaign, key: str, found: MapFile, picture: str) -> Campaign:
    """An encounter is made for it, if there is none."""
    if not find(campaign.encounters, key):
        name = unused(found.title, {each.name for each in campaign.encounters})
        campaign = encounters.add_encounter(campaign, key)
        campaign = with_encounter(campaign, replace(encounter_of(campaign, key), name=name[:LONGEST_NAME]))
    encounter = encounter_of(campaign, key)
    if found.notes not in encounter.notes:
        notes = f"{encounter.notes}\n\n{found.notes}".strip()[:LONGEST_TEXT]
        campaign = with_encounter(campaign, replace(encounter, notes=notes))
    starts = Placing(tuple(found.pieces), game_of(campaign).rules).starts(found.size, found.entrance)
    return grounds.on_ground(campaign, key, (*found.pieces, *starts), picture)


def _summary(found: MapFile) -> str:
    kinds = [each.kind for each in found.pieces]
    counts = [
        counted(kinds.count(each), each) for each in ("wall", "door", "window", "note") if each in kinds
    ]
    size = f"{found.size.real:g} by {found.size.imag:g} squares"
    return f"{found.title}: {size}, with {listed(counts) or 'no walls'}."


def import_map(parent: QWidget, session: Session, key: str, path: Path, done: Callable[[], object]) -> None:
    found = maps.read(files.read(path, maps.LARGEST))
    picture, left_out = _picture_of(found)
    found = found._replace(title=found.title or path.stem, picture=None)
    size = DecimalField("A square is", None, 0.5, 100)
    size.show_value(5)
    unit = Picker("Unit", options=[(each, each) for each in _UNITS])

    def take() -> None:
        scaled = found.in_yards(size.typed_decimal * _UNITS[unit.value])
        name = picture and pictures.keep(session.path, picture)
        session.edit("Import a map", lambda campaign: _with_map(campaign, key, scaled, name or ""))
        done()

    here = find(session.campaign.encounters, key)
    remarks = [
        left_out,
        _WINDOWS if any(each.kind == "window" for each in found.pieces) else "",
        "Its notes go with yours, which the players never see." if found.notes else "",
        "It replaces this encounter's ground, and everyone goes to a starting place." if here else "",
    ]
    ask_form(
        parent,
        "Import a map",
        "Import",
        take,
        Label(_summary(found), wrap=True),
        form(("A square is", row(size, unit, STRETCH))),
        *(note(each) for each in remarks if each),
    )
