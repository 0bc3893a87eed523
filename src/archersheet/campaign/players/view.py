"""The players' view of a campaign. Their window, their journal and their sheets are made from it alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.spectacle import spectacle_of
from archersheet.campaign.journal import write_up
from archersheet.campaign.journal.evenings import Span
from archersheet.campaign.players.shown import Chapter, PlayersView
from archersheet.core.base.records import find
from archersheet.core.chance.dice import Choice, DieWanted
from archersheet.core.model.character import Character


def as_known(hero: Character) -> Character:
    known = tuple(each for each in hero.conditions if not each.secret)
    return hero if known == hero.conditions else replace(hero, conditions=known)


def _put_to_a_hero(campaign: Campaign, asked: Choice | DieWanted | None) -> str:
    hero = find(campaign.characters, asked.owner.id) if asked else None
    if asked is None or hero is None:
        return ""
    words = asked.public if isinstance(asked, Choice) else f"roll a d{asked.sides} {asked.gist}"
    return f"{hero.title}: {words}"


def players_view(
    campaign: Campaign,
    *,
    asked: Choice | DieWanted | None = None,
    fight: str = "",
    evenings: Sequence[Span] = (),
    detail: write_up.Detail = "events",
) -> PlayersView:
    """It has the party, and whichever encounter and evenings are asked for."""
    spectacle = spectacle_of(campaign, fight, for_players=True) if fight else None
    return PlayersView(
        [as_known(each) for each in campaign.characters],
        spectacle and spectacle._replace(question=_put_to_a_hero(campaign, asked)),
        write_up.chapters(campaign, evenings, detail, public=True),
    )


def journal_of(
    campaign: Campaign, evenings: Sequence[Span], detail: write_up.Detail, *, for_players: bool
) -> tuple[str, Sequence[Chapter]]:
    """Its title and its chapters."""
    if for_players:
        chapters = players_view(campaign, evenings=evenings, detail=detail).journal
        return f"{campaign.title}, for the players", chapters
    title = campaign.title if campaign.alone else f"{campaign.title}, for the GM"
    return title, write_up.chapters(campaign, evenings, detail, public=False)
