"""Each game's own parts of the window."""
