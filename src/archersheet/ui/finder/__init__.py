"""The box that finds and does anything."""
