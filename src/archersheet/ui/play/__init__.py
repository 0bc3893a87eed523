"""Dialogs for play between fights."""
