"""A WFRP character's skills, each with what it does."""

from functools import partial

from archersheet.campaign.document import Campaign
from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import sort_key
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import total
from archersheet.core.model.content import typed_id
from archersheet.core.model.effect_words import whose_job
from archersheet.core.model.interview import Option
from archersheet.games.wfrp.character import check_lines
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, learn, without_skill
from archersheet.games.wfrp.character.sources import racial_text, racial_traits
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.sheet.common_parts import open_test
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.cells import Cell, GistRows
from archersheet.ui.widgets.layout import STRETCH
from archersheet.ui.widgets.text import explain, note


class Skills(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Skills")
        hint = "Add any skill, with no XP to pay"
        self.add_tools(Button("+ Add", self._add, "link", name="Add a skill", hint=hint, size=12))
        self.rows = GistRows("Known skills", self._use, self._about, self._remove, "No skills yet.")
        self.racial = note()
        self.add(self.rows, self.racial, STRETCH)

    def _add(self) -> None:
        from archersheet.ui.play.dice_dialog import edit_with_dice
        from archersheet.ui.widgets.lists import pick

        subject, book = self.subject, self.subject.book
        means = partial(subject.game.catalogue.find, "skills")

        def add(option: Option) -> None:
            if option.objection:
                raise Refusal(f"{option.name} is on the sheet already.")
            skill = option.id or means(option.name) or typed_id(option.name)

            def plan(campaign: Campaign, dice: Dice) -> Campaign:
                told = f"gains the skill {option.name}"
                edit = subject.editing(lambda body: learn(book, body, skill, "typed in", dice), told)
                return edit(campaign)

            edit_with_dice(self.window(), subject.session, f"Add {option.name}", plan)

        known = {skill.id for skill in subject.character.skills}
        options = [
            Option(key, name, book.explained(record))
            if record.repeatable or key not in known
            else Option(key, name, objection="On the sheet already")
            for key, name in book.skill_ids.items()
            if (record := book.skill(key))
        ]
        pick(self, "Add a skill", options, add, free=True, means=means)

    def _remove(self, skill_id: str) -> None:
        if skill := find(self.subject.character.skills, skill_id):
            told = f"the skill {skill.name} is taken off the sheet"
            self.subject.remove(skill.name, lambda body: without_skill(body, skill_id), told)

    def _about(self, skill_id: str) -> None:
        from archersheet.ui.games.wfrp.checks import about_skill

        if skill := find(self.subject.character.skills, skill_id):
            about_skill(self, self.subject, skill, partial(self._remove, skill_id))

    def _test_of(self, skill: KnownSkill) -> str:
        """The test that a click plainly means, if there is one."""
        helped = check_lines.tests_helped(self.subject.book, skill)
        return helped[0] if len(helped) == 1 or (helped and helped[0].startswith(check_lines.SKILL)) else ""

    def _use(self, skill_id: str) -> None:
        from archersheet.ui.games.wfrp.checks import fletch

        skill = find(self.subject.character.skills, skill_id)
        if skill_id == "fletching":
            fletch(self, self.subject)
        elif skill and (test := self._test_of(skill)):
            open_test(self, self.subject, test)
        else:
            self._about(skill_id)

    def _row(self, character: WfrpCharacter, skill: KnownSkill) -> Cell:
        book = self.subject.book
        record, own = book.skill(skill.id), check_lines.own_roll(book, skill)
        text = book.does(record) if book.in_play(skill.id) else "Switched off under House rules."
        figure = f"{total(check_lines.lines_of(book, character, own), 'chance')}%" if own else ""
        click = "Click to test it. The dots, or F2, say more." if self._test_of(skill) else "Click for more."
        hint = "\n".join(filter(None, (skill.label, text, click)))
        return Cell(skill.id, skill.label, text, figure, hint=hint, aside="" if own else whose_job(record))

    def fill(self, character: WfrpCharacter) -> None:
        skills = sorted(character.skills, key=lambda skill: sort_key(skill.name))
        self.rows.show_cells([self._row(character, skill) for skill in skills])
        traits = racial_traits(self.subject.book, character)
        self.racial.say(f"Racial: {racial_text(self.subject.book, character)}." if traits else "")
        explain(self.racial, "\n".join(f"{each.name}. {each.gist}" for each in traits))
