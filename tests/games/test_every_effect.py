"""Every shipped effect changes what it claims to, wherever a player would look for it.

Each is tried alone: its record is given to someone, once with that effect and once with none.
"""

from bisect import bisect_left

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign, someone
from archersheet.campaign.fight import turns, volleys
from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.play import spells
from archersheet.core.chance.dice import ChoiceWanted, DieWanted
from archersheet.core.chance.lines import total
from archersheet.core.combat import harm, referee
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.fighter import Tactic
from archersheet.core.game.checks import Attempt
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import (
    Bonus,
    Forbid,
    Grant,
    Harm,
    Heal,
    Inflict,
    Trigger,
    When,
    is_unknown,
)
from archersheet.core.model.magic import Spell
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.birthright import ways_to_take
from archersheet.games.lotr.content.tables import REACTIONS
from archersheet.games.wfrp.character.model import with_skill
from archersheet.games.wfrp.combat import defence
from tests.fights.arena import KEY, Arena, person
from tests.making import seeded

GAMES = {key: game_of(new_campaign(key, "Test")) for key in ("wfrp", "lotr")}
_SHARED = ("skills", "creature_traits", "conditions", "spells", "melee_weapons", "missile_weapons")
KINDS = {"wfrp": _SHARED, "lotr": (*_SHARED, "edges", "abilities", "orders")}
THREATS = {
    "wfrp": {"fear": "fear", "temper": "frenzy", "poison": "poison"},
    "lotr": {"fear": "willpower", "temper": "willpower", "poison": "stamina", "weariness": "stamina"},
}
SPELL = Spell(id="spell", name="Spell")


def number(text):
    return int(text.replace("−", "-"))


def from_a_book(effect):
    if not is_unknown(effect):
        return effect
    return replace(effect, value=2) if isinstance(effect, Bonus) else replace(effect, dice="2d6+20")


def shipped(*types, kinds=None):
    return [
        pytest.param(game_id, kind, record, from_a_book(effect), id=f"{game_id}-{record.id}-{place}")
        for game_id, game in GAMES.items()
        for kind in kinds or KINDS[game_id]
        for record in game.catalogue.records(kind).values()
        for place, effect in enumerate(record.effects)
        if isinstance(effect, types)
    ]


