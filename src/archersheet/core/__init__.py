"""What both games share. It knows neither of them, nor Qt."""
