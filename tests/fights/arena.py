"""Encounters made to measure. Each fighter's id is its name, and initiative is in the order given."""

from msgspec.structs import replace

from archersheet.campaign.document import FOES, PARTY, Combatant, Encounter, game_of, new_campaign
from archersheet.campaign.fight import encounters, harm, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.journal import log
from archersheet.core.chance.dice import ChoiceWanted, Dice
from archersheet.core.model.character import Setup, with_items
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.wfrp.character.model import with_skill
from tests.making import seeded

KEY = "fight"
SWORD = {"wfrp": "sword", "lotr": "longsword"}
BOW = {"wfrp": "normal-bow", "lotr": "longbow"}
SHIELD = {"wfrp": "shield", "lotr": "large-shield"}
MISS = {"wfrp": (98,), "lotr": (1, 1)}
_PROFILE = {"m": 4, "ws": 40, "bs": 40, "s": 3, "t": 3, "w": 8, "i": 30, "a": 1, "cl": 30, "ld": 30}


def person(game, name, gear, skills=(), numbers=None, **fields):
    """Each item's id is its record's."""
    items = [item for ref in gear for item in game.catalogue.new_items(ref)]
    body = with_items(game.creation.blank(name), [replace(item, id=item.ref) for item in items])
    is_wfrp = hasattr(body, "fate")
    for skill in skills:
        body = (
            with_skill(game.book, body, skill, "test")
            if is_wfrp
            else granted(game.book, body, "edge" if skill.islower() else "ability", skill)
        )
    overrides = (_PROFILE if is_wfrp else {}) | (numbers or {})
    return replace(
        body, **{"id": name, "overrides": overrides, "fate" if is_wfrp else "courage": 0, **fields}
    )


class Arena:
    """Holds a campaign, and edits it as the window would."""

    def __init__(self, game_id, rules=None, content=None, **encounter):
        campaign = replace(new_campaign(game_id, "Test"), house_rules=rules or {})
        self.campaign = replace(
            campaign,
            content=replace(campaign.content, **(content or {})),
            encounters=(Encounter(KEY, "Fight", **encounter),),
        )
        self.game_id, self.game, self.miss = game_id, game_of(self.campaign), MISS[game_id]

    def hero(self, name="Hero", at=0, gear=("sword",), *, body=None, skills=(), numbers=None, **combatant):
        made = person(self.game, name, map(self.ref, gear), skills, numbers, **(body or {}))
        self.campaign = replace(self.campaign, characters=(*self.campaign.characters, made))
        return self._join(Combatant(name, side=PARTY, **combatant), at, made, gear)

    def foe(self, name="Foe", at=2, gear=("sword",), *, body=None, skills=(), numbers=None, **combatant):
        made = person(self.game, name, map(self.ref, gear), skills, numbers, **(body or {}))
        return self._join(Combatant(name, made, **{"side": FOES, **combatant}), at, made, gear)

    def creature(self, record, name="Foe", at=2, **combatant):
        made = self.game.catalogue.foe(self.game.catalogue.records("foes")[record])
        made = replace(made, id=name, name=name)
        return self._join(Combatant(name, made, **combatant), at, made, ())

    def _join(self, combatant, at, body, gear):
        """With the first of its gear chosen."""
        place, others = complex(at), self.encounter.combatants
        setup = replace(combatant.setup, weapon=self.arm(body, gear[0])) if gear else Setup()
        joining = replace(
            combatant, place=(place.real, place.imag), setup=setup, initiative_set=90 - len(others)
        )
        self.campaign = replace(
            self.campaign, encounters=(replace(self.encounter, combatants=(*others, joining)),)
        )
        return self

    def ref(self, word):
        return {"sword": SWORD, "bow": BOW, "shield": SHIELD}.get(word, {}).get(self.game_id, word)

    def arm(self, body, word):
        return next(arm.id for arm in self.game.planner.arms(body) if arm.item.ref == self.ref(word))

    # Looking

    @property
    def encounter(self):
        return self.campaign.encounters[0]

    @property
    def now(self):
        return self.encounter.now.combatant

    def __getitem__(self, name):
        return Stage.of_encounter(self.campaign, KEY)[name]

    def scene(self, name, **how):
        return FightScene(self.campaign, KEY, name, **how)

    def lines(self, name, **how):
        return {line.label: line.value for line in self.scene(name, **how).volley.arrows[0].lines}

    def needs(self, name, **how):
        return self.scene(name, **how).volley.arrows[0].needs

    def objection(self, name):
        return " ".join(self.scene(name).volley.objections)

    def kinds(self, name):
        return [each.kind for each in self[name].conditions]

    @property
    def entries(self):
        return list(log.newest_first(self.campaign.log))[::-1]

    @property
    def story(self):
        return "\n".join(each.text for each in self.entries)

    @property
    def heard(self):
        return "\n".join(filter(None, (each.for_players for each in self.entries)))

    # Playing

    def edit(self, edit, *arguments, **keywords):
        self.campaign = edit(self.campaign, KEY, *arguments, **keywords)
        return self

    def _rolling(self, play, faces, picks):
        """Every die that is given must be used. With `picks`, a person is there to be asked."""
        dice = Dice(faces, asks=picks is not None)
        dice.picks = list(picks or ())
        self.campaign = play(dice)
        assert dice.count == len(faces)
        return self

    def next(self, *faces, picks=None):
        return self._rolling(lambda dice: turns.next_turn(self.campaign, KEY, dice), faces, picks)

    def until(self, name):
        for _ in range(50):
            if self.edit(turns.next_turn, seeded()).now == name:
                return self
        raise AssertionError("the turn never came")

    def do(self, names, intent, *faces, anyway=False, picks=None):
        ids = [names] if isinstance(names, str) else names
        return self._rolling(
            lambda dice: turns.act(self.campaign, KEY, ids, intent, dice, anyway=anyway), faces, picks
        )

    def attack(self, name, *faces, picks=None, **how):
        return self._rolling(lambda dice: volleys.loose(self.scene(name, **how), dice), faces, picks)

    def play_foes(self, *faces, picks=None):
        return self._rolling(lambda dice: turns.play_foes(self.campaign, KEY, dice), faces, picks)

    def question(self, play, *arguments):
        try:
            play(*arguments, picks=())
        except ChoiceWanted as wanted:
            return wanted
        raise AssertionError("nothing was asked")

    def take_up(self, name, word):
        self.campaign = self.scene(name).with_weapon(self.arm(self[name].body, word))
        return self

    def choose(self, name, **setup):
        self.campaign = self.scene(name).with_choices(**setup)
        return self

    def inflict(self, name, kind, rounds=None):
        self.campaign = harm.inflict(self.campaign, [name], kind, rounds, seeded(), KEY)
        return self

    def change(self, name, **fields):
        return self.edit(encounters.change_all, [name], lambda each: replace(each, **fields))


def duel(game_id, yards=2, gear=("sword",), rules=None, **hero):
    """Started, with the hero to act."""
    return Arena(game_id, rules).hero(gear=gear, **hero).foe(at=yards).next()
