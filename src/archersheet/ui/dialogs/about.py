"""All that one skill, edge or ability does, and how sure its source is."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.effect_words import gist_of, in_words
from archersheet.core.model.effects import Feature
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import STRETCH, Piece, row
from archersheet.ui.widgets.source_mark import SourceMark
from archersheet.ui.widgets.text import Label, ShortLabel, note


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name, 520)

    def tell[C: Character](
        self, game: Game[C], feature: Feature | None, *pieces: Piece, facts: Sequence[str] = ()
    ) -> None:
        effects = [in_words(each, game.rules, game.name_of) for each in (feature.effects if feature else ())]
        notes = [*facts, "" if feature else "It is not in the Library. Add it there to give it effects."]
        marks = [SourceMark(feature.provenance, is_unchecked=feature.is_unchecked)] if feature else []
        self.present(
            row(ShortLabel(self.windowTitle(), size=20, serif=True), *marks, STRETCH),
            Label(gist_of(feature), wrap=True),
            *([Label("\n".join(f"•  {each}" for each in effects[:20]), wrap=True)] if effects else ()),
            note("\n".join(filter(None, notes))),
            *pieces,
            leave="Close",
        )
