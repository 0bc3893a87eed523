"""WFRP: how wounds mend, and what a healer can do."""

from typing import Literal

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_SCORE, find
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Attempt
from archersheet.core.game.recovery import HealingRate, Recovery, Treatment, care_of, mended, with_care
from archersheet.core.model.character import treated
from archersheet.core.model.spans import HOUR
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, score, wounds_left
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import Profile

_AID, _NURSING, _SURGERY = "first-aid", "nursing", "surgery"


class WfrpRecovery(Recovery[WfrpCharacter]):
    beds = ("common-room", "dormitory-bed")

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules
        self.round_seconds = book.rules["round_seconds"]

    def for_hire(self) -> tuple[WfrpCharacter, int]:
        skills = (KnownSkill("heal-wounds", self.book.skill_name("heal-wounds")),)
        profile: Profile = {"int": self.rules["healer_score"]}
        healer = WfrpCharacter(id="hired", name="A physician", starter=profile, skills=skills)
        return healer, self.book.goods["physician-visit"].price

    def _state(self, character: WfrpCharacter) -> Literal["light", "heavy", "severe"]:
        if any(each.until_treated for each in character.conditions):
            return "severe"
        is_low = character.damage and wounds_left(character) <= self.rules["heavy_wounds"]
        return "heavy" if is_low and not care_of(character).stable else "light"

    def pace(self, character: WfrpCharacter) -> HealingRate:
        if (state := self._state(character)) != "light":
            why = "Heavily wounded" if state == "heavy" else "A condition waits for treatment"
            return HealingRate(0, f"{why}: nothing mends until a healer succeeds")
        nursed = care_of(character).daily
        daily = max(nursed, self.rules["rest_wounds"])
        return HealingRate(daily, f"A full day of rest mends {daily}{', with nursing' if nursed else ''}")

    def refreshed(self, character: WfrpCharacter, minutes: int) -> tuple[WfrpCharacter, list[str]]:
        affairs, hours = character.affairs, self.rules["magic_sleep_hours"]
        if not (affairs.power_spent and 0 < hours * HOUR <= minutes):
            return character, []
        return replace(character, affairs=replace(affairs, power_spent=0)), ["all magic points return"]

    def treatments(self, healer: WfrpCharacter, patient: WfrpCharacter) -> list[Treatment]:
        rules, state, care = self.rules, self._state(patient), care_of(patient)
        skill = find(healer.skills, "surgery") or find(healer.skills, "heal-wounds")
        is_surgeon = bool(find(healer.skills, "surgery"))
        test = f"skill:{skill.id}" if skill else "int"
        unfit = "" if skill else f"{healer.title} has neither Heal Wounds nor Surgery."
        unfit = unfit if patient.damage or state == "severe" else f"{patient.title} is unhurt."
        if state == "severe":
            ailments = listed(each.name for each in patient.conditions if each.until_treated)
            gist, again = f"Success ends: {ailments}. It may be tried again.", ""
        else:
            amount = f"d{rules['aid_die']}" if state == "light" or is_surgeon else rules["heavy_aid_wounds"]
            gist = f"Success restores {amount}{', and lets rest mend the others' * (state == 'heavy')}."
            again = "These wounds have had first aid already." if _AID in care.tried else ""
        good, bad = (self._nursed(healer, patient, passed=each) for each in (True, False))
        stakes = "Failure kills the patient." if rules["failed_surgery_kills"] else "Failure does nothing."
        found = [
            Treatment(_AID, "First aid", Attempt(test), gist, unfit or again, is_quick=True),
            Treatment(
                _NURSING,
                "Nursing",
                Attempt(test, 0 if is_surgeon else rules["nursing_bonus"]),
                f"Each day of rest then mends {good}, or {bad} if the test fails.",
                unfit
                or ("Only the lightly wounded can be nursed." if state != "light" else "")
                or ("These wounds are being nursed already." if _NURSING in care.tried else ""),
            ),
            Treatment(
                _SURGERY,
                "Surgery",
                Attempt(test),
                f"Success restores {rules['surgery_wounds']} and ends what waits for treatment. {stakes}",
                ("" if is_surgeon else f"{healer.title} does not have Surgery.")
                or ("The lightly wounded need no surgery." if state == "light" else ""),
            ),
        ]
        # Surgery can kill, so it is never the one that Enter picks.
        return sorted(found, key=lambda each: (each.id == _SURGERY, bool(each.objection)))

    def _nursed(self, healer: WfrpCharacter, patient: WfrpCharacter, *, passed: bool) -> int:
        if find(healer.skills, "surgery"):
            share = self.rules.fraction("surgeon_nursing" if passed else "surgeon_nursing_failed")
        else:
            share = self.rules.fraction("nursing" if passed else "nursing_failed")
        return max(self.rules["rest_wounds"], min(int(score(patient, "t") * share), HIGHEST_SCORE))

    def treat(
        self, healer: WfrpCharacter, patient: WfrpCharacter, treatment_id: str, dice: Dice, *, passed: bool
    ) -> tuple[WfrpCharacter, str]:
        rules, state, care = self.rules, self._state(patient), care_of(patient)
        tried = replace(care, tried=tuple(sorted({*care.tried, treatment_id})))
        if treatment_id == _NURSING:
            daily = self._nursed(healer, patient, passed=passed)
            return with_care(patient, replace(tried, daily=daily)), f"A day of rest now mends {daily}"
        if treatment_id == _SURGERY and not passed and rules["failed_surgery_kills"]:
            return replace(patient, dead=True), "The patient dies"
        if treatment_id == _AID and state == "severe":
            story = "The worst is stopped; the GM says if surgery must follow within a day"
            return (treated(patient), story) if passed else (patient, "It may be tried again")
        if not passed:
            return with_care(patient, tried), "Nothing is gained"
        if treatment_id == _SURGERY:
            patient, wounds = treated(patient), rules["surgery_wounds"]
        elif state == "light" or find(healer.skills, "surgery"):
            wounds = dice.roll(healer, rules["aid_die"], "for the Wounds restored")
        else:
            wounds = rules["heavy_aid_wounds"]
        full = score(patient, "w")
        story = f"{counted(min(wounds, patient.damage, full), 'Wound')} restored"
        return mended(with_care(patient, replace(tried, stable=True)), wounds, full), story
