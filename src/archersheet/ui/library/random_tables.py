"""What the Library adds to a random table's card: rolling on it."""

from archersheet.campaign.play.prompts import on_table
from archersheet.core.base.records import Refusal
from archersheet.ui.base.page import Host, RecordPart
from archersheet.ui.play.prompts import tell
from archersheet.ui.widgets.buttons import Button


class TablePart(RecordPart):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.deed = Button("Roll on it", self._roll, "primary", hint="Only the GM's journal has the result")

    def _roll(self) -> None:
        session = self.workspace.session
        table = session.game.catalogue.book.random_tables[self.record.id]
        try:
            tell(self.workspace, on_table(session.campaign, table, session.dice()))
        except Refusal as reason:
            session.notice.emit(str(reason))