class Trial:
    """A hero who has a record with only these effects, and a foe to try them on."""

    def __init__(self, game_id, kind, record, *effects):
        self.game_id, self.kind = game_id, kind
        self.record = replace(record, effects=effects, **({"limit": ""} if kind == "conditions" else {}))
        self.game = self.arena().game
        self.is_wfrp, self.book = game_id == "wfrp", self.game.book
        self.when = When()

    def arena(self, **encounter):
        return Arena(self.game_id, content={self.kind: (self.record,)}, **encounter)

    def given(self, body):
        record = self.record
        if self.kind in ("conditions", "spells"):
            return replace(body, conditions=(record.condition("it"),))
        if self.kind == "creature_traits":
            return replace(body, creature_traits=(record.id,))
        if self.kind == "skills":
            part = {"rapid-fire": ":bow", "cast-spells": ":petty"}.get(record.id, "")
            return with_skill(self.book, body, record.id + part, "test")
        if self.kind == "abilities":
            return granted(self.book, body, "ability", next(iter(ways_to_take(self.book, record).values())))
        return granted(self.book, body, "edge", record.id) if self.kind == "edges" else body

    @property
    def body(self):
        return self.given(person(self.game, "Hero", ()))

    def fight(
        self, weapon="sword", *, yards=2, hero=None, foe=None, skills=(), numbers=None, light="", **how
    ):
        """Started, with the hero to act."""
        arena = self.arena(light=light)
        arena.hero(gear=(weapon,) if weapon else (), body=hero, skills=skills, numbers=numbers, **how)
        kin = {"kin": self.when.against[:1]}
        arena.foe(at=yards, body=kin | (foe or {}), numbers=numbers)
        arena.campaign = replace(arena.campaign, characters=(self.given(arena.campaign.characters[0]),))
        return arena.edit(turns.next_turn, seeded())

    def is_own(self, switch):
        return self.record.id in switch.id or self.record.name in getattr(switch, "label", "")

    def armed(self, weapon=""):
        """With a weapon that the effect holds for, and its switch on."""
        by_kind = {"bows": "bow", "thrown": "javelin", "unarmed": ""}
        if self.kind.endswith("weapons"):
            weapon = self.record.id
        elif self.when.weapons:
            weapon = by_kind[self.when.weapons[0]]
        elif not weapon:
            weapon = "bow" if self.when.attack == "missile" else "sword"
        weapon = "" if weapon == "unarmed" else weapon
        yards = 8 if weapon in ("bow", "javelin") else 2
        arena = self.fight(weapon, yards=yards, light=self.when.light, numbers={"ws": 60})
        if self.kind == "melee_weapons":
            arena.choose("Hero", weapon=next(arm.id for arm in arena["Hero"].stats.arms if arm.melee))
        scene = arena.scene("Hero")
        offered = self.game.planner.switches(scene.attacker, scene.attack.arm)
        return arena.choose("Hero", switches=tuple(each.id for each in offered if self.is_own(each)))

    def arrow(self, weapon=""):
        return self.armed(weapon).scene("Hero").volley.arrows[0]

    def to_hit(self, weapon=""):
        return self.arrow(weapon).needs * (1 if self.is_wfrp else -1)

    def test(self, test, threat=""):
        checks, body = self.game.checks, self.body
        own = [
            each.id for each in checks.check(body, Attempt(test, threat=threat)).toggles if self.is_own(each)
        ]
        lines = checks.check(body, Attempt(test, switches=own, threat=threat)).lines
        return sum(line.value for line in lines if line.to != "tn")

    def in_a_fight(self, test, threat=""):
        return self.game.combat.test_score(self.fight()["Hero"].stats, test, threat)

    def guard(self, kind):
        who = self.fight(skills=("dodge-blow",) * self.is_wfrp, tactic=Tactic(defence="always"))["Hero"]
        ways = defence.options(self.book, who) if self.is_wfrp else self.game.combat.defences(who)
        return next((each for each in ways if each.kind == kind), None)

    def struck(self):
        """The foe's attack on the hero."""
        return self.fight().scene("Foe").volley

    def casting(self):
        magic, body = self.game.magic, self.body
        claimed = [each.id for each in magic.toggles(body)]
        chance = magic.prospect(body, SPELL, claimed).chance
        plain = self.game.checks.check
        nobody = person(self.game, "Nobody", ())
        return next(by for by in range(9) if plain(nobody, Attempt("stamina", by, 10)).chance == chance)

    def printed(self, heading):
        sections = self.game.presenter.sections(self.body)
        figures = next(
            dict(zip(each.header, each.rows[0], strict=True)) for each in sections if heading in each.header
        )
        return number(figures[heading])


def readings_of_a_test(trial, test, is_claimed):
    """Wherever a test is rolled or shown."""
    found = {"its test": trial.test(test)}
    weapons = {
        "armed-combat": "sword",
        "ranged-combat": "bow",
        "ranged-combat:bows": "bow",
        "unarmed-combat": "unarmed",
    }
    if test in weapons:
        found["an attack"] = trial.to_hit(weapons[test])
    if is_claimed:
        return found
    if test in weapons:
        scene = trial.armed(weapons[test]).scene("Hero")
        found["the sheet's weapon"] = number(
            trial.game.planner.describe_arm(scene.attacker, scene.attack.arm)[0]
        )
    if test in trial.book.rolls:
        found["in a fight"] = trial.in_a_fight(test)
    if test in REACTIONS:
        found["on paper"] = trial.printed(test.title())
        found["as JSON"] = trial.game.presenter.summary(trial.body)["reactions"][test]
    if test == "swiftness":
        found["initiative"] = trial.fight()["Hero"].stats.initiative
    if test in ("swiftness", "armed-combat"):
        found["a defence"] = trial.guard("dodge" if test == "swiftness" else "parry").score
    return found


def readings(trial, aspect):
    """Numbers that should each rise by as much as the bonus."""
    if aspect == "tests" and trial.when.claimed:  # a fight's own tests have no switches
        return {"hide": trial.test("hide")}
    if aspect == "tests":
        test = "hide" if trial.is_wfrp else "climb"
        found = {test: trial.test(test), "in a fight": trial.in_a_fight(test)}
        found |= {kind: trial.guard(kind).score for kind in ("dodge", "parry")}
        return found if trial.is_wfrp else found | {"an attack": trial.to_hit()}
    if aspect.startswith("resist:"):
        threat = aspect.removeprefix("resist:")
        test = THREATS[trial.game_id][threat]
        found = {"its test": trial.test(test), "in a fight": trial.in_a_fight(test, threat)}
        return found | ({"casting": trial.casting()} if threat == "weariness" else {})
    if aspect in ONE_READING:
        return {aspect: ONE_READING[aspect](trial)}
    return readings_of_a_test(trial, aspect, trial.when.claimed)


