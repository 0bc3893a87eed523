"""What the box does with a phrase, such as "2d6+3" or "pay 3/6 for the room"."""

from collections.abc import Callable
from functools import partial

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import evenings
from archersheet.campaign.play import money, rolls
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import folded
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import looks_like_dice, read_sum
from archersheet.core.model.spans import read_span
from archersheet.ui.finder.finds import Find, Here, refused
from archersheet.ui.play.hit import HitDialog
from archersheet.ui.play.purse import spend, takers
from archersheet.ui.play.resting import Rest, travel
from archersheet.ui.play.telling import announce


def _roll(here: Here, text: str) -> Find:
    """On a hero's sheet it is that hero's. Anywhere else it is the GM's, and secret."""
    asked, session, place = read_sum(text), here.window.session, here.window.workspace.place
    who, where = (here.subject.body_id, here.subject.encounter_id) if here.subject else ("", "")
    has_hero = place.kind in ("sheet", "encounter") and are_heroes(session.campaign, [who], where)
    secret = not (has_hero and place.kind == "sheet") if here.secret is None else here.secret
    hero = here.someone.character if has_hero and not secret else None

    def edit(campaign: Campaign) -> Campaign:
        dice = Dice(asked.faces, session.rng)
        return rolls.roll(campaign, asked, dice, hero.id if hero else "", where, secret=secret)

    whose = f"{hero.title}'s roll" if hero else "The GM's roll"
    if asked.faces:
        enter = f"Enter logs it: {asked.roll(Dice(asked.faces))[1]}."
    else:
        enter = "Enter rolls and logs it. For your own dice, add = and their faces."
    said = f"{whose}{here.audience(secret=secret)}.\n{enter}"
    return Find(
        f"Roll {asked}", "Dice", lambda: said, partial(announce, session, "Roll dice", edit), secret=secret
    )


def _pay(here: Here, text: str) -> Find:
    subject = here.someone
    body, catalogue, where = subject.character, subject.game.catalogue, subject.encounter_id
    amount, reason = catalogue.coinage.read_start(text)
    sum_text, left = catalogue.money_text(amount), catalogue.money_text(body.money - amount)
    taker_id, taker, reason = _taker(here, reason)

    def act() -> None:
        spend(
            here.window,
            subject,
            amount,
            "Pay",
            lambda c: (
                money.hand_money(c, body.id, taker_id, amount, reason, where)
                if taker_id
                else money.pay(c, body.id, amount, reason, where)
            ),
        )

    to = f" to {taker}" if taker else ""
    short = money.shortfall(subject.session.campaign, body, amount)
    enter = short or f"Enter pays {sum_text}{to} from {body.title}'s purse, which leaves {left}."
    return Find(f"Pay {sum_text}{to}", "Money", lambda: enter, act)


def _taker(here: Here, text: str) -> tuple[str, str, str]:
    """The id and name of whoever of the party follows "to", if anyone, and the rest."""
    if not text.lower().startswith("to "):
        return "", "", text
    name, _, reason = text[3:].strip().partition(" for ")
    others = takers(here.someone)
    found = [each for each in others if folded(each[1]) == folded(name)] or [
        each for each in others if f" {folded(name)} " in f" {folded(each[1])} "
    ]
    if len(found) > 1:
        raise Refusal(f"More than one character is called “{name}”. Type the whole name.")
    return (*found[0], reason) if found else ("", "", text)


def _receive(here: Here, text: str) -> Find:
    subject = here.someone
    body, catalogue = subject.character, subject.game.catalogue
    amount, reason = catalogue.coinage.read_start(text)
    sum_text, total = catalogue.money_text(amount), catalogue.money_text(body.money + amount)

    def act() -> None:
        announce(
            subject.session,
            "Receive",
            lambda c: money.receive(c, body.id, amount, reason, subject.encounter_id),
        )

    enter = f"Enter puts {sum_text} in {body.title}'s purse, which makes {total}."
    return Find(f"Receive {sum_text}", "Money", lambda: enter, act)


def _rest(here: Here, text: str) -> Find:
    window, subject = here.window, here.someone
    span = read_span(text, subject.game.recovery.round_seconds)
    act = partial(Rest, window, window.session, [subject.body_id], subject.encounter_id, text)
    return Find(f"Rest for {span.text}", "Time", lambda: "Enter shows what that would mend and end.", act)


def _travel(here: Here, text: str) -> Find:
    window, (length, _, where) = here.window, text.partition(" to ")
    span = read_span(length, window.session.game.recovery.round_seconds)
    act = partial(travel, window, window.session, length, where)
    return Find(f"Travel for {span.text}", "Time", lambda: "Enter shows the journey.", act)


def _hit(here: Here, text: str) -> Find:
    window, subject = here.window, here.someone
    subject.game.hazards.read(text)
    act = partial(HitDialog, window, window.session, [subject.body_id], subject.encounter_id, text)
    enter = f"Enter shows what that does to {subject.character.title}."
    return Find(f"I am hit: {text}", "Harm", lambda: enter, act)


def _note(here: Here, text: str) -> Find:
    secret = here.secret is not False
    act = partial(
        announce,
        here.window.session,
        "Add a note",
        lambda c: evenings.add_note(c, text, is_public=not secret),
    )
    enter = f"Enter writes this in the journal{here.audience(secret=secret)}."
    return Find(f"Note: {text}", "Journal", lambda: enter, act, secret=secret)


_VERBS: dict[str, Callable[[Here, str], Find]] = {
    "roll": _roll,
    "travel": _travel,
    **dict.fromkeys(("hit", "damage"), _hit),
    **dict.fromkeys(("rest", "pass", "wait", "sleep"), _rest),
    **dict.fromkeys(("pay", "spend", "give", "hand"), _pay),
    **dict.fromkeys(("receive", "get", "gain", "earn"), _receive),
}


def phrase(here: Here, text: str) -> Find | None:
    """None if the text is only something to search for."""
    text = text.strip()
    verb, _, rest = text.partition(" ")
    rest = rest.strip()
    try:
        if looks_like_dice(text):
            return _roll(here, text)
        if verb.lower().rstrip(":") == "note" and rest:
            return _note(here, rest)
        lead = "-" if verb.lower() == "roll" else ("-", "a ", "an ")  # "Roll an NPC" is a command
        if verb.lower() in _VERBS and (rest[:1].isdigit() or rest.startswith(lead) or looks_like_dice(rest)):
            return _VERBS[verb.lower()](here, rest)
        hazards = here.window.session.game.hazards.kinds
        if verb.lower() == "hit" and any(rest.lower().split()[:1] == [each.id] for each in hazards):
            return _hit(here, rest)
    except Refusal as reason:
        return refused(text[:60], str(reason))
    return None
