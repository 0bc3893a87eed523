"""The time to rank attacks, in repaints of the window, on foes and distances from the seed."""

import time
from statistics import median

from msgspec.structs import replace

from archersheet.campaign.attack_setup import OpenScene
from archersheet.core.advice.ranking import Advisor
from archersheet.core.base.slices import finish
from archersheet.core.combat.attack import Target
from archersheet.storage import library
from benchmarks.window import idle, opened

CASES = {  # the farthest target, and what is set by hand in each game
    "the sample archer, four targets": (15, {"wfrp": {}, "lotr": {}}),
    "a master archer, four targets at hand": (3, {"wfrp": {"bs": 100, "a": 1}, "lotr": {"nimbleness": 30}}),
    "ten blows and a bow, four targets": (2, {"wfrp": {"a": 10}}),
}


def _cpu_ms(action):
    start = time.thread_time()
    action()
    return (time.thread_time() - start) * 1000


def rankings(rng, folder):
    for game_id in ("wfrp", "lotr"):
        campaign = library.sample(game_id)
        window = opened(campaign, folder)
        game, archer = window.session.game, campaign.characters[0]
        for name, (farthest, overrides) in CASES.items():
            if game_id not in overrides:
                continue
            hero = replace(archer, overrides=overrides[game_id])
            if game_id == "lotr":
                hero = replace(archer, attributes=archer.attributes | overrides[game_id])
            times, repaints = [], []
            for goal in ("wounds", "kills") * 20:
                foes = rng.choices(list(game.catalogue.records("foes").values()), k=4)
                targets = [
                    Target(game.catalogue.foe(foe), round(rng.uniform(0.5, farthest), 1)) for foe in foes
                ]
                scene = OpenScene(replace(campaign, characters=(hero,), targets=tuple(targets)), hero.id)
                work = Advisor(game, scene.attack, goal, with_blows=True).rank()
                times.append(_cpu_ms(lambda work=work: finish(work)))
                repaints.append(_cpu_ms(window.repaint))
            repaint = median(repaints)
            print(
                f"{game_id}, {name}: median {median(times):.1f} ms, worst {max(times):.1f} ms; "
                f"worst is {max(times) / repaint:.1f} repaints of {repaint:.1f} ms (goal 2)"
            )
        window.close()
        idle(0.1)
