"""Reads random tables as people keep them: from a PDF, a page, a list, Markdown, CSV or Foundry."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from archersheet.core.base.records import LONGEST_NAME, Refusal, new_id
from archersheet.core.model.random_tables import TABLE_DICE, RandomTable, Result, Throw
from archersheet.core.pasting.numbered_lines import OPEN, RANGE, Line, lines_of, plain, span_of

type _Draft = tuple[str, str, list[Result]]  # name, dice and rows
_DICE = r"[0-9]{0,3}d(?:[0-9]{1,6}|%)(?: ?[+-] ?(?:[0-9]?d)?[0-9]{1,3})*+"
_DICE_IN_TITLE = re.compile(rf"[(\[`]?(?:\b(?:dice:|roll(?: an?)?) ?)?\b({_DICE})(?!\w)[)\]`]?", re.I)
_NAMES_ITS_DICE = re.compile(rf"^(d[0-9%]|dice:|roll\b|1d\w+ (?-i:[A-Z]))|(^|[ (\[]){_DICE}[)\]]?:?$", re.I)
_HEADER = re.compile(r"((roll|dice|die|range|results?|on this table)\W*)*|.*\t.*", re.IGNORECASE)
_SECOND_COLUMN = re.compile(rf"(?<=\s){RANGE}[.:)]?\s+", re.IGNORECASE)


class _FoundryResult(msgspec.Struct):
    range: tuple[int, int]
    text: str | None = None
    description: str | None = None
    name: str | None = None


class _FoundryTable(msgspec.Struct):
    results: list[_FoundryResult]
    name: str = ""
    formula: str = ""


def _from_foundry(text: str) -> Iterator[_Draft]:
    found = msgspec.json.decode(text, type=_FoundryTable | list[_FoundryTable], strict=False)
    for each in found if isinstance(found, list) else [found]:
        rows = [Result(*it.range, plain(it.text or it.description or it.name or "")) for it in each.results]
        yield _dice_and_title(each.name)[1], _dice_and_title(each.formula)[0], rows


def _dice_and_title(text: str) -> tuple[str, str]:
    before, dice, after = [*_DICE_IN_TITLE.split(text[:400], maxsplit=1), "", ""][:3]
    dice = re.sub(r"(?<![0-9])1d", "d", dice.lower().replace(" ", "").replace("%", "100"))
    return dice, f"{before.rstrip(' ')} {after.lstrip(' ')}".strip(" :,-–—")


def _totals(dice: str) -> Sequence[int]:
    return Throw(dice).totals if re.fullmatch(TABLE_DICE, dice) else ()


def _after(row: Result, dice: str) -> int:
    return row.high + (5 if dice == "d66" and row.high % 10 == 6 else 1)


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A table ends at a heading, or once it has its rows, at new dice or where the numbers start again."""
    block, dice, reached = list[Line](), "", 0
    for line, following in pairwise([*lines, *lines[-1:]]):
        own = "" if line.span or line.is_marked else _dice_and_title(line.whole)[0]
        restarts = reached and following.span and following.span[0] <= min(reached, (_totals(own) or [1])[0])
        is_apart = own or line.after_gap or following.text[:1].isupper()
        is_full = line.after_gap if reached else 0 < len(_totals(dice)) < len(block)
        is_list = (
            own and is_full and not (own == dice and following.span) and _NAMES_ITS_DICE.search(line.whole)
        )
        if block and (line.is_heading or (restarts and is_apart and not line.span) or is_list):
            is_title = re.fullmatch(r"[A-Z].*[^.]", block[-1].whole) and not line.after_gap
            title = [block.pop()] if reached and (own or "\t" in line.whole) and is_title else []
            yield block
            block, dice, reached = title, "", 0
        block.append(line)
        dice = dice or own
        if line.span and (reached or line.is_marked or line.span[0] == (_totals(dice) or [1])[0]):
            reached = max(reached, *line.span)
    yield block


def _numbered(body: Sequence[Line], dice: str) -> list[Result]:
    """A line that starts with a number is only a wrapped one if it is out of turn, or reads on."""
    starts = [(place, each.span[0]) for place, each in enumerate(body) if each.span]
    next_start = {place: start for (place, _), (_, start) in pairwise(starts)}
    rows, is_adrift = list[Result](), False  # prose under a table is adrift from its last row
    for place, line in enumerate(body):
        span, is_small = line.span, line.text[:1].islower()
        if span and rows and "\t" not in line.whole and (is_small or not line.is_marked):
            wanted = _after(rows[-1], dice)
            reads_on = not rows[-1].text or is_small > rows[0].text[:1].islower()
            is_past = span[0] > max(_totals(dice)[-1:], default=span[0]) or span[0] < rows[-1].low
            signs = (next_start.get(place) == wanted, reads_on or (is_past and not line.is_marked))
            span = None if (all if span[0] == wanted else any)(signs) else span
        is_adrift = not span and (is_adrift or (line.after_gap and bool(rows[-1].text) and not is_small))
        if span:
            rows.append(Result(*span, line.text))
        elif not (is_adrift or "\t" in line.whole or line.whole.isdecimal()):
            rows[-1] = Result(rows[-1].low, rows[-1].high, f"{rows[-1].text} {line.whole}".strip()[:9_999])
    # A range may take two cells.
    cells = [re.findall(r"^([0-9]{1,6})\t(.*)", row.text) or [(row.high, row.text)] for row in rows]
    joined = [Result(row.low, int(end) or 100, text) for row, [(end, text)] in zip(rows, cells, strict=True)]
    return joined if all(row.high < later.high for row, later in pairwise(joined)) else rows


