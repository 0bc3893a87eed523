"""LotR: blows, falls, fire and poison, as a player reports them."""

from archersheet.core.chance.dice import Dice
from archersheet.core.combat.actions import Hurt
from archersheet.core.game.checks import Attempt
from archersheet.core.game.hazards import OUTRIGHT, Hazard, Hazards, Outcome
from archersheet.core.model.effects import knacks
from archersheet.games.lotr.character.checks import LotrChecks
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book


class LotrHazards(Hazards[LotrCharacter]):
    def __init__(self, book: Book) -> None:
        self.book = book
        armour = "Armour comes off." if book.rules["armour_stops_hazards"] else "Armour does not help."
        ruled = f"Our tables have no dice for this, so the Narrator gives the damage. {armour}"
        self.kinds = (
            Hazard(
                "blow",
                "A blow or missile",
                "Damage",
                "Armour comes off.",
                ("hit", "missile", "arrow", "shot"),
            ),
            Hazard("fall", "A fall", "Damage", ruled, ("fell", "falls")),
            Hazard("fire", "Fire", "Damage", ruled, ("burn",)),
            Hazard(
                "poison",
                "Poison",
                "Target number",
                "A Stamina test resists it.",
                ("venom",),
                usual=book.rules["standard_tn"],
            ),
            OUTRIGHT,
        )

    def outcome(
        self, character: LotrCharacter, hazard: Hazard, amount: int, location: str, dice: Dice
    ) -> Outcome:
        if hazard.id != "poison":
            is_stopped = hazard.id == "blow" or (
                hazard is not OUTRIGHT and self.book.rules["armour_stops_hazards"]
            )
            return Outcome(Hurt(amount, hazard.name, ignores_armour=not is_stopped))
        if "immune-to-poison" in knacks(sources(self.book, character)):
            return Outcome(working=["Immune to poison"])
        attempt = Attempt("stamina", against=amount, threat="poison")
        paid, result = LotrChecks(self.book).tried(character, attempt, dice)
        return Outcome(None, [result.story], [] if result.passed else [("poisoned", None)], paid)
