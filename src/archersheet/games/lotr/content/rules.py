"""The house rules' names, as a type."""

from archersheet.core.model.rules import GroundRule, Rules
from archersheet.games.lotr.content.character_rules import CharacterRule
from archersheet.games.lotr.content.fight_rules import FightRule
from archersheet.games.lotr.content.play_rules import PlayRule

RuleName = FightRule | CharacterRule | PlayRule | GroundRule
LotrRules = Rules[RuleName]
