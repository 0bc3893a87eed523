"""An offline character sheet that draws every arrow's odds."""

__version__ = "1.0.0"
