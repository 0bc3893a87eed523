"""Any run of edits saves and reloads equal, and undoes to the start."""

from pathlib import Path

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from archersheet.campaign import characters, own_content
from archersheet.campaign.document import Combatant, logged, with_body
from archersheet.campaign.fight import encounters, harm, overruling, spoils, turns, volleys
from archersheet.campaign.fight.attack_setup import FightScene, OpenScene
from archersheet.campaign.fight.table import Table
from archersheet.campaign.play import conditions, lodging, money, passing
from archersheet.core.base.records import Refusal, new_id
from archersheet.core.combat.actions import Hurt
from archersheet.core.combat.attack_terms import Target
from archersheet.core.model.character import with_items, with_override
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import read_span
from archersheet.games.lotr.character import advancement as lotr
from archersheet.games.wfrp.character import advancement as wfrp
from archersheet.games.wfrp.character import careers, fletching
from archersheet.storage import campaign_format, exchange, library
from archersheet.ui.base.session import Session
from archersheet.ui.games import looks_of

which = st.integers(0, 500)
numbers = st.one_of(st.integers(0, 12), st.integers(-2000, 2000))
names = st.one_of(
    st.sampled_from(["", "A/B", "CON", "<b>x</b>", "🏹", "\ud800", "x" * 300]), st.text(max_size=8)
)


def one_of(things, index):
    things = list(things)
    if not things:
        raise Refusal("There is nothing to choose from.")
    return things[index % len(things)]


