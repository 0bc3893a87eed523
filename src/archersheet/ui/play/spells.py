"""Dialogs to learn a spell, to write one's own, and to cast it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play import spells
from archersheet.campaign.play.leisure import busy, fight_of
from archersheet.core.base.records import MOST_ARROWS, find
from archersheet.core.base.wording import in_yards, percent, sort_key
from archersheet.core.chance.dice import Dice
from archersheet.core.game.magic import Exercise
from archersheet.core.model.character import Character
from archersheet.core.model.content import offered
from archersheet.core.model.effect_words import in_words
from archersheet.core.model.interview import Option
from archersheet.core.model.magic import Spell
from archersheet.ui.base.subject import Subject
from archersheet.ui.play.dice_dialog import DiceDialog
from archersheet.ui.play.telling import Preview, announce, keep_unused
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, form, unless_forbidden
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.lists import PickDialog
from archersheet.ui.widgets.text import Label, ShortLabel, note

type Caster = Subject[Character, object]


def particulars(spell: Spell) -> str:
    facts = {
        "Casting time": spell.casting_time,
        "Range": spell.range_text,
        "Lasts": spell.duration,
        "Needs": spell.ingredient,
    }
    return " ".join(f"{name}: {value}." for name, value in facts.items() if value)


def learn(parent: QWidget, subject: Caster, spell_id: str = "") -> None:
    from archersheet.ui.cards.record import RecordCard

    magic, body, session = subject.game.magic, subject.character, subject.session
    unknown = [spell for spell in offered(magic.spells) if spell.id not in body.affairs.spells]
    if not unknown:
        write_own(parent, subject)
        return

    def describe() -> str:
        card.show_nothing("Choose a spell, or type the name of a new one.")
        if not dialog.chosen.id:
            return "Enter writes a spell of your own, with this name."
        spell = magic.spells[dialog.chosen.id]
        price = magic.study(body, spell)[0]
        card.show_record(subject.game, "spells", spell)
        cost = f"Enter pays {price} XP." if price else "The GM keeps count of the picks." * bool(spell.picks)
        return spells.study_objection(session.campaign, body, spell) or cost

    def take(*, paying: bool) -> None:
        if not dialog.chosen.id:
            name = dialog.chosen.name
            dialog.accept()
            write_own(parent, subject, name)
            return
        spell = magic.spells[dialog.chosen.id]

        def go() -> None:
            where = subject.encounter_id
            announce(
                session, "Learn a spell", lambda c: spells.learn(c, body.id, spell, where, paying=paying)
            )
            dialog.accept()

        unless_forbidden(dialog, spells.study_objection(session.campaign, body, spell) if paying else "", go)

    preview, card = Preview(describe, lines=2), RecordCard()
    options = [
        Option(
            each.id,
            each.name,
            (magic.rank(each) + f"  ·  {magic.cost_name}: {each.cost}" * bool(each.cost)).strip(" ·"),
            magic.study(body, each)[1],
        )
        for each in unknown
    ]
    options.sort(key=lambda each: (bool(each.objection), sort_key(each.name)))
    dialog = PickDialog(
        parent,
        "Learn a spell",
        options,
        free=True,
        moved=preview.follow,
        in_order=True,
        beside=card.scrolled(),
    )
    dialog.add_button("Learn", lambda: take(paying=True), closes=False)
    if any(magic.study(body, each)[0] for each in unknown):
        dialog.add_button("Add for free", lambda: take(paying=False), closes=False)
    dialog.present(preview)
    if spell_id:
        dialog.results.show_options(dialog.results.options, spell_id)


def write_own(parent: QWidget, subject: Caster, called: str = "") -> None:
    from archersheet.ui.forms.record_dialog import RecordDialog

    def add(spell_id: str) -> None:
        spell, where = subject.game.magic.spells[spell_id], subject.encounter_id

        def edit(campaign: Campaign) -> Campaign:
            return spells.learn(campaign, subject.body_id, spell, where, paying=False)

        objection = subject.game.magic.study(subject.character, spell)[1]
        unless_forbidden(parent, objection, partial(announce, subject.session, "Learn a spell", edit))

    RecordDialog(parent, subject.session, "spells", {"name": called}, add)


def _targets(subject: Caster) -> list[tuple[str, str]]:
    """Those in the encounter or, away from one, the party and the attack panel's targets."""
    campaign = subject.session.campaign
    if table := spells.running_fight(campaign, subject.body_id, subject.encounter_id):
        gap = partial(table.distance, table[subject.body_id])
        return [
            (each.id, f"{table.body(each.id).title}, {in_yards(gap(each))}")
            for each in sorted(filter(table.is_standing, table.combatants.values()), key=gap)
        ]
    if encounter := find(campaign.encounters, subject.encounter_id):
        bodies = [someone(campaign, each.id, encounter.id) for each in encounter.combatants]
    else:
        bodies = [*campaign.people, *(each.body for each in campaign.targets if each.known)]
    return [(body.id, body.title) for body in bodies if not body.dead]


