"""One box that finds and does anything, and says beforehand what Enter will do."""

from archersheet.core.base.records import Refusal
from archersheet.core.model.interview import Option
from archersheet.ui.finder import chance, sources
from archersheet.ui.finder.finds import Find, Here, Index
from archersheet.ui.finder.phrases import phrase
from archersheet.ui.play.telling import Preview
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.dialogs import Dialog
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.secret_tick import SecretTick
from archersheet.ui.widgets.text import show_if

_USUAL_DICE = ("d100", "d6", "2d6", "d10", "d4", "d8", "d3", "d20")


class Finder(Dialog):
    """With `dice`, it starts on the usual dice. Anything else may still be typed."""

    def __init__(self, here: Here, *, dice: bool = False, start: str = "") -> None:
        about = f" for {here.subject.character.title}" if here.subject else ""
        super().__init__(here.window, "Roll dice" if dice else f"Find or do anything{about}", 600, 460)
        self._here, self._dice = here, dice
        self._index: Index | None = None
        self._found: list[Find] = []
        self.preview = Preview(lambda: self._chosen.enter(), lines=2)
        self.refused.connect(self.preview.give_way)
        self.secret = SecretTick(self._keep_secret)
        self.results = OptionList("Found", self.press_default, self._follow)
        coins = here.window.session.game.catalogue.coinage.examples.partition(",")[0]
        hint = (
            "2d6+3, or with your own roll 2d6+3 = 4 5"
            if dice
            else f"A test, 2d6+3, pay {coins}, a rule, a question?"
        )
        self.search = SearchField(self.results, self._look, hint)
        self.search.setFont(theme.font(17))
        self.add_button("Do it", self._act, closes=False)
        self.present(self.search, row((self.preview, 1), self.secret), (self.results, 1), leave="Close")
        self.search.setText(start)
        self.search.setCursorPosition(0)
        self._look()

    @property
    def _chosen(self) -> Find:
        if self.results.chosen is None:
            raise Refusal("Nothing matches. Try fewer letters.")
        return self._found[int(self.results.chosen.id)]

    def _finds(self, text: str) -> list[Find]:
        if not text and self._dice:
            return [find for each in _USUAL_DICE if (find := phrase(self._here, each))]
        asked, has_faces, faces = text.partition("=")
        if "?" in (asked.strip()[-1:], text[-1:]) and not asked.lower().startswith("note"):
            return chance.questions(self._here, asked, faces.strip("? "))
        if found := phrase(self._here, text):
            return [found]
        if has_faces:
            return Index(chance.tables(self._here, faces)).search(asked)
        self._index = self._index or Index(sources.everything(self._here))
        return self._index.search(text)

    def _look(self, chosen: str = "0") -> None:
        self.problem.say("")
        kept = self.results.chosen.name if self.results.chosen and "=" in self.search.text() else None
        self._found = self._finds(self.search.text().strip())
        options = [
            Option(str(place), each.name, "  ·  ".join(filter(None, (each.kind, each.keys))))
            for place, each in enumerate(self._found)
        ]
        self.results.show_options(options, next((it.id for it in options if it.name == kept), chosen))

    def _follow(self) -> None:
        secret = self._chosen.secret if self.results.chosen else None
        self.preview.follow()
        self.secret.setChecked(bool(secret))
        show_if(self.secret, secret is not None and not self._here.window.session.campaign.alone)

    def _keep_secret(self, secret: bool) -> None:
        self._here, self._index = self._here._replace(secret=secret), None
        self._look(self.results.chosen.id if self.results.chosen else "0")

    def _act(self) -> None:
        """The box gives way first, so that whatever comes next gets the keys."""
        chosen = self._chosen
        self.hide()
        try:
            chosen.act()
        except Refusal:
            self.show()
            raise
        self.accept()
