"""The box, the shop and I am hit, against a plain repaint, in a usual campaign and a large one."""

import itertools

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.campaigns import campaign_of
from benchmarks.window import milliseconds, opened


def _close():
    while dialog := QApplication.activeModalWidget():
        dialog.close()


def _timings(window, rng):
    found = {"repaint": milliseconds(window.repaint)}
    names = list(window.session.game.catalogue.ids("foes").values())
    for command, text in (
        ("finder", rng.choice(names)),
        ("shop", "rope"),
        ("damage", "7"),
        ("rest", "3 days"),
    ):
        found[f"open {command}"] = milliseconds(window.commands[command].trigger, runs=7, between=_close)
        field, letters = QApplication.activeModalWidget().focusWidget(), itertools.cycle(text)

        def clear(field=field, text=text):
            if len(field.text()) >= len(text):
                field.selectAll()

        found[f"a key in {command}"] = milliseconds(
            lambda f=field, n=letters: QTest.keyClicks(f, next(n)), between=clear
        )
        _close()
    return found


def evening(rng, folder):
    for game_id, times in itertools.product(("wfrp", "lotr"), (1, 10)):
        window = opened(campaign_of(game_id, times, rng), folder / f"{game_id}{times}")
        found = _timings(window, rng)
        print(f"{game_id}, {times} times the usual size")
        for name, taken in found.items():
            print(f"  {name:18} {taken:6.1f} ms  {taken / found['repaint']:.2f} repaints")
        window.close()
