"""The time to rank attacks, in repaints of the window, and to print a sheet, small and large."""

import time
from statistics import median

from msgspec.structs import replace

from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.core.advice.ranking import Advisor
from archersheet.core.base.slices import finish
from archersheet.core.combat.attack_terms import Target
from archersheet.core.model.character import Item
from archersheet.storage import library
from archersheet.ui.paper import layout, pages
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


def paper(rng, folder):
    window = opened(library.sample("wfrp"), folder)
    session = window.session
    archer = session.campaign.characters[0]
    gear = tuple(Item(f"i{n}", f"Oddment {rng.randrange(10**6)}") for n in range(4900))
    for name, character in {
        "the sample": archer,
        "notes of 49,500 lines": replace(archer, notes="x\n" * 49_500),
        "notes of one word, 99,000 letters": replace(archer, notes="x" * 99_000),
        "4,900 items": replace(archer, items=archer.items + gear),
    }.items():
        sheet = pages.character_sheet(session.game, character, session.path)
        print(f"{name}: {_cpu_ms(lambda sheet=sheet: layout.as_pdf(sheet, 'A4')):.0f} ms")
    window.close()
