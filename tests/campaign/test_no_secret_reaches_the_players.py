"""After any run of edits, no word of the GM's is in anything that is made for the players.

The edits are those of `test_any_run_of_edits` and a few more, and the words are those of `gm_secrets`.
"""

import re
import shutil
import subprocess
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import initialize, rule, run_state_machine_as_test
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import PARTY
from archersheet.campaign.fight import encounters, harm, spectacle, turns
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.play import conditions, healing, hits, passing
from archersheet.campaign.players import view, written
from archersheet.campaign.players.sight import Sight
from archersheet.core.chance.dice import GM, Dice, DieWanted
from archersheet.core.game.hazards import Hit
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import read_span
from archersheet.storage import library
from archersheet.ui.attack.question import Question
from archersheet.ui.encounter.second_screen import SecondScreen
from archersheet.ui.paper import layout, pages
from archersheet.ui.widgets.buttons import Button
from tests.campaign import test_any_run_of_edits as any_run
from tests.campaign.gm_secrets import SECRETS, UNTIL_SEEN, At, a_foes_lasting_spell
from tests.campaign.test_any_run_of_edits import one_of, which
from tests.painted import all_told

pytestmark = pytest.mark.usefixtures("qapp")


def text_of(paper):
    pdf = layout.as_pdf(paper, "A4")
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()


class Noting(Dice):
    """Any die or choice may be put to a player, so each is noted as the question that it would be."""

    def __init__(self, rng, questions):
        super().__init__(rng=rng)
        self.questions = questions

    def roll(self, owner, sides, purpose):
        self.questions.append(DieWanted(owner, sides, purpose))
        return super().roll(owner, sides, purpose)

    def choose(self, choice):
        self.questions.append(choice)
        return super().choose(choice)


class Secrets(any_run.Edits):
    game = ""
    it_saves_and_reloads_equal = None  # the other test's business

    @initialize(seed=which)
    def open_a_sample(self, seed):
        super().open_a_sample(self.game, seed)
        self.words = {}  # each with the function that planted it
        self.planted, self.questions = 0, []
        self.session.dice = lambda: Noting(self.session.rng, self.questions)
        for place in range(len(SECRETS)):
            self.plant(place, seed + place)
        self.in_fight(0, lambda c, key, _: turns.next_turn(c, key, self.session.dice()))

    def edit(self, edit):
        super().edit(edit)
        campaign = self.session.campaign
        for fight in campaign.encounters:
            table = Table(campaign, fight.id)
            for each in fight.combatants:
                if not (
                    each.hidden
                    or each.alias
                    or each.arrives > max(1, fight.round)
                    or self.is_walled_off(fight, each)
                ):
                    word = table.body(each.id).name.partition(" ")[0]
                    if self.words.get(word) in UNTIL_SEEN:
                        del self.words[word]
        for fight in campaign.encounters:
            seen = view.players_view(campaign, fight=fight.id, evenings=evenings.spans(campaign)[-1:])
            self.require_none_in("their view", repr(seen))
        while self.questions:
            self.require_none_in("a question", view._put_to_a_hero(campaign, self.questions.pop()))

    def is_walled_off(self, fight, foe):
        ground = Table(self.session.campaign, fight.id).ground
        party = [each for each in fight.combatants if each.side == PARTY]
        return ground and not any(
            each.id in foe.distances or ground.sees(complex(*each.place), complex(*foe.place))
            for each in party
        )

    def require_none_in(self, where, text):
        found = self.words.keys() & {each.lower() for each in re.findall(r"zq\d+z", text, re.IGNORECASE)}
        around = found and re.findall(f".{{0,60}}{min(found)}.{{0,60}}", text, re.IGNORECASE)[:3]
        assert not found, f"{sorted(self.words[each].__name__ for each in found)} reached {where}: {around}"

    @rule(what=which, who=which)
    def plant(self, what, who):
        self.planted += 1
        word, plant = f"zq{self.planted}z", one_of(SECRETS, what)
        self.words[word] = plant

        def edit(campaign):
            fight = campaign.encounters[0]
            foe = one_of((each for each in fight.combatants if each.body), who).id
            at = At(word, fight.id, one_of(campaign.characters, who).id, foe, who, self.session.dice())
            return plant(campaign, at)

        self.edit(edit)

    @rule()
    def play_on(self):
        for _ in range(6):
            self.in_fight(0, lambda c, key, _: turns.play_foes(c, key, self.session.dice(), just_one=True))

    @rule(who=which)
    def tend_and_take_out(self, who):
        dice, game = self.session.dice, self.session.game
        hour = read_span("1 hour", game.recovery.round_seconds)

        def relieve(campaign, key, one):
            body = Table(campaign, key).body(one)
            return conditions.relieve(campaign, body, one_of(body.conditions, who), key)

        def treat(campaign, key, one):
            healer = one_of(campaign.characters, who)
            treatment = one_of(game.recovery.treatments(healer, Table(campaign, key).body(one)), who)
            return healing.treat(campaign, [one], healing.Visit(healer.id, treatment.id), dice(), key)

        edits = [
            relieve,
            treat,
            lambda c, key, one: healing.heal(c, [one], 2, key, treats=True),
            lambda c, key, one: passing.pass_time(c, {one: 1}, hour, dice(), key),
            lambda c, key, one: hits.take_hit(c, [one], Hit(amount=who % 40), dice(), key),
            lambda c, key, one: encounters.set_out(c, key, [one], "surrendered"),
            lambda c, key, one: encounters.set_hidden(c, key, [one], hidden=True),
        ]
        for place, edit in enumerate(edits):
            self.in_fight((who + 3 * place) % 100, edit)

    def teardown(self):
        if self.session is None:
            return
        campaign, parent = self.session.campaign, QWidget()
        screen = SecondScreen(parent, self.session, Question(self.session, Button("Go", print)))
        screen.open(campaign.encounters[0].id)
        self.require_none_in("their window", all_told(screen.window))
        screen.window.hide()
        title, chapters = view.journal_of(campaign, evenings.spans(campaign), "working", for_players=True)
        self.require_none_in("their journal", written.as_markdown(title, chapters))
        if shutil.which("pdftotext"):
            self.require_none_in("a PDF", text_of(pages.prose(title, "", written.as_plain(chapters))))
            for hero in view.players_view(campaign).party[:1]:
                self.require_none_in(
                    "a PDF", text_of(pages.character_sheet(self.session.game, hero, self.session.path))
                )


