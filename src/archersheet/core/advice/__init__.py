"""Which attack is best, worked out exactly."""
