"""Effects as a player reads them."""

from collections.abc import Callable, Iterable

from archersheet.core.base.wording import listed, signed, spoken
from archersheet.core.model.content import Entry, entries
from archersheet.core.model.effects import (
    KNACKS,
    MOMENTS,
    Bonus,
    Effect,
    Feature,
    Forbid,
    Grant,
    Harm,
    Heal,
    Inflict,
    Reminder,
    Trigger,
    When,
    is_unknown,
)
from archersheet.core.model.magic import Spell
from archersheet.core.model.rules import SharedRules

BY_THE_GM = "The GM applies it."
_UNKNOWN = "(your book has the number)"
_ASPECTS = {
    "tests": "Every test",
    "hit": "The roll to hit",
    "damage": "Damage dealt",
    "soak": "Damage taken off",
    "dodge": "Dodging",
    "parry": "Parrying",
    "initiative": "Initiative in a fight",
    "range-percent": "Range, in percent",
    "resist:fear": "Tests against fear",
    "resist:temper": "Tests to keep one's temper",
    "resist:poison": "Tests against poison",
}


def aspects(own: dict[str, str], tests: Iterable[Entry]) -> dict[str, Entry]:
    """All that a bonus can go to in a game: what both games have, what it adds, and its tests."""
    return entries(_ASPECTS | own) | {test.id: test for test in tests}


def _conditions(when: When, name: Callable[[str], str]) -> str:
    parts = (
        {"melee": "in melee", "missile": "with missiles"}.get(when.attack),
        when.weapons and f"with {listed(map(name, when.weapons), 'or')}",
        when.against and f"against {listed(map(name, when.against), 'or')}",
        when.not_against and f"not against {listed(map(name, when.not_against), 'or')}",
        when.light and f"in {name(when.light)}",
        when.claimed,
    )
    return "".join(f", {part}" for part in parts if part)


def _harm(effect: Harm, name: Callable[[str], str]) -> str:
    ignored = ["armour"] * effect.ignores_armour + ["Toughness"] * effect.ignores_toughness
    parts = (
        f"Damage {_UNKNOWN}" if is_unknown(effect) else f"{effect.dice} damage",
        effect.hits != "1" and f"{effect.hits} times",
        effect.extra and f"{effect.extra} more against {listed(map(name, effect.extra_against), 'or')}",
        ignored and f"ignoring {listed(ignored)}",
        effect.halved_by and f"halved by passing {name(effect.halved_by)}",
    )
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def in_words(effect: Effect, rules: SharedRules, name: Callable[[str], str] = spoken) -> str:
    """`name` gives the name of whatever an id stands for."""
    if isinstance(effect, Bonus):
        value = _UNKNOWN if is_unknown(effect) else signed(effect.worth(rules))
        return f"{name(effect.to)} {value}{_conditions(effect.when, name)}"
    if isinstance(effect, Grant):
        return KNACKS[effect.knack]
    if isinstance(effect, Forbid):
        return f"Cannot {effect.deed}"
    if isinstance(effect, Inflict):
        times = f" × {effect.times}" if effect.times > 1 else ""
        length = f" for {effect.rounds}{times} rounds" if effect.rounds else ""
        return (
            name(effect.condition) + length + (f", if failed by {effect.failed_by}" * bool(effect.failed_by))
        )
    if isinstance(effect, Harm) and effect.insanity:
        return f"{_UNKNOWN if is_unknown(effect) else effect.dice} Insanity points"
    if isinstance(effect, Harm):
        return _harm(effect, name)
    if isinstance(effect, Heal):
        return f"Heals {_UNKNOWN if is_unknown(effect) else effect.dice}"
    if isinstance(effect, Trigger):
        then = listed(in_words(each, rules, name) for each in effect.then)
        at = f" at {signed(effect.modifier)}" if effect.modifier else ""
        unless = f", unless a test of {name(effect.test)}{at} is passed" if effect.test else ""
        chance = f", {effect.chance}% of the time" if effect.chance < 100 else ""
        every = f", every {effect.every} rounds" if effect.every > 1 else ""
        return f"{MOMENTS[effect.on]}{_conditions(effect.when, name)}: {then}{unless}{chance}{every}"
    return f"For the GM: {effect.text.removesuffix('.')}"


def in_figures(effects: Iterable[Effect], rules: SharedRules, name: Callable[[str], str], times: int) -> str:
    """The bonuses alone, with those that are alike said once: "Bluff and Gossip +10."."""
    alike: dict[tuple[int, When], list[str]] = {}
    for each in effects:
        if isinstance(each, Bonus):
            alike.setdefault((each.worth(rules) * (1 if each.once else times), each.when), []).append(
                name(each.to)
            )
    return " ".join(
        f"{listed(to)} {signed(value)}{_conditions(when, name)}." for (value, when), to in alike.items()
    )


def left_to_the_gm(spell: Spell, *, is_applied: bool) -> list[str]:
    """`is_applied` is whether there is anyone here for it to fall on."""
    lines = [each.text for each in spell.effects if isinstance(each, Reminder)]
    if is_applied and spell.is_applied:
        return lines + ["The GM applies the rest."] * any(map(is_unknown, spell.effects))
    lines += [f"Damage: {each.dice}." for each in spell.known_effects if isinstance(each, Harm)]
    return [" ".join([spell.gist, *lines, BY_THE_GM]).strip()]


def whose_job(feature: Feature | None) -> str:
    """Short enough to stand beside a name."""
    return "" if feature and feature.works else "the GM applies it"


def gist_of(feature: Feature | None) -> str:
    """One line, which says so if the sheet does nothing with it."""
    if feature is None:
        return BY_THE_GM
    return feature.gist if feature.works else f"{feature.gist} {BY_THE_GM}".strip()
