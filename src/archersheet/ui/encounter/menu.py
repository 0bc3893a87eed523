"""Everything else that can be done to a fighter, or to several."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from archersheet.campaign.document import Campaign, Combatant
from archersheet.campaign.fight import encounters, harm, spoils, turns
from archersheet.campaign.fight.stage import runs_itself
from archersheet.campaign.fight.table import Table
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import morale, tactics
from archersheet.core.combat.attack_terms import LYING_FLAT, Switch, toggled
from archersheet.core.combat.fighter import Out
from archersheet.core.model.character import Character
from archersheet.ui.encounter import fighter_dialogs
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.widgets.buttons import menu_item

_OUT: dict[Out, str] = {"fled": "Has fled", "surrendered": "Has surrendered", "spared": "Saved by Fate"}


def _change(
    host: FightHost,
    ids: Sequence[str],
    label: str,
    change: Callable[[Combatant[Character]], Combatant[Character]],
) -> None:
    host.edit(label, lambda campaign: encounters.change_all(campaign, host.encounter_id, ids, change))


def fill_tactic_menu(menu: QMenu, host: FightHost, ids: Sequence[str]) -> None:
    combatant, who = host.table[ids[0]], host.stage[ids[0]]

    def item(text: str, checked: bool, hint: str = "", **fields: object) -> None:
        change = partial(
            _change,
            host,
            ids,
            "Change the tactic",
            lambda each: replace(each, tactic=replace(each.tactic, **fields)),
        )
        menu_item(menu, text, change, checked=checked, hint=hint)

    for style, text in tactics.STYLES.items():
        item(text, style == tactics.style_of(host.stage.fight, who), style=style)
    menu.addSeparator()
    is_asked = who.is_hero and not runs_itself(combatant)
    item(
        "Ask whether to dodge or parry" if is_asked else "Defend as is usual",
        not who.tactic.defence,
        defence="",
    )
    for answer, text in tactics.ANSWERS.items():
        item(text, answer == who.tactic.defence, "A standing answer", defence=answer)
    menu.addSeparator()
    has_morale = morale.has_morale(who)
    item("May run when its side has lost half its strength", has_morale, morale=not has_morale)
    item(
        "Runs itself",
        runs_itself(combatant),
        "Play the foes takes its turns too",
        runs_itself=not runs_itself(combatant),
    )


def _fill_states(menu: QMenu, host: FightHost, ids: Sequence[str]) -> None:
    first, key, who = host.table[ids[0]], host.encounter_id, host.stage[ids[0]]

    def item(text: str, is_so: object, edit: Callable[[Campaign], Campaign]) -> None:
        menu_item(menu, text, partial(host.edit, text, edit), checked=bool(is_so))

    def state(text: str, is_so: bool, **fields: object) -> None:
        words = f"{'not ' if is_so else ''}{text.lower()}"
        item(text, is_so, lambda c: encounters.set_state(c, key, ids, words, **fields))

    def hide_or_reveal(campaign: Campaign, dice: Dice, anyway: bool) -> Campaign:
        lurking = [each for each in ids if Table(campaign, key)[each].hidden]
        campaign = encounters.set_hidden(campaign, key, ids, hidden=not first.hidden)
        return turns.show_themselves(campaign, key, lurking, dice)

    menu_item(menu, "Hidden", partial(host.session.play, "Hidden", hide_or_reveal), checked=first.hidden)
    item(
        "Surprised",
        who.surprised,
        lambda c: encounters.set_surprised(c, key, ids, surprised=not who.surprised),
    )
    is_flat = LYING_FLAT in first.switches
    flat = Switch(LYING_FLAT, "Lying flat")
    item(
        flat.name,
        is_flat,
        lambda c: encounters.change_all(
            c, key, ids, lambda each: replace(each, switches=toggled(each.switches, flat, not is_flat))
        ),
    )
    for kind, rounds in (("stunned", 1), ("helpless", None)):
        if not any(each.kind == kind for each in who.conditions):
            name = host.table.game.combat.conditions[kind].name + (" for a round" if rounds else "")
            item(
                name,
                False,
                partial(
                    harm.inflict,
                    ids=ids,
                    kind=kind,
                    rounds=rounds,
                    dice=host.session.dice(),
                    encounter_id=key,
                ),
            )
    for out, text in _OUT.items():
        if out != "spared" or first.out == out:
            item(
                text,
                first.out == out,
                partial(encounters.set_out, encounter_id=key, ids=ids, out="" if first.out == out else out),
            )
    if not host.table.encounter.round:
        return
    is_winning, is_charging = who.momentum == "winning", who.contact == "charged"
    state("Winning", is_winning, momentum="" if is_winning else "winning")
    state("Charging", is_charging, contact="" if is_charging else "charged")
    actor = host.stage.fight.by_id.get(host.acting_id)
    if actor and actor.side != who.side:
        is_engaged = actor in who.near
        item(
            f"Engaged with {actor.name}",
            is_engaged,
            lambda c: encounters.set_engaged(c, key, ids, actor.id, engaged=not is_engaged),
        )


def fill_combatant_menu(menu: QMenu, host: FightHost, ids: Sequence[str]) -> None:
    key, first, body = host.encounter_id, host.table[ids[0]], host.table.body(ids[0])
    combat = host.table.game.combat

    def command(text: str, command_id: str) -> None:
        def run() -> None:
            host.selected = list(ids)
            host.run(command_id)

        menu_item(menu, text, run)

    menu_item(menu, "Open its sheet…", partial(fighter_dialogs.open_sheet, host, first.id))
    if combat.can_cheat_death(body):
        menu_item(
            menu,
            "Spend a Fate point",
            partial(host.edit, "Spend a Fate point", lambda c: harm.cheat_death(c, first.id, key)),
        )
    command("It is hit…", "damage")
    command("Add a condition…", "add_condition")
    command("Take a test…", "party_test")
    menu.addSeparator()
    if host.table.encounter.round:
        menu_item(
            menu,
            "Attack with it now",
            partial(host.act_out_of_turn, first.id),
            hint="In place of its own turn",
        )
        menu_item(
            menu,
            "Strike a free blow",
            partial(host.act_out_of_turn, first.id, free_blow=True),
            hint="It costs none of its attacks",
        )
        if first.readiness.paused == "delaying":
            command("Step in now", "step_in")
        deeds = menu.addMenu("Have it")
        for deed, text in {**combat.manoeuvres, "hold-shot": "Hold a shot", "surrender": "Surrender"}.items():
            menu_item(deeds, text, partial(host.act, text, turns.doing(deed), ids))
        menu_item(deeds, "Flee", partial(host.act, "Flee", turns.fleeing, ids))
        menu.addSeparator()
    _fill_states(menu, host, ids)
    menu.addSeparator()
    if first.alias:
        menu_item(
            menu,
            "Reveal its true name",
            partial(_change, host, ids, "Reveal", lambda each: replace(each, alias="")),
        )
    if not host.table.is_hero(first.id):
        menu_item(menu, "Another name for the players…", partial(fighter_dialogs.set_alias, host, ids))
    menu_item(menu, "Side, initiative and arrival…", partial(fighter_dialogs.edit_standing, host, ids))
    if first.body:
        menu_item(
            menu,
            "Keep as an NPC",
            partial(host.edit, "Keep as an NPC", lambda c: spoils.keep(c, key, ids)),
            hint="Its wounds, gear and notes go with it to later encounters",
        )
    menu_item(menu, "Keep in the Library…", partial(fighter_dialogs.keep_in_library, host, first.id))
    menu_item(
        menu,
        "Remove from the encounter",
        partial(
            host.session.play,
            "Remove",
            lambda c, dice, anyway: encounters.remove_combatants(c, key, ids, dice),
        ),
    )
