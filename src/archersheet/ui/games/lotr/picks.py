"""LotR's advancement: taking one, and spending its picks."""

from archersheet.core.base.wording import counted
from archersheet.core.model.character import Offer
from archersheet.core.model.interview import Option
from archersheet.games.lotr.character import advancement, requisites
from archersheet.games.lotr.character.model import LotrCharacter, has_spread_shot
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, Places, row
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.text import Label, explain
from archersheet.ui.widgets.theme import px

_SETTINGS = {"edge": "an edge", "ability": "an Order ability"}


class Picks(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, "Picks")
        self.left = Label(role="accent", size=18, bold=True)
        self.advancements = subject.number("advancements", "Advancements so far", width=30, bold=True)
        self.advance = Button(
            "", lambda: subject.buy(self, advancement.advancement(subject.book, subject.character))
        )
        self.options = OptionList("What picks can buy", self._buy)
        self.options.setMinimumHeight(px(200))
        self.search = SearchField(self.options, self._show_options)
        self.kind = Picker(
            "Kind", lambda _: self._show_options(), [("", "Everything"), *advancement.KINDS.items()]
        )
        self._places: Places[str, Option] = Places(lambda old: Option(old.id, old.name, objection="Taken"))
        self.spread = Label(size=12, wrap=True)
        self.add(
            row(self.left, STRETCH, Label("Advancements", "muted", 12), self.advancements, self.advance),
            row((self.search, 1), self.kind, Button("Buy", self._buy, "primary", name="Buy with picks")),
            (self.options, 1),
            self.spread,
        )
        subject.gains_changed.connect(self._show_options)

    def _offers(self) -> list[Offer[LotrCharacter]]:
        return (
            advancement.purchases(self.subject.book, self.subject.character) if self.subject.character else []
        )

    def _buy(self) -> None:
        subject, chosen = self.subject, self.options.chosen
        if chosen and chosen.id in advancement.on_offer(subject.book, subject.character):
            subject.buy(self, advancement.purchase(subject.book, subject.character, chosen.id))
        elif chosen:
            subject.session.notice.emit(f"{chosen.name} is taken already.")

    def shooting_offers(self, character: LotrCharacter) -> list[Offer[LotrCharacter]]:
        return [
            offer for offer in self._offers() if advancement.may_affect_shooting(self.subject.book, offer)
        ]

    def _show_options(self) -> None:
        gains, book = self.subject.gains, self.subject.book
        offers = sorted(self._offers(), key=lambda offer: not advancement.may_affect_shooting(book, offer))
        options = [
            Option(
                offer.key,
                offer.name,
                counted(offer.price, "pick")
                + (f"  ·  {gains.get(offer.key)}" if offer.key in gains else "")
                + (
                    f"  ·  {book.explained(record)}"
                    if (record := advancement.record_of(book, offer.key))
                    else ""
                ),
                "" if offer.objection.startswith(advancement.TOO_DEAR) else offer.objection,
            )
            for offer in offers
            if offer.key.startswith(self.kind.value)
        ]
        found = {each.id: each for each in self.search.matching(options)}
        topic = book, self.subject.body_id, self.search.text(), self.kind.value
        self.options.show_options(self._places.kept(found, topic))

    def _spread_text(self, character: LotrCharacter) -> str:
        book = self.subject.book
        setting = book.rules.setting("spread_shot")
        if setting not in _SETTINGS:
            return (
                "Spread Shot is open to anyone with a bow."
                if setting == "standard"
                else "Spread Shot is not in play."
            )
        if has_spread_shot(book, character):
            return f"Spread Shot is taken, as {_SETTINGS[setting]}."
        needs = [
            f"{'Has' if is_met else 'Still needs'} {text}"
            for text, is_met in requisites.spread_requirements(book, character)
        ]
        return "\n".join([f"Spread Shot is {_SETTINGS[setting]} in this campaign.", *needs])

    def fill(self, character: LotrCharacter) -> None:
        offer = advancement.advancement(self.subject.book, character)
        self.left.setText(f"{counted(character.picks, 'pick')} left")
        self.advancements.show_value(character.advancements)
        self.advance.relabel(f"Advance: {offer.price} XP", "Take an advancement")
        explain(
            self.advance, offer.objection or f"Gives {self.subject.book.rules['advancement_picks']} picks."
        )
        self.spread.setText(self._spread_text(character))
        self._show_options()