def _night_sight(trial):
    if not trial.is_wfrp:
        return -trial.fight(light="darkness").needs("Hero")

    def is_dark(yards):
        return "Darkness" in trial.fight("bow", yards=yards, light="darkness").lines("Hero")

    return bisect_left(range(1, 60), True, key=is_dark)


def _size(trial):
    return (total(trial.arrow().lines, "tn") - 10) // trial.book.rules["size_tn"]


ONE_READING = {
    "hit": Trial.to_hit,
    "damage": lambda trial: trial.arrow().damage_bonus,
    "casting": Trial.casting,
    "dodge": lambda trial: trial.guard("dodge").score,
    "parry": lambda trial: trial.guard("parry").score,
    "dodge-dice": lambda trial: trial.guard("dodge").spare_dice,
    "defence": lambda trial: trial.struck().arrows[0].needs,
    "soak": lambda trial: trial.fight()["Hero"].stats.soak,
    "armour": lambda trial: min(points for points, _ in trial.fight()["Hero"].stats.armour),
    "unarmoured": lambda trial: trial.fight()["Hero"].stats.soak,
    "initiative": lambda trial: trial.fight()["Hero"].stats.initiative,
    "actions": lambda trial: trial.armed()["Hero"].stats.most_actions,
    "close-dice": lambda trial: int(trial.arrow().damage_dice.partition("d")[0]),
    "range-percent": lambda trial: trial.armed().scene("Hero").volley.bands[1].limit * 100 / 30,
    "healing-percent": lambda trial: trial.game.recovery.pace(trial.body).daily * 100,
    "critical-location": lambda trial: trial.armed().scene("Hero").volley._impacts[0].critical_shift,
    "night-sight": _night_sight,
    "size": _size,
}


@pytest.mark.parametrize(("game_id", "kind", "record", "bonus"), shipped(Bonus))
def test_a_bonus_reaches_all_that_it_names(game_id, kind, record, bonus):
    choices = record.choices if bonus.to == "chosen" else (bonus.to,)
    for aspect in choices:
        chosen = replace(record, choices=(aspect,)) if bonus.to == "chosen" else record
        having, lacking = Trial(game_id, kind, chosen, bonus), Trial(game_id, kind, chosen)
        having.when = lacking.when = bonus.when
        more, less = readings(having, aspect), readings(lacking, aspect)
        assert {key: more[key] - less[key] for key in more} == dict.fromkeys(
            more, bonus.worth(having.book.rules)
        )


def _modes(trial):
    scene = trial.fight("bow", yards=8).scene("Hero")
    return {each.id for each in scene.modes if not each.objection}


def _is_tested(threat):
    def reading(trial):
        test = THREATS[trial.game_id][threat]
        return "Immune" in trial.game.checks.check(trial.body, Attempt(test, threat=threat)).note

    return reading


def _with_a_ruined_arm(trial):
    ruin = Condition("ruin", "Ruin", limit="one-armed", location="right-arm")
    return trial.fight(hero={"conditions": (ruin,)}).needs("Hero") == 40


def _harms(volley):
    return not any(line.label == "Only magic harms it" for line in volley.arrows[0].lines)


def _moves_a_hit(trial):
    try:
        trial.fight("bow", yards=8, numbers={"armour:head": 2}).attack("Hero", 1, picks=())
    except DieWanted:
        return False
    except ChoiceWanted:
        return True


def _is_hardy(trial):
    hurt = replace(trial.body, damage=7)
    on_paper = trial.game.presenter.tallies(hurt)[1].name
    return (on_paper, trial.game.checks.check(hurt, Attempt("stamina")).figure) == ("Dazed", "+0")


def _never_bleeds(trial):
    fight = Stage.of_encounter(trial.fight().campaign, KEY).fight
    harm.inflict(fight, fight.by_id["Hero"], "bleeding")
    return not any(each.bleed for each in fight.by_id["Hero"].conditions)


def _drains(trial):
    arena = trial.fight(numbers={"ws": 100})
    arena.campaign = volleys.loose(arena.scene("Hero"), seeded())
    return trial.game.presenter.summary(someone(arena.campaign, "Foe", KEY))["profile"]["s"] == 2


