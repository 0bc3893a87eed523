"""WFRP: blows, falls, fire and poison, as a player reports them."""

from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.actions import Hurt
from archersheet.core.game.checks import Attempt
from archersheet.core.game.hazards import OUTRIGHT, Hazard, Hazards, Outcome
from archersheet.core.model.effects import knacks
from archersheet.games.wfrp.character.checks import WfrpChecks
from archersheet.games.wfrp.character.model import WfrpCharacter, as_victim
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat.damage import least_protected, swapped
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS

_DOSES = ("drowsy", "senseless", "paralysed", "poisoned")  # the condition after each that takes hold
_MOST_DOSES = 20
_REDUCED = "Give the dice and Strength together. Toughness and armour come off."


class WfrpHazards(Hazards[WfrpCharacter]):
    locations = LOCATIONS

    def __init__(self, book: Book) -> None:
        self.book, rules = book, book.rules
        fire = (
            f"With no number, d{rules['fire_die']} + {rules['fire_strength']} where the armour is thinnest."
        )
        fall = "A d6 comes off, but neither Toughness nor armour."
        self.kinds = (
            Hazard("blow", "A blow", "Damage", _REDUCED, ("melee", "hit"), has_place=True),
            Hazard("missile", "A missile", "Damage", _REDUCED, ("arrow", "shot"), has_place=True),
            Hazard("fall", "A fall", "Yards", fall, ("fell", "falls")),
            Hazard("jump", "A jump down", "Yards", fall, ("jumped", "jumps")),
            Hazard("fire", "Fire", "Damage", f"{fire} The GM rules on catching fire.", ("burn",), usual=0),
            Hazard(
                "poison", "Poison", "Doses", "A typical poison, tested dose by dose.", ("venom",), usual=1
            ),
            OUTRIGHT,
        )

    def location_of(self, attack_roll: int) -> str:
        return LOCATIONS[self.book.charts.location(swapped(attack_roll))]

    def outcome(
        self, character: WfrpCharacter, hazard: Hazard, amount: int, location: str, dice: Dice
    ) -> Outcome:
        if hazard.has_place:
            working = []
            if not location:
                roll = dice.roll(character, 100, "for the place (what the attacker rolled to hit)")
                location, working = self.location_of(roll), [f"Rolled {roll:02}: location {swapped(roll):02}"]
            is_sudden = hazard.id == "missile" and self.book.rules.setting("criticals") == "sudden-death"
            return Outcome(Hurt(amount, hazard.name, location, sudden_death=is_sudden), working)
        if hazard.id == "fire":
            return self._fire(character, amount, location, dice)
        if hazard.id == "poison":
            return self._poison(character, amount, dice)
        working = []
        if hazard is not OUTRIGHT:
            attempt = Attempt(hazard.id, against=amount)
            character, result = WfrpChecks(self.book).tried(character, attempt, dice)
            amount, working = max(0, min(-result.margin, HIGHEST_SCORE)), [result.story]
        hurt = Hurt(amount, hazard.name, location, ignores_armour=True, ignores_toughness=True)
        return Outcome(hurt, working, paid=character)

    def _fire(self, character: WfrpCharacter, amount: int, location: str, dice: Dice) -> Outcome:
        rules, working = self.book.rules, []
        if not amount:
            rolled = dice.roll(character, rules["fire_die"], "for the fire")
            amount, working = rolled + rules["fire_strength"], [f"Rolled {rolled} + {rules['fire_strength']}"]
        thinnest = least_protected(range(len(LOCATIONS)), as_victim(self.book, character).armour)
        return Outcome(Hurt(amount, "Fire", location or LOCATIONS[thinnest], sudden_death=True), working)

    def _poison(self, character: WfrpCharacter, doses: int, dice: Dice) -> Outcome:
        if not 0 < doses <= _MOST_DOSES:
            raise Refusal(f"Give from 1 to {_MOST_DOSES} doses.")
        if "immune-to-poison" in knacks(sources(self.book, character)):
            return Outcome(working=["Immune to poison"])
        checks, results = WfrpChecks(self.book), []
        for _ in range(doses):
            character, result = checks.tried(character, Attempt("poison", threat="poison"), dice)
            results.append(result)
        failed = sum(not each.passed for each in results)
        working = [
            f"{counted(failed, 'dose')} of {doses} took hold",
            *(f"{e.verdict}: {e.working}" for e in results),
        ]
        # Doses add up, and each leaves the one before it in place.
        held = {each.kind for each in character.conditions}
        before = next((place for place, kind in enumerate(_DOSES) if kind not in held), len(_DOSES))
        gained = _DOSES[before : before + failed]
        rounds = self.book.rules["poison_rounds"]
        lengths = [(kind, rounds if kind == _DOSES[-1] else None) for kind in gained]
        return Outcome(None, working, lengths, character)