class Edits(RuleBasedStateMachine):
    session = None

    @initialize(game=st.sampled_from(["wfrp", "lotr"]), seed=which)
    def open_a_sample(self, game, seed):
        self.start = library.sample(game)
        self.session = Session(self.start, Path("unused.json"), looks_of(self.start.game))
        self.session.rng.seed(seed)

    def edit(self, edit):
        self.session.apply("Edit", edit)

    def on_character(self, who, edit):
        self.edit(lambda campaign: edit(campaign, one_of(campaign.characters, who)))

    def in_fight(self, who, edit):
        def on_fight(campaign):
            encounter = one_of(campaign.encounters, who // 100)
            return edit(campaign, encounter.id, one_of(encounter.combatants, who).id)

        self.edit(on_fight)

    @rule(who=which)
    def keep_as_an_npc(self, who):
        self.in_fight(who, lambda c, key, one: spoils.keep(c, key, [one]))

    @rule(who=which, name=names)
    def rename(self, who, name):
        self.on_character(who, lambda c, body: logged(with_body(c, replace(body, name=name)), name))

    @rule(
        who=which,
        key=st.sampled_from(["bs", "w", "t", "a", "i", "health", "defence", "wound_levels", "armour:body"]),
        value=numbers,
    )
    def override(self, who, key, value):
        self.on_character(who, lambda c, body: with_body(c, with_override(body, key, value)))

    @rule(who=which, length=st.sampled_from(["a night", "3 days"]), has_healer=st.booleans())
    def travel_and_lodge(self, who, length, has_healer):
        session, span = self.session, read_span(length, 10)
        stay = lodging.Stay(span, session.game.recovery.beds[0], has_healer)
        self.on_character(who, lambda c, body: lodging.rest(c, {body.id: 0}, stay, session.dice()))
        self.edit(lambda c: passing.travel(c, span, "", session.dice()))

    @rule()
    def roll_a_character(self):
        self.edit(
            lambda c: characters.add_character(
                c, self.session.game.creation.roll_character(self.session.rng), "is rolled"
            )
        )

    @rule(who=which)
    def delete_a_character(self, who):
        self.on_character(who, lambda c, body: characters.delete_character(c, body.id, self.session.dice()))

    @rule(who=which, replaces=st.booleans())
    def export_and_import(self, who, replaces):
        def travel(campaign, body):
            data = b"".join(exchange.character_file(campaign, self.session.path, body))
            return exchange.arrive(
                campaign, exchange.read_character(campaign, data), "arrives", body.id * replaces
            )

        self.on_character(who, travel)

    @rule(who=which, what=which, xp=numbers)
    def earn_and_spend(self, who, what, xp):
        def spend(campaign, body):
            book = self.session.game.book
            if campaign.game == "lotr":
                offers = [lotr.advancement(book, body), *lotr.purchases(book, body)]
            else:
                offers = [
                    wfrp.advance(book, body, "bs"),
                    wfrp.skill(book, body, "strongman"),
                    wfrp.career(book, body, one_of(careers.all_posts(book), what)),
                ]
            return characters.purchase(campaign, one_of(offers, what), self.session.dice(), anyway=True)

        self.on_character(who, lambda c, body: characters.award(c, [body.id], xp, "Award"))
        self.on_character(who, spend)

    @rule(who=which, what=which)
    def refund(self, who, what):
        self.on_character(who, lambda c, body: characters.refund(c, body, one_of(body.ledger, what)))

    @rule(who=which, what=which, price=numbers)
    def buy_gear(self, who, what, price):
        game = self.session.game
        self.on_character(
            who,
            lambda c, body: money.buy(
                c,
                body.id,
                money.Purchase(
                    "Goods", game.catalogue.new_items(one_of(game.catalogue.wares(), what).ref), price
                ),
            ),
        )

    @rule(who=which, what=which)
    def fletch(self, who, what):
        def make(campaign, body):
            book = self.session.game.book
            return with_body(
                campaign,
                fletching.fletch(book, body, one_of(fletching.products(book, body), what), 5, what % 60 - 30)[
                    0
                ],
            )

        if self.start.game == "wfrp":
            self.on_character(who, make)

    @rule(who=which, points=st.integers(0, 70), place=which)
    def hurt_and_heal(self, who, points, place):
        location = one_of(["", *self.session.game.health.locations()], place)
        self.on_character(
            who,
            lambda c, body: harm.hurt(c, [body.id], Hurt(points, "Damage", location), self.session.dice()),
        )
        self.on_character(
            place,
            lambda c, body: spoils.share_out(
                c,
                "",
                spoils.Shares(
                    [body.id],
                    {body.id: characters.likely_found(c, body)},
                    money=7,
                    xp=5,
                    courage=1,
                ),
            ),
        )

    @rule(what=which, value=st.one_of(numbers, st.booleans()))
    def change_a_rule(self, what, value):
        self.edit(lambda c: own_content.with_rule(c, one_of(self.session.game.rules.catalogue, what), value))

    @rule(who=which, kind=which, what=which, remove=st.booleans())
    def own_content(self, who, kind, what, remove):
        kind = one_of(self.start.content.kinds(), kind)
        records = self.session.game.catalogue.records(kind).values()
        assume(records)
        record = replace(one_of(records, what), id=f"own-{what}")
        self.edit(lambda c: own_content.with_record(c, kind, record))
        self.on_character(
            who,
            lambda c, body: with_body(c, with_items(body, self.session.game.catalogue.new_items(record.id))),
        )
        if remove:
            self.edit(lambda c: own_content.without_record(c, kind, record.id))

    @rule(what=which, distance=st.floats(0, 400), known=st.booleans())
    def add_a_target(self, what, distance, known):
        foe = self.session.game.catalogue.foe(
            one_of(self.session.game.catalogue.records("foes").values(), what)
        )
        self.on_character(
            0, lambda c, body: OpenScene(c, body.id).with_new_target(Target(foe, distance, known))
        )

    def attack(self, scene_of, what):
        self.edit(
            lambda c: scene_of(c).with_choices(
                weapon=one_of(self.session.game.planner.arms(scene_of(c).attacker), what // 7).id
            )
        )
        self.edit(lambda c: scene_of(c).with_mode(one_of(scene_of(c).modes, what)))
        self.edit(lambda c: scene_of(c).with_pick(one_of(scene_of(c).targets, what).id, what % 3))
        self.edit(lambda c: scene_of(c).with_choices(allow_anyway=True))
        self.edit(lambda c: volleys.loose(scene_of(c), self.session.dice()))

    @rule(who=which, what=which, overruled=st.booleans())
    def shoot(self, who, what, overruled):
        self.attack(lambda c: OpenScene(c, one_of(c.characters, who).id), what)
        if overruled:
            self.overrule(0, what)

    @rule(back=which, what=which)
    def overrule(self, back, what):
        if attacks := self.session.campaign.attacks:
            attack = one_of(attacks[::-1], back)
            ruling = overruling.Ruling(what % 3 > 0, what % 9, what % 2 == 0)
            self.edit(lambda c: overruling.overrule(c, attack.id, [ruling] * len(attack.landings)))

    @rule(what=which)
    def take_a_turn(self, what):
        self.in_fight(0, lambda c, key, _: turns.next_turn(c, key, self.session.dice()))
        encounter = self.session.campaign.encounters[0]
        if encounter.now:
            self.attack(lambda c: FightScene(c, encounter.id, encounter.now.combatant), what)

    @rule(who=which, what=which, place=st.tuples(numbers, numbers))
    def run_the_fight(self, who, what, place):
        dice, game = self.session.dice(), self.session.game
        foe = game.catalogue.foe(one_of(game.catalogue.records("foes").values(), what))
        edits = [
            lambda c, key, one: encounters.place(c, key, one, place),
            lambda c, key, one: encounters.remove_combatants(c, key, [one], dice),
            lambda c, key, one: turns.act(c, key, [one], turns.closing, dice),
            lambda c, key, one: encounters.add_foes(
                c, key, [foe], Combatant("", hidden=True, arrives=what % 3), 9, dice
            ),
            lambda c, key, one: encounters.set_surprised(c, key, [one], surprised=True),
            lambda c, key, one: encounters.duplicate_encounter(c, key, new_id()),
            lambda c, key, one: turns.act(c, key, [one], turns.aiming, dice),
            lambda c, key, one: turns.play_foes(c, key, dice),
            lambda c, key, one: turns.end_fight(c, key),
            lambda c, key, one: conditions.afflict(
                c, [one], Condition(new_id(), "Poisoned", 2, bleed="1d4"), key
            ),
            lambda c, key, one: volleys.attack_together(c, key, encounters.alike(Table(c, key), one), dice),
        ]
        self.in_fight(who, one_of(edits, what))

    @rule()
    def undo_and_redo(self):
        before = self.session.campaign
        self.session.undo()
        self.session.redo()
        assert self.session.campaign is before

    @invariant()
    def it_saves_and_reloads_equal(self):
        campaign = self.session.campaign
        assert campaign_format.decode(b"".join(campaign_format.encode(campaign))) == campaign

    def teardown(self):
        if self.session:
            while self.session.history.canUndo():
                self.session.undo()
            assert self.session.campaign is self.start


TestEdits = pytest.mark.usefixtures("qapp")(Edits.TestCase)
TestEdits.settings = settings(max_examples=60, stateful_step_count=30)