def _keeps_a_hold(trial):
    volley = trial.fight("").choose("Hero", mode="grapple").scene("Hero").volley
    return "14% a round that it breaks free" in volley.stakes(volley.arrows[0])


KNACK_HOLDS = {
    "flies": lambda trial: trial.fight()["Hero"].stats.paces[-1].yards > 64,
    "stuns": lambda trial: trial.fight().choose("Hero", mode="stun").needs("Hero") == 40,
    "disarms": lambda trial: "disarm" in [mode.id for mode in trial.fight().scene("Hero").modes],
    "luck": lambda trial: trial.game.checks.check(trial.body, Attempt("risk")).courage == 10,
    "wrestles": _keeps_a_hold,
    "open-to-blows": lambda trial: trial.fight().needs("Foe") == 100,
    "unliving": _never_bleeds,
    "does-no-wounds": lambda trial: not trial.arrow().damage_dice,
    "drains-strength": _drains,
    "missile-proof": lambda trial: (
        _harms(trial.struck()) and not _harms(trial.fight().foe("Archer", 9, ("bow",)).scene("Archer").volley)
    ),
    "dodge": lambda trial: any(
        each.kind == "dodge" for each in defence.options(trial.book, trial.fight()["Hero"])
    ),
    "off-hand": _with_a_ruined_arm,
    "marksmanship": lambda trial: trial.to_hit("bow") == 50,
    "accurate-fire": _moves_a_hit,
    "rapid-fire": lambda trial: "rapid" in _modes(trial),
    "spread-shot": lambda trial: "spread" in _modes(trial),
    "quick-draw": lambda trial: (
        trial.armed("bow").choose("Hero", mode="spread", allow_anyway=True).scene("Hero").volley.actions == 1
    ),
    "bold": lambda trial: (
        trial.game.checks.check(replace(trial.body, courage=1), Attempt("climb")).courage == 5
    ),
    "hardy": _is_hardy,
    "spells": lambda trial: not trial.game.magic.study(trial.body, SPELL)[1],
    "hit-only-by-magic": lambda trial: not _harms(trial.struck()),
    "magical-attacks": lambda trial: _harms(
        trial.fight(foe={"creature_traits": ("hit-only-by-magic",)}).scene("Hero").volley
    ),
    **{f"immune-to-{threat}": _is_tested(threat) for threat in ("fear", "temper", "poison")},
}


@pytest.mark.parametrize(("game_id", "kind", "record", "grant"), shipped(Grant))
def test_a_knack_holds_only_for_whoever_is_granted_it(game_id, kind, record, grant):
    holds = KNACK_HOLDS[grant.knack]
    assert (holds(Trial(game_id, kind, record, grant)), holds(Trial(game_id, kind, record))) == (True, False)


@pytest.mark.parametrize(("game_id", "kind", "record", "forbid"), shipped(Forbid))
def test_what_is_forbidden_cannot_be_done(game_id, kind, record, forbid):
    def can(trial):
        if forbid.deed in ("dodge", "parry"):
            return bool(trial.guard(forbid.deed))
        stage = Stage.of_encounter(trial.fight("bow", yards=30).campaign, KEY)
        intent = {"move": turns.closing, "flee": turns.fleeing, "attack": turns.aiming}[forbid.deed]
        return record.name not in " ".join(
            referee.objections(stage.fight, stage["Hero"], intent(stage.fight, stage["Hero"]))
        )

    assert (can(Trial(game_id, kind, record, forbid)), can(Trial(game_id, kind, record))) == (False, True)


def shows(game, body, effect, damage):
    """Whether a consequence has befallen someone who began with so much damage."""
    if isinstance(effect, Inflict):
        has_killed = body.dead and game.book.conditions[effect.condition].fatal
        return has_killed or any(each.kind == effect.condition for each in body.conditions)
    if isinstance(effect, Heal):
        return body.damage < damage
    return body.insanity > 0 if effect.insanity else body.damage > damage


