"""The ground of a fight, as it is painted for the GM, the players and paper."""
