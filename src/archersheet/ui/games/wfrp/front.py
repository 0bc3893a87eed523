"""The front of a WFRP sheet."""

from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import find
from archersheet.core.model.character import Item
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat import weapons
from archersheet.ui.games.wfrp.armour import ArmourPart
from archersheet.ui.games.wfrp.profile import Profile
from archersheet.ui.games.wfrp.skills import Skills
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.sheet import header
from archersheet.ui.sheet.common_parts import MagicIfAny, link
from archersheet.ui.sheet.header import FIGURE, Counter
from archersheet.ui.sheet.lately import Lately
from archersheet.ui.sheet.tests import Tests
from archersheet.ui.sheet.weapons import Weapons
from archersheet.ui.widgets.layout import Beside, column, row
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px


class Identity(header.Identity[WfrpCharacter]):
    def fill(self, character: WfrpCharacter) -> None:
        *past, now = [step.name for step in character.careers] or ["with no career"]
        self.show_calling(character, now + (f", once {past[-1]}" if past else ""))


class Vitals(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, bare=True)
        self.wounds, self.purse = header.Wounds(subject), header.PurseButton(subject)
        self.fate = subject.number("fate", "Fate points", width=32, size=FIGURE, bold=True)
        self.insanity = subject.number("insanity", "Insanity points", width=40, size=FIGURE, bold=True)
        self.xp = header.xp_field(subject)
        counters = Counter("Fate", self.fate), Counter("Insanity", self.insanity), Counter("XP", self.xp)
        self.add(row(self.wounds, *counters, self.purse, spacing=4))

    def fill(self, character: WfrpCharacter) -> None:
        health = self.subject.game.health
        self.wounds.show_wounds(health.wounds_left(character), health.full_wounds(character))
        self.fate.show_value(character.fate)
        self.insanity.show_value(character.insanity)
        self.xp.show_value(character.xp)
        self.purse.show_money(character.money)


def open_the_bench(parent: QWidget, subject: WfrpSubject) -> None:
    from archersheet.ui.games.wfrp.checks import fletch

    fletch(parent, subject)


class Front(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, bare=True)
        self.profile, self.skills, self.armour = Profile(subject), Skills(subject), ArmourPart(subject)
        self.weapons = Weapons(subject, weapons.OWN_NUMBERS, self._numbers)
        self._fletch = link(
            "Fletch…", lambda: open_the_bench(self, subject), "Fletch arrows, a bow or a string"
        )
        self.weapons.add_tools(self._fletch)
        tests, magic, lately = Tests(subject), MagicIfAny(subject), Lately(subject)
        self.parts = [self.profile, tests, self.skills, magic, self.armour, self.weapons, lately]
        for part in (tests, lately) if subject.is_preview else ():
            part.hide()
        left = column(tests, magic, (self.skills, 1), spacing=8)
        right = column(self.armour, (self.weapons, 1), spacing=8)
        self.box.setSpacing(px(8))
        self.add(self.profile, (Beside(560, (left, 5), (right, 3)), subject.is_preview), (lately, 1))

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        carried = (book.missile_weapons.get(item.ref) for item in character.items)
        is_archer = find(character.skills, "fletching") or any(
            each and each.family == "bow" for each in carried
        )
        show_if(self._fletch, is_archer and book.in_play("fletching"))

    def _numbers(self, character: WfrpCharacter, item: Item) -> dict[str, int]:
        weapon = weapons.missile(self.subject.book, character, item)
        numbers = {key: getattr(weapon, key) or 0 for key in weapons.OWN_NUMBERS}
        return numbers | {"es": 0 if weapon.harmless else weapons.strength_of(character, weapon)}
