"""Reads a number as people type it."""

import re

_PLAIN = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([, '.])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_UNGROUPED = re.compile(r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+")
_LONGEST = 40


def _unsigned(text: str, *, whole: bool) -> float | None:
    grouped = _GROUPED.fullmatch(text)
    # One point is a decimal point, except where only whole numbers make sense.
    if grouped and (whole or not _UNGROUPED.fullmatch(text) or "," in text):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return float(text.replace(",", ".")) if _UNGROUPED.fullmatch(text) else None


def typed_number(text: str, changing: float | None = None, *, whole: bool = False) -> float | None:
    """None unless it is a number, such as `1,000`, `1 000` or `22,5`, or a sum, such as `140+50`.

    With `changing`, a sign in front makes it a change to that value. A dash alone is a sheet's zero.
    """
    text = text.translate(_PLAIN).strip()
    if text == "-":
        return 0.0
    if len(text) > _LONGEST:
        return None
    first, *rest = (piece.strip() for piece in re.split(r"([+-])", text))
    total = (changing or 0.0) if rest and not first else _unsigned(first, whole=whole)
    for sign, digits in zip(rest[::2], rest[1::2], strict=True):
        term = _unsigned(digits, whole=whole)
        if total is None or term is None:
            return None
        total += term if sign == "+" else -term
    return None if total is None else round(float(total), 9)
