"""Looking after characters between fights."""

from archersheet.campaign import characters
from archersheet.campaign.document import body_of
from archersheet.core.base.records import Refusal
from archersheet.ui.play import care
from archersheet.ui.shell.window import MainWindow


def in_view(window: MainWindow, *, party: bool = False) -> tuple[list[str], str]:
    """Whom a command is about, and in which encounter."""
    workspace = window.workspace
    if workspace.place.kind == "encounter":
        page = workspace.encounter_page
        ids, encounter_id = page.fight.party() if party else list(page.selected), page.encounter_id
    else:
        ids, encounter_id = ([workspace.character_id] if workspace.character_id else []), ""
    if not ids:
        raise Refusal("There is no one here yet.")
    return ids, encounter_id


def damage(window: MainWindow) -> None:
    care.damage(window, window.session, *in_view(window))


def add_condition(window: MainWindow) -> None:
    care.add_condition(window, window.session, *in_view(window))


def treat(window: MainWindow) -> None:
    ids, encounter_id = in_view(window)
    window.session.edit(
        "Treat", lambda c: characters.treat(c, body_of(c, ids[0], encounter_id), encounter_id)
    )


def award_xp(window: MainWindow) -> None:
    care.award_xp(window, window.session, *in_view(window, party=True))


def after_the_fight(window: MainWindow) -> None:
    care.after_the_fight(window, window.session, *in_view(window, party=True))
