"""Taking characters from pasted text."""
