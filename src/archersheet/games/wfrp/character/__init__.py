"""A character: its numbers, tests, creation and advancement."""
