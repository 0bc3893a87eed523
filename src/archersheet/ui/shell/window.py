"""The main window: menus, the sidebar, and whichever campaign is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import library
from archersheet.storage.campaign_file import CampaignFile
from archersheet.storage.settings import Settings, Visit
from archersheet.ui.base.page import Place
from archersheet.ui.base.session import Session
from archersheet.ui.games import looks_of
from archersheet.ui.menus import COMMANDS, HAND_ON, MENUS, WHILE_ASKING, WITH_PLAYERS
from archersheet.ui.menus.command import Submenu
from archersheet.ui.shell.autosave import Autosave
from archersheet.ui.shell.banner import Notice
from archersheet.ui.shell.layouts import AnyLayout, as_shortcut
from archersheet.ui.shell.safekeeping import Safekeeping
from archersheet.ui.shell.sidebar import Sidebar
from archersheet.ui.shell.workspace import Workspace
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Action
from archersheet.ui.widgets.hurry import is_doubled, note_answer
from archersheet.ui.widgets.layout import column, discard, holder, order_tabs, row, scrolling
from archersheet.ui.widgets.text import literal
from archersheet.ui.widgets.untaken import finish_typing, untaken

_ROOMY = QSize(1366, 738)


class MainWindow(QMainWindow):
    """The menus, the sidebar and the workspace, round one open campaign."""

    def __init__(self, settings: Settings, call: Callable[..., None]) -> None:
        """The commands import the window, so it is handed the way to `call` them."""
        super().__init__()
        self.settings, self._call = settings, call
        self.others: list[Visit] = []
        self.commands: dict[str, QAction] = {}
        self._content: QWidget | None = None
        self._needs_met: tuple[str, ...] = ()
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 340)
        self._any_layout = AnyLayout(self)
        self._safekeeping = Safekeeping(self.go)
        self._safekeeping.status_changed.connect(self._show_status)
        self._safekeeping.copy_made.connect(self._list_again)
        self._apply_theme()  # first, or the menu bar would change height once it is on the screen
        self._build_menus()
        self._build_frame()
        if not (settings.geometry and self.restoreGeometry(settings.geometry)):
            self._fit_screen()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        untaken().given_up.connect(self._keep_text)

    def _fit_screen(self) -> None:
        room = self.screen().availableSize()
        self.resize((room * 0.9).expandedTo(_ROOMY).boundedTo(room - QSize(0, 30)))
        # Wayland does not say how much its panels take, so where room is short the desktop decides.
        if room.height() < _ROOMY.height() + 130:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _build_menus(self) -> None:
        for name, commands in MENUS.items():
            menu = self.menuBar().addMenu(name)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                elif isinstance(command, Submenu):
                    submenu = menu.addMenu(command.text)
                    submenu.aboutToShow.connect(
                        partial(self._call, command.module, command.id, self, submenu)
                    )
                else:
                    action = self.commands[command.id] = menu.addAction(command.text)
                    action.setShortcuts(command.shortcuts)
                    action.setData(command.id)
            menu.triggered.connect(self._triggered)

    def _build_frame(self) -> None:
        self.sidebar = Sidebar(self.go)
        self._stage = column(spacing=0)
        # With very large text or a very small screen, what does not fit can still be reached.
        pages = column(self._safekeeping, (scrolling(holder(self._stage)), 1), spacing=0)
        frame = holder(row(self.sidebar, (pages, 1), spacing=0))
        self.notice = Notice(frame)
        self.setCentralWidget(frame)

    @property
    def autosave(self) -> Autosave | None:
        return self._safekeeping.autosave

    @property
    def workspace(self) -> Workspace:
        if not isinstance(self._content, Workspace):
            raise Refusal("Open a campaign first.")
        return self._content

    @property
    def session(self) -> Session:
        return self.workspace.session

    def say(self, text: str) -> None:
        self.notice.say(text)

    def _triggered(self, action: QAction) -> None:
        if action.data():  # a submenu's items act for themselves
            self.run(action.data())

    def run(self, command_id: str) -> None:
        if self._has_taken_typing(only_looks=command_id in WHILE_ASKING):
            try:
                self._call(COMMANDS[command_id].module, command_id, self)
            except Refusal as reason:
                self.say(str(reason))

    def _has_taken_typing(self, *, only_looks: bool = False) -> bool:
        """And no question is open, which has to be answered before anything else is done."""
        problem = finish_typing()
        if isinstance(self._content, Workspace) and not only_looks:
            problem = problem or self._content.panel.question.claim_attention()
        if problem:
            self.say(problem)
        return not problem

    def go(self, place: Place) -> None:
        if place.kind == "command":
            self.run(place.subject)
        elif place.kind == "campaign":
            self.open(Path(place.subject))
        else:
            self.workspace.go(place)

    # Campaigns

    def open(self, path: Path) -> None:
        if self.autosave and self.autosave.file.path == path.resolve():
            return
        file = None
        try:
            file = CampaignFile(path)
            campaign = file.load()
        except Refusal as reason:
            if file:
                file.close()
            self._call("recovery", "cannot_open", self, path, reason)
        else:
            self.once_saved(partial(self.adopt, file, campaign), given_up=file.close)

    def open_unless_asking(self, path: Path) -> None:
        """An open dialog would go on to edit a campaign that is no longer saved."""
        if QApplication.activeModalWidget():
            self.say(f"Close this dialog, and then open {path.name} again.")
        else:
            self.open(path)

    def adopt(self, file: CampaignFile, campaign: Campaign) -> None:
        self.leave_campaign()
        session = Session(campaign, file.path, looks_of(campaign.game))
        session.notice.connect(self.say)
        self._safekeeping.follow(Autosave(session, file))
        visit = self.settings.visit(str(file.path))
        visit.name = campaign.title
        self.list_campaigns()
        self._show_workspace(session, Place(visit.page, visit.subject))
        self._remember_place()

    def save_to(self, session: Session, file: CampaignFile) -> None:
        session.path = file.path
        self._safekeeping.follow(Autosave(session, file))
        self._remember_place()
        self._list_again()

    def _show_workspace(self, session: Session, place: Place) -> None:
        workspace = Workspace(self._stage.parentWidget(), session, self.settings)
        workspace.command.connect(self.run)
        self.show_content(workspace)
        workspace.moved.connect(self._follow)
        workspace.go(place)
        workspace.take_focus()

    def show_content(self, content: QWidget) -> None:
        self._drop_content()
        self.notice.hide()
        self._content = content
        self._stage.addWidget(content, 1)
        self._follow()

    def _drop_content(self) -> None:
        if isinstance(self._content, Workspace):
            self._content.session.changed.disconnect(self._content.refresh)
        if self._content:
            discard(self._content)
        self._content = None

    def leave_campaign(self) -> None:
        if self.autosave:
            self._remember_place()
            self._safekeeping.follow(None)

    def once_saved(self, then: Action, given_up: Action | None = None) -> None:
        """Go on only when the work is safe, or the user has chosen to let it go."""
        if not self._has_taken_typing():
            if given_up:
                given_up()
        elif self._flush():
            then()
        else:
            self._call("campaigns", "cannot_save", self, then, given_up)

    def _keep_text(self, where: str, text: str) -> None:
        """Text that would otherwise be lost becomes a note that only the GM sees."""
        from archersheet.campaign.journal.evenings import add_note

        note = f"Left in “{where}”: {text}"
        if self.autosave and self.session.apply("Keep unfinished text", lambda c: add_note(c, note)):
            self.say(f"What was left in “{where}” is kept as a note in the journal.")

    def _flush(self) -> bool:
        untaken().give_up(self)
        return self.autosave is None or self.autosave.flush()

    def secure(self) -> bool:
        """Save all that can be saved, asking nothing: the process may be about to end. False if it failed."""
        finish_typing()
        untaken().give_up()
        is_saved = self._flush()
        if self.autosave:
            self.autosave.back_up()
        self.settings.geometry = bytes(self.saveGeometry().data())
        self._remember_place()
        return is_saved

    def _list_again(self) -> None:
        self.list_campaigns()
        self._follow()

    def list_campaigns(self) -> None:
        here = str(self.autosave.file.path) if self.autosave else ""
        self.others = [visit for visit in library.known(self.settings.recent) if visit.path != here]

    def _remember_place(self) -> None:
        if self.autosave and isinstance(self._content, Workspace):
            visit, campaign = self.settings.visit(str(self.session.path)), self.session.campaign
            visit.name, visit.game = campaign.title, campaign.game
            visit.page, visit.subject = self.workspace.place
        self.settings.save()

    def restyle(self) -> None:
        """Sizes are fixed when widgets are made, so a new text size makes them again."""
        self.settings.save()
        if self.autosave is None:
            self._apply_theme()
            return
        session, place = self.session, self.workspace.place
        untaken().give_up(self)
        self._drop_content()
        self._apply_theme()
        self._build_frame()
        self._show_workspace(session, place)
        self._safekeeping.restyle()

    def _apply_theme(self) -> None:
        theme.apply(self.settings.theme, self.settings.text_percent)

    # Following the campaign

    def _follow(self) -> None:
        workspace = self._content if isinstance(self._content, Workspace) else None
        campaign = workspace.session.campaign if workspace else None
        place = workspace.place if workspace else None
        if place and place.kind not in ("sheet", "encounter"):
            place = Place(place.kind)
        self.sidebar.refresh(campaign, workspace.campaign_pages if workspace else (), self.others, place)
        self.setWindowTitle(
            f"{campaign.title.replace('[*]', '[ *]')} – Archersheet" if campaign else "Archersheet"
        )
        met: tuple[str, ...] = ("",)
        if workspace and place:
            met += (
                "campaign",
                "encounter" if place.kind == "encounter" else "character" if workspace.character_id else "",
                "alone" * workspace.session.campaign.alone,
            )
            history = workspace.session.history
            self.commands["undo"].setText(f"&Undo {literal(history.undoText())}")
            self.commands["redo"].setText(f"&Redo {literal(history.redoText())}")
        if met != self._needs_met:
            self._needs_met = met
            for command in COMMANDS.values():
                self.commands[command.id].setEnabled(command.needs in met)
            for each in WITH_PLAYERS:
                self.commands[each].setVisible("alone" not in met)

    def _show_status(self, text: str) -> None:
        self.sidebar.status.setText(text)

    # Events

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._any_layout)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._has_taken_typing():
            event.ignore()
        elif not self._flush():
            event.ignore()
            self._call("campaigns", "cannot_save", self, self._close_regardless, None)
        else:
            self.settings.geometry = bytes(self.saveGeometry().data())
            self._remember_place()
            self._safekeeping.follow(None)
            self._drop_content()

    def _close_regardless(self) -> None:
        self.leave_campaign()
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._safekeeping.check_file()
        super().changeEvent(event)

    def _take_shortcut(self, event: QKeyEvent) -> QAction | None:
        pressed = QKeySequence((as_shortcut(event) or event).keyCombination())
        action = next((each for each in self.commands.values() if pressed in each.shortcuts()), None)
        if action and action.data() in HAND_ON:
            note_answer(event)
        return action

    def event(self, event: QEvent) -> bool:
        """A key that has only just answered a question, or handed the turn on, is no command."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if is_doubled(event):
                event.accept()  # which keeps it from being a shortcut
                return True
            self._take_shortcut(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A shortcut that a field first claimed, and then passed up."""
        if not is_doubled(event) and (action := self._take_shortcut(event)):
            action.trigger()

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self.centralWidget() or self)
        return super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        for url in event.mimeData().urls():
            if url.isLocalFile() and self._has_taken_typing():
                self._call("exchange", "take_file", self, Path(url.toLocalFile()))
