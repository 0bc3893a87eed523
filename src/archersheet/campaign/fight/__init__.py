"""Encounters: setting one up, playing it through the engine, and telling what happened."""
