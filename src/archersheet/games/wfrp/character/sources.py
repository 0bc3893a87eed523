"""Everything that has an effect on a character's rolls."""

from archersheet.core.base.memo import remembered
from archersheet.core.model.conditions import CreatureTrait, shared_sources
from archersheet.core.model.effect_words import whose_job
from archersheet.core.model.effects import Bonus, Source
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.book import Book


def racial_traits(book: Book, character: WfrpCharacter) -> list[CreatureTrait]:
    """A creature from the bestiary has those of its own record instead."""
    race = book.races.get(character.race) if character.race and not character.kin else None
    keys = race.creature_traits if race else ()
    return [book.creature_traits[key] for key in keys if key not in character.creature_traits]


def racial_text(book: Book, character: WfrpCharacter) -> str:
    traits = racial_traits(book, character)
    return "; ".join(each.name if each.works else f"{each.name} ({whose_job(each)})" for each in traits)


@remembered
def sources(book: Book, character: WfrpCharacter) -> list[Source]:
    found = [
        Source(skill.id, skill.name, record.effects)
        for skill in character.skills
        if (record := book.skill(skill.id)) and record.effects and book.in_play(skill.id)
    ]
    found += [
        Source(skill.id, skill.label, (Bonus(record.test, record.repeat_bonus),), skill.times - 1)
        for skill in character.skills
        if skill.times > 1 and (record := book.skill(skill.id)) and record.test
    ]
    found += [Source(each.id, each.name, each.effects) for each in racial_traits(book, character)]
    if character.creature_traits or character.conditions:
        found += shared_sources(book.creature_traits, character.creature_traits, character.in_force)
    return found
