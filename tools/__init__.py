"""Scripts that make the shipped samples, icons and screenshots. Run each with `python -m`."""
