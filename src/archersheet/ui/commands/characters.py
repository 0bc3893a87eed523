"""Making, copying and deleting characters."""

from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.core.model.character import Character
from archersheet.ui.base.page import Place
from archersheet.ui.dialogs.career_choice import CareerChoice
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.dialogs import Dialog, ask_form, form
from archersheet.ui.widgets.fields import TextField


def _add(window: MainWindow, character: Character, how: str, *, as_npc: bool = False) -> None:
    window.session.edit(
        "New NPC" if as_npc else "New character",
        lambda campaign: characters.add_character(campaign, character, how, as_npc=as_npc),
    )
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

    def veteran() -> None:
        blank = session.game.creation.blank(name.text() or "Veteran", choice.race.value)
        _add(
            window,
            session.game.creation.with_career(blank, choice.career.value) if choice.career.value else blank,
            "joins the party",
        )
        window.workspace.page.start_typing()
        window.say("Type the scores, with Tab between them. Nothing added on the sheet costs XP or picks.")

    dialog.add_button("Roll one now", roll)
    dialog.add_button(
        session.looks.making,
        lambda: session.looks.make(window.workspace, name.text(), choice.race.value, choice.career.value),
    )
    dialog.add_button("Type in a veteran", veteran)
    resume = []
    if go_on := session.unfinished:
        resume.append(
            Button(
                "Go on with the one you left unfinished",
                lambda: dialog.attempt(go_on, closes=True),
                "link",
            )
        )
    dialog.present(form(name, choice.race, choice.career), *resume)


def roll_npc(window: MainWindow) -> None:
    """Into the encounter in view. With none, it can only be one who lasts."""
    from archersheet.ui.encounter.joining import Joining

    choice, (kind, subject) = CareerChoice(window.session), window.workspace.place
    fields = form(choice.race, choice.career)

    def roll_alone() -> None:
        npc = characters.with_free_name(window.session.campaign, choice.roll_npc())
        _add(window, npc, "is rolled", as_npc=True)

    if kind != "encounter":
        ask_form(window, "Roll an NPC", "Roll", roll_alone, fields)
        return
    how, lasts = Joining(window.session, subject), Tick("Keep as an NPC, for later scenes too")

    def roll() -> None:
        how.add(choice.roll_npc, lasting=lasts.isChecked())

    ask_form(window, "Roll an NPC", "Roll", roll, fields, how.fields(), lasts)


def duplicate_character(window: MainWindow) -> None:
    campaign, original = window.session.campaign, window.workspace.character
    copy = characters.as_copy(campaign, original)
    _add(window, copy, f"is a copy of {original.title}", as_npc=not campaign.is_hero(original.id))


def delete_character(window: MainWindow) -> None:
    character = window.workspace.character
    window.session.edit(
        f"Delete {character.title}",
        lambda campaign: characters.delete_character(campaign, character.id, window.session.dice()),
    )
    window.say(f"{character.title} is deleted. Undo brings them back.")
