"""What a character keeps track of between fights."""

from archersheet.core.base.records import Record


class Affairs(Record, frozen=True):
    pass
