"""Ordinary goods and services."""

from archersheet.core.base.records import Count
from archersheet.core.model.content import Entry


class Good(Entry, frozen=True, kw_only=True):
    price: Count = 0
