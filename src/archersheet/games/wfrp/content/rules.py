"""The house rules' names, as a type."""

from archersheet.core.model.rules import Rules
from archersheet.games.wfrp.content.character_rules import CharacterRule
from archersheet.games.wfrp.content.fight_rules import FightRule
from archersheet.games.wfrp.content.play_rules import PlayRule

RuleName = FightRule | CharacterRule | PlayRule
WfrpRules = Rules[RuleName]
