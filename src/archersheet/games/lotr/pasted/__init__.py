"""A LotR character as text, in both directions."""
