"""The card under the map."""

from archersheet.ui.cards.facts import Facts
from archersheet.ui.widgets.layout import column, holder, scrolling


def test_a_card_too_short_for_its_facts_ends_with_a_whole_line(qtbot):
    facts = Facts()
    facts.show_facts([("", "H")] * 9)
    area = scrolling(holder(column(facts)))
    qtbot.addWidget(area)
    area.show()
    inked = []
    for height in range(90, 130):
        area.resize(200, height)
        image = area.grab().toImage()
        rows = ({image.pixel(x, y) for x in range(20)} for y in range(height))
        inked.append(sum(len(each) > 1 for each in rows))
    assert 2 <= len(set(inked)) <= 4
