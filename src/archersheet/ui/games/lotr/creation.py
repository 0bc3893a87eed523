"""Making a LotR hero on one page. Nothing reaches the campaign before Finish."""

from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.characters import add_character
from archersheet.campaign.journal.log import allowed_anyway
from archersheet.core.base.wording import counted, listed, signed, sort_key
from archersheet.core.chance.lines import total
from archersheet.core.model.content import base_of
from archersheet.core.model.effect_words import gist_of
from archersheet.games.lotr.character import advancement, model
from archersheet.games.lotr.character.advancement import held
from archersheet.games.lotr.character.check_lines import test_lines
from archersheet.games.lotr.character.making import METHOD, POINTS, Asked, Choices, Making, roll_the_rest
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, Attribute, Edge
from archersheet.ui.base.page import Host, Place
from archersheet.ui.games.lotr.creation_lists import PicksLeft, Ranks, Wish, Wishes
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.cells import Cell
from archersheet.ui.widgets.dialogs import Dialog, ask, unless_forbidden
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, Beside, Card, Row, Rows, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

_MOST_MARKS = 4
_HELP = "Click a mark to fill up to it. By keys: letters find a row, and a digit, + or − sets it."


def _labelled(label: Label, field: QWidget) -> QWidget:
    label.setFixedWidth(px(96))
    return holder(row(label, (field, 1)))


def _rolls_in(text: str) -> list[int]:
    return [int(word) for word in text.replace(",", " ").split() if word in map(str, range(2, 13))]


class _Question(Row[Asked]):
    def __init__(self, page: HeroPage) -> None:
        super().__init__()
        self.label = ShortLabel()
        self.picker = Picker("", lambda chosen: page.answer(self.value.name, chosen))
        self.setLayout(row(_labelled(self.label, self.picker)))

    def fill(self) -> None:
        name, options, chosen = self.value
        self.label.setText(name)
        self.picker.setAccessibleName(name)
        rows = [(each.id, "  ·  ".join(filter(None, (each.name, each.detail)))) for each in options]
        self.picker.show_options([("", "Choose…")] * (not chosen) + rows, chosen.id if chosen else "")
        explain(self.picker, chosen.detail if chosen else "")


