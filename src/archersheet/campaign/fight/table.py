"""One encounter's records, opened for reading and for a run of changes that become a single edit."""

from collections.abc import Sequence
from typing import Unpack

from msgspec.structs import asdict, replace

from archersheet.campaign.document import (
    PARTY,
    Campaign,
    Combatant,
    Encounter,
    LastSeen,
    encounter_of,
    game_of,
    logged,
    with_body,
    with_encounter,
)
from archersheet.campaign.journal.log import Marks
from archersheet.campaign.players.sight import Sight
from archersheet.core.base.records import Refusal, find
from archersheet.core.combat.fighter import BYSTANDERS
from archersheet.core.ground.ground import Ground, distance
from archersheet.core.model.character import Character


def kind_and_number(name: str) -> tuple[str, int]:
    kind, _, number = name.rpartition(" ")
    return (kind, int(number)) if kind and number.isdecimal() and len(number) < 9 else (name, 0)


def as_last_seen(campaign: Campaign, encounter_id: str) -> Campaign:
    """For showing the players a fight that is over, and never to be kept."""
    encounter = encounter_of(campaign, encounter_id)
    then = {each.id: asdict(each.last_seen) for each in encounter.combatants if each.last_seen}
    npcs = (replace(it, conditions=(), **then[it.id]) if it.id in then else it for it in campaign.npcs)
    return replace(campaign, npcs=tuple(npcs)) if then and encounter.ended else campaign


