"""Clicks on painted tiles and rows, by the names that they show."""

from archersheet.ui.widgets.cells import Cells, GistRows


def cell_of(user, name, kind=Cells):
    widgets = [each for each in user.top.findChildren(kind) if each.isVisible()]
    found = [(each, index) for each in widgets for index, cell in enumerate(each.cells) if cell.name == name]
    assert found, f"{name!r} is not among {[cell.name for each in widgets for cell in each.cells]}"
    return found[0]


def cell(user, name):
    widget, index = cell_of(user, name)
    return widget.cells[index]


def click_cell(user, name, *, more=False):
    """With `more`, on the dots at the end of its row."""
    widget, index = cell_of(user, name, GistRows if more else Cells)
    spot = widget.box_of(index).center().toPoint()
    if more:
        spot.setX(widget.width() - 5)
    user.click_at(widget, spot)
