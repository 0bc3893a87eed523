"""Where an attack happens: beside the sheet with no encounter, or in a fight.

The engine is imported where it is first needed, since opening a sheet needs none of it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, someone, with_body
from archersheet.campaign.fight.table import Table
from archersheet.campaign.play.leisure import fighting
from archersheet.core.advice.ranking import MOST_RANKED_TARGETS
from archersheet.core.base.records import MOST_TARGETS, Refusal, find, put, without
from archersheet.core.base.wording import unused
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import bodies
from archersheet.core.combat.actions import MakeAttack
from archersheet.core.combat.attack_terms import Attack, Footing, Mode, Target
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.volley import Volley
from archersheet.core.combat.volley_setup import chosen_arm, chosen_mode, prepare, settle
from archersheet.core.model.character import Character, Setup

if TYPE_CHECKING:
    from archersheet.campaign.fight.stage import Stage


class Scene(ABC):
    """A view of one campaign state. Its methods give back an edited campaign."""

    encounter_id = ""
    elsewhere = ""  # an objection: the attacker is in some other fight
    already_loosed = 0
    readiness: Footing | None = None
    setup: Setup
    targets: Sequence[Target[Character]]
    is_free_blow = False
    barred: frozenset[tuple[str, bool]] = frozenset()  # for the ranking: a target, and whether from blows

    def __init__(self, campaign: Campaign, attacker: Character) -> None:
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
        volley = prepare(self.game.planner, self.attack, self.already_loosed)
        volley.objections = [*filter(None, [self.elsewhere]), *volley.objections]
        return volley

    @property
    def due(self) -> Volley:
        """The part of it that is loosed now."""
        return self.volley

    def with_choices(self, **fields: object) -> Campaign:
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

    def _stands(self, campaign: Campaign, target_id: str) -> bool:
        return not someone(campaign, target_id, self.encounter_id).dead

    def next_setup(self, campaign: Campaign) -> Setup:
        """For the shot after this one: Courage is not spent again, nor arrows on the fallen."""
        setup = self.attack.setup
        living = [target.id for target in self.targets if self._stands(campaign, target.id)]
        fallback = next((each for each in (*setup.arrows, *living) if each in living), None)
        arrows = tuple(each if each in living else fallback or each for each in setup.arrows)
        return replace(setup, arrows=arrows, courage=(), allow_anyway=False)

    def action(self, stage: Stage) -> MakeAttack[Character]:
        """What the panel shows, as the engine takes it."""
        from archersheet.core.combat.plan_cache import attack_on, way_of

        who, setup = stage[self.attacker.id], self.attack.setup
        if not setup.arrows:
            raise Refusal("There is no target left.")
        if not self.is_free_blow:
            who.setup, who.targets, who.aim = replace(setup, arrows=(), aim=0), setup.arrows, setup.aim
        way = way_of(self.game.combat, who.stats, replace(setup, arrows=(), aim=0), len(setup.arrows))
        return attack_on(
            stage.fight, who, way, tuple(map(stage.__getitem__, setup.arrows)), free=self.is_free_blow
        )

    @abstractmethod
    def open_stage(self, dice: Dice) -> Stage: ...

    @abstractmethod
    def keep(self, campaign: Campaign, setup: Setup) -> Campaign:
        """Set the panel for the next attack, in the campaign that this one has led to."""

    @abstractmethod
    def with_setup(self, setup: Setup) -> Campaign: ...

    @abstractmethod
    def with_target(self, target: Target[Character]) -> Campaign: ...


class OpenScene(Scene):
    """The attack panel on its own, with the campaign's practice targets."""

    def __init__(self, campaign: Campaign, character_id: str) -> None:
        super().__init__(campaign, someone(campaign, character_id))
        self.setup, self.targets = self.attacker.setup, campaign.targets
        self.elsewhere = fighting(campaign, self.attacker)
        if any(
            each.switches
            or each.body.conditions
            or each.body.creature_traits
            or self.game.planner.sources(each.body)
            for each in self.targets
        ):
            fighters = bodies.practice(self.game.combat, [self.attacker], self.targets, Dice()).by_id
            self.targets = [
                replace(each, defences=self.game.combat.defences(fighters[each.id])) for each in self.targets
            ]

    def open_stage(self, dice: Dice) -> Stage:
        from archersheet.campaign.fight.stage import Stage
        from archersheet.core.combat.events import Allowed

        stage = Stage.apart(self.campaign, [self.attacker], self.campaign.targets, dice)
        if self.elsewhere:
            stage.fight.emit(Allowed(self.elsewhere))
        return stage

    def keep(self, campaign: Campaign, setup: Setup) -> Campaign:
        return with_body(campaign, replace(someone(campaign, self.attacker.id), setup=setup))

    def with_setup(self, setup: Setup) -> Campaign:
        return with_body(self.campaign, replace(self.attacker, setup=setup))

    def with_target(self, target: Target[Character]) -> Campaign:
        return replace(self.campaign, targets=put(self.campaign.targets, replace(target, defences=())))

    def with_new_target(self, target: Target[Character]) -> Campaign:
        if len(self.targets) >= MOST_TARGETS:
            raise Refusal(f"The panel holds {MOST_TARGETS} targets. An encounter holds more.")
        name = unused(target.body.name, {each.body.name for each in self.targets})
        return self.with_target(replace(target, body=replace(target.body, name=name)))

    def without_target(self, target_id: str) -> Campaign:
        return replace(self.campaign, targets=without(self.campaign.targets, target_id))

    def with_fresh_targets(self) -> Campaign:
        fresh = [
            replace(each, body=self.game.health.at_full_strength(each.body)) for each in self.campaign.targets
        ]
        return replace(self.campaign, targets=tuple(fresh))


