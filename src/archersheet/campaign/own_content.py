"""A table's own rules and records: checking them, changing them, and merging them in."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import Campaign, game_of, logged
from archersheet.campaign.library.fields import Reference, kind_named, references
from archersheet.core.base.records import Refusal, find, new_id, put, without
from archersheet.core.base.wording import slug, spoken
from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character
from archersheet.core.model.content import CHECKED, ITEM_KINDS, Content, Entry, base_of
from archersheet.core.model.rules import ORIGINS, Rule, RuleValue


def _is_resolved(game: Game[Character], reference: Reference) -> bool:
    return bool(reference.field.notes["free"] or kind_named(game, *reference))


def require_resolved(game: Game[Character], kind: str, record: Entry) -> None:
    for reference in references(record):
        if not _is_resolved(game, reference):
            wanted = " or ".join(spoken(each).lower() for each in reference.field.refers)
            where = f"{spoken(kind)}, “{record.name}”, {reference.field.title}"
            raise Refusal(f"{where}: “{reference.id}” is not among the {wanted}.")


def shipped(campaign: Campaign, kind: str) -> Mapping[str, Entry]:
    return game_of(campaign).shared().catalogue.records(kind)


def free_ids(campaign: Campaign, names: Sequence[str]) -> list[str]:
    """Readable, and unlike any other record's, since a kit names gear of several kinds."""
    game, ids = game_of(campaign), []
    taken = {key for kind in campaign.content.kinds() for key in game.catalogue.records(kind)} | {
        ware.ref for ware in game.catalogue.wares()
    }
    for name in names:
        base = slug(name)[:100] or "record"
        ids.append(f"{base}-{new_id()[:6]}" if base in taken else base)
        taken.add(ids[-1])
    return ids


def with_record(campaign: Campaign, kind: str, record: Entry) -> Campaign:
    content = replace(campaign.content, **{kind: put(getattr(campaign.content, kind), record)})
    campaign = replace(campaign, content=content)
    require_resolved(game_of(campaign), kind, record)
    return campaign


def checked(campaign: Campaign, kind: str, record_id: str) -> Campaign:
    """The table keeps it as it is, so that what was checked never changes under them."""
    record = find(getattr(campaign.content, kind), record_id) or shipped(campaign, kind)[record_id]
    basis = CHECKED if record_id in shipped(campaign, kind) else "own"
    return with_record(campaign, kind, replace(record, basis=basis, retired=False))


def origin_of(campaign: Campaign, rule: Rule) -> str:
    is_settled = rule.id in campaign.house_rules or rule.id in campaign.checked_rules
    return "your table has checked it" if rule.basis == "unverified" and is_settled else ORIGINS[rule.basis]


def unchecked_rules(campaign: Campaign) -> list[str]:
    rules = game_of(campaign).rules.catalogue.values()
    settled = {*campaign.house_rules, *campaign.checked_rules}
    return [rule.id for rule in rules if rule.basis == "unverified" and rule.id not in settled]


def _in_use(campaign: Campaign, record_id: str) -> bool:
    game = game_of(campaign)
    used = {each for body in campaign.bodies for each in game.catalogue.references(body)}
    others = (row for rows in campaign.content.kinds().values() for row in rows if row.id != record_id)
    used |= {reference.id for row in others for reference in references(row)}
    return any(base_of(each) == record_id for each in used)


def without_record(campaign: Campaign, kind: str, record_id: str) -> Campaign:
    """A correction goes back to what is shipped. An own record that is in use is only retired."""
    rows = getattr(campaign.content, kind)
    record = find(rows, record_id)
    if record and record_id not in shipped(campaign, kind) and _in_use(campaign, record_id):
        rows = put(rows, replace(record, retired=True))
    else:
        rows = without(rows, record_id)
    return replace(campaign, content=replace(campaign.content, **{kind: rows}))


def with_rule(campaign: Campaign, key: str, value: RuleValue) -> Campaign:
    rule = game_of(campaign).rules.catalogue[key]
    rules = {**campaign.house_rules, key: rule.checked(value)}
    if rules[key] == rule.default:
        del rules[key]
    return replace(campaign, house_rules=rules)


def with_needed(content: Content, chosen: Set[tuple[str, str]], wanted: Iterable[str] = ()) -> Content:
    """The records chosen by kind and id, those with a wanted id, and all that they refer to in turn.

    A foe is the GM's, and comes only if it is chosen.
    """
    ids = set(map(base_of, wanted))
    while True:
        found = {
            kind: tuple(row for row in rows if (kind, row.id) in chosen or (row.id in ids and kind != "foes"))
            for kind, rows in content.kinds().items()
        }
        more = {base_of(each.id) for rows in found.values() for row in rows for each in references(row)}
        if more <= ids:
            return type(content).holding(found)
        ids |= more


def used_by(campaign: Campaign, character: Character) -> Content:
    return with_needed(campaign.content, set(), game_of(campaign).catalogue.references(character))


class Merge(NamedTuple):
    campaign: Campaign
    changes: list[str]


def _present(game: Game[Character], kind: str, record_id: str) -> tuple[Entry | None, bool]:
    """The record that has this id, and whether it is of this kind. Items name theirs by id alone."""
    rivals = [each for each in game.content_type().kinds() if kind in ITEM_KINDS and each in ITEM_KINDS]
    for each in (kind, *rivals):
        if record := game.catalogue.records(each).get(record_id):
            return record, each == kind
    return None, True


def merge(
    campaign: Campaign, content: Content, house_rules: Mapping[str, RuleValue], *, replacing: bool
) -> Merge:
    """Checked as a whole, so a bad record leaves nothing half imported."""
    game, changes, own = game_of(campaign), [], campaign.content.kinds()
    taken = []
    for kind, rows in content.kinds().items():
        merged = {row.id: row for row in own[kind]}
        for row in rows:
            present, is_alike = _present(game, kind, row.id)
            if present == row:
                continue
            is_taken = present is None or (replacing and is_alike)
            verb = (
                "Adds" if present is None else "Replaces" if is_taken else "Keeps this campaign's version of"
            )
            changes.append(f"{verb} “{row.name}” ({spoken(kind).lower()})")
            if is_taken:
                merged[row.id] = row
                taken.append((kind, row))
        own[kind] = tuple(merged.values())
    campaign = replace(campaign, content=replace(campaign.content, **own)) if taken else campaign
    type(game)(house_rules)
    for key, value in house_rules.items():
        rule, now = game.rules.catalogue[key], game.rules.values[key]
        if value != now:
            changes.append(f"Sets “{rule.name}” from {rule.shown(now)} to {rule.shown(value)}")
            campaign = with_rule(campaign, key, value)
    for kind, row in taken:
        require_resolved(game_of(campaign), kind, row)
    return Merge(campaign, changes)


def with_pack(campaign: Campaign, content: Content, house_rules: Mapping[str, RuleValue]) -> Campaign:
    merged = merge(campaign, content, house_rules, replacing=True)
    return logged(merged.campaign, "A pack is imported", merged.changes)


def without_dangling(game: Game[Character], foe: Entry) -> Entry:
    """A character may have typed-in skills and a race that no table has, which a record cannot name."""
    unknown = [each for each in references(foe) if not _is_resolved(game, each)]
    for reference in unknown:
        if value := getattr(foe, reference.field.name, None):
            foe = replace(
                foe,
                **{
                    reference.field.name: ""
                    if isinstance(value, str)
                    else tuple(v for v in value if v != reference.id)
                },
            )
    return foe
