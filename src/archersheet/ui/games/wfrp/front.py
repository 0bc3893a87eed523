"""The front of a WFRP sheet."""

from typing import Any

from archersheet.core.model.character import Item
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.combat import weapons
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.wfrp.armour import Armour
from archersheet.ui.games.wfrp.profile import ProfileTable
from archersheet.ui.games.wfrp.skills import Skills
from archersheet.ui.sheet.pieces import race_button, race_name, tile, wounds_field, xp_field
from archersheet.ui.sheet.weapons import Weapons
from archersheet.ui.widgets.layout import row
from archersheet.ui.widgets.text import Label, ShortLabel, explain
from archersheet.ui.widgets.theme import px


class Identity(Part):
    watches = ("race", "careers")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.race = race_button(subject)
        self.path = ShortLabel(role="muted")
        self.add(row(self.race, (self.path, 1), spacing=2))

    def fill(self, character: WfrpCharacter) -> None:
        self.race.relabel(race_name(self.subject, character.race), "Race")
        steps = [step.name for step in character.careers]
        self.path.setText("·  " + (" → ".join((["…"] if len(steps) > 2 else []) + steps[-2:]) or "no career"))


class Vitals(Part):
    watches = (
        "damage",
        "fate",
        "insanity",
        "ledger",
        "starter",
        "advances",
        "skills",
        "overrides",
        "conditions",
    )

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.wounds, self.full = wounds_field(subject, 28), Label(role="muted", size=15)
        self.fate = subject.number("fate", "Fate points", width=36, size=17, bold=True)
        self.insanity = subject.number("insanity", "Insanity points", width=36, size=17, bold=True)
        self.xp = xp_field(subject)
        self.add(
            row(
                tile("Wounds", self.wounds, self.full),
                tile("Fate", self.fate),
                tile("Insanity", self.insanity),
                tile("XP", self.xp),
                spacing=4,
            )
        )

    def fill(self, character: WfrpCharacter) -> None:
        full = score(character, "w")
        self.wounds.most = full
        self.wounds.show_value(self.subject.game.health.wounds_left(character))
        explain(self.wounds, f"Wounds {full}, less {min(full, character.damage)} lost")
        self.full.setText(f"/ {full}")
        self.fate.show_value(character.fate)
        self.insanity.show_value(character.insanity)
        self.xp.show_value(character.xp)


class Front(Part):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.profile, self.skills, self.armour = ProfileTable(subject), Skills(subject), Armour(subject)
        self.weapons = Weapons(subject, weapons.OWN_NUMBERS, self._numbers, also=("starter", "advances"))
        self.parts = [self.profile, self.skills, self.armour, self.weapons]
        self.box.setSpacing(px(6))
        self.add(self.profile, row((self.skills, 1), self.armour), self.weapons)

    def _numbers(self, character: Any, item: Item) -> tuple[dict[str, int], str]:
        book = self.subject.book
        weapon = weapons.missile(book, character, item)
        numbers = {key: getattr(weapon, key) or 0 for key in weapons.OWN_NUMBERS}
        numbers["es"] = 0 if weapon.harmless else weapons.strength_of(character, weapon)
        notes = "" if weapons.is_trained(book, character, weapon.specialist) else " · unskilled"
        return numbers, notes + (f" · as a {weapon.name.lower()}" if weapon.id != item.ref else "")