class HeroPage(Dialog):
    def __init__(self, host: Host, choices: Choices, name: str) -> None:
        super().__init__(host.window(), "New character", 1500, 880)
        self._host, self._book, self.choices = host, cast("Book", host.session.game.catalogue.book), choices
        self.name = TextField("Name", text=name, hint="Can wait")
        self.questions = Rows(partial(_Question, self), spacing=4)
        self.rolls = TextField("Your rolls of 2d6", self._take_rolls, hint="Such as 7 11 5")
        self._rolls_row = _labelled(Label("Your 2d6"), self.rolls)
        self.left = PicksLeft("Picks left", self._roll)
        self.skills = Ranks("Skills", self._wish, self._describe)
        self.skills.across = 2 if self.screen().availableSize().width() >= px(1250) else 1
        self.edges = Wishes("Edges", self._wish, self._describe)
        self.others = Wishes("Abilities, specialties and more", self._wish, self._describe)
        self.detail = ShortLabel(_HELP, "muted", 12)
        named = _labelled(Label("Name"), self.name)
        questions = scrolling(holder(column(named, self.questions, self._rolls_row, STRETCH, spacing=4)))
        questions.setFixedWidth(px(290))
        self.add_button("Finish", self._finish, closes=False)
        self.add_button("Roll the rest", self._roll, closes=False).setShortcut("Ctrl+R")
        lists = column(
            (_listing("Edges", self.edges), 3), (_listing(self.others.accessibleName(), self.others), 2)
        )
        skills = _listing("Skills: the order's are in bold", self.skills)
        scores = self._scores()
        self._show()
        self.present(
            scores,
            self.left,
            (row(questions, (skills, 2 + 2 * self.skills.across), (lists, 5), spacing=8), 1),
            self.detail,
            focus=self.name,
        )

    def _scores(self) -> QWidget:
        self.favoured: dict[str, Tick] = {
            key: Tick(key.title(), partial(self._wish, f"favoured:{key}"), name=f"Favour {key.title()}")
            for key in (*ATTRIBUTES, *REACTIONS)
        }
        self.fields = {
            key: NumberField(f"{key.title()} before race", partial(self._set_score, key), most=30, width=34)
            for key in ATTRIBUTES
        }
        for attribute, field in self.fields.items():
            field.textEdited.connect(partial(self._keep_score, attribute))
        derived = ("Defence", "Health", "Courage")
        self.figures = {key: Label(size=16, bold=True) for key in (*self.favoured, *derived)}
        attributes = Card("Attributes: type a score before race, and tick the two favoured", margin=7)
        results = Card("Reactions: tick the favoured one", margin=7)
        scores, others = row(), row()
        for key, figure in self.figures.items():
            caption = self.favoured.get(key) or Label(key)
            if key in self.fields:
                scores.addLayout(column(caption, row(self.fields[key], (figure, 1)), spacing=2), 1)
            else:
                others.addLayout(column(caption, figure, spacing=2), 1)
        attributes.add(scores)
        results.add(others)
        return Beside(1200, (attributes, 6), (results, 5))

    def answer(self, question: str, chosen: str) -> None:
        self.choices.answers[question] = chosen
        if question == METHOD:
            self.choices.scores.clear()
            if chosen == "dice" and not self.choices.rolls:
                self._roll(POINTS)
        self._show()

    def _take_rolls(self, text: str) -> None:
        self.choices.rolls = _rolls_in(text)
        self.choices.scores.clear()
        self._show()

    def _keep_score(self, key: Attribute, _: str) -> None:
        """Typing the score that is there already commits nothing, but must keep it there too."""
        self.choices.scores.setdefault(key, self.making.scores[key])

    def _set_score(self, key: Attribute, score: int) -> None:
        self.choices.scores[key] = score
        self._show()

    def _wish(self, key: str, count: int) -> None:
        self.choices.wanted[key] = count if count > held(self.making.given, key) else 0
        self._show()

    def _roll(self, only: str = "") -> None:
        roll_the_rest(self._book, self.choices, self._host.session.rng, only)
        self._show()

    def _describe(self, cell: Cell) -> None:
        if not self.making.objections:
            self.detail.take_role("muted")
            self.detail.say(cell.hint.replace("\n", "  "))

    def _cost(self, key: str) -> list[str]:
        pools = [pool.name.lower() for pool in self.making.pools if key in pool.keys]
        return [*pools, counted(self.making.price(key), "free pick")]

    def _skill(self, key: str) -> Wish:
        book, making, skill = self._book, self.making, key.removeprefix("rank:")
        name, ranks = book.skill_name(skill), held(making.made, key)
        cell = Cell(
            key,
            name,
            counted(ranks, "rank"),
            signed(total(test_lines(book, making.made, skill), "roll")),
            share=base_of(skill) in making.order.skills,
            hint=f"{name}. {book.explained(book.skill(skill))}\nPaid by {listed(self._cost(key), 'or')}.",
        )
        return Wish(cell, held(making.given, key), ranks, book.rules["creation_rank_cap"])

    def _other(self, key: str) -> Wish:
        book, making, cost = self._book, self.making, self._cost(key)
        name, record = advancement.terms(book, making.made, key)[0], advancement.record_of(book, key)
        count = held(making.made, key)
        parts = ["" if count else making.objection(key)]
        if record:  # its numbers first, since a row may have no room for both
            parts += [book.figures(record, max(1, count)), gist_of(record)]
        elif key.startswith("specialty:"):
            parts.append(f"A specialty: {signed(book.rules['specialty'])} whenever it applies.")
        text = " ".join(filter(None, parts))
        hint = f"{name}. {text}\nPaid by {listed(cost, 'or')}."
        most = min(record.max_picks, _MOST_MARKS) if isinstance(record, Edge) else 1
        cell = Cell(key, name, text, f"{count} taken" * bool(count), hint=hint, aside=cost[0])
        return Wish(cell, held(making.given, key), count, max(most, count))

    def _show_lists(self) -> None:
        making = self.making
        places = {key: place for place, pool in reversed(list(enumerate(making.pools))) for key in pool.keys}
        bare = replace(making.given, skills=making.made.skills)
        keys = sorted(
            advancement.on_offer(self._book, bare),
            key=lambda key: (places.get(key, len(making.pools)), "ranged-combat" not in key),
        )
        skills = [self._skill(key) for key in keys if key.startswith("rank:")]
        skills.sort(key=lambda each: sort_key(each.cell.name))
        depth = -(-len(skills) // self.skills.across)  # so that each column reads downwards
        self.skills.show_wishes([each for top in range(depth) for each in skills[top::depth]])
        self.edges.show_wishes([self._other(key) for key in keys if key.startswith("edge:")])
        self.others.show_wishes([self._other(key) for key in keys if not key.startswith(("rank:", "edge:"))])

    def _show(self) -> None:
        book = self._book
        self.making = making = Making(book, self.choices)
        made = making.made
        self.questions.show_values(sorted(making.asked, key=lambda each: each.name == METHOD))  # by its rolls
        show_if(self._rolls_row, self.choices.answers[METHOD] == "dice")
        if _rolls_in(self.rolls.text()) != self.choices.rolls:
            self.rolls.setText(" ".join(map(str, self.choices.rolls)))
        for key, tick in self.favoured.items():
            tick.setChecked(key in made.favoured)
        for key, field in self.fields.items():
            field.show_value(making.scores[key])
            self.figures[key].setText(f"{made.attributes[key]} ({signed(model.modifier(book, made, key))})")
        figures = {key: signed(model.reaction(book, made, key).value) for key in REACTIONS} | {
            "Defence": model.defence(book, made).value,
            "Health": model.health(book, made).value,
            "Courage": made.courage,
        }
        for name, figure in figures.items():
            self.figures[name].setText(str(figure))
        self.left.show_left(making.left)
        self._show_lists()
        self.detail.take_role("bad" if making.objections else "muted")
        self.detail.say(" ".join(making.objections) or _HELP)

    def reject(self) -> None:
        self._host.session.unfinished = partial(HeroPage, self._host, self.choices, self.name.text())
        super().reject()

    def _finish(self) -> None:
        def roll() -> None:
            self._roll()
            self._add_if_allowed()

        if still_open := self.making.still_open:
            answers = [("Roll them and finish", roll), ("Finish without them", self._add_if_allowed)]
            ask(self, "Not all is chosen", f"Still open: {listed(still_open)}.", answers, "Go back")
        else:
            self._add_if_allowed()

    def _add_if_allowed(self) -> None:
        objection = " ".join(self.making.objections)
        unless_forbidden(self, objection, lambda: self.attempt(lambda: self._add(objection), closes=True))

    def _add(self, objection: str) -> None:
        making, session = self.making, self._host.session
        hero = replace(making.made, name=self.name.text() or making.made.name)
        lines = [f"{each.name}: {each.chosen.name}" for each in making.asked if each.chosen]
        if self.choices.answers[METHOD] == "dice":
            lines.append(f"2d6 for attributes: {listed(map(str, self.choices.rolls))}")
        lines += allowed_anyway(objection)
        session.edit(
            "New character", lambda campaign: add_character(campaign, hero, "joins the party", lines)
        )
        session.unfinished = None
        self._host.go(Place("sheet", hero.id))


def make_hero(host: Host, name: str, race: str, order: str) -> None:
    game, rng = host.session.game, host.session.rng
    race = race or rng.choice(list(game.catalogue.ids("races")))
    order = order or rng.choice(game.creation.first_careers()).id
    HeroPage(host, Choices({"Race": race, "Order": order}), name)


def _listing(title: str, cells: Wishes) -> Card:
    card = Card(title, margin=7)
    area = scrolling(holder(column(cells, STRETCH)))
    area.setMinimumHeight(px(30))
    card.add((area, 1))
    return card