def _unstacked(rows: list[Result], dice: str) -> list[Result]:
    """Where columns stand side by side, a row's text holds a number that the table lacks."""
    wanted = {_after(row, dice) for row in rows} - {row.low for row in rows}
    left, right = list(rows), []
    for place, row in enumerate(rows):
        if cut := next((it for it in _SECOND_COLUMN.finditer(row.text) if span_of(it)[0] in wanted), None):
            left[place] = Result(row.low, row.high, row.text[: cut.start()].strip())
            right.append(Result(*span_of(cut), row.text[cut.end() :]))
            wanted.add(_after(right[-1], dice))
    return left + _unstacked(right, dice) if len(right) >= max(2, len(rows) / 2) else rows


def _listed(texts: Sequence[str], dice: str) -> list[Result]:
    """Lines count from 1, unless they fit the dice exactly, as 36 do a d66."""
    rows, high = [], 0
    for text in texts:
        [(words, weight)] = re.findall(r"(.*?) ?(?:\^([1-9][0-9]{0,5}))?\Z", text)[:1]
        rows.append(Result(high + 1, high := high + int(weight or 1), words))
    totals = _totals(dice) if len(_totals(dice)) == high else range(1, high + 1)
    return [Result(totals[row.low - 1], totals[row.high - 1], row.text) for row in rows]


def _first_row(block: Sequence[Line]) -> int | None:
    """None if the lines are not numbered, though some may start with a number."""
    found = [(place, each.is_marked, *each.span) for place, each in enumerate(block) if each.span]
    last_place = {low: place for place, _, low, _ in found}
    in_turn = sum(is_marked or last_place.get(high + 1, 0) > place for place, is_marked, _, high in found)
    if not found or in_turn * 3 < len(found):
        return None
    dice = "".join(_dice_and_title(each.whole)[0] for each in block[: found[0][0]][-1:])
    return found[0][0] if found[0][2] <= (_totals(dice) or [1])[0] or in_turn * 3 > len(block) else None


def _first_listed(block: Sequence[Line]) -> int:
    for place, line in enumerate(block[:3]):
        is_dice = _NAMES_ITS_DICE.search(line.whole) and _dice_and_title(line.whole)[0]
        if line.is_marked or (is_dice and not (place and block[0].whole[0].isdigit())):
            return place + (not line.is_marked)
    stands_apart = [each.after_gap for each in block[1:3]] == [True, False]
    return int(block[0].is_heading or block[0].whole.endswith(":") or stands_apart)


def _draft(block: Sequence[Line], *, is_alone: bool) -> _Draft:
    """Beside other tables, lines with no dice, numbers or bullets are prose."""
    start = _first_listed(block) if (first_row := _first_row(block)) is None else first_row
    head = {each.whole: _dice_and_title(each.whole) for each in block[:start]}
    body = [each for each in block[start:] if each.whole not in head]  # a new page repeats the header
    dice = next((each for each, _ in reversed(head.values()) if each), "")
    name = next((title for _, title in head.values() if not _HEADER.fullmatch(title)), "")
    if first_row is not None and not all(each.whole.startswith("1. ") for each in body):  # as Markdown may
        return name, dice, _unstacked(_numbered(body, dice), dice)
    rows = _listed([each.text if first_row is not None else each.whole for each in body], dice)
    return name, dice, rows if dice or (rows[1:] and (is_alone or body[0].is_marked)) else []


def _finished(name: str, dice: str, rows: list[Result]) -> RandomTable:
    dice = dice or f"d{max(max(row.low, row.high) for row in rows)}"
    if not (totals := _totals(dice)):
        raise Refusal(f"“{name}” cannot be rolled with {dice}. The limit is d10000, or 10 dice.")
    for place, row in enumerate(rows):
        high = max(row.low, totals[-1]) if row.high == OPEN else row.high
        if row.low > high:
            raise Refusal(f"In “{name}”, the row {row.span} runs backwards.")
        rows[place] = Result(row.low or min(high, totals[0]), high, row.text.replace("\t", "; "))
    fields = {"name": name[:LONGEST_NAME], "dice": dice, "rows": sorted(rows, key=lambda row: row.low)}
    return msgspec.convert(msgspec.to_builtins({"id": new_id(), **fields}), RandomTable)  # checks the limits


def read_tables(text: str, unnamed: str) -> list[RandomTable]:
    try:
        if found := re.fullmatch(r'(?:\s|//.*+|```\w*+)*+((?:\[\s*+)?\{\s*+["}](?s:.*?))(?:```\s*)?', text):
            drafts = list(_from_foundry(found[1]))
        else:
            blocks = list(filter(None, _blocks(list(lines_of(text)))))
            drafts = [_draft(each, is_alone=len(blocks) == 1) for each in blocks]
        tables = [_finished(name or unnamed, dice, rows) for name, dice, rows in drafts if rows]
    except (msgspec.MsgspecError, csv.Error, RecursionError) as error:
        raise Refusal(f"It cannot be read as a table: {error}.") from error
    if not tables:
        raise Refusal("No table was found. Give one result to a line, such as “1–3 Wolves”.")
    return tables
