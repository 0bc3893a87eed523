"""Where an attack happens: beside the sheet with no encounter, or in a fight."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, Turn, body_of, game_of, with_body
from archersheet.campaign.table import Table
from archersheet.core.advice.ranking import MOST_RANKED_TARGETS
from archersheet.core.base.records import MOST_TARGETS, Refusal, put, without
from archersheet.core.base.wording import unused, yards
from archersheet.core.combat.attack import Attack, Mode, Readiness, Target
from archersheet.core.combat.planning import chosen_arm, chosen_mode, prepare, settle
from archersheet.core.combat.volley import Result, Volley
from archersheet.core.model.character import Character, Setup


class Scene(ABC):
    """A view of one campaign state. Its methods give back an edited campaign."""

    encounter_id = ""
    already_loosed = 0
    readiness: Readiness | None = None
    setup: Setup
    targets: Sequence[Target[Character]]

    def __init__(self, campaign: Campaign, attacker: Character) -> None:
        if attacker is None:
            raise Refusal("That character is no longer in the campaign.")
        self.campaign, self.attacker = campaign, attacker
        self.game = game_of(campaign)

    @cached_property
    def attack(self) -> Attack[Character]:
        return settle(self.game.planner, self.attacker, self.setup, self.targets, self.readiness)

    @cached_property
    def modes(self) -> list[Mode]:
        return self.game.planner.modes(self.attacker, self.attack.arm, self.readiness)

    @property
    def mode(self) -> Mode:
        return chosen_mode(self.modes, self.attack.setup)

    @cached_property
    def volley(self) -> Volley:
        """Everything that is declared and not yet loosed."""
        return prepare(self.game.planner, self.attack, self.already_loosed)

    @property
    def due(self) -> Volley:
        """The part of it that is loosed now."""
        return self.volley

    def with_choices(self, **fields: Any) -> Campaign:
        """Leave to break a rule holds only for the shot that it was given for."""
        return self.with_setup(replace(self.attack.setup, **{"allow_anyway": False, **fields}))

    def _first(self, count: int) -> tuple[str, ...]:
        arrows = self.attack.setup.arrows
        return (arrows + arrows[-1:] * count)[:count]

    def with_count(self, count: int) -> Campaign:
        return self.with_choices(arrows=self._first(count), fewer=count < self.mode.most)

    def with_mode(self, mode: Mode) -> Campaign:
        """As many shots as the mode gives; a spread starts at three."""
        return self.with_choices(
            mode=mode.id, arrows=self._first(3 if mode.least > 1 else mode.most), fewer=False
        )

    def with_weapon(self, arm_id: str) -> Campaign:
        """The mode stays if the new weapon allows it."""
        arm = chosen_arm(self.game.planner, self.attacker, Setup(weapon=arm_id))
        modes = self.game.planner.modes(self.attacker, arm, self.readiness)
        mode = chosen_mode([mode for mode in modes if not mode.objection] or modes, self.attack.setup)
        return self.with_choices(weapon=arm.id, mode=mode.id, fewer=False)

    def with_pick(self, target_id: str, first: int = 0) -> Campaign:
        """Turn an arrow, and all after it, on a target. One past the last adds an arrow."""
        arrows = self.attack.setup.arrows
        first = min(max(first, self.already_loosed), len(arrows), self.mode.most - 1)
        return self.with_choices(arrows=arrows[:first] + (target_id,) * max(1, len(arrows) - first))

    def next_setup(self, campaign: Campaign) -> Setup:
        """For the shot after this one: Courage is not spent again, nor arrows on the fallen."""
        setup = self.attack.setup
        living = [
            target.id for target in self.targets if not body_of(campaign, target.id, self.encounter_id).dead
        ]
        fallback = next((each for each in (*setup.arrows, *living) if each in living), None)
        arrows = tuple(each if each in living else fallback or each for each in setup.arrows)
        return replace(setup, arrows=arrows, courage=(), allow_anyway=False)

    @abstractmethod
    def with_setup(self, setup: Setup) -> Campaign: ...

    @abstractmethod
    def with_target(self, target: Target[Character]) -> Campaign: ...

    @abstractmethod
    def after(self, campaign: Campaign, results: Sequence[Result]) -> Campaign:
        """Bring the scene up to date once wounds and ammunition are applied."""


class OpenScene(Scene):
    """The attack panel on its own, with the campaign's practice targets."""

    def __init__(self, campaign: Campaign, character_id: str) -> None:
        super().__init__(campaign, body_of(campaign, character_id))
        self.setup, self.targets = self.attacker.setup, campaign.targets

    def with_setup(self, setup: Setup) -> Campaign:
        return with_body(self.campaign, replace(self.attacker, setup=setup))

    def with_target(self, target: Target[Character]) -> Campaign:
        return replace(self.campaign, targets=put(self.campaign.targets, target))

    def with_new_target(self, target: Target[Character]) -> Campaign:
        if len(self.targets) >= MOST_TARGETS:
            raise Refusal(f"The panel holds {MOST_TARGETS} targets. An encounter holds more.")
        name = unused(target.body.name, {each.body.name for each in self.targets})
        return self.with_target(replace(target, body=replace(target.body, name=name)))

    def without_target(self, target_id: str) -> Campaign:
        return replace(self.campaign, targets=without(self.campaign.targets, target_id))

    def with_fresh_targets(self) -> Campaign:
        fresh = [replace(each, body=self.game.health.at_full_strength(each.body)) for each in self.targets]
        return replace(self.campaign, targets=tuple(fresh))

    def after(self, campaign: Campaign, results: Sequence[Result]) -> Campaign:
        return with_body(
            campaign, replace(body_of(campaign, self.attacker.id), setup=self.next_setup(campaign))
        )


