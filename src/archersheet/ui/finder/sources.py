"""Everything that the box finds by name. What a player wants most often comes first."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from archersheet.campaign.own_content import origin_of
from archersheet.core.base.wording import spoken
from archersheet.core.game.checks import Attempt, Topic
from archersheet.core.model.character import Character
from archersheet.core.model.content import offered
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.effects import Feature
from archersheet.core.model.magic import Spell
from archersheet.ui.base.page import Place
from archersheet.ui.base.subject import Subject
from archersheet.ui.dialogs.about import AboutDialog
from archersheet.ui.dialogs.rolling import roll_test
from archersheet.ui.finder import chance
from archersheet.ui.finder.finds import Find, Here
from archersheet.ui.menus import COMMANDS
from archersheet.ui.play import selling, spells
from archersheet.ui.sheet import shop

_FOUND_OTHERWISE = ("spells", "tests")
_OTHER_WORDS = {"who_rolls": "the app or players roll their own dice"}


def everything(here: Here) -> Iterator[Find]:
    if here.subject:
        yield from _tests(here, here.subject)
        if fletch := here.window.session.looks.fletch:
            gist = "Enter makes arrows, a bow or a string."
            yield Find("Fletching", "Make", lambda: gist, partial(fletch, here.window, here.subject), gist)
    yield from commands(here)
    yield from _places(here)
    yield from chance.tables(here)
    if here.subject:
        yield from _spells(here, here.subject)
    yield from _foes(here)
    if here.subject:
        yield from _trade(here, here.subject)
    yield from _features(here)
    yield from _rules(here)


def _tests(here: Here, subject: Subject[Character, object]) -> Iterator[Find]:
    checks, body = subject.game.checks, subject.character

    def enter(topic: Topic) -> str:
        check = checks.check(body, Attempt(topic.id))
        return f"Enter opens {body.title}'s test, at {check.figure}. {check.objection or topic.gist}"

    for topic in checks.topics(body):
        act = partial(roll_test, here.window, subject, topic.id)
        yield Find(topic.name, "Test", partial(enter, topic), act, f"roll {topic.id}")


def commands(here: Here) -> Iterator[Find]:
    for command in COMMANDS.values():
        action = here.window.commands[command.id]
        if action.isEnabled() and command.id != "finder":
            name = command.text.replace("&", "").rstrip("…")
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            find = here.place(name, "Command", f"Enter runs “{name}”.", Place("command", command.id))
            yield find._replace(words=f"{spoken(command.id)} {_OTHER_WORDS.get(command.id, '')}", keys=keys)


def _places(here: Here) -> Iterator[Find]:
    campaign = here.window.session.campaign
    for noun, bodies in (("Character", campaign.characters), ("NPC", campaign.npcs)):
        for body in bodies:
            yield here.place(body.title, noun, "Enter opens the sheet.", Place("sheet", body.id))
    for encounter in campaign.encounters:
        yield here.place(encounter.title, "Encounter", "Enter opens it.", Place("encounter", encounter.id))
    for kind, name, *_ in here.window.workspace.campaign_pages:
        yield here.place(name, "Page", "Enter opens the page.", Place(kind))


def _spells(here: Here, subject: Subject[Character, object]) -> Iterator[Find]:
    magic, body = subject.game.magic, subject.character

    def casting(spell: Spell) -> str:
        prospect = magic.prospect(body, spell)
        return f"Enter opens the casting. {prospect.objection or prospect.working} {spell.gist}"

    def learning(spell: Spell) -> str:
        return f"{spell.gist} {body.title} does not know it: Enter offers to learn it."

    for spell in magic.known(body):
        act = partial(spells.cast, here.window, subject, spell)
        yield Find(spell.name, "Known spell", partial(casting, spell), act, "cast")
    for spell in offered(magic.spells):
        if spell.id not in body.affairs.spells:
            learn = partial(spells.learn, here.window, subject, spell.id)
            yield Find(spell.name, "Spell", partial(learning, spell), learn, f"cast learn {spell.school}")


def _foes(here: Here) -> Iterator[Find]:
    for key, name in here.window.session.game.catalogue.ids("foes").items():
        yield here.place(
            name, "Creature", "Enter shows it in the Library.", Place("library", f"foes/{key}"), "foe"
        )


def _trade(here: Here, subject: Subject[Character, object]) -> Iterator[Find]:
    catalogue = subject.game.catalogue
    for ware in catalogue.wares():
        price = f"It costs {catalogue.money_text(ware.price)}. " if ware.price else ""
        enter = partial(str, f"{price}Enter opens the shop at it. {ware.note}")
        act = partial(shop.add_gear, here.window, subject, ware.ref)
        yield Find(ware.name, "Buy", enter, act, f"price {ware.kind}", with_count=act)
    for item in subject.character.items:
        if item.quantity:
            enter = partial(str, "Enter offers to sell it or hand it over.")
            sell = partial(selling.sell_or_give, here.window, subject, item.id)
            yield Find(item.label, "Sell", enter, sell, "give", with_count=sell)


def _features(here: Here) -> Iterator[Find]:
    """Skills, edges, abilities, traits and conditions: whatever says in a line what it does."""
    session = here.window.session

    def enter(row: Feature) -> str:
        return f"{gist_of(row)} Enter shows all that it does."

    def show(row: Feature) -> None:
        AboutDialog(here.window, row.name).tell(session.game, row)

    for kind in session.campaign.content.kinds():
        for row in () if kind in _FOUND_OTHERWISE else offered(session.game.catalogue.records(kind)):
            if not isinstance(row, Feature):
                break
            yield Find(row.name, spoken(kind), partial(enter, row), partial(show, row))


def _rules(here: Here) -> Iterator[Find]:
    rules, campaign = here.window.session.game.rules, here.window.session.campaign
    for rule in rules.catalogue.values():
        now = f"Now {rule.shown(rules.values[rule.id])} ({origin_of(campaign, rule)})."
        enter = f"{now} {rule.explanation} Enter opens it under House rules."
        yield here.place(rule.name, "Rule", enter, Place("rules", rule.id), rule.group)
