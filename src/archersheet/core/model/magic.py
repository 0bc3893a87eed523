"""Spells."""

from archersheet.core.model.effects import Feature


class Spell(Feature, frozen=True, kw_only=True):
    pass
