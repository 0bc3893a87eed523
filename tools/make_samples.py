"""Builds the two sample campaigns with the app's own edits.

A party should win its first encounter 70 to 95 times in 100: see `archersheet forecast` after any change.
Aim high in that range, since a newcomer wins some 5 to 10 times fewer than the forecast does.
"""

from archersheet.core.base.resources import RESOURCES
from archersheet.storage import campaign_format, files
from tools import sample_lotr, sample_wfrp

if __name__ == "__main__":
    for sample in (sample_wfrp.campaign(), sample_lotr.campaign()):
        files.write(RESOURCES / "samples" / f"{sample.game}.json", campaign_format.encode(sample))
