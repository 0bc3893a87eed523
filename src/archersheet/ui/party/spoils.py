"""After a fight: how it came out, the arrows picked up, and who takes what."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from archersheet.campaign.fight import danger, spoils
from archersheet.campaign.fight.spoils import FATES
from archersheet.campaign.journal import log
from archersheet.campaign.journal.recap import grouped
from archersheet.core.base.records import HIGHEST_COUNT, Refusal, find
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import counted, percent
from archersheet.core.model.character import Character
from archersheet.ui.base.session import Session
from archersheet.ui.play.coin_field import CoinField
from archersheet.ui.play.telling import keep_unused, on_change
from archersheet.ui.widgets.buttons import Button, Tick
from archersheet.ui.widgets.dialogs import Dialog, captioned, form, unless_forbidden
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.painting import WoundBar
from archersheet.ui.widgets.sliced_task import SlicedTask
from archersheet.ui.widgets.text import Label, ShortLabel, explain, note, show_if
from archersheet.ui.widgets.theme import px

_MOST_FINDS = 200
_MOST_ROLLS = 6
_MOST_NAMED = 12


def _source(found: spoils.Find) -> str:
    if not found.bearers:
        return "Found here"
    return grouped(dict.fromkeys(found.bearers), 2) + "; not counted in the fight" * found.is_estimate


def _grid(stretching: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(10))
    grid.setVerticalSpacing(px(5))
    grid.setColumnStretch(stretching, 1)
    return grid


class SpoilsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, encounter_id: str = "") -> None:
        self._session, self._encounter_id = session, encounter_id
        self._outcome = outcome = spoils.outcome(session.campaign, encounter_id)
        if not outcome.party:
            raise Refusal("There is no party here.")
        rows = len(outcome.party) + len(outcome.fates) + min(len(outcome.finds), 9)
        rows += (len(outcome.prisoners[:8]) + 5) // 2 if outcome.prisoners else 0
        super().__init__(parent, "After the fight", 820, 290 + 32 * rows)
        game, encounter = self._session.game, find(self._session.campaign.encounters, encounter_id)
        self.sharers: dict[str, Tick] = {}
        self.missiles: dict[str, dict[str, NumberField]] = {}
        self.finds: list[tuple[spoils.Find, NumberField, Picker]] = []
        is_given = not (outcome.is_lost or outcome.is_shared)
        self.money = CoinField("Money to divide", game.catalogue, outcome.money * is_given)
        self.xp = NumberField("XP for each", most=HIGHEST_COUNT, value=outcome.xp * is_given, width=70)
        self.kept: dict[str, Tick] = {}
        self.courage = NumberField("Courage restored, each")
        self.split, self.overload = note(), Label(role="bad", size=12, wrap=True)
        self.money.textChanged.connect(self._show_split)
        has_courage = game.health.courage_left(outcome.party[0]) is not None
        told = {FATES[fate]: grouped(names, _MOST_NAMED) for fate, names in outcome.fates.items()}
        if encounter and encounter.ended and encounter.lifted:
            lifted = "; ".join(encounter.lifted[:_MOST_NAMED]) + "…" * (len(encounter.lifted) > _MOST_NAMED)
            told["Ended with the fight"] = lifted
        party = self._party()
        if has_courage:
            party.add(row(*captioned(self.courage), STRETCH))
        offered = [self.money] * bool(outcome.money) if outcome.is_shared else [self.money, self.xp]
        remarks = [note(words)] if (words := self._remarks()) else []
        self.suggestion = Label(role="muted", size=12)
        self._has_bounty = bool(encounter and encounter.chance is not None and encounter.money)
        self.use = Button("Use it", lambda: self.xp.show_value(self._suggested), "link", size=12)
        self.use.hide()
        advice = row((self.split, 1), self.suggestion, self.use)
        purse = column(self.overload, *remarks, row(*captioned(*offered), spacing=8), advice)
        self._suggested = 0
        if encounter and is_given and "standing" not in outcome.fates:
            SlicedTask(self, 0).start(self._suggest())
        later = "Take" if outcome.finds or outcome.money else "Recover"
        self.add_button(later if outcome.is_shared else "Share out", self._share, closes=False)
        cards = [party, *([self._prisoners()] if outcome.prisoners else [])]
        cards += [self._loot()] if outcome.finds else []
        self.present(
            ShortLabel(encounter.title if encounter else "After the fight", size=22, serif=True),
            form(*((caption, Label(text, wrap=True)) for caption, text in told.items())),
            (scrolling(holder(column(*cards, STRETCH, spacing=8))), 1),
            purse,
            leave="Later",
            focus=self.default if outcome.is_shared else self.xp,
        )
        keep_unused(self, self.money, self.xp, self.courage)
        self._show_split()
        self._weigh()
        weighing = QTimer(self, singleShot=True, interval=0)  # so that a change to every row weighs once
        weighing.timeout.connect(self._weigh)
        on_change([*self.sharers.values(), *(it for each in self.finds for it in each[1:])], weighing.start)

    def _suggest(self) -> Work[None]:
        """It takes a moment, so it never changes the number that Enter would give."""
        try:
            chance = yield from danger.chance_of(self._session.campaign, self._encounter_id)
        except Refusal:  # there were no foes
            return
        self._suggested = danger.reward(self._session.game.rules["danger_xp"], chance)
        reward = f"{self._suggested} XP{' and a bounty' * self._has_bounty}"
        self.suggestion.say(f"Our suggestion: {reward}, for a fight won {percent(chance)} of the time")
        show_if(self.use, self._suggested != self.xp.typed)

    def _remarks(self) -> str:
        outcome, words = self._outcome, []
        if outcome.is_shared:
            words.append("The spoils of this fight have been shared out. Undo takes that back.")
        elif outcome.is_lost:
            words.append("The party has lost, so nothing is given unless you enter it.")
        if words and outcome.money:
            words.append(f"{self._session.game.catalogue.money_text(outcome.money)} lies here.")
        return " ".join([*words, *outcome.rolled[:_MOST_ROLLS]])

    def _party(self) -> Card:
        card, grid, health = Card("The party, and who shares"), _grid(3), self._session.game.health
        for place, body in enumerate(self._outcome.party):
            is_due = not body.dead and body.attendance == "present"
            tick = Tick(body.title[:30], lambda _: self._show_split(), on=is_due, name=f"{body.title} shares")
            self.sharers[body.id] = tick
            bar = WoundBar(f"Wounds of {body.title}")
            bar.show_wounds(0 if body.dead else health.wounds_left(body), health.full_wounds(body))
            bar.setFixedWidth(px(90))
            conditions = ShortLabel(", ".join(each.name for each in body.conditions), "bad", 12)
            for at, widget in enumerate((tick, bar, Label(health.text(body)), conditions)):
                grid.addWidget(widget, place, at)
            missiles = (row(STRETCH, Label(text, "muted", 12), field) for text, field in self._missiles(body))
            grid.addLayout(column(*missiles, spacing=2), place, 4)
        card.add(grid)
        return card

    def _missiles(self, body: Character) -> list[tuple[str, NumberField]]:
        likely, rows = self._outcome.missiles[body.id], []
        self.missiles[body.id] = {}
        for item in (item for item in body.items if item.shot):
            name = f"{body.title}, {item.label}: found, of {item.shot}"
            field = self.missiles[body.id][item.id] = NumberField(
                name, most=item.shot, value=likely.get(item.id, 0)
            )
            rows.append((f"{item.name[:24]}: {item.shot} shot. Found", field))
        return rows

    def _prisoners(self) -> Card:
        card, grid = Card("Prisoners: tick those to keep as NPCs, for a later scene"), _grid(3)
        for place, body in enumerate(self._outcome.prisoners):
            text = f"{body.title[:24]}, {self._session.game.health.text(body)}"
            self.kept[body.id] = Tick(text, name=f"Keep {body.title} as an NPC")
            grid.addWidget(self.kept[body.id], *divmod(place, 2))
        card.add(grid)
        return card

    def _loot(self) -> Card:
        card, grid = Card("Left behind" if self._outcome.is_shared else "Loot"), _grid(1)
        living = [(each.id, each.title) for each in self._outcome.party if not each.dead]
        ids = [key for key, _ in living]
        for place, found in enumerate(self._outcome.finds[:_MOST_FINDS]):
            item = found.item
            count = NumberField(f"{item.name}: how many", most=HIGHEST_COUNT, value=item.quantity)
            # What the GM put there is meant to be found. What foes wore would only weigh the party down.
            users = spoils.users_of(self._session.campaign, item, ids)
            evenly = "Among its shooters" if users else "Divided evenly"
            options = [("", "Left behind"), (spoils.EVERYONE, evenly), *living]
            usual = (users or ids)[0] if living and item.quantity == 1 else spoils.EVERYONE
            is_left = found.bearers or self._outcome.is_lost or self._outcome.is_shared
            taker = Picker(f"{item.name}: who takes it", None, options, "" if is_left else usual)
            taker.setMaximumWidth(px(200))
            name = ShortLabel(item.label)
            explain(name, item.note)
            name.setMaximumWidth(px(260))
            source = ShortLabel(_source(found), "muted", 12)
            for at, widget in enumerate((name, source, count, taker)):
                grid.addWidget(widget, place, at)
            self.finds.append((found, count, taker))
        card.add_tools(Button("Take everything", self._take_all, "small", size=12))
        card.add(grid)
        if rest := self._outcome.finds[_MOST_FINDS:]:
            card.add(note(f"{counted(len(rest), 'more find')} will not fit here, and will be left behind."))
        return card

    def _take_all(self) -> None:
        for _, _, taker in self.finds:
            if not taker.value:
                taker.setCurrentIndex(1)

    @property
    def _among(self) -> list[str]:
        return [each for each, tick in self.sharers.items() if tick.isChecked()]

    @property
    def _taken(self) -> spoils.Taken:
        return [
            (replace(found.item, quantity=count.typed), taker.value)
            for found, count, taker in self.finds
            if taker.value and count.typed
        ]

    def _weigh(self) -> None:
        self.overload.say(spoils.overloads(self._session.campaign, self._among, self._taken))

    def _show_split(self) -> None:
        try:
            amounts = sorted(set(spoils.divided(self.money.amount, self._among).values()))
        except Refusal as reason:
            self.split.setText(str(reason))
            return
        each = " or ".join(map(self._session.game.catalogue.money_text, amounts))
        self.split.setText(
            f"That is {each} each, among {len(self._among)}." if any(amounts) and self._among[1:] else ""
        )

    def _share(self) -> None:
        shares = spoils.Shares(
            self._among,
            {
                body: {item: field.typed for item, field in fields.items()}
                for body, fields in self.missiles.items()
            },
            self._taken,
            self.money.amount,
            self.xp.typed,
            self.courage.typed,
            self._outcome,
            [each for each, tick in self.kept.items() if tick.isChecked()],
        )
        session = self._session

        def go() -> None:
            session.edit("After the fight", lambda c: spoils.share_out(c, self._encounter_id, shares))
            session.notice.emit(f"{log.latest(session.campaign.log).title}. Undo takes it back.")
            self.accept()

        unless_forbidden(self, spoils.objection(session.campaign, self.sharers), go)
