"""WFRP: magic points, and the cost and test of casting."""

from collections.abc import Collection

from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import HIGHEST_SCORE, find
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import Dice, Formula
from archersheet.core.chance.odds import totals
from archersheet.core.combat.casting_rules import Casting, Prospect
from archersheet.core.game.magic import Exercise, Magic
from archersheet.core.model.effects import can_cast
from archersheet.core.model.magic import Spell
from archersheet.games.wfrp.character.model import WfrpCharacter, protection
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.content.book import Book

_TWO_DICE = totals(Formula(2, 6, 0))


@remembered
def _armour_worn(book: Book, character: WfrpCharacter) -> int:
    """An aura is no hindrance."""
    return max(
        0, *(each.points.value for each in protection(book, replace(character, conditions=())).values())
    )


class WfrpMagic(Magic[WfrpCharacter]):
    cost_name = "Magic points"
    usual_cost = 1
    needs_calm = True
    touch_test = "ws"

    def __init__(self, book: Book) -> None:
        self.book, self.spells = book, book.spells

    def points(self, character: WfrpCharacter) -> tuple[int, int]:
        return character.affairs.magic_points, character.affairs.power

    def rank(self, spell: Spell) -> str:
        school = f"{spell.school.capitalize()} magic" if spell.school else "Magic"
        return f"{school}, level {spell.level}" if spell.level else school

    def level(self, character: WfrpCharacter) -> int:
        by_career = max((self.book.casting_level(step.id) or 0 for step in character.careers), default=0)
        return by_career or super().level(character)

    def drain(self, character: WfrpCharacter) -> int:
        return character.affairs.power_spent

    def drained(self, character: WfrpCharacter, drain: int) -> WfrpCharacter:
        spent = max(0, min(drain, character.affairs.power))
        return replace(character, affairs=replace(character.affairs, power_spent=spent))

    def _cost(self, character: WfrpCharacter, spell: Spell) -> int:
        return spell.cost + _armour_worn(self.book, character) * self.book.rules["armour_magic_points"]

    def _is_tested(self, character: WfrpCharacter) -> bool:
        return character.affairs.magic_points < self.book.rules["casting_test_below"]

    def prospect(self, character: WfrpCharacter, spell: Spell, claimed: Collection[str] = ()) -> Prospect:
        cost, points = self._cost(character, spell), character.affairs.magic_points
        working = f"Costs {cost} of {counted(points, 'magic point')}"
        if cost != spell.cost:
            working += f", {cost - spell.cost} of them for armour"
        is_tested = self._is_tested(character)
        working += f". 2d6 must be {points} or less." if is_tested else ", with no casting test."
        objection = (
            f"{spell.name} costs {counted(cost, 'magic point')}, and {character.title} has {points}."
            if cost > points
            else ""
        )
        chance = sum(_TWO_DICE[: points + 1]) if is_tested else 1.0
        return Prospect(counted(cost, "point"), chance, working, objection)

    def cast(
        self, character: WfrpCharacter, spell: Spell, dice: Dice, claimed: Collection[str] = ()
    ) -> Casting[WfrpCharacter]:
        points, worked, story = character.affairs.magic_points, True, "It works"
        if self._is_tested(character):
            rolled = dice.total(character, "2d6", "for the casting test")
            worked = rolled <= points
            story = f"It {'works' if worked else 'fails'}: rolled {rolled} against {points}"
        if worked or self.book.rules["failed_spells_cost"]:
            character = self.drained(
                character, character.affairs.power - points + self._cost(character, spell)
            )
        left = counted(character.affairs.magic_points, "magic point")
        return Casting(character, worked, f"{story}; {left} left")

    def study(self, character: WfrpCharacter, spell: Spell) -> tuple[int, str]:
        rules = self.book.rules
        price = spell.level * rules["spell_xp"] or rules["petty_spell_xp"]
        skill = f"cast-spells:{spell.school}{f'-{spell.level}' if spell.level else ''}"
        # A cleric's list depends on the god, so any spell of the level may be on it.
        enough = (skill, f"cast-spells:clerical-{spell.level or 1}")
        if skill in self.book.skill_ids and not any(find(character.skills, each) for each in enough):
            return price, f"This needs the skill {self.book.skill_name(skill)}."
        return price, "" if can_cast(sources(self.book, character)) else "This needs the skill Cast Spells."

    def careers_of_power(self, character: WfrpCharacter) -> list[str]:
        casting = (step.id for step in character.careers if step.id in self.book.casting_careers)
        return list(dict.fromkeys((*character.affairs.power_from, *casting)))

    def _power_dice(self, character: WfrpCharacter) -> list[str]:
        """For each level whose points have not been rolled, those of the career that first reached it."""
        book, rolled = self.book, character.affairs.power_from
        first = {book.casting_level(career): career for career in self.careers_of_power(character)[::-1]}
        owed = [career for career in first.values() if career not in rolled][::-1]
        return [book.casting_careers[career].dice_for(character.race) for career in owed]

    def exercises(self, character: WfrpCharacter) -> list[Exercise]:
        found = []
        if owed := self._power_dice(character):
            gist = f"Each level gives points once, in whichever career. Still to roll: {listed(owed)}."
            found.append(Exercise("power", "Roll for Power Level", gist))
        if character.affairs.power_spent and find(character.skills, "meditation"):
            rules = self.book.rules
            gist = f"Every point returns, at d{rules['meditation_die']} helpless minutes each."
            objection = (
                "Armour prevents meditation."
                if _armour_worn(self.book, character) and rules["armour_magic_points"]
                else ""
            )
            found.append(Exercise("meditate", "Meditate", gist, objection))
        return found

    def exercise(self, character: WfrpCharacter, exercise_id: str, dice: Dice) -> tuple[WfrpCharacter, str]:
        affairs = character.affairs
        if exercise_id == "meditate":
            points = affairs.power - affairs.magic_points
            sides = self.book.rules["meditation_die"]
            minutes = sum(
                dice.roll(character, sides, "for the minutes that a point takes") for _ in range(points)
            )
            story = f"meditates for {counted(minutes, 'minute')} and regains {counted(points, 'magic point')}"
            return self.drained(character, 0), story
        owed = self._power_dice(character)
        gained = sum(dice.total(character, each, "for magic points") for each in owed)
        affairs = replace(
            affairs,
            power=min(affairs.power + gained, HIGHEST_SCORE),
            power_from=tuple(self.careers_of_power(character)),
        )
        story = f"gains {counted(gained, 'magic point')}, for a Power Level of {affairs.power}"
        return replace(character, affairs=affairs), story
