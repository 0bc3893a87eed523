"""Plays an encounter with the first release's engine. It is run against that commit's source."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random


def play(path, fights):
    from archersheet.campaign.scenes import FightScene
    from archersheet.core.dice import Dice
    from archersheet.core.records import Refusal

    from archersheet.campaign import turns, volleys
    from archersheet.campaign.fight import Fight
    from archersheet.storage import campaign_format

    start, rng, taken = campaign_format.load(path), Random(), 0
    key, began = start.encounters[0].id, time.process_time()
    for _ in range(fights):
        campaign = start
        while len((fight := Fight(campaign, key)).standing_sides()) > 1 and fight.encounter.round <= 100:
            campaign, taken = turns.next_turn(campaign, key, Dice(rng=rng)), taken + 1
            with suppress(Refusal):
                who = Fight(campaign, key).encounter.now.combatant
                campaign = volleys.loose(FightScene(campaign, key, who), Dice(rng=rng))
    return (time.process_time() - began) / fights, taken / fights


if __name__ == "__main__":
    print(*play(Path(sys.argv[1]), int(sys.argv[2])))
