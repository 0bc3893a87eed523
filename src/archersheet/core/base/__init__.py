"""Records, wording and other ground that everything stands on."""