class FightScene(Scene):
    """The attack panel filled in from an encounter. It lists the targets shot at, and the nearest."""

    def __init__(
        self, campaign: Campaign, encounter_id: str, combatant_id: str, *, free_blow: bool = False
    ) -> None:
        from archersheet.core.combat.attacking import target_objection
        from archersheet.core.combat.plan_cache import footing_of

        self.table = table = Table(campaign, encounter_id)
        super().__init__(campaign, table.body(combatant_id))
        self.encounter_id, self.is_free_blow = encounter_id, free_blow
        self.combatant = me = table[combatant_id]
        self.stage = self.open_stage(Dice())  # never played in
        who = self.stage[combatant_id]
        self.already_loosed = 0 if free_blow else who.loosed
        self.readiness = Footing._make(footing_of(who, free=free_blow)) if table.encounter.round else None
        unseen = table.unseen()
        self.enemies = [each for each in table.enemies(me) if each.id not in unseen]
        # A declared second shot stays on a fallen target, so that the shooter must decide.
        chosen = [
            table[each]
            for each in me.setup.arrows
            if each in table.combatants
            and each != me.id
            and (self.already_loosed or each not in unseen)
            and (self.already_loosed or table.is_standing(table[each]))
        ]
        listed = {each.id: each for each in (*self.enemies[:MOST_RANKED_TARGETS], *chosen)}
        self.targets = [self._seen(who, self.stage[each]) for each in listed]
        self.barred = frozenset(
            (each, melee)
            for each in listed
            for melee in (False, True)
            if not who.standing or target_objection(self.stage.fight, who, self.stage[each], melee=melee)
        )
        keeps_aim = bool(me.setup.arrows) and me.setup.arrows[0] in listed and not free_blow
        self.setup = me.setup if keeps_aim else replace(me.setup, aim=0)
        if (
            free_blow
            and not chosen_arm(self.game.planner, self.attacker, self.setup).melee
            and (arm := who.blow_arm)
        ):
            self.setup = replace(self.setup, weapon=arm.id)
        elif who.standing and who.near and not (self.already_loosed or self.setup.allow_anyway):
            self._offer_the_blow(who)

    def _offer_the_blow(self, who: Fighter[Character]) -> None:
        """To an archer who has been caught, in place of a shot that is forbidden."""
        from archersheet.core.combat.weapon_choice import melee_way

        close = [each.id for each in who.near if not each.hidden and find(self.targets, each.id)]
        way = melee_way(self.stage.fight, who) if close and who.is_engaged else None
        if way and not self.attack.arm.melee and self.volley.objections:
            target = next((each for each in self.setup.arrows if each in close), close[0])
            self.setup = replace(self.setup, weapon=way.arm.id, arrows=(target,), aim=0, fewer=False)
            del self.attack, self.volley

    def with_weapon(self, arm_id: str) -> Campaign:
        """Taking up a melee weapon turns it on an enemy in contact. Insisting on a bow allows it anyway."""
        after = FightScene(super().with_weapon(arm_id), self.encounter_id, self.attacker.id)
        if after.attack.arm.id != arm_id:
            return after.with_setup(replace(after.combatant.setup, allow_anyway=True))
        close = [each.id for each in after.stage[self.attacker.id].near if not each.hidden]
        if after.attack.arm.melee and close and not set(after.attack.setup.arrows) & set(close):
            return after.with_pick(close[0])
        return after.campaign

    def _seen(self, who: Fighter[Character], other: Fighter[Character]) -> Target[Character]:
        from archersheet.core.combat.plan_cache import mark_of, target_of

        combat = self.game.combat
        target = target_of(combat, mark_of(self.stage.fight, who, other, None))
        return replace(target, body=other.body, defences=combat.defences(other))

    def open_stage(self, dice: Dice) -> Stage:
        from archersheet.campaign.fight.stage import Stage

        return Stage.of_encounter(self.campaign, self.encounter_id, dice)

    def _stands(self, campaign: Campaign, target_id: str) -> bool:
        table = Table(campaign, self.encounter_id)
        return table.is_standing(table[target_id])

    def keep(self, campaign: Campaign, setup: Setup) -> Campaign:
        table, me = Table(campaign, self.encounter_id), self.attacker.id
        arrows = self.attack.setup.arrows if table[me].loosed else setup.arrows
        switches = tuple(each for each in setup.switches if each != "charge")
        if not self.is_free_blow:
            table.change(me, setup=replace(setup, aim=0, arrows=arrows, switches=switches))
        return table.done()

    @cached_property
    def volley(self) -> Volley:
        from archersheet.core.combat import referee

        volley = prepare(self.game.planner, self.attack, self.already_loosed)
        if not volley.arrows:
            raise Refusal("The second shot was declared with another weapon or mode.")
        stage = self.stage
        volley.objections = list(referee.objections(stage.fight, stage[self.attacker.id], self.action(stage)))
        return volley

    @property
    def due(self) -> Volley:
        arrows = self.volley.arrows
        if not self.table.encounter.round or self.is_free_blow:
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
        table = Table(self.campaign, self.encounter_id)
        table.change(self.attacker.id, setup=setup)
        return table.done()

    def with_target(self, target: Target[Character]) -> Campaign:
        table = Table(self.campaign, self.encounter_id)
        me, other = table[self.attacker.id], table[target.id]
        if target.distance != table.distance(me, other):
            table.change(
                me.id, distances={**me.distances, other.id: target.distance}, setup=self.attack.setup
            )
            table.change(other.id, distances={**other.distances, me.id: target.distance})
        table.change(other.id, movement=target.movement, switches=target.switches, modifier=target.modifier)
        if target.body != table.body(other.id):
            table.set_body(target.body)
            table.note(f"GM override: the numbers of {target.body.title} are changed by hand")
        return table.done()
