"""Table records: the shipped ones, and a campaign's own on top of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from archersheet.core.base.records import LONGEST_NAME, Count, Id, Modifier, Name, Record, require_unique
from archersheet.core.base.wording import listed, slug, spoken, titled

CHECKED = "checked"  # the basis of a record that the table has compared with its book
_DOUBTS = {
    "recalled": "We wrote {} from memory.",
    "assumed": "We guessed {}.",
    "missing": "Our sources lack {}.",
    "repaired": "We mended a likely slip in {}.",
    "adapted": "We adapted {}.",
}
_PARTS = {
    "": "all of it",
    "record": "most of it",
    "gist": "what it does",
    "effects": "what it does",
    "trained_only": "whether it needs training",
    "when_it_holds": "when it holds",
    "scheme": "its advances",
    "absorbs": "its armour",
    "secrecy": "whether it is rolled in secret",
    "outcomes": "what a pass or a failure means",
    "advancements_required": "how many advancements it needs",
}
_WORDING = ("name", "gist", "outcomes", "secrecy")  # parts that no roll depends on
_SOURCES = {
    "own": "Your table's own.",
    CHECKED: "Your table has checked it against the book.",
    "ours": "We wrote it for Archersheet. It is in no book.",
    "house-rules": "From the fan rules.",
    "one-source": "From one fan transcription.",
    "two-sources": "Two fan transcriptions agree.",
}
ITEM_KINDS = ("missile_weapons", "melee_weapons", "armour", "supplies", "goods")


def refers(*kinds: str, free: bool = False) -> Meta:
    """Marks a field whose ids name other records. With `free`, any other text will do too."""
    return Meta(extra={"refers": kinds, "free": free})


def labelled(title: str, description: str | None = None) -> Meta:
    return Meta(title=title, description=description)


Price = Annotated[Count, Meta(extra={"is_money": True})]  # in the smallest coin


class Entry(Record, frozen=True, kw_only=True):
    """A row of a table. A retired one is no longer offered, but still serves those who have it."""

    id: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    basis: Name | dict[Id, Name] = "own"
    retired: bool = False

    @property
    def _bases(self) -> dict[str, str]:
        return self.basis if isinstance(self.basis, dict) else {"": self.basis}

    @property
    def is_unchecked(self) -> bool:
        """Whether it has numbers that someone with the book should look at."""
        return any(basis in _DOUBTS and part not in _WORDING for part, basis in self._bases.items())

    @property
    def provenance(self) -> str:
        """Where it came from, and what is unsure in it, in a few sentences."""
        said = [text for basis, text in _SOURCES.items() if basis in self._bases.values()][:1]
        for doubt, sentence in _DOUBTS.items():
            parts = (part for part, basis in self._bases.items() if basis == doubt)
            if names := dict.fromkeys(_PARTS.get(part) or f"its {spoken(part).lower()}" for part in parts):
                said.append(sentence.format(listed(names)))
        return " ".join(said)

    @property
    def bearer(self) -> str:
        """What someone who has it is called, so that a search for the word finds them."""
        return ""


class Situation(Entry, frozen=True, kw_only=True):
    """A named switch on an attack, with the table's own modifier."""

    modifier: Modifier = 0
    applies_to: Literal["target", "attacker", "light"] = "target"
    attack: Annotated[Literal["", "melee", "missile"], labelled("Only in this kind of attack")] = ""


class Content(Record, frozen=True):
    """Each game adds one field for each kind of record that a table may add or correct."""

    def __post_init__(self) -> None:
        for kind, rows in self.kinds().items():
            require_unique(rows, kind.replace("_", " "))

    def kinds(self) -> dict[str, tuple[Entry, ...]]:
        return structs.asdict(self)

    @classmethod
    def holding(cls, kinds: Mapping[str, tuple[Entry, ...]]) -> Self:
        return cls(**kinds)


def overlay[E: Entry](shipped: Iterable[E], own: Iterable[E]) -> dict[str, E]:
    return {row.id: row for rows in (shipped, own) for row in rows}


def entries(names: Mapping[str, str]) -> dict[str, Entry]:
    """For what a field may refer to, though no table holds it."""
    return {key: Entry(id=key, name=name) for key, name in names.items()}


def offered[E: Entry](rows: Mapping[str, E]) -> list[E]:
    return [row for row in rows.values() if not row.retired]


def base_of(skill_id: str) -> str:
    """The record behind an id such as "rapid-fire:bow"."""
    return skill_id.partition(":")[0]


def name_of(skill_id: str, skills: Mapping[str, Entry], spellings: Mapping[str, str]) -> str:
    """`spellings` has the second parts whose names do not follow from their ids."""
    base, _, part = skill_id.partition(":")
    name = skills[base].name if base in skills else titled(base)
    return f"{name}: {spellings.get(part) or titled(part)}" if part else name


def ids_of(skill: Entry, parts: Sequence[str]) -> list[str]:
    """One for each group or specialisation, or else the skill's own."""
    return [f"{skill.id}:{part}" if part else skill.id for part in parts or ("",)]


def typed_id(name: str) -> str:
    """The id for a name such as "Rapid Fire: Bow" that no table has."""
    return ":".join(map(slug, name.split(":", 1)))
