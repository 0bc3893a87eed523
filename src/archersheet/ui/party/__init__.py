"""The party: at a glance, testing together, and sharing the spoils."""
