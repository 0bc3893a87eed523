"""The parts of a character sheet that both games share."""
