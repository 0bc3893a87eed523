"""Edits for the evening around the fights: money, dice, spells, healing and time."""
