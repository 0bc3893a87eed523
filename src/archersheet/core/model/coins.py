"""Sums of money as players write them: 3/6, 2 GC 5s, 11d."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from archersheet.core.base.records import HIGHEST_COUNT, LONGEST_NAME, Refusal

_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9/])|[0-9]+(?:[.,][0-9]{1,2}(?![0-9/]))?"
_PART = re.compile(
    rf"(?:and\b|[\s,+&])*(?:(?P<slashed>(?:[0-9]+|-)(?:\s*/\s*(?:[0-9]+|-))+)|(?P<number>{_NUMBER}))\s*"
)


class Coinage(NamedTuple):
    words: Mapping[str, int]  # each coin's worth, by every name that it goes by
    slashed: tuple[int, ...]  # the worth of each place in a sum such as 2/3/6, if the game writes them so
    examples: str

    def read(self, text: str) -> int:
        """The whole text as one sum, in the smallest coin."""
        amount, rest = self.read_start(text)
        if rest:
            raise self._unread(text)
        return amount

    def read_start(self, text: str) -> tuple[int, str]:
        """The sum that the text starts with, and what follows it."""
        if len(text) > LONGEST_NAME:
            raise Refusal(f"That is longer than {LONGEST_NAME} characters.")
        rest = text.strip().replace("–", "-").replace("\u00a0", " ")
        parts: list[int] = []
        worth = 0
        while found := _PART.match(rest):
            rest = rest[found.end() :]
            if found["slashed"]:
                parts.append(self._slashed(found["slashed"], text))
                word, worth = self._coin(rest)
                rest, worth = rest[len(word) if worth == 1 else 0 :], 1
                continue
            word, named = self._coin(rest)
            # In "2s 6", the last number can only be the smallest coin.
            is_small_change = not rest and worth == min(each for each in self.words.values() if each > 1)
            if not (named or is_small_change or (found["number"] == "0" and not rest)):
                raise Refusal(f"{found['number']} of which coin? Write it as {self.examples}.")
            rest, worth = rest[len(word) :], named or 1
            parts.append(_times(found["number"], worth))
        if not parts:
            raise self._unread(text)
        if sum(parts) > HIGHEST_COUNT:
            raise Refusal("That is more than a purse can hold.")
        return sum(parts), rest.strip(" ,.")

    def _coin(self, text: str) -> tuple[str, int]:
        """Letter case counts only where it tells two coins apart."""
        for word in sorted(self.words, key=len, reverse=True):
            typed = text[: len(word)]
            if typed.lower() == word.lower() and not text[len(word) : len(word) + 1].isalpha():
                return typed, self.words.get(typed) or self.words.get(typed.lower()) or self.words[word]
        return "", 0

    def _slashed(self, part: str, text: str) -> int:
        counts = [int(each.replace("-", "0")) for each in part.split("/")]
        if len(counts) > len(self.slashed):
            raise self._unread(text)
        return sum(count * worth for count, worth in zip(counts[::-1], self.slashed[::-1], strict=False))

    def _unread(self, text: str) -> Refusal:
        start = f"“{text.strip()}” is not a sum of money." if text.strip() else "How much?"
        return Refusal(f"{start} Write it as {self.examples}.")


def _times(number: str, worth: int) -> int:
    whole, _, part = re.sub(r"[, ](?=[0-9]{3})", "", number).replace(",", ".").partition(".")
    amount, left = divmod(int(whole + part) * worth, 10 ** len(part))
    if left:
        raise Refusal(f"{number} of that coin cannot be paid in whole coins.")
    return int(amount)
