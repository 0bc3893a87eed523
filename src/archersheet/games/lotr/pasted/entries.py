"""One skill, edge or item as a line. Whatever the words do not say follows them as JSON."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

import msgspec
from msgspec.structs import asdict, replace

from archersheet.core.base.names import Names, is_among, name_key
from archersheet.core.base.records import LONGEST_NAME, Record, Refusal, new_id
from archersheet.core.model.character import Item
from archersheet.core.model.content import ids_of, typed_id
from archersheet.core.pasting.entries import counted_out, in_brackets, split, without_brackets
from archersheet.games.lotr.character.model import JoinedOrder, RankedSkill, Trait
from archersheet.games.lotr.combat.weapons import ARROW, new_items
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES
from archersheet.games.lotr.pasted import arms

_FORMULA = re.compile(r"""(^|[,;"]\s*)(?=[=+@-])""")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
# Signs that start a formula, and those that a reader of Markdown or web pages would take for markup.
_UNSAFE_IN_JSON = re.compile(r"""(?<=[,;"\s])[=+@-]|[<\x7f-\xa0\xad\u200b\ufeff]|[^\S ]""")
_NUMBER = r"\+?(\d{1,3})(?: ranks?)?(?: ?/ ?\+?\d{1,3})*"
_RANKS = re.compile(rf"(.*?[^\s:,.])(?:[:,. ]*[ +:]{_NUMBER}|[:,. ]*\({_NUMBER}\))((?:\s*\([^()]*\))*)\*?")
_ATTRIBUTE = re.compile(rf" ?\((?:brg|nim|per|str|vit|wit|{'|'.join(ATTRIBUTES)})\)", re.I)
_REMARK = re.compile(r" ?: | [-–—] ")


def as_words(text: str) -> str:
    """On one line, and with nothing that a spreadsheet would run, wherever it splits the line."""
    return _FORMULA.sub(r"\1'", " ".join(re.sub("[{<]", " ", text).split()))


def as_json(value: object) -> str:
    def escaped(string: re.Match[str]) -> str:
        return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", string[0])

    return _STRING.sub(escaped, json.dumps(msgspec.to_builtins(value), ensure_ascii=False))


def from_json(text: str) -> object:
    try:
        return msgspec.json.decode(text) if text.count("[") + text.count("{") < 20_000 else None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"“{text[:40]}…” is cut off or has been changed.") from error


def differences[R: Record](plain: R, whole: R) -> dict[str, object]:
    return {name: value for name, value in asdict(whole).items() if value != getattr(plain, name)}


def amended[R: Record](record: R, fields: Mapping[str, object]) -> R:
    """Checked as a file is, so that no limit is passed."""
    try:
        return msgspec.convert({**msgspec.json.decode(msgspec.json.encode(record)), **fields}, type(record))
    except (ValueError, TypeError, RecursionError) as error:
        raise Refusal(f"It holds a value that a sheet cannot: {error}") from error


def read[R: Record](book: Book, parse: Callable[[Book, str], R], entry: str) -> R:
    words, brace, rest = entry.partition('{"')
    fields = from_json(brace + rest) if brace else {}
    if len(words) > 2 * LONGEST_NAME or not isinstance(fields, dict):
        raise Refusal(f"“{words[:40]}…” is too long for a list.")
    return amended(parse(book, words.strip()), fields)


def written[R: Record](
    book: Book, parse: Callable[[Book, str], R], words: str, record: R, *, keeps_id: bool = True
) -> str:
    words = as_words(words)[:LONGEST_NAME]
    rest = differences(parse(book, words), record)
    if not keeps_id:
        rest.pop("id", None)
    return f"{words} {as_json(rest)}" if rest else words


@lru_cache(16)
def _ids(book: Book, kind: str) -> Names:
    names = {row.id: row.name for row in getattr(book, kind).values()}
    names |= {"skills": book.skill_ids, "gear": {ARROW: "Arrow"}}.get(kind, {})
    return Names(names)


def id_of(book: Book, kind: str, name: str) -> str:
    return _ids(book, kind).find(name)


