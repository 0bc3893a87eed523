"""Typing LotR's skills, edges, flaws, abilities and orders onto a sheet, and off it. No picks are paid."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal, find, put, without
from archersheet.core.base.wording import counted, listed
from archersheet.core.model.content import offered
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.effects import Feature
from archersheet.core.model.interview import Option
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.birthright import missing_abilities, ways_to_take
from archersheet.games.lotr.character.model import LotrCharacter, RankedSkill, abilities_of
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS
from archersheet.games.lotr.pasted import entries
from archersheet.ui.dialogs.about import AboutDialog
from archersheet.ui.games.lotr.typed import LotrSubject
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import Piece, row
from archersheet.ui.widgets.lists import PickDialog, pick
from archersheet.ui.widgets.text import ShortLabel, note
from archersheet.ui.widgets.theme import px


def _edit(
    subject: LotrSubject, label: str, told: str, change: Callable[[LotrCharacter], LotrCharacter]
) -> None:
    subject.session.edit(label, subject.editing(change, told))


def add_skill(parent: QWidget, subject: LotrSubject) -> None:
    book, ranks = subject.book, NumberField("Ranks", least=1, value=1)

    def add() -> None:
        option, typed = dialog.chosen, entries.skill(book, dialog.search.text().strip())
        if option.id not in ("", typed.id):
            typed = RankedSkill(option.id, option.name)
        held = subject.character.ranks(typed.id)
        more = max(0, (typed.ranks or ranks.typed) - held)
        if not (more or typed.specialties):
            raise Refusal(f"{typed.name} is on the sheet already, with {counted(held, 'rank')}.")

        def given(body: LotrCharacter) -> LotrCharacter:
            for name in typed.specialties:
                body = granted(book, body, "specialty", f"{typed.id}/{name}")
            return granted(book, body, "rank", typed.id, more)

        _edit(subject, f"Add {typed.name}", f"{counted(held + more, 'rank')} in {typed.name} typed in", given)

    known = {skill.id for skill in subject.character.skills}
    options = [
        Option(key, name, objection="On the sheet already")
        if key in known
        else Option(key, name, gist_of(book.skill(key)))
        for key, name in book.skill_ids.items()
    ]
    dialog = PickDialog(
        parent, "Add a skill", options, free=True, means=partial(subject.game.catalogue.find, "skills")
    )
    dialog.add_button("Add", add)
    dialog.present(form(ranks))


def remove_skill(subject: LotrSubject, skill_id: str) -> None:
    if skill := find(subject.character.skills, skill_id):
        told = f"{skill.name}, with {counted(skill.ranks, 'rank')}, is taken off the sheet"
        subject.remove(skill.name, lambda body: replace(body, skills=without(body.skills, skill_id)), told)


def edit_skill(parent: QWidget, subject: LotrSubject, skill_id: str) -> None:
    skill = find(subject.character.skills, skill_id)
    if skill is None:
        return
    usual = subject.book.specialties(skill_id)
    ranks = NumberField("Ranks", value=skill.ranks)
    specialties = TextField(
        "Specialties",
        text=", ".join(skill.specialties),
        hint=f"Such as {listed(usual[:3], 'or')}" * bool(usual),
    )

    def keep() -> None:
        spelt = Names({name: name for name in usual})
        typed = (each.strip() for each in specialties.text().split(","))
        names = tuple(dict.fromkeys(spelt.find(each) or each for each in typed if each))
        is_as_shown = specialties.text() == ", ".join(skill.specialties)  # one of them may hold a comma
        changed = replace(skill, ranks=ranks.typed, specialties=skill.specialties if is_as_shown else names)
        if changed != skill:
            told = (
                f"{skill.name} is set to {', '.join([counted(changed.ranks, 'rank'), *changed.specialties])}"
            )
            _edit(subject, skill.name, told, lambda body: replace(body, skills=put(body.skills, changed)))

    dialog = AboutDialog(parent, skill.name)
    dialog.add_button("Keep", keep)
    dialog.add_button("Remove the skill", lambda: remove_skill(subject, skill_id), risky=True)
    dialog.tell(subject.game, subject.book.skill(skill_id), form(ranks, specialties))


def add_trait(parent: QWidget, subject: LotrSubject) -> None:
    book = subject.book
    options = [
        Option(f"edge:{each.id}", each.name, f"{'Flaw' if each.flaw else 'Edge'}. {book.explained(each)}")
        for each in offered(book.edges)
    ]
    options += [
        Option(
            f"ability:{name}", name, f"{'Racial' if each.races else 'Order'} ability. {book.explained(each)}"
        )
        for each in offered(book.abilities)
        for name in ways_to_take(book, each).values()
    ]
    unlisted = {name for order in offered(book.orders) for name in order.abilities if not book.ability(name)}
    options += [Option(f"ability:{name}", name, "Order ability") for name in unlisted]
    options += [Option(f"order:{each.id}", each.name, f"Order. {each.gist}") for each in offered(book.orders)]
    options += [
        Option(f"favoured:{key}", key.title(), "Make it favoured, or not")
        for key in (*ATTRIBUTES, *REACTIONS)
    ]

    def add(option: Option) -> None:
        kind, _, name = (option.id or f"ability:{option.name}").partition(":")
        step = -1 if kind == "favoured" and name in subject.character.favoured else 1
        state = "typed in" if kind != "favoured" else "now favoured" if step > 0 else "no longer favoured"
        _edit(
            subject,
            f"Add {option.name}",
            f"{option.name} is {state}",
            lambda body: granted(book, body, kind, name, step),
        )

    def means(text: str) -> str:
        return f"edge:{subject.game.catalogue.find('edges', text)}"

    pick(parent, "Add an edge, flaw, ability or order", options, add, free=True, means=means)


def _held(subject: LotrSubject, key: str) -> tuple[str, Feature | None]:
    book, character = subject.book, subject.character
    kind, _, name = key.partition(":")
    if kind == "ability":
        return name, dict(abilities_of(book, character))[name]
    shown = find(character.traits, name) if kind == "edge" else find(character.orders, name)
    return shown.name if shown else name, (book.edges if kind == "edge" else book.orders).get(name)


def remove_trait(subject: LotrSubject, key: str) -> None:
    (kind, _, which), (name, _) = key.partition(":"), _held(subject, key)
    told = f"{name} is taken off the sheet"
    subject.remove(name, lambda body: granted(subject.book, body, kind, which, -1), told)


def about_trait(parent: QWidget, subject: LotrSubject, key: str) -> None:
    name, record = _held(subject, key)
    picks = subject.character.taken(key.removeprefix("edge:"))
    dialog = AboutDialog(parent, name)
    dialog.add_button("Remove it", lambda: remove_trait(subject, key), risky=True)
    dialog.tell(
        subject.game, record, facts=[f"Taken {picks} times: each bonus counts for each."] * (picks > 1)
    )


def offer_racial(parent: QWidget, subject: LotrSubject) -> None:
    """For a character who was typed in, or made before races had abilities."""
    book, offers = subject.book, []
    pieces: list[Piece] = [note("What the sheet already counts for the race is not counted again.")]
    for ability in missing_abilities(book, subject.character):
        ways = [(held, choice) for choice, held in ways_to_take(book, ability).items()]
        tick = Tick(ability.name, on=True)
        tick.setMinimumWidth(px(170))
        before = next((f"{ability.name} ({book.name(each)})" for each in ability.in_place_of), "")
        way = (
            Picker(f"{ability.name}: which?", options=[("", "Choose later"), *ways], chosen=before)
            if ability.choices
            else None
        )
        offers.append((tick, way, ability.name))
        pieces.append(
            row(
                tick,
                (ShortLabel(ability.gist if ability.choices else book.explained(ability), "muted", 12), 1),
                *([way] if way else ()),
            )
        )

    def add() -> None:
        ticked = (way.value if way else name for tick, way, name in offers if tick.isChecked())
        names = list(filter(None, ticked))

        def given(body: LotrCharacter) -> LotrCharacter:
            for name in names:
                body = granted(book, body, "ability", name)
            return body

        if names:
            _edit(subject, "Add racial abilities", f"gains {listed(names)}", given)

    dialog = Dialog(parent, "Racial abilities", 780)
    dialog.add_button("Add them", add)
    dialog.present(*pieces)
