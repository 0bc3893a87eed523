"""The real window: each edit against a plain repaint, in a usual campaign and a large one."""

import gc
import itertools
import os
import subprocess
import time
from statistics import median

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import with_body
from archersheet.core.model.character import Item
from archersheet.storage import library
from archersheet.ui import app
from archersheet.ui.base.page import Place
from archersheet.ui.paper import layout, pages
from benchmarks.campaigns import campaign_of


def drawn():
    """A change asks for layouts, which then ask for a paint."""
    for kind in (QEvent.Type.LayoutRequest, QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
        QApplication.sendPostedEvents(None, kind)


def idle(seconds):
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.001)


def milliseconds(action, runs=21, between=lambda: None):
    times = []
    for _ in range(runs):
        between()
        idle(0.03)
        start = time.perf_counter()
        action()
        drawn()
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def opened(campaign, folder):
    os.environ["ARCHERSHEET_HOME"] = str(folder / "home")
    app.application()
    window = app.open_window(library.create(campaign))
    window.resize(1366, 738)
    window.activateWindow()
    idle(3)  # past the first backup
    gc.collect()
    gc.freeze()
    return window


def sheet_edits(window):
    panel, sheet, session = window.workspace.panel, window.workspace.page.sheet, window.session
    turn, strip = itertools.count(), panel.strip
    places = itertools.cycle([Place("sheet", each.id) for each in session.campaign.characters[1:6]])
    found = {"repaint": milliseconds(window.repaint)}
    found["one arrow more or fewer"] = milliseconds(lambda: panel.controls.set_count(2 + next(turn) % 2))
    found["GM's modifier"] = milliseconds(
        lambda: QTest.keyClick(panel.controls.modifier, (Qt.Key.Key_Up, Qt.Key.Key_Down)[next(turn) % 2])
    )
    spot = strip.spot(0).toPoint()
    QTest.mousePress(strip, Qt.MouseButton.LeftButton, pos=spot)
    found["drag a target"] = milliseconds(
        lambda: QTest.mouseMove(strip, spot + QPoint(next(turn) % 7 * 20 - 70, 0))
    )
    QTest.mouseRelease(strip, Qt.MouseButton.LeftButton, pos=spot)
    found["loose"] = milliseconds(
        window.commands["loose"].trigger, between=lambda: panel.report and session.undo()
    )
    found["undo"] = milliseconds(
        window.commands["undo"].trigger, between=lambda: panel.report or window.run("loose")
    )
    found["type a letter"] = milliseconds(lambda: QTest.keyClick(sheet.name, "a"))
    found["change a number"] = milliseconds(lambda: QTest.keyClick(sheet.vitals.xp, Qt.Key.Key_Up))
    found["switch character"] = milliseconds(lambda: window.go(next(places)))
    return found


def fight_edits(window):
    window.go(Place("encounter", window.session.campaign.encounters[0].id))
    found = {"repaint": milliseconds(window.repaint)}
    found["next turn"] = milliseconds(window.commands["next_turn"].trigger, runs=9)
    panel, page, session = window.workspace.panel, window.workspace.page, window.session
    while panel.volley.objections or panel.scene.attack.arm.melee or not page.stage[page.acting_id].is_hero:
        window.run("next_turn")  # or a refusal or a question would be timed
    before = session.campaign

    def take_back():
        panel.dice_box.cancel()
        if session.campaign is not before:
            session.undo()

    found["a shot in a fight"] = milliseconds(window.commands["loose"].trigger, between=take_back)
    take_back()
    found["the forecast's first figure"] = median(first_figure(window) for _ in range(5))
    return found


def first_figure(window):
    outlook, start = window.workspace.page.forecast.outlook, time.perf_counter()
    old = outlook.tally
    window.run("next_turn")
    while outlook.tally is old:
        QApplication.processEvents()
    drawn()
    return (time.perf_counter() - start) * 1000


def views(window):
    session, found = window.session, {}
    home = Place("sheet", session.campaign.characters[0].id)
    for place in [
        *(Place(page) for page, _ in window.workspace.campaign_pages),
        Place("encounter", session.campaign.encounters[0].id),
    ]:
        for name, runs in (("first", 1), ("again", 5)):
            found[f"open {place.kind}, {name}"] = milliseconds(
                lambda place=place: window.go(place), runs, lambda: (window.go(home), idle(0.3))
            )
    window.go(home)
    found["export a PDF"] = milliseconds(
        lambda: layout.as_pdf(
            pages.character_sheet(session.game, window.workspace.character, session.path), "A4"
        ),
        5,
    )
    found["save, start to end"] = milliseconds(
        window.autosave.flush, 5, lambda: session.apply("Rename", lambda c: replace(c, name=c.name + "x"))
    )
    return found


