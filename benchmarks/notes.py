"""Pasting and the journal, at a usual size and at ten times that."""

import time
from datetime import datetime, timedelta
from statistics import median

import msgspec
from msgspec.structs import replace

from archersheet.campaign.journal import evenings, log, write_up
from archersheet.campaign.players import written
from archersheet.core.base.records import Refusal
from archersheet.games.wfrp.content.tables import ABBREVIATIONS, CHARACTERISTICS, SMALL_SCORES
from archersheet.games.wfrp.game import Wfrp
from archersheet.games.wfrp.pasted.reader import WfrpReader
from archersheet.ui.base.page import Place
from benchmarks.campaigns import campaign_of
from benchmarks.window import drawn, milliseconds, opened

NPCS = 20
ENTRIES_AN_EVENING = 200


def _cpu(action, runs=5):
    times = []
    for _ in range(runs):
        start = time.process_time()
        action()
        times.append((time.process_time() - start) * 1000)
    return median(times)


def _compare(usual, large):
    print(f"{'':34}{'usual':>10}{'ten times':>12}{'ratio':>8}")
    for name, time_taken in usual.items():
        print(f"{name:34}{time_taken:7.1f} ms{large[name]:9.1f} ms{large[name] / time_taken:7.1f}x")


def _npc(rng, book, as_html):
    name = "".join(rng.choices("aeioubdgklmnrst", k=8)).title()
    scores = [
        str(rng.randint(1, 8) if key in SMALL_SCORES else rng.randint(15, 70)) for key in CHARACTERISTICS
    ]
    skills = ", ".join(rng.sample(list(book.skill_ids.values()), 8))
    gear = ", ".join(f"{rng.randint(1, 99)} {each.name}" for each in rng.sample(list(book.gear.values()), 6))
    prose = f"{name} has lived by the river for {rng.randint(2, 60)} years, and is tired of it."
    if as_html:
        rows = "".join(f"<tr>{''.join(f'<td>{c}</td>' for c in row)}</tr>" for row in (ABBREVIATIONS, scores))
        return f"<h2>{name}</h2><p>{prose}</p><table>{rows}</table><p>Skills: {skills}<p>Trappings: {gear}"
    return (
        f"## {name}\n{prose}\n{' '.join(ABBREVIATIONS)}\n{' '.join(scores)}\nSkills: {skills}\nGear: {gear}\n"
    )


def pasting(rng, folder):
    """Usual is a page of 20 NPCs. Each run reads a new page, so that nothing is remembered."""
    reader, book = WfrpReader(Wfrp.shared()), Wfrp.shared().catalogue.book

    def refuse(text):
        try:
            reader.read(text)
        except Refusal:
            return

    def figures(times):
        found = {}
        for name, as_html in (("Notes, read as foes", False), ("A web page, read as foes", True)):
            pages = ["".join(_npc(rng, book, as_html) for _ in range(NPCS * times)) for _ in range(5)]
            found[name] = _cpu(
                lambda p=pages: [reader.foe(each, "id") for each in reader.read(p.pop()).drafts]
            )
        return found | {"200,000 blank lines": _cpu(lambda: refuse("\n" * 200_000 * times))}

    _compare(figures(1), figures(10))


def _in_evenings(campaign):
    entries = (log.read(raw) for page in campaign.log for raw in page)
    days = (datetime(2020, 1, 1, 19) + timedelta(weeks=n // ENTRIES_AN_EVENING) for n in range(10**6))
    dated = (replace(entry, time=str(day)) for entry, day in zip(entries, days, strict=False))
    return replace(campaign, log=log.paged([msgspec.Raw(msgspec.json.encode(each)) for each in dated]))


def journal_pages(rng, folder):
    """Usual is 2,000 entries in 10 evenings, and a party of 6."""

    def figures(times):
        window = opened(_in_evenings(campaign_of("wfrp", times, rng)), folder / str(times))
        session = window.session
        found = {"Opening the journal": _cpu(lambda: (window.go(Place("log")), drawn()), 1)}
        page = window.workspace.page

        def search():
            page.search.setText("")
            page.search.insert(f"goblin {rng.randint(1, 99)}")
            page.task.finish()

        def export():
            chapters = write_up.chapters(session.campaign, evenings.spans(session.campaign), public=False)
            written.as_markdown("Journal", chapters)

        found["A plain repaint"] = milliseconds(window.repaint)
        found["A key in the notes"] = milliseconds(lambda: page.notes.insertPlainText("a"))
        found["Adding a note"] = milliseconds(
            lambda: session.edit("Note", lambda c: evenings.add_note(c, "a"))
        )
        found["Searching every evening"] = _cpu(search)
        found["Exporting every evening"] = _cpu(export, 3)
        window.go(Place("party"))
        found["An edit on the party page"] = milliseconds(
            lambda: session.edit("Note", lambda c: evenings.add_note(c, "a"))
        )
        window.close()
        return found

    _compare(figures(1), figures(10))
