"""An offline character sheet that draws every arrow's odds."""

__version__ = "3.0.0"
