"""What the players may know, and the one view of it from which everything for them is made."""