def longest_stall(window):
    """The longest wait between turns of the event loop, while a save and a backup run."""
    stalls = []
    for _ in range(5):
        window.session.apply("Rename", lambda campaign: replace(campaign, name=campaign.name + "x"))
        window.autosave.file.backed_up_at = -float("inf")
        idle(0.3)
        longest, last, deadline = 0, time.perf_counter(), time.perf_counter() + 1.2
        while last < deadline:
            QApplication.processEvents()
            time.sleep(0.0005)
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
        stalls.append(longest * 1000)
    return max(stalls)


def edits(rng, folder):
    for game in ("wfrp", "lotr"):
        results = []
        for times in (1, 10):
            window = opened(campaign_of(game, times, rng), folder)
            others = views(window) | {"longest stall in autosave": longest_stall(window)}
            results.append((sheet_edits(window), fight_edits(window), others))
            window.close()
        print(
            f"\n{game}, {QApplication.platformName():22}usual  / repaint   ten times  / usual   (goals: "
            "1.25x, 1.5x)"
        )
        for usual, large in zip(*results, strict=True):
            for name, figure in usual.items():
                ratio = f"{figure / usual['repaint']:8.2f}x" if "repaint" in usual else " " * 9
                print(f"{name:26}{figure:6.1f} ms{ratio}{large[name]:9.1f} ms{large[name] / figure:7.2f}x")


def long_lists(rng, folder):
    """Gear with few and with very many items, and notes at their limit."""
    window = opened(campaign_of("wfrp", 1, rng), folder)
    session, found = window.session, {}
    for count in (50, 50, 5000):  # the first pays for the imports
        items = tuple(Item(f"i{n}", f"Trinket {rng.randrange(10**6)}", enc=n % 7) for n in range(count))
        session.edit("Hoard", lambda c, items=items: with_body(c, replace(c.characters[0], items=items)))
        first = milliseconds(lambda: window.workspace.page.sheet.tabs.choose("Gear"), 5, window.restyle)
        field = window.workspace.page.sheet.tab.parts[-1].chosen.quantity
        step = milliseconds(lambda field=field: QTest.keyClick(field, Qt.Key.Key_Up), 5)
        found[count] = first, step, milliseconds(lambda: window.focusNextPrevChild(True), 1)
    print(f"{'':22}50 items  5,000 items   (goal for opening: 2x)")
    for name, few, many in zip(("open Gear", "change a quantity", "first Tab"), *found.values(), strict=True):
        print(f"{name:22}{few:5.1f} ms {many:9.1f} ms {many / few:5.2f}x")
    for name, text in (("prose", "plain words " * 8250), ("one word", "x" * 99_000)):
        session.edit(
            "Notes", lambda c, text=text: with_body(c, replace(c.characters[0], items=(), notes=text))
        )
        window.workspace.page.sheet.tabs.choose("Notes")
        notes = window.workspace.page.sheet.tab.notes
        key = milliseconds(lambda notes=notes: QTest.keyClick(notes, "a"), 5)
        print(f"a key in 99,000 characters of {name}: {key:.0f} ms")
    window.close()


def memory(rng, folder):
    window = opened(campaign_of("wfrp", 1, rng), folder)

    def after(volleys):
        for _ in range(volleys):
            window.workspace.panel.targets.reset.click()
            window.commands["loose"].trigger()
            idle(0.002)
        idle(1)
        gc.collect()
        resident = subprocess.run(["ps", "-o", "rss=", "-p", str(os.getpid())], capture_output=True).stdout
        return int(resident) / 1024, sum(
            len(entry) for page in window.session.campaign.log for entry in page
        ) / 2**20

    (before, log_before), (later, log_later) = after(600), after(1000)
    print(
        f"1,000 volleys with the undo history full: {before:.1f} to {later:.1f} MB, "
        f"of which the log grew {log_later - log_before:.1f}"
    )
    window.close()