def skill(book: Book, text: str) -> RankedSkill:
    found = _RANKS.fullmatch(text := _ATTRIBUTE.sub("", text.replace("[", "(").replace("]", ")")))
    text, ranks = (found[1] + found[4], int(found[2] or found[3])) if found else (text, 0)
    text = re.sub(r" ?: ?| [-–—] ", ": ", text).strip("*")
    name, specialties = (
        without_brackets(text),
        [each for part in in_brackets(text) for each in split(part, ",")],
    )
    ref = id_of(book, "skills", name) or id_of(book, "skills", f"Language: {name}")
    if specialties and (group := id_of(book, "skills", f"{name} {specialties[0]}")):  # "Language (Sindarin)"
        ref, specialties = group, specialties[1:]
    head, _, part = name.partition(":")
    if (base := book.skills.get(id_of(book, "skills", head))) and ref in ("", base.id):
        named = specialties or [part.strip()] * bool(part.strip())
        if not base.groups:  # "Armed Combat: Blades", where the tables rank it as one
            ref, specialties = base.id, named
        elif named:  # "Ranged Combat: Longbow", where only one group has that specialty
            groups = [
                each for each in ids_of(base, base.groups) if is_among(named[0], book.specialties(each))
            ]
            ref, specialties = (groups[0], named) if len(groups) == 1 else (ref, specialties)
    return RankedSkill(
        ref or typed_id(name), book.skill_name(ref) if ref else name, ranks, tuple(specialties)
    )


def skill_words(known: RankedSkill) -> str:
    specialties = f" ({', '.join(known.specialties)})" if known.specialties else ""
    return f"{known.name}{specialties} +{known.ranks}"


def with_remark(book: Book, text: str) -> tuple[str, str]:
    """What follows the colon of a known edge or ability is a remark."""
    head, *remark = _REMARK.split(text, 1)
    name = re.sub(r" ?[x×]? ?\d$", "", without_brackets(head))
    is_known = remark and (
        id_of(book, "edges", name) or id_of(book, "creature_traits", name) or book.ability(name)
    )
    return (head, remark[0]) if is_known else (text, "")


def gear_id(book: Book, name: str) -> str:
    name = re.sub(r"\barmor\b", "armour", name, flags=re.IGNORECASE)
    bare = re.sub(r" armour$", "", name, flags=re.IGNORECASE)
    names = (
        name,
        f"{name} armour",
        bare,
        " ".join(name.split(", ")[::-1]),
        book.other_names("gear").get(bare.lower(), ""),
    )
    return next(filter(None, (id_of(book, "gear", each) for each in names)), "")


def trait(book: Book, text: str) -> Trait:
    is_flaw = text.endswith("(flaw)")
    text = text.removesuffix("(flaw)").strip()
    head, remark = with_remark(book, text)
    count, name = counted_out(re.sub(r"(?<=[^\W\d]) (\d)$", r" ×\1", head))
    name += f" ({remark})" if 0 < remark.count(" ") + bool(remark) < 3 else ""  # as in "Enemy: Orcs"
    edge = book.edges.get(id_of(book, "edges", name) or id_of(book, "edges", without_brackets(name)))
    if edge:
        return Trait(edge.id, name if "(" in name else edge.name, count or 1, edge.flaw)
    return Trait(typed_id(name), name, count or 1, is_flaw)


def order(book: Book, text: str) -> JoinedOrder:
    ref = id_of(book, "orders", text)
    return JoinedOrder(ref or typed_id(text), book.orders[ref].name if ref else text)


def item(book: Book, text: str) -> Item:
    count, name = counted_out(text)
    quantity, bare = 1 if count is None else count, without_brackets(name)
    words = arms.said(name)
    if ref := id_of(book, "gear", name) or gear_id(book, bare) or gear_id(book, words.name):
        is_protection = ref in book.armour and text.endswith(")")  # as in "Chainmail (5)"
        made = new_items(book, ref, 1 if is_protection else quantity, supplied=False)[0]
    elif words.name and (words.damage or arms.is_natural(words)):
        return Item(new_id(), words.name, damage=words.damage or arms.UNSAID_DAMAGE)
    elif ref := id_of(book, "goods", bare):
        made = book.goods[ref].item(quantity)
    else:
        return Item(new_id(), name, quantity=quantity) if "×" in text else Item(new_id(), text)
    return made if name_key(made.name) == name_key(name) else replace(made, note="; ".join(in_brackets(name)))