def test_no_secret_reaches_the_players(game_id, monkeypatch):
    monkeypatch.setattr(Secrets, "game", game_id)
    unshrunk = settings(
        max_examples=5, stateful_step_count=14, phases=[Phase.generate]
    )  # or it takes minutes
    run_state_machine_as_test(Secrets, settings=unshrunk)


def test_a_reinforcement_that_is_made_to_act_early_is_not_named(game_id, monkeypatch):
    monkeypatch.setattr(Secrets, "game", game_id)
    run = Secrets()
    run.open_a_sample(3)
    fight = run.session.campaign.encounters[0]
    late = next(each.id for each in fight.combatants if each.arrives > 1)
    at = At("Blight", fight.id, fight.combatants[0].id, late, 0, run.session.dice())
    run.edit(lambda c: a_foes_lasting_spell(c, at))
    assert "Blight" in log.latest(run.session.campaign.log).title
    assert "Blight" not in repr(view.players_view(run.session.campaign, fight=fight.id))


def test_no_player_is_asked_to_roll_for_a_secret_bleeding(game_id):
    campaign, asked = library.sample(game_id), []
    hero, dice = campaign.characters[0].id, Noting(Random(1), asked)
    campaign = conditions.afflict(campaign, [hero], Condition("c", "Poisoned", bleed="1d2", secret=True))
    harm.pass_rounds(campaign, [hero], 1, dice)
    assert [each.owner for each in asked] == [GM]


def test_every_word_is_planted(game_id, monkeypatch):
    monkeypatch.setattr(Secrets, "game", game_id)
    run = Secrets()
    run.open_a_sample(3)
    campaign = run.session.campaign
    whole = repr(replace(campaign, log=())) + repr(list(log.newest_first(campaign.log)))
    assert [plant for word, plant in run.words.items() if word not in whole] == []
    assert len(run.words) == len(SECRETS)


@pytest.mark.parametrize(
    ("holder", "name", "leak", "caught"),
    [
        (log.LogEntry, "for_players", property(lambda entry: entry.title), "a_hidden_foe"),
        (log.LogEntry, "for_players", property(lambda entry: entry.public), "a_roll"),
        (Sight, "sees", lambda *_: True, "shut_room"),
        (Sight, "_known", property(lambda sight: sight._pieces), "shut_room"),
        (view, "as_known", lambda hero: hero, "conditions"),
        (
            spectacle,
            "plain_states",
            lambda who, **_: [each.name for each in who.conditions],
            "conditions",
        ),
        (
            Table,
            "public_names",
            lambda table: {key: table.body(key).title for key in table.combatants},
            "disguised",
        ),
        (SecondScreen, "refresh", lambda it: it.window.setWindowTitle(repr(it._session.campaign)), "window"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, holder, name, leak, caught):
    monkeypatch.setattr(Secrets, "game", "wfrp")
    monkeypatch.setattr(holder, name, leak)
    run = Secrets()

    def look():
        run.open_a_sample(3)
        run.teardown()

    with pytest.raises(AssertionError, match=caught):
        look()
