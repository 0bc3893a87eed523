"""Ordinary goods and services."""

from typing import Annotated, Literal

from msgspec import Meta

from archersheet.core.base.records import Id, Name, Reach, new_id
from archersheet.core.model.character import Item
from archersheet.core.model.content import Entry, Price, labelled

Use = Literal["carried", "animal", "kept", "service"]
USES: dict[Use, str] = {
    "carried": "Carried",
    "animal": "An animal",
    "kept": "Too large to carry",
    "service": "Used up at once, or a service",
}


class Good(Entry, frozen=True, kw_only=True):
    kind: Annotated[Name, labelled("Kind", "Such as Tools")] = "Goods"
    price: Price = 0
    bundle: Annotated[Reach, labelled("How many the price buys")] = 1
    unit: Annotated[Name, labelled("Sold by the", "Such as yard or night")] = ""
    enc: Annotated[int, Meta(ge=0, le=99_999), labelled("Encumbrance of one")] = 0
    use: Annotated[Use, Meta(extra={"names": USES})] = "carried"
    availability: Name = ""
    note: Name = ""
    also: Annotated[tuple[Id, ...], labelled("Other names in careers' trappings")] = ()

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})"[:200] if self.unit else self.name

    def item(self, quantity: int = 1) -> Item:
        place: Literal["carried", "stored"] = "stored" if self.use in ("animal", "kept") else "carried"
        return Item(new_id(), self.title, self.id, quantity, place=place, enc=float(self.enc))
