"""Evenings of play, which divide the log without changing it."""

from archersheet.core.base.records import Count, Id, Name, Record, Text


class Evening(Record, frozen=True):
    """Kept only once someone has titled, started or joined it. The others are found by the clock."""

    id: Id
    start: Count = 0  # the place in the log of its first entry
    title: Name = ""
    game_date: Name = ""
    notes: Text = ""
    notes_are_public: bool = False
    joined: bool = False  # to the one before, although hours lie between them
