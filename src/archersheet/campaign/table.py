"""One encounter, opened for reading and for a run of changes that become a single edit."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from archersheet.campaign.document import (
    PARTY,
    Campaign,
    Combatant,
    Turn,
    encounter_of,
    game_of,
    logged,
    with_encounter,
)
from archersheet.core.base.records import FARTHEST, Refusal, put
from archersheet.core.combat.attack import Target
from archersheet.core.model.character import Character


class Table:
    def __init__(self, campaign: Campaign, encounter_id: str) -> None:
        self._campaign = campaign
        self.game = game_of(campaign)
        self.encounter = encounter_of(campaign, encounter_id)
        self.combatants = {combatant.id: combatant for combatant in self.encounter.combatants}
        self._characters = {character.id: character for character in campaign.characters}

    def __getitem__(self, combatant_id: str) -> Combatant[Character]:
        if combatant_id not in self.combatants:
            raise Refusal("That combatant is no longer in the encounter.")
        return self.combatants[combatant_id]

    def body(self, combatant_id: str) -> Any:
        return self[combatant_id].body or self._characters[combatant_id]

    def is_present(self, combatant: Combatant[Character]) -> bool:
        return combatant.arrives <= max(1, self.encounter.round)

    def is_standing(self, combatant: Combatant[Character]) -> bool:
        return self.is_present(combatant) and not (combatant.body or self._characters[combatant.id]).dead

    def is_seen(self, combatant: Combatant[Character]) -> bool:
        return self.is_present(combatant) and not combatant.hidden

    def distance(self, first: Combatant[Character], second: Combatant[Character]) -> float:
        typed = first.distances.get(second.id)
        return min(round(math.dist(first.place, second.place), 1), FARTHEST) if typed is None else typed

    def enemies(self, of: Combatant[Character]) -> list[Combatant[Character]]:
        """Those still standing, nearest first; the hidden come last."""
        found = [each for each in self.combatants.values() if each.side != of.side and self.is_standing(each)]
        typed, place = of.distances, of.place
        found.sort(
            key=lambda each: (
                each.hidden,
                typed[each.id] if each.id in typed else math.dist(place, each.place),
            )
        )
        return found

    def as_target(
        self, combatant: Combatant[Character], seen_from: Combatant[Character]
    ) -> Target[Character]:
        distance = self.distance(seen_from, combatant)
        body = self.body(combatant.id)
        return Target(
            body,
            distance,
            True,
            combatant.movement,
            combatant.switches,
            combatant.modifier,
            combatant.readiness,
        )

    def standing_sides(self) -> set[str]:
        """Reinforcements that are still to come count for their side."""
        return {
            each.side
            for each in self.combatants.values()
            if not (each.body or self._characters[each.id]).dead
        }

    def party(self) -> list[str]:
        return [each.id for each in self.combatants.values() if each.body is None and each.side == PARTY]

    def change(self, combatant_id: str, **fields: Any) -> None:
        self.combatants[combatant_id] = replace(self[combatant_id], **fields)

    def set_body(self, body: Character) -> None:
        if self[body.id].body:
            self.change(body.id, body=body)
        else:
            self._characters[body.id] = body
            self._campaign = replace(self._campaign, characters=put(self._campaign.characters, body))

    def set(self, **fields: Any) -> None:
        self.encounter = replace(self.encounter, **fields)

    def add_turn(self, turn: Turn) -> None:
        """Among the turns still to come this round, after any of equal initiative."""
        order, sooner = self.encounter.order, self.game.combat.acts_sooner
        place = min(self.encounter.turn + 1, len(order))
        while place < len(order) and sooner(order[place].initiative) <= sooner(turn.initiative):
            place += 1
        self.set(order=(*order[:place], turn, *order[place:]))

    def note(self, title: str, lines: Sequence[str] = (), dice: Sequence[int] = (), public: str = "") -> None:
        self._campaign = logged(self._campaign, title, lines, dice, self.encounter.id, public)

    def done(self) -> Campaign:
        return with_encounter(
            self._campaign, replace(self.encounter, combatants=tuple(self.combatants.values()))
        )
