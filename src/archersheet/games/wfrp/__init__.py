"""Warhammer Fantasy Roleplay, 1st edition, with the archery house rules."""
