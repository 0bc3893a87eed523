"""The Play menu's commands. Each imports its dialog when it is first used."""

from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Character
from archersheet.ui.base.subject import Subject
from archersheet.ui.shell.window import MainWindow


def in_view(window: MainWindow, *, party: bool = False) -> tuple[list[str], str]:
    """Whom a command is about, and in which encounter."""
    workspace = window.workspace
    if workspace.place.kind == "encounter":
        page = workspace.encounter_page
        ids, encounter_id = page.table.party() if party else list(page.selected), page.encounter_id
    elif party and workspace.place.kind != "sheet":
        ids, encounter_id = [each.id for each in window.session.campaign.characters], ""
    else:
        ids, encounter_id = ([workspace.character_id] if workspace.character_id else []), ""
    if not ids:
        raise Refusal("There is no one here yet.")
    return ids, encounter_id


def _subject(window: MainWindow) -> Subject[Character, object]:
    ids, encounter_id = in_view(window)
    return Subject(window.session, ids[0], encounter_id)


def finder(window: MainWindow, *, dice: bool = False, start: str = "") -> None:
    from archersheet.ui.finder.box import Finder
    from archersheet.ui.finder.finds import Here

    try:
        subject = _subject(window)
    except Refusal:
        subject = None
    Finder(Here(window, subject, False if window.session.campaign.alone else None), dice=dice, start=start)


def roll_dice(window: MainWindow) -> None:
    finder(window, dice=True)


def ask_question(window: MainWindow) -> None:
    finder(window, start="?")


def all_tests(window: MainWindow) -> None:
    from archersheet.ui.dialogs.rolling import choose_test

    choose_test(window, _subject(window))


def purse(window: MainWindow) -> None:
    from archersheet.ui.play.purse import open_purse

    open_purse(window, _subject(window))


def shop(window: MainWindow) -> None:
    from archersheet.ui.sheet.shop import add_gear

    add_gear(window, _subject(window))


def sell(window: MainWindow) -> None:
    from archersheet.ui.play.selling import sell_or_give

    sell_or_give(window, _subject(window))


def learn_spell(window: MainWindow) -> None:
    from archersheet.ui.play.spells import learn

    learn(window, _subject(window))


def rest(window: MainWindow) -> None:
    from archersheet.ui.play.resting import Rest

    Rest(window, window.session, *in_view(window))


def travel(window: MainWindow) -> None:
    from archersheet.ui.play import resting

    resting.travel(window, window.session)


def damage(window: MainWindow) -> None:
    from archersheet.ui.play.hit import HitDialog

    HitDialog(window, window.session, *in_view(window))


def add_condition(window: MainWindow) -> None:
    from archersheet.ui.play import conditions

    conditions.add_condition(window, window.session, *in_view(window))


def treat(window: MainWindow) -> None:
    from archersheet.ui.play import treatment

    treatment.treat(window, window.session, *in_view(window))


def heal(window: MainWindow) -> None:
    from archersheet.ui.play import treatment

    treatment.heal(window, window.session, *in_view(window))


def award_xp(window: MainWindow) -> None:
    from archersheet.ui.play import awards

    awards.award_xp(window, window.session, *in_view(window, party=True))
