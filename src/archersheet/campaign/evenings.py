"""Evenings of play, which divide the log."""

from archersheet.core.base.records import Id, Record


class Evening(Record, frozen=True):
    id: Id
