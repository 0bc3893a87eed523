"""Decipher's The Lord of the Rings RPG, with the Spread Shot edge."""
