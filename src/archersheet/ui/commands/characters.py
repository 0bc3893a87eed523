"""Making, copying and deleting characters, and looking after them."""

from typing import Any

from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.campaign.document import body_of
from archersheet.core.base.records import Refusal
from archersheet.core.model.interview import Interview
from archersheet.ui.dialogs.career_choice import CareerChoice
from archersheet.ui.dialogs.wizard import Wizard
from archersheet.ui.play import care
from archersheet.ui.shell.sidebar import Place
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import TextField


def _add(window: MainWindow, character: Any, how: str) -> None:
    window.session.edit("New character", lambda campaign: characters.add_character(campaign, character, how))
    window.go(Place("sheet", character.id))


def new_character(window: MainWindow) -> None:
    session = window.session
    dialog, name, choice = (
        Dialog(window, "New character", 520),
        TextField("Name", hint="Can wait"),
        CareerChoice(session),
    )

    def roll() -> None:
        character = choice.roll()
        _add(window, replace(character, name=name.text() or character.name), "is rolled")

    def guide(interview: Interview[Any]) -> None:
        Wizard(window, session, interview, name.text(), lambda made: window.go(Place("sheet", made)))

    def step_by_step() -> None:
        interview: Interview[Any] = Interview(
            session.game.creation, session.game.wishes(session.rng, choice.race.value, choice.career.value)
        )
        if choice.race.value and interview.question:
            interview.roll_rest(session.rng, interview.question.step)
        guide(interview)

    def veteran() -> None:
        blank = session.game.blank(name.text() or "Veteran")
        blank = replace(blank, race=choice.race.value or blank.race)
        _add(
            window,
            session.game.with_career(blank, choice.career.value) if choice.career.value else blank,
            "is typed in",
        )
        window.say("Type over any number. “+ Add” and “Type” links on the sheet cost no XP or picks.")

    dialog.add_button("Roll one now", roll)
    dialog.add_button("Step by step…", step_by_step)
    dialog.add_button("Type in a veteran", veteran)
    resume = []
    if (left := session.unfinished) and left.history:
        resume.append(
            Button(
                "Go on with the one you left unfinished",
                lambda: dialog.attempt(lambda: guide(left), closes=True),
                "link",
            )
        )
    dialog.present(form(name, choice.race, choice.career), *resume)


def duplicate_character(window: MainWindow) -> None:
    _add(window, characters.as_copy(window.session.campaign, window.workspace.character), "is made as a copy")


def delete_character(window: MainWindow) -> None:
    character = window.workspace.character
    window.session.edit(
        f"Delete {character.title}",
        lambda campaign: characters.delete_character(campaign, character.id, window.session.dice()),
    )
    window.say(f"{character.title} is deleted. Undo brings them back.")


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
