"""LotR: how wounds, weariness and Courage come back, and what a healer can do."""

from msgspec.structs import replace

from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import total
from archersheet.core.game.checks import Attempt
from archersheet.core.game.recovery import HealingRate, Recovery, Treatment, care_of, mended, with_care
from archersheet.core.model.character import treated
from archersheet.core.model.effects import bonus_lines
from archersheet.core.model.spans import DAY, HOUR
from archersheet.games.lotr.character.checks import LotrChecks
from archersheet.games.lotr.character.model import LotrCharacter, RankedSkill, modifier, track
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, WEARINESS

_AID, _CARE = "first-aid", "care"
_PLAIN = 7  # an attribute with no modifier
_WEEK = 7 * DAY
_RESTS: tuple[RuleName, ...] = ("winded_rest", "tired_rest", "weary_rest", "spent_rest", "exhausted_rest")


class LotrRecovery(Recovery[LotrCharacter]):
    beds = ("lodging",)

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules
        self.round_seconds = book.rules["round_seconds"]

    def for_hire(self) -> tuple[LotrCharacter, int]:
        skills = (RankedSkill("healing", self.book.skill_name("healing"), self.rules["healer_score"]),)
        attributes = dict.fromkeys(ATTRIBUTES, _PLAIN)
        healer = LotrCharacter(id="hired", name="A healer", attributes=attributes, skills=skills)
        return healer, self.rules["healer_fee"]

    def pace(self, character: LotrCharacter) -> HealingRate:
        rules = self.rules
        vitality = modifier(self.book, character, "vitality") * rules["rest_adds_vitality"]
        gifts = bonus_lines(rules, sources(self.book, character), ["healing-percent"], "value")
        helps = [line.label for line in gifts]
        daily = (
            max(min(1, rules["rest_wounds"]), rules["rest_wounds"] + vitality)
            * max(0, 100 + total(gifts))
            / 100
        )
        if care_of(character).stable:
            daily *= rules["care_rate"]
            helps.append("a healer's care")
        return HealingRate(
            daily, f"A full day of rest mends {daily:g}{''.join(f', with {each}' for each in helps)}"
        )

    def refreshed(self, character: LotrCharacter, minutes: int) -> tuple[LotrCharacter, list[str]]:
        level, left = character.weariness, minutes
        while level and left >= self.rules[_RESTS[level - 1]]:
            left -= self.rules[_RESTS[level - 1]]
            level -= 1
        nights = (minutes + DAY - self.rules["night_hours"] * HOUR) // DAY
        courage = min(character.courage_spent, nights * self.rules["courage_per_night"])
        notes = [f"now {WEARINESS[level]}"] * (level != character.weariness) + [
            f"{courage} Courage returns"
        ] * (courage > 0)
        return replace(character, weariness=level, courage_spent=character.courage_spent - courage), notes

    def rest_tests(self, character: LotrCharacter, minutes: int, dice: Dice) -> tuple[int, list[str]]:
        so_far, wounds, notes = care_of(character).rested, 0, []
        attempt = Attempt("stamina", against=self.rules["weekly_tn"])
        for week in range(so_far // _WEEK + 1, (so_far + minutes) // _WEEK + 1):
            rested = week * _WEEK - so_far
            mending, full = wounds + self.mends(character, rested), track(self.book, character).full
            by_then = mended(self.refreshed(character, rested)[0], mending, full)
            if not by_then.damage:
                break
            check = LotrChecks(self.book).check(by_then, attempt)
            result = check.roll(dice)
            more = (
                dice.roll(character, self.rules["weekly_die"], "for a week's healing") if result.passed else 0
            )
            wounds += more
            notes.append(f"the week's Stamina test, {result.working}, mends {more}")
        return wounds, notes

    def _in_level(self, patient: LotrCharacter) -> int:
        health = track(self.book, patient).health
        return patient.damage % health or min(health, patient.damage)

    def treatments(self, healer: LotrCharacter, patient: LotrCharacter) -> list[Treatment]:
        rules, tried = self.rules, care_of(patient).tried
        attempt = Attempt(
            "healing", against=rules["treat_tn"] + rules["treat_tn_step"] * track(self.book, patient).level
        )
        is_ailing = any(each.until_treated for each in patient.conditions)
        unhurt = "" if patient.damage or is_ailing else f"{patient.title} is unhurt."
        gist = (
            f"Within an hour of the hurt, success clears this wound level's {self._in_level(patient)} damage"
            f"{', and ends what waits for treatment' * is_ailing}."
        )
        again = "These wounds have had first aid already." if _AID in tried and not is_ailing else ""
        found = [
            Treatment(_AID, "First aid", attempt, gist, unhurt or again, is_quick=True),
            Treatment(
                _CARE,
                "Continued care",
                attempt,
                f"Success makes rest mend {rules['care_rate']} times as fast.",
                unhurt or ("Care has been tried for these wounds already." if _CARE in tried else ""),
            ),
        ]
        return sorted(found, key=lambda each: bool(each.objection))

    def treat(
        self, healer: LotrCharacter, patient: LotrCharacter, treatment_id: str, dice: Dice, *, passed: bool
    ) -> tuple[LotrCharacter, str]:
        care = care_of(patient)
        care = replace(care, tried=tuple(sorted({*care.tried, treatment_id})))
        if not passed:
            return with_care(patient, care), "Nothing is gained"
        if treatment_id == _CARE:
            patient = with_care(patient, replace(care, stable=True))
            return patient, self.pace(patient).why
        cleared = self._in_level(patient)
        patient = mended(with_care(treated(patient), care), cleared, track(self.book, patient).full)
        return patient, f"{counted(cleared, 'point')} of damage cleared"
