"""Attacks, harm and the round."""
