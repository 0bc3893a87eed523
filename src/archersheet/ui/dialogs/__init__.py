"""Dialogs that make a character."""
