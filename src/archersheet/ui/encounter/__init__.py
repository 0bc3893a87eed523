"""Running a fight."""
