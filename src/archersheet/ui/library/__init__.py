"""The Library page, and what only it opens."""
