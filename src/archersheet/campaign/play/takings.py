"""The foes, money and goods that a rolled result names, and putting them into play."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from archersheet.campaign.document import Campaign, Combatant, Encounter, game_of, with_encounter
from archersheet.campaign.fight import encounters
from archersheet.campaign.play import money
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.names import Names
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice

MOST_FOES = 200
_COUNTS = {"a dozen": 12, "an": 1, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTED = re.compile(rf"\b([1-9][0-9]{{0,5}}|{'|'.join(_COUNTS)})(?=((?: [^\W\d][\w'’-]*){{1,5}}))")
_ENDS_A_NAME = r" (?:an?|and|or|of|in|on|at|by|for|from|to|with|who|that|under|dead)\b"
# A metal's name before another noun is no coin: "3 silver spoons".
_SUM = re.compile(
    rf"\b[0-9][0-9,]*(?:/[0-9-]+| ?[a-z]+ (?:penn|piece|crown|shilling)\w+"
    rf"| ?(?!(?:gold|silver|brass|copper)(?!{_ENDS_A_NAME}| coin) )[A-Za-z]+)"
)


def _counted(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    """As in "3 hungry wolves", "Wolves (3)" or just "Wolf"."""
    find = Names(names).find
    text = re.sub(r"^(\w+(?: \w+)?)(?: \((\d+)\))?\.?$", lambda it: f"{it[2] or 1} {it[1]}", text.lower())
    for count, rest in _COUNTED.findall(text):
        rest = re.sub(r"(?<=[erl])ves\b", "f", re.sub(r"men\b", "man", re.sub(r"(?<=[hx])es\b", "", rest)))
        own = re.split(_ENDS_A_NAME, rest)[0].split()
        guesses = [rest.split()[:end] for end in range(5, 0, -1)] + [own[1:3], own[2:4], own[1:2], own[2:3]]
        if key := next(filter(None, (find(" ".join(each)) for each in guesses)), ""):
            yield key, _COUNTS.get(count) or int(count)


class Takings:
    def __init__(self, campaign: Campaign, text: str) -> None:
        self._catalogue = catalogue = game_of(campaign).catalogue
        self.text, self.money, foes = text, 0, catalogue.ids("foes")
        self.has_a_catch = bool(re.search(r"\b(offer|prize|reward|toll|fee\b|pay|cost|price|ask)", text))
        self.foes = list(_counted(text, foes))
        wares = {it.ref: re.split(r" \(|,", it.name)[0] for it in catalogue.wares() if not it.is_service}
        found = _counted(re.sub(r"\b(yard|pint|bottle|day|week|pair)s? of ", "", text), wares)
        self.items = [item for ref, n in found for item in catalogue.new_items(ref, n, supplied=False)]
        for each in _SUM.findall(text):
            with suppress(Refusal):
                self.money += catalogue.read_money(each)
        coins = [catalogue.money_text(self.money)] * bool(self.money)
        self.loot_text = ", ".join(coins + [each.with_quantity for each in self.items])
        self.foes_text = ", ".join(f"{count} × {foes[key]}" for key, count in self.foes)

    def take(self, campaign: Campaign, body_id: str) -> Campaign:
        for item in self.items:
            campaign = money.buy(campaign, body_id, money.Purchase(item.with_quantity, [item], 0))
        return money.receive(campaign, body_id, self.money) if self.money else campaign

    def meet(self, campaign: Campaign, key: str, dice: Dice) -> Campaign:
        """A new encounter, 20 yards from the heroes who are present."""
        if sum(count for _, count in self.foes) > MOST_FOES:
            raise Refusal(f"At most {MOST_FOES} foes come at once.")
        campaign = with_encounter(campaign, Encounter(key, self.foes_text[:60], notes=self.text))
        if heroes := [each.id for each in at_the_table(campaign)]:
            campaign = encounters.add_characters(campaign, key, heroes, dice)
        for foe, count in self.foes:
            bodies = [self._catalogue.foe(self._catalogue.records("foes")[foe]) for _ in range(count)]
            campaign = encounters.add_foes(campaign, key, bodies, Combatant(""), 20, dice)
        return campaign
