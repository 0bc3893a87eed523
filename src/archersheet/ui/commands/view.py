"""Undo, getting about, and how the window looks."""

from functools import partial

from PySide6.QtWidgets import QMenu

from archersheet.ui.base.page import Place
from archersheet.ui.shell.window import MainWindow
from archersheet.ui.widgets.arrow import ArrowView
from archersheet.ui.widgets.buttons import Tick, menu_item
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NotesField, Picker
from archersheet.ui.widgets.layout import controls

_TEXT_SIZES = (80, 90, 100, 115, 130, 150, 175, 200)


def quit_app(window: MainWindow) -> None:
    window.close()


def undo(window: MainWindow) -> None:
    window.session.undo()


def redo(window: MainWindow) -> None:
    window.session.redo()


def add_note(window: MainWindow) -> None:
    from archersheet.campaign.journal import evenings

    text, public = NotesField("Note", hint="Ctrl+Enter adds it"), Tick("Players may read it")

    def add() -> None:
        window.session.edit(
            "Add a note", lambda c: evenings.add_note(c, text.toPlainText(), is_public=public.isChecked())
        )

    ask_form(window, "A note for the journal", "Add", add, text, public)
    public.setVisible(not window.session.campaign.alone)


def _step(window: MainWindow, by: int) -> None:
    places = window.sidebar.pages
    here = window.sidebar.here
    window.go(places[(places.index(here) + by) % len(places) if here in places else 0])


def next_place(window: MainWindow) -> None:
    _step(window, 1)


def previous_place(window: MainWindow) -> None:
    _step(window, -1)


def next_pane(window: MainWindow) -> None:
    focused = window.focusWidget()
    if not window.autosave or (focused and window.workspace.panel.isAncestorOf(focused)):
        window.sidebar.places.setFocus()
    elif focused is window.sidebar.places:
        window.workspace.show_page()
        controls(window.workspace.page)[0].setFocus()
    elif window.workspace.page.has_panel:
        window.workspace.show_panel()
        (controls(window.workspace.panel) or [window.sidebar.places])[0].setFocus()
    else:
        window.sidebar.places.setFocus()


def show_log(window: MainWindow) -> None:
    window.go(Place("log"))


def show_rules(window: MainWindow) -> None:
    window.go(Place("rules"))


def _set_text_size(window: MainWindow, percent: int) -> None:
    window.settings.text_percent = percent
    window.restyle()
    window.say(f"Text size {percent}%")


def larger_text(window: MainWindow) -> None:
    _set_text_size(
        window, next((size for size in _TEXT_SIZES if size > window.settings.text_percent), _TEXT_SIZES[-1])
    )


def smaller_text(window: MainWindow) -> None:
    _set_text_size(
        window,
        next((size for size in _TEXT_SIZES[::-1] if size < window.settings.text_percent), _TEXT_SIZES[0]),
    )


def usual_text(window: MainWindow) -> None:
    _set_text_size(window, 100)


def choose_theme(window: MainWindow) -> None:
    theme = Picker(
        "Colours",
        options=[("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")],
        chosen=window.settings.theme,
    )

    def change() -> None:
        window.settings.theme = ("system", "light", "dark")[theme.currentIndex()]
        window.restyle()

    ask_form(window, "Light or dark", "Change", change, form(theme))


def animation(window: MainWindow, menu: QMenu) -> None:
    def switch(is_on: bool) -> None:
        ArrowView.animated = window.settings.animated = is_on

    menu.clear()
    for text, is_on in (("On", True), ("Off", False)):
        menu_item(menu, text, partial(switch, is_on), checked=is_on == window.settings.animated)


def show_tips(window: MainWindow) -> None:
    window.settings.dismissed_tips = []
    window.restyle()
