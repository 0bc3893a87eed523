"""The tables and house rules that a campaign plays by."""
