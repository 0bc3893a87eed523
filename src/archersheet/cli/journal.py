"""`archersheet journal`: every event of a campaign, as Markdown."""

from archersheet.campaign.journal import evenings
from archersheet.campaign.players import view, written
from archersheet.cli import text
from archersheet.storage import campaign_format


def run(name: str, *, for_players: bool) -> str:
    with text.reading(name, campaign_format.LARGEST) as data:
        campaign = campaign_format.decode(data)
    journal = view.journal_of(campaign, evenings.spans(campaign), "working", for_players=for_players)
    return written.as_markdown(*journal).removesuffix("\n")
