"""Dialogs about the selected fighters."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import Campaign
from archersheet.campaign.fight import encounters, turns
from archersheet.campaign.fight.table import Table, kind_and_number
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.combat.attack_terms import Readiness
from archersheet.ui.base.subject import Subject
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.sheet.sheet import Sheet
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField


def open_sheet(page: FightHost, combatant_id: str) -> None:
    """Edits on a sheet take effect as they are made, here as anywhere."""
    dialog = Dialog(page.window(), "Sheet", 660, 720)
    sheet = Sheet(Subject(page.session, combatant_id, page.encounter_id))
    page.session.changed.connect(sheet.refresh)
    page.session.notice.connect(dialog.problem.say)
    dialog.present((sheet, 1), leave="Close")
    sheet.refresh()


def edit_standing(page: FightHost, ids: Sequence[str]) -> None:
    first, session = page.table[ids[0]], page.session
    side = TextField("Side", text=first.side)
    arrives = NumberField("Arrives in round (0: from the start)", value=first.arrives)
    by_hand = Tick("Set initiative by hand", on=first.initiative_set is not None)
    now = next((turn.initiative for turn in page.table.encounter.order if turn.combatant == first.id), 0)
    initiative = NumberField(
        "Initiative",
        least=-HIGHEST_SCORE,
        value=now if first.initiative_set is None else first.initiative_set,
    )
    initiative.textEdited.connect(lambda: by_hand.setChecked(True))
    fresh = Tick("Clear its loading, actions and surprise")

    def edit(campaign: Campaign) -> Campaign:
        if not side.text().strip():
            raise Refusal("Give the side a name.")
        table, wanted = Table(campaign, page.encounter_id), initiative.typed if by_hand.isChecked() else None
        for each in ids:
            table.change(each, side=encounters.side_named(table, side.text()))
            table.change(each, arrives=arrives.typed)
            if fresh.isChecked():
                table.change(each, readiness=Readiness())
                table.note(f"GM override: {table.body(each).title} is ready to act")
        campaign = table.done()
        for each in (each for each in ids if table[each].initiative_set != wanted):
            campaign = turns.set_initiative(campaign, page.encounter_id, each, wanted, session.dice())
        return turns.give_turns(campaign, page.encounter_id, ids, session.dice())

    ask_form(
        page.window(),
        "Side, initiative and arrival",
        "Change",
        lambda: session.edit("Change combatants", edit),
        form(initiative, side, arrives),
        by_hand,
        fresh,
    )


def keep_in_library(page: FightHost, combatant_id: str) -> None:
    body, session = page.table.body(combatant_id), page.session
    name = TextField("Name in the Library", text=kind_and_number(body.title)[0])

    def edit(campaign: Campaign) -> Campaign:
        foe = session.game.catalogue.as_foe(
            replace(body, name=name.text()), own_content.free_ids(campaign, [name.text()])[0]
        )
        return own_content.with_record(campaign, "foes", own_content.without_dangling(session.game, foe))

    def keep() -> None:
        session.edit("Keep in the Library", edit)
        session.notice.emit("It is now among the foes of the Library.")

    ask_form(page.window(), "Keep in the Library", "Keep", keep, form(name))


def set_alias(page: FightHost, ids: Sequence[str]) -> None:
    alias = TextField("The players see", text=page.table[ids[0]].alias, hint="a hooded figure")

    def edit(campaign: Campaign) -> Campaign:
        return encounters.change_all(
            campaign, page.encounter_id, ids, lambda each: replace(each, alias=alias.text().strip())
        )

    ask_form(
        page.window(), "Another name", "Use it", lambda: page.session.edit("Another name", edit), form(alias)
    )
