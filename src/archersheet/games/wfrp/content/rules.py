"""The house rules' names, as a type."""

from archersheet.core.model.rules import GroundRule, Rules
from archersheet.games.wfrp.content.character_rules import CharacterRule
from archersheet.games.wfrp.content.fight_rules import FightRule
from archersheet.games.wfrp.content.play_rules import PlayRule

RuleName = FightRule | CharacterRule | PlayRule | GroundRule
WfrpRules = Rules[RuleName]
