"""Everything else that can be done to the selected combatants."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from archersheet.campaign import encounters, harm, own_content, turns
from archersheet.campaign.document import Campaign
from archersheet.campaign.table import Table
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.combat.attack import Readiness
from archersheet.ui.base.subject import Subject
from archersheet.ui.sheet.sheet import Sheet
from archersheet.ui.widgets.buttons import Tick, menu_item
from archersheet.ui.widgets.dialogs import Dialog, ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField

if TYPE_CHECKING:
    from archersheet.ui.encounter.page import EncounterPage


def fill_combatant_menu(menu: QMenu, page: "EncounterPage") -> None:
    ids, encounter, apply = list(page.selected), page.encounter_id, page.session.apply
    if not ids:
        return
    first, body = page.fight[ids[0]], page.fight.body(ids[0])
    is_surprised = bool(first.readiness.surprised)
    menu_item(menu, "Open its sheet…", partial(open_sheet, page, first.id))
    menu_item(menu, "Attack with it now", partial(page.act_out_of_turn, first.id))
    menu_item(menu, "Add a condition…", partial(page.workspace.command.emit, "add_condition"))
    if page.session.game.combat.can_cheat_death(body):
        menu_item(
            menu,
            "Spend a Fate point",
            lambda: apply("Cheat death", lambda c: harm.cheat_death(c, body.id, encounter)),
        )
    menu.addSeparator()
    menu_item(
        menu,
        "Hidden",
        lambda: apply(
            "Hide or reveal",
            lambda c: encounters.set_hidden(c, encounter, ids, hidden=not first.hidden),
        ),
        checked=first.hidden,
    )
    menu_item(
        menu,
        "Surprised",
        lambda: apply(
            "Surprise", lambda c: encounters.set_surprised(c, encounter, ids, surprised=not is_surprised)
        ),
        checked=is_surprised,
    )
    menu_item(menu, "Side, initiative and arrival…", partial(_edit_standing, page, ids))
    menu.addSeparator()
    menu_item(menu, "Keep in the bestiary…", partial(_keep, page, first.id))
    menu_item(
        menu,
        "Remove from the encounter",
        lambda: apply(
            "Remove", lambda c: encounters.remove_combatants(c, encounter, ids, page.session.dice())
        ),
    )


def open_sheet(page: "EncounterPage", combatant_id: str) -> None:
    """Edits on a sheet take effect as they are made, here as anywhere."""
    dialog = Dialog(page, "Sheet", 660, 720)
    sheet = Sheet(Subject(page.session, combatant_id, page.encounter_id))
    page.session.changed.connect(sheet.refresh)
    page.session.notice.connect(dialog.problem.say)
    dialog.present((sheet, 1), leave="Close")
    sheet.refresh()


def _edit_standing(page: "EncounterPage", ids: list[str]) -> None:
    first, session = page.fight[ids[0]], page.session
    side = TextField("Side", text=first.side)
    arrives = NumberField("Arrives in round (0: from the start)", value=first.arrives)
    by_hand = Tick("Set initiative by hand", on=first.initiative_set is not None)
    now = next((turn.initiative for turn in page.fight.encounter.order if turn.combatant == first.id), 0)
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
        fight, wanted = Table(campaign, page.encounter_id), initiative.typed if by_hand.isChecked() else None
        for each in ids:
            fight.change(each, side=encounters.side_named(fight, side.text()))
            fight.change(each, arrives=arrives.typed, initiative_set=wanted)
            if fresh.isChecked():
                fight.change(each, readiness=Readiness())
                fight.note(f"GM override: {fight.body(each).title} is ready to act")
        return turns.give_turns(fight.done(), page.encounter_id, ids, session.dice())

    ask_form(
        page,
        "Side, initiative and arrival",
        "Change",
        lambda: session.edit("Change combatants", edit),
        form(side, arrives, initiative),
        by_hand,
        fresh,
    )


def _keep(page: "EncounterPage", combatant_id: str) -> None:
    body, session = page.fight.body(combatant_id), page.session
    name = TextField("Name in the bestiary", text=body.title.rstrip("0123456789 ") or body.title)

    def edit(campaign: Campaign) -> Campaign:
        foe = session.game.catalogue.as_foe(
            replace(body, name=name.text()), own_content.free_ids(campaign, [name.text()])[0]
        )
        return own_content.with_record(campaign, "foes", own_content.without_dangling(session.game, foe))

    def keep() -> None:
        session.edit("Keep in the bestiary", edit)
        session.notice.emit("It is now among the foes, and under Own content.")

    ask_form(page, "Keep in the bestiary", "Keep", keep, form(name))
