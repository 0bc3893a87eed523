"""The rules engine: actions, objections, events and the fight that they happen in."""
