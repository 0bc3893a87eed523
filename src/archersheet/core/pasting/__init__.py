"""What both games need to read characters from pasted text."""
