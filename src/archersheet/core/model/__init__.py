"""Characters, table records, effects and house rules."""