@pytest.mark.parametrize(("game_id", "kind", "record", "trigger"), shipped(Trigger))
def test_a_trigger_goes_off_at_its_moment(game_id, kind, record, trigger):
    """Two who fail every test and hardly fall, of whom the one who must wound strikes."""
    victim = "Foe" if trigger.on in ("seen", "hits", "wounds") else "Hero"
    striker = {"hits": "Hero", "wounds": "Hero", "wounded": "Foe", "losing": "Foe"}.get(trigger.on)
    numbers = {"ws": 100, "w": 900, "health": 150, "defence": 0, "stamina": -20, "willpower": -20}
    numbers |= {"t": 0, "cl": 0, "int": 0, "wp": 0, "ld": 0}
    trial = Trial(game_id, kind, record, replace(trigger, chance=100))
    trial.when = trigger.when
    never = Tactic(defence="never")
    arena = trial.fight(hero={"damage": 20}, foe={"damage": 20}, numbers=numbers, tactic=never)
    arena.change("Foe", tactic=never)
    for turn in range(2 * trigger.every + 2):
        body = someone(arena.campaign, victim, KEY)
        if any(shows(trial.game, body, each, 20) for each in trigger.then):
            return
        if arena.now == striker:
            arena.campaign = volleys.loose(arena.scene(striker), seeded(turn))
        arena.edit(turns.next_turn, seeded(turn))
    pytest.fail(arena.story)


@pytest.mark.parametrize(
    ("game_id", "kind", "spell", "effect"), shipped(Harm, Heal, Inflict, kinds=["spells"])
)
def test_a_spell_does_to_its_target_what_it_lists(game_id, kind, spell, effect):
    numbers = {"w": 900, "health": 150, "t": 0, "wp": 0, "cl": 0, "i": 0}
    spell = replace(spell, effects=(effect,), radius=spell.radius or 3)
    arena = (
        Arena(game_id)
        .hero(body={"affairs": Affairs(power=99)}, numbers={"ws": 100, "stamina": 20})
        .foe(at=1, body={"damage": 3, "kin": spell.only[:1]}, numbers=numbers)
        .next()
    )
    cast = spells.cast(
        arena.campaign, spells.Intention("Hero", spell, KEY, "Hero" if spell.is_on_self else "Foe"), seeded()
    )
    assert shows(arena.game, someone(cast, "Foe", KEY), effect, 3)


@pytest.mark.parametrize("race", GAMES["lotr"].book.races.values(), ids=lambda race: race.id)
def test_a_lotr_race_adds_to_its_skills(race):
    game = GAMES["lotr"]
    for skill, bonus in race.skill_bonuses.items():
        figures = [
            game.checks.check(game.creation.blank("Hero", each), Attempt(skill)).figure
            for each in (race.id, "none")
        ]
        assert number(figures[0]) - number(figures[1]) == bonus


def test_an_ability_that_gives_an_edge_gives_its_effects():
    game = GAMES["lotr"]
    for ability in game.book.abilities.values():
        held = game.planner.sources(granted(game.book, game.creation.blank("Hero"), "ability", ability.name))
        assert set(ability.edges) <= {each.id for each in held}


def test_a_wfrp_skill_adds_to_the_profile_what_it_says():
    game = GAMES["wfrp"]
    blank = game.creation.blank("Hero")
    before = game.presenter.summary(blank)["profile"]
    for skill in game.book.skills.values():
        after = (
            game.presenter.summary(with_skill(game.book, blank, skill.id, "test"))["profile"]
            if skill.bonuses
            else before
        )
        assert {key: after[key] - before[key] for key in after if after[key] != before[key]} == skill.bonuses


@pytest.mark.parametrize(("race", "yards"), [("elf", 30), ("dwarf", 30), ("halfling", 20), ("human", 0)])
def test_a_wfrp_hero_sees_in_the_dark_as_far_as_the_stock_creature(race, yards):
    def needs(distance, light):
        arena = Arena("wfrp", light=light).hero(gear=("bow",), body={"race": race}).foe(at=distance).next()
        return arena.needs("Hero")

    assert [needs(each, "darkness") == needs(each, "") for each in (max(5, yards), yards + 6)] == [
        bool(yards),
        False,
    ]
    assert max(0, Arena("wfrp").creature(race)["Foe"].stats.night_yards) == yards


def test_night_vision_counts_on_the_sheet_too():
    arena = Arena("wfrp").hero(gear=("bow",), body={"race": "elf"})
    target = Target(person(arena.game, "Orc", ()), distance=5)
    campaign = OpenScene(replace(arena.campaign, targets=(target,)), "Hero").with_choices(
        switches=("darkness",)
    )
    lines = {line.label: line.value for line in OpenScene(campaign, "Hero").volley.arrows[0].lines}
    assert (lines["Darkness"], lines["Night vision"]) == (-20, 20)


def test_a_dwarf_hero_tests_hatred_of_goblins():
    arena = Arena("wfrp").hero(body={"race": "dwarf"}).creature("goblin", at=30).next(100)
    assert arena.kinds("Hero") == ["hating"]
