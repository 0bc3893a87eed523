"""The Library: every record of a game, to find, read, type in and check."""
