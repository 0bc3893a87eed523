"""What shared code may ask of a game, one job to a file."""
