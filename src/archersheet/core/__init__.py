"""What both games share: dice, odds, modifier lines, volleys and the Game interface."""
