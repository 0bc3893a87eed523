"""The GM's side of an encounter: notes, text to read aloud, and what there is to win."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, encounter_of, game_of, with_encounter
from archersheet.core.base.records import HIGHEST_COUNT, LONGEST_NAME, Refusal, new_id
from archersheet.core.base.wording import folded, listed
from archersheet.core.model.character import Item
from archersheet.ui.encounter.host import FightHost
from archersheet.ui.play.coin_field import CoinField
from archersheet.ui.widgets.buttons import ShortButton
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NotesField, NumberField
from archersheet.ui.widgets.layout import column, row
from archersheet.ui.widgets.text import Label, note
from archersheet.ui.widgets.theme import px


def _loot_of(campaign: Campaign, before: Sequence[Item], text: str) -> tuple[Item, ...]:
    """A line that is unchanged keeps its item, and a name that the tables have becomes that ware."""
    catalogue, kept, items = game_of(campaign).catalogue, {item.with_quantity: item for item in before}, []
    wares = {folded(ware.name): ware.ref for ware in catalogue.wares() if not ware.is_service}
    for line in filter(None, map(str.strip, text.splitlines())):
        if len(line) > LONGEST_NAME:
            raise Refusal(
                f"“{line[:30]}…” is over {LONGEST_NAME} characters. Put each thing on a line of its own."
            )
        if line in kept:
            items.append(kept.pop(line))
            continue
        found = re.fullmatch(r"(?:(\d{1,6}) ?[x×]? )?(.+?)(?: [x×] ?(\d{1,6}))?", line)
        name, count = (found[2], int(found[1] or found[3] or 1)) if found else (line, 1)
        ref = wares.get(folded(name)) or wares.get(folded(name).removesuffix("s"))
        items += (
            catalogue.new_items(ref, count, supplied=False) if ref else [Item(new_id(), name, quantity=count)]
        )
    return tuple(replace(item, place="carried") for item in items)


def edit_rewards(host: FightHost) -> None:
    encounter = host.table.encounter
    xp = NumberField("XP for each character", value=encounter.xp, most=HIGHEST_COUNT, width=80)
    money = CoinField("Money", host.table.game.catalogue, encounter.money)
    loot = NotesField("Loot", hint="One thing to a line, such as “2 daggers”")
    loot.setPlainText("\n".join(item.with_quantity for item in encounter.loot))

    def edit(campaign: Campaign) -> Campaign:
        items = _loot_of(campaign, encounter.loot, loot.toPlainText())
        return with_encounter(
            campaign,
            replace(encounter_of(campaign, encounter.id), xp=xp.typed, money=money.amount, loot=items),
        )

    remark = note("What the fallen carry is offered as well, when the fight ends.")
    ask_form(
        host.window(),
        "Loot and XP",
        "Keep",
        lambda: host.session.edit("Loot and XP", edit),
        form(xp, money, loot),
        remark,
    )


class EncounterNotes(QWidget):
    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self._host = host
        self.read_aloud = NotesField(
            "To read aloud",
            lambda text: host.change("Text to read aloud", read_aloud=text),
            "Text to read aloud",
        )
        self.notes = NotesField(
            "The GM's notes",
            lambda text: host.change("The GM's notes", notes=text),
            "Your own notes, which the players never see",
        )
        self.rewards = ShortButton("", partial(edit_rewards, host), "link", size=12)
        boxes = []
        for field, words in ((self.read_aloud, "To read aloud"), (self.notes, "Your notes, kept secret")):
            field.setMinimumHeight(px(30))
            boxes.append((column(Label(words, "muted", 11), (field, 1), spacing=0), 1))
        self.setLayout(row(*boxes))

    def refresh(self) -> None:
        encounter = self._host.table.encounter
        self.read_aloud.show_value(encounter.read_aloud)
        self.notes.show_value(encounter.notes)
        rewards = [
            f"{encounter.xp} XP each" if encounter.xp else "",
            self._host.table.game.catalogue.money_text(encounter.money) if encounter.money else "",
            *(item.with_quantity for item in encounter.loot[:6]),
        ]
        self.rewards.relabel(f"Loot and XP: {listed(filter(None, rewards)) or 'none yet'}…", "Loot and XP")
