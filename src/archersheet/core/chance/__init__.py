"""Dice, modifier lines and exact odds."""
