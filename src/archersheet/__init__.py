"""An offline character sheet that draws every arrow's odds."""

__version__ = "2.0.0"
