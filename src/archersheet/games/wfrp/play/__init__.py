"""WFRP between fights: magic, healing, hazards and the rest of a paper sheet."""
