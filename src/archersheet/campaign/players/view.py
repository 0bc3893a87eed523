"""The players' view of a campaign. Their window, their journal and their sheets are made from it alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.spectacle import spectacle_of
from archersheet.campaign.journal import write_up
from archersheet.campaign.journal.evenings import Span
from archersheet.campaign.players.shown import Chapter, PlayersView
from archersheet.core.model.character import Character


def as_known(hero: Character) -> Character:
    known = tuple(each for each in hero.conditions if not each.secret)
    return hero if known == hero.conditions else replace(hero, conditions=known)


def players_view(
    campaign: Campaign, *, fight: str = "", evenings: Sequence[Span] = (), detail: write_up.Detail = "events"
) -> PlayersView:
    """It has the party, and whichever encounter and evenings are asked for."""
    return PlayersView(
        [as_known(each) for each in campaign.characters],
        spectacle_of(campaign, fight, for_players=True) if fight else None,
        write_up.chapters(campaign, evenings, detail, public=True),
    )


def journal_of(
    campaign: Campaign, evenings: Sequence[Span], detail: write_up.Detail, *, for_players: bool
) -> tuple[str, Sequence[Chapter]]:
    """Its title and its chapters."""
    if for_players:
        chapters = players_view(campaign, evenings=evenings, detail=detail).journal
        return f"{campaign.title}, for the players", chapters
    return f"{campaign.title}, for the GM", write_up.chapters(campaign, evenings, detail, public=False)