def cast(parent: QWidget, subject: Caster, spell: Spell) -> None:
    """Unknown numbers are asked for first. A cast from a sheet is made in its hero's fight."""
    if fight := fight_of(subject.session.campaign, subject.character):
        subject = Subject(subject.session, subject.body_id, subject.encounter_id or fight.id)
    if not spell.gaps:
        _cast(parent, subject, spell)
        return
    hints = {"dice": "such as 2d6+3", "value": "such as 2 or -10"}
    fields = {
        gap: TextField(spells.gap_label(subject.game, spell, gap), hint=hints.get(gap.field, ""))
        for gap in spell.gaps
    }

    def go_on(*, keeping: bool) -> None:
        if keeping:
            typed = {gap: field.text() for gap, field in fields.items()}
            subject.session.edit("A spell's numbers", lambda c: spells.with_numbers(c, spell, typed))
        dialog.accept()
        _cast(parent, subject, subject.game.magic.spells[spell.id])

    dialog = Dialog(parent, f"{spell.name}, from your book")
    dialog.add_button("Keep, and go on", lambda: go_on(keeping=True), closes=False)
    dialog.add_button("Leave it to the GM", lambda: go_on(keeping=False), closes=False)
    dialog.present(
        Label(spell.gist, wrap=True),
        form(*fields.values()),
        note("Our sources lack these numbers. Type them once, and this campaign keeps them."),
    )


def _cast(parent: QWidget, subject: Caster, spell: Spell) -> None:
    session, magic, body, where = subject.session, subject.game.magic, subject.character, subject.encounter_id
    ticks = {each.id: Tick(each.label) for each in magic.toggles(body)}
    chance = Label("", "accent", 26, bold=True)
    is_noted = spell.lingers and not spell.is_applied
    target = Picker(
        "Note it on" if is_noted else "Centred on" if spell.radius else "Target",
        options=[("", "No one here"), *_targets(subject)],
        chosen=spells.likely_target(session.campaign, body.id, spell, where),
    )
    rounds = NumberField("For rounds (0 is until removed)")
    missiles = NumberField("How many", least=1, most=MOST_ARROWS, value=1)
    is_aimed = spell.is_applied or is_noted or spells.running_fight(session.campaign, body.id, where)
    shown: dict[QWidget, object] = {
        target: is_aimed and not (spell.is_on_self and spell.is_applied),
        rounds: is_noted and not spell.rounds,
        missiles: spell.missiles and magic.level(body) > 1,
    }
    fields = [field for field, is_shown in shown.items() if is_shown]

    def wish() -> spells.Intention:
        claimed = tuple(key for key, tick in ticks.items() if tick.isChecked())
        timed = replace(spell, rounds=str(rounds.typed)) if rounds.typed else spell
        return spells.Intention(body.id, timed, where, target.value, max(1, missiles.typed), claimed)

    def describe() -> str:
        likelihood, working = spells.outlook(session.campaign, wish())
        chance.setText(percent(likelihood))
        return working

    def objection() -> str:
        return " ".join(spells.casting_objections(session.campaign, wish()))

    def plan(campaign: Campaign, dice: Dice) -> Campaign:
        return spells.cast(campaign, wish(), dice)

    game = subject.game
    does = [in_words(each, game.rules, game.name_of) for each in spell.effects]
    dialog = DiceDialog(parent, session, f"Cast {spell.name}", "Cast", plan, describe, objection)
    dialog.ask(
        row((ShortLabel(spell.name, size=22, serif=True), 1), Label("takes hold", "muted"), chance),
        *([Label(spell.gist, wrap=True)] if spell.gist else ()),
        note("".join(f"{each}. " for each in does) + particulars(spell)),
        form(*fields),
        *ticks.values(),
        watching=(*fields, *ticks.values()),
        focus=dialog.dice_box,
    )
    keep_unused(dialog, target, rounds, missiles)


def exercise(parent: QWidget, subject: Caster, which: Exercise) -> None:
    def plan(campaign: Campaign, dice: Dice) -> Campaign:
        return spells.exercise(campaign, subject.body_id, which.id, dice, subject.encounter_id)

    objection = busy(subject.session.campaign, subject.character) or which.objection
    dialog = DiceDialog(
        parent, subject.session, which.name, "Roll", plan, lambda: which.gist, lambda: objection
    )
    dialog.ask(focus=dialog.dice_box)