class FightScene(Scene):
    """The attack panel filled in from an encounter. It lists the targets shot at, and the nearest."""

    def __init__(self, campaign: Campaign, encounter_id: str, combatant_id: str) -> None:
        self.fight = fight = Table(campaign, encounter_id)
        super().__init__(campaign, fight.body(combatant_id))
        self.encounter_id = encounter_id
        self.combatant = me = fight[combatant_id]
        self.already_loosed = me.loosed if me.loosed < len(me.setup.arrows) else 0
        self.readiness = (
            replace(me.readiness, acted=False, loading={}) if self.already_loosed else me.readiness
        )
        self.enemies = fight.enemies(me)
        # A declared second shot stays on a fallen target, so that the shooter must decide.
        chosen = [
            fight[each]
            for each in me.setup.arrows
            if each in fight.combatants
            and each != me.id
            and (self.already_loosed or fight.is_standing(fight[each]))
        ]
        listed = {each.id: each for each in (*self.enemies[:MOST_RANKED_TARGETS], *chosen)}
        self.targets = [fight.as_target(each, me) for each in listed.values()]
        keeps_aim = bool(me.setup.arrows) and me.setup.arrows[0] in listed
        self.setup = me.setup if keeps_aim else replace(me.setup, aim=0)

    @cached_property
    def volley(self) -> Volley:
        volley = prepare(self.game.planner, self.attack, self.already_loosed)
        if not volley.arrows:
            raise Refusal("The second shot was declared with another weapon or mode.")
        now = self.fight.encounter.now
        if self.already_loosed and not (now and now.second):
            volley.objections.append(f"The second shot comes at Initiative {volley.arrows[0].initiative}.")
        if self.attack.arm.melee and now and self.fight.encounter.uses_map:
            for target in (self.targets[index] for index in dict.fromkeys(self.attack.arrows)):
                if target.distance > self.game.rules["melee_reach"]:
                    volley.objections.append(
                        f"{target.body.title} is {yards(target.distance)} yards away. Press U to move up."
                    )
        return volley

    @property
    def due(self) -> Volley:
        arrows = self.volley.arrows
        if not self.fight.encounter.round:
            return self.volley
        return self.volley.only([arrow for arrow in arrows if arrow.initiative == arrows[0].initiative])

    def with_setup(self, setup: Setup) -> Campaign:
        old = self.attack.setup
        if self.already_loosed:
            setup = replace(
                setup,
                weapon=old.weapon,
                mode=old.mode,
                arrows=old.arrows[: self.already_loosed] + setup.arrows[self.already_loosed :],
            )
        elif setup.aim == old.aim and (setup.arrows[:1] != old.arrows[:1] or setup.weapon != old.weapon):
            setup = replace(setup, aim=0)
        fight = Table(self.campaign, self.encounter_id)
        fight.change(self.attacker.id, setup=setup)
        return fight.done()

    def with_target(self, target: Target[Character]) -> Campaign:
        fight = Table(self.campaign, self.encounter_id)
        me, other = fight[self.attacker.id], fight[target.id]
        if target.distance != fight.distance(me, other):
            fight.change(
                me.id, distances={**me.distances, other.id: target.distance}, setup=self.attack.setup
            )
            fight.change(other.id, distances={**other.distances, me.id: target.distance})
        fight.change(other.id, movement=target.movement, switches=target.switches, modifier=target.modifier)
        if target.body != fight.body(other.id):
            fight.set_body(target.body)
            fight.note(f"GM override: the numbers of {target.body.title} are changed by hand")
        return fight.done()

    def after(self, campaign: Campaign, results: Sequence[Result]) -> Campaign:
        fight, attack, due, me = Table(campaign, self.encounter_id), self.attack, self.due, self.attacker.id
        setup = replace(
            self.next_setup(campaign),
            aim=0,
            switches=tuple(s for s in attack.setup.switches if s != "charge"),
        )
        if not fight.encounter.round:
            fight.change(me, setup=setup)
            return fight.done()
        for arrow, result in zip(due.arrows, results, strict=True):
            target = self.targets[arrow.target]
            target = replace(target, readiness=fight[target.id].readiness)
            fight.change(
                target.id, readiness=self.game.combat.defended(target, result, in_melee=attack.arm.melee)
            )
        waiting = self.volley.arrows[len(due.arrows) :]
        if waiting and not any(result.mishap in ("weapon", "string", "lost") for result in results):
            fight.add_turn(Turn(me, waiting[0].initiative or 0, second=True))
            fight.change(me, setup=replace(setup, arrows=attack.setup.arrows), loosed=len(due.arrows))
        else:
            fight.change(me, setup=setup, loosed=0)
        fight.change(me, readiness=self.game.combat.spend(attack, fight[me].readiness, due))
        return fight.done()