class Table:
    """An encounter's saved records, with each body looked up. `done` gives the edited campaign."""

    def __init__(self, campaign: Campaign, encounter_id: str) -> None:
        self._campaign = campaign
        self.game = game_of(campaign)
        self.encounter = encounter_of(campaign, encounter_id)
        self.combatants = {combatant.id: combatant for combatant in self.encounter.combatants}
        self._as_opened = self.encounter
        self._people = {character.id: character for character in campaign.people}

    def __getitem__(self, combatant_id: str) -> Combatant[Character]:
        if combatant_id not in self.combatants:
            raise Refusal("That combatant is no longer in the encounter.")
        return self.combatants[combatant_id]

    def body(self, combatant_id: str) -> Character:
        return self[combatant_id].body or self._people[combatant_id]

    def is_present(self, combatant: Combatant[Character]) -> bool:
        return combatant.arrives <= max(1, self.encounter.round)

    def is_standing(self, combatant: Combatant[Character]) -> bool:
        return self.is_present(combatant) and not (combatant.out or self.body(combatant.id).dead)

    def _as_it_stands(self) -> Encounter[Character]:
        return replace(self.encounter, combatants=tuple(self.combatants.values()))

    def sight(self) -> Sight:
        return Sight(self._campaign, self._as_it_stands())

    @property
    def is_played_blind(self) -> bool:
        """By someone alone. They still see the whole of a fight that they are setting up, or have ended."""
        encounter = self.encounter
        is_on = encounter.round or (encounter.chance is not None and not encounter.ended)
        return self._campaign.alone and bool(is_on)

    def unseen(self) -> set[str]:
        """Those whom the window itself keeps back."""
        if not self.is_played_blind:
            return set()
        foes = {key for key, each in self.combatants.items() if each.side != PARTY and self.is_standing(each)}
        return foes - self.sight().fighters

    @property
    def ground(self) -> Ground | None:
        """None with no map."""
        return Ground.of(self.encounter.pieces, self.game.rules) if self.encounter.uses_map else None

    def distance(self, first: Combatant[Character], second: Combatant[Character]) -> float:
        typed = first.distances.get(second.id)
        return distance(complex(*first.place), complex(*second.place)) if typed is None else typed

    def enemies(self, of: Combatant[Character]) -> list[Combatant[Character]]:
        """Those still standing, nearest first; then the helpless, those behind walls, and the hidden."""
        others = (each for each in self.combatants.values() if each.side not in (of.side, BYSTANDERS))
        found = filter(self.is_standing, others)
        ground, typed, place = self.ground, of.distances, complex(*of.place)

        def remoteness(each: Combatant[Character]) -> tuple[bool, bool, bool, float]:
            there, is_helpless = complex(*each.place), bool(self.body(each.id).is_limited("helpless"))
            is_unseen = each.id not in typed and ground is not None and not ground.sees(place, there)
            return each.hidden, is_unseen, is_helpless, typed.get(each.id, abs(there - place))

        return sorted(found, key=remoteness)

    def party(self) -> list[str]:
        """The heroes on the party's side, without their allies."""
        return [key for key, each in self.combatants.items() if each.side == PARTY and self.is_hero(key)]

    def is_hero(self, combatant_id: str) -> bool:
        return combatant_id in self._people and self._campaign.is_hero(combatant_id)

    def change(self, combatant_id: str, **fields: object) -> None:
        self.combatants[combatant_id] = replace(self[combatant_id], **fields)

    def set_body(self, body: Character) -> None:
        if self[body.id].body:
            self.change(body.id, body=body)
        else:
            if (then := self[body.id].last_seen) and body.damage != self._people[body.id].damage:
                self.change(body.id, last_seen=replace(then, dead=body.dead, damage=body.damage))
            self._people[body.id] = body
            self._campaign = with_body(self._campaign, body)

    def set(self, **fields: object) -> None:
        self.encounter = replace(self.encounter, **fields)

    def note(
        self,
        title: str,
        lines: Sequence[str] = (),
        dice: Sequence[int] = (),
        public: str = "",
        **marks: Unpack[Marks],
    ) -> None:
        self._campaign = logged(self._campaign, title, lines, dice, self.encounter.id, public, **marks)

    def standing_sides(self) -> frozenset[str]:
        """Reinforcements that are still to come count for their side. Bystanders are none."""
        return frozenset(
            each.side for each in self.combatants.values() if not (each.out or self.body(each.id).dead)
        ) - {BYSTANDERS}

    def public_names(self) -> dict[str, str]:
        """What the players call each. The only one of its kind in sight has no number to hint at more."""
        seen = self.sight().fighters
        names = {key: self.body(key).title for key in self.combatants}
        alike: dict[tuple[str, str], list[Combatant[Character]]] = {}
        for each in (each for each in self.combatants.values() if not self.is_hero(each.id)):
            kind = "" if each.alias else kind_and_number(names[each.id])[0]
            alike.setdefault((each.alias, kind), []).append(each)
        for (alias, kind), group in alike.items():
            numbers = {key: n for n, key in enumerate((each.id for each in group if each.id in seen), 1)}
            for each in group:
                if len(numbers) < 2 or each.id not in numbers:
                    names[each.id] = alias or kind
                elif alias:
                    names[each.id] = f"{alias} {numbers[each.id]}"
        return names

    def _close_gaps(self) -> None:
        """Whoever comes into sight takes the lowest number still unseen, so no gap gives the rest away."""
        unseen: dict[str, dict[int, Character]] = {}
        seen, then = self.sight().fighters, self._as_opened
        met = seen.union(then.seen.ids)
        for each in self.combatants.values():
            if each.body and (each.alias or each.id not in met):
                kind, number = kind_and_number(each.body.name)
                unseen.setdefault(kind, {})[number] = each.body
        if not unseen:
            return
        new = seen - Sight(self._campaign, then).fighters.union(then.seen.ids) if then.round else seen
        for each in [each for each in self.combatants.values() if each.body and each.id in new]:
            kind, number = kind_and_number(self.body(each.id).name)
            others = unseen.get(kind)
            if others and not each.alias and min(others) < number:
                mine, theirs = self.body(each.id), others.pop(min(others))
                others[number] = replace(theirs, name=mine.name)
                self.set_body(others[number])
                self.set_body(replace(mine, name=theirs.name))

    def _remember_npcs(self) -> None:
        for key, each in self.combatants.items():
            if not self.encounter.ended:
                self.combatants[key] = replace(each, last_seen=None) if each.last_seen else each
            elif not (each.body or each.last_seen or self.is_hero(key)):
                was = find(self._as_opened.combatants, key)  # a foe who is just now being kept
                body = (was and was.body) or self.body(key)
                self.change(key, last_seen=LastSeen(body.name, body.dead, body.damage))

    def done(self, walks: Sequence[Sequence[complex]] = ()) -> Campaign:
        """`walks` are the ways that heroes have gone, looking about them."""
        self._close_gaps()
        self._remember_npcs()
        self.set(seen=self.sight().memory(walks))
        return with_encounter(self._campaign, self._as_it_stands())
