"""The Ground menu: the ready grounds, import and the background picture."""

from functools import partial

from PySide6.QtWidgets import QMenu

from archersheet.campaign.document import Seen
from archersheet.campaign.fight import grounds
from archersheet.core.base.records import FARTHEST
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.encounter.map import Field
from archersheet.ui.widgets.buttons import menu_item
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.pictures import MAP_PIXELS, choose_picture


def _choose(host: FightHost, field: Field, ground: grounds.ReadyGround) -> None:
    key = host.encounter_id
    host.edit(f"Ground: {ground.name}", lambda campaign: grounds.on_ready_ground(campaign, key, ground.id))
    field.zoom(0)


def _scale_picture(host: FightHost, name: str) -> None:
    now = host.table.encounter.background_yards
    width = NumberField("Width of the picture in yards", least=1, most=FARTHEST, value=now)
    ask_form(
        host.window(),
        "Background picture",
        "Use it",
        lambda: host.change("Background picture", background=name, background_yards=width.typed),
        form(width),
    )


def _fill_picture(host: FightHost, menu: QMenu) -> None:
    """An imported map's picture has the map's own size."""
    encounter = host.table.encounter
    has_plan = any(each.kind == "plan" for each in encounter.pieces)

    def use(name: str) -> None:
        if has_plan:
            host.change("Background picture", background=name)
        else:
            _scale_picture(host, name)

    menu_item(
        menu,
        "Background picture…",
        partial(choose_picture, host.window(), host.session.path, MAP_PIXELS, use),
    )
    if encounter.background and not has_plan:
        menu_item(menu, "Scale the picture…", partial(_scale_picture, host, encounter.background))
    if encounter.background:
        menu_item(menu, "Remove the picture", partial(host.change, "Remove the picture", background=""))


def fill_ground_menu(host: FightHost, field: Field, menu: QMenu) -> None:
    encounter = host.table.encounter
    for each in grounds.ready_grounds().values():
        hint = "It replaces the ground, and puts everyone at their side's starting place."
        menu_item(menu, each.name, partial(_choose, host, field, each), hint=hint)
    menu.addSeparator()
    hint = "A Universal VTT or One Page Dungeon file. Or drop one on the window."
    menu_item(menu, "Import a map…", partial(host.run, "import_map"), hint=hint)
    _fill_picture(host, menu)
    menu.addSeparator()
    if any(grounds.start_of(encounter.pieces, each.side) is not None for each in encounter.combatants):
        to_starts = partial(grounds.at_their_starts, encounter_id=encounter.id)
        menu_item(menu, "Everyone to their starting places", partial(host.edit, "To the start", to_starts))
    if encounter.pieces:
        menu_item(
            menu,
            "Clear the ground",
            partial(host.change, "Clear the ground", pieces=(), background="", seen=Seen()),
        )
    hint = "The players see only what the heroes see, and dimly what they have seen."
    fog = partial(host.change, "Fog", fog=not encounter.fog)
    menu_item(menu, "Walls hide things from the players", fog, checked=encounter.fog, hint=hint)
    if encounter.seen != Seen():
        menu_item(menu, "Forget what they have seen", partial(host.change, "Forget the map", seen=Seen()))
    toggle = partial(host.change, "Use the map", uses_map=not encounter.uses_map)
    menu_item(menu, "Use the map", toggle, checked=encounter.uses_map)
