"""LotR's skills, and its edges, flaws, abilities and orders, each with what it does."""

from collections import Counter

from archersheet.core.base.wording import counted, signed, sort_key
from archersheet.core.chance.lines import recite, total
from archersheet.core.model.effect_words import whose_job
from archersheet.core.model.effects import Feature
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.birthright import missing_abilities
from archersheet.games.lotr.character.model import LotrCharacter, RankedSkill, abilities_of
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject
from archersheet.ui.sheet.common_parts import open_test
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.cells import Cell, GistRows
from archersheet.ui.widgets.layout import STRETCH
from archersheet.ui.widgets.text import show_if

_SPECIALTY = "\n"  # between the ids of a skill and its specialty


class Skills(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, "Skills")
        self.add_tools(Button("+ Add", self._add, "link", name="Add a skill", size=12))
        self.rows = GistRows(
            "Known skills",
            lambda key: open_test(self, subject, key.partition(_SPECIALTY)[0]),
            self._edit,
            self._remove,
            "No skills yet.",
        )
        self.rows.stacks = False  # the ranks are what matters, and they fit
        self.add(self.rows, STRETCH)

    def _add(self) -> None:
        from archersheet.ui.games.lotr.list_dialogs import add_skill

        add_skill(self, self.subject)

    def _edit(self, key: str) -> None:
        from archersheet.ui.games.lotr.list_dialogs import edit_skill

        edit_skill(self, self.subject, key.partition(_SPECIALTY)[0])

    def _remove(self, key: str) -> None:
        from archersheet.ui.games.lotr.list_dialogs import remove_skill

        if _SPECIALTY in key:
            self._edit(key)
        else:
            remove_skill(self.subject, key)

    def _rows(self, character: LotrCharacter, skill: RankedSkill) -> list[Cell]:
        """Each specialty has a row under its skill, so that none is cut short."""
        book = self.subject.book
        lines, text = check_lines.test_lines(book, character, skill.id), book.explained(book.skill(skill.id))
        ranks, bonus = counted(skill.ranks, "rank"), signed(book.rules["specialty"])
        help_text = "Click to test it. The dots, or F2, change it."
        hint = "\n".join([f"{skill.name}, {ranks}", text, recite(lines, "\n"), help_text])
        return [
            Cell(skill.id, skill.name, text, signed(total(lines, "roll")), hint=hint, aside=ranks),
            *(
                Cell(f"{skill.id}{_SPECIALTY}{name}", f"    {name}", aside=f"specialty, {bonus} more")
                for name in skill.specialties
            ),
        ]

    def fill(self, character: LotrCharacter) -> None:
        skills = sorted(character.skills, key=lambda skill: sort_key(skill.name))
        self.rows.show_cells([cell for skill in skills for cell in self._rows(character, skill)])


class Traits(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, "Edges, flaws and abilities")
        name, hint = "Add an edge, flaw, ability or order", "Add any, with no picks to pay"
        self.add_tools(Button("+ Add", self._add, "link", name=name, hint=hint, size=12))
        self.rows = GistRows(
            "Edges, flaws and abilities held", self._about, self._about, self._remove, "None yet."
        )
        self.racial = Button("", self._offer_racial, "link", size=12)
        self.add(self.rows, self.racial, STRETCH)

    def _add(self) -> None:
        from archersheet.ui.games.lotr.list_dialogs import add_trait

        add_trait(self, self.subject)

    def _about(self, key: str) -> None:
        from archersheet.ui.games.lotr.list_dialogs import about_trait

        about_trait(self, self.subject, key)

    def _remove(self, key: str) -> None:
        from archersheet.ui.games.lotr.list_dialogs import remove_trait

        remove_trait(self.subject, key)

    def _offer_racial(self) -> None:
        from archersheet.ui.games.lotr.list_dialogs import offer_racial

        offer_racial(self, self.subject)

    def _row(self, key: str, name: str, record: Feature | None, times: int, kind: str) -> Cell:
        aside = ", ".join(filter(None, (kind, whose_job(record))))
        # Its numbers come first, since a row may have no room for both.
        text = f"{self.subject.book.figures(record, times)} {record.gist}".strip() if record else ""
        return Cell(key, f"{name} ×{times}" if times > 1 else name, text, aside=aside)

    def fill(self, character: LotrCharacter) -> None:
        book = self.subject.book
        rows = [
            self._row(f"edge:{each.id}", each.name, book.edges.get(each.id), each.picks, "flaw" * each.flaw)
            for each in sorted(character.traits, key=lambda each: (each.flaw, sort_key(each.name)))
        ]
        held, times = dict(abilities_of(book, character)), Counter(character.abilities)
        racial = {name for name, record in held.items() if record and record.races}
        rows += [
            self._row(
                f"ability:{name}", name, held[name], times[name], "racial" if name in racial else "ability"
            )
            for name in sorted(held, key=lambda name: name in racial)
        ]
        rows += [
            Cell(f"order:{each.id}", each.name, "Its skills cost fewer picks.", aside="order")
            for each in character.orders
        ]
        self.rows.show_cells(rows)
        missing = len({each.id for each in missing_abilities(book, character)})
        self.racial.relabel(f"Add racial abilities ({missing} missing)…", "Add racial abilities")
        show_if(self.racial, missing)
