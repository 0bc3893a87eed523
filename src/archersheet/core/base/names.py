"""Finding a record by its name, however that is spelt."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from archersheet.core.base.wording import folded


@lru_cache(4096)
def name_key(name: str) -> str:
    """The same for "Long bow", "LONGBOWS" and "long-bow"."""
    words = re.findall(r"[^\W_]+", folded(name).replace("'", ""))
    return "".join(re.sub(r"ves$", "fe", word).removesuffix("s") for word in words)


def is_among(name: str, names: Iterable[str]) -> bool:
    return name_key(name) in map(name_key, names)


class Names:
    """An index of names by id. The very name counts before a like one, then an id, then `others`."""

    def __init__(self, names: Mapping[str, str], others: Mapping[str, str] = {}) -> None:
        self._exact = {folded(name): ref for ref, name in names.items()}
        self._like = {name_key(name): ref for name, ref in others.items()}
        self._like |= {name_key(ref): ref for ref in names}
        self._like |= {name_key(name): ref for ref, name in names.items()}
        self._like.pop("", None)

    def find(self, text: str) -> str:
        """The id, or nothing."""
        return self._exact.get(folded(text.strip())) or self._like.get(name_key(text), "")
