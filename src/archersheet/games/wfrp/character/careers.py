"""Careers: their skills and exits, what a change costs, and the cheapest way to one."""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from archersheet.core.base.records import find
from archersheet.core.base.wording import listed, titled
from archersheet.core.model.content import offered
from archersheet.games.wfrp.character.model import CareerStep, WfrpCharacter
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import Career, SkillGrant, Speciality, Trapping


class Post(NamedTuple):
    """A career, with one of its specialities if it has any."""

    career: Career
    speciality: Speciality | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.career.id, self.speciality.id if self.speciality else ""

    @property
    def name(self) -> str:
        if self.speciality and self.speciality.name != self.career.name:
            return f"{self.career.name}: {self.speciality.name}"
        return self.career.name

    @property
    def exits(self) -> tuple[str, ...]:
        return self.career.exits + (self.speciality.exits if self.speciality else ())

    @property
    def trappings(self) -> tuple[Trapping, ...]:
        return self.career.trappings + (self.speciality.trappings if self.speciality else ())

    @property
    def step(self) -> CareerStep:
        return CareerStep(
            self.career.id, self.name, self.career.career_class, self.career.scheme, self.key[1]
        )

    def skills(self, book: Book) -> list[SkillGrant]:
        grants = self.career.skills + (self.speciality.skills if self.speciality else ())
        return [grant for grant in grants if all(map(book.in_play, grant.one_of))]


def posts_of(career: Career) -> list[Post]:
    return [Post(career, speciality) for speciality in career.specialities] or [Post(career)]


def all_posts(book: Book) -> list[Post]:
    return sorted(
        (post for career in offered(book.careers) for post in posts_of(career)), key=lambda post: post.name
    )


def present_post(book: Book, character: WfrpCharacter) -> Post | None:
    if not character.careers or character.careers[-1].id not in book.careers:
        return None
    career = book.careers[character.careers[-1].id]
    return Post(career, find(career.specialities, character.careers[-1].speciality))


def grant_name(book: Book, grant: SkillGrant) -> str:
    """ "Rapid Fire: Bow or Sling" for a choice among one skill's specialisations."""
    names = [book.skill_name(skill) for skill in grant.one_of]
    if len({name.partition(":")[0] for name in names}) == 1:
        names[1:] = [name.partition(": ")[2] for name in names[1:]]
    return listed(names, "or")


def exit_terms(book: Book, origin: Career, exit_id: str) -> str:
    """An exit's conditions in words."""
    terms = origin.conditions_on(exit_id)
    if terms is None:
        return ""
    kinds = map(titled, terms.races), map(titled, terms.specialities), map(book.skill_name, terms.any_skill)
    wanted = ", and ".join(filter(None, (listed(names, "or") for names in kinds)))
    return f"{wanted} only" if wanted else ""


def is_exit(character: WfrpCharacter, origin: Post | None, goal: Post) -> bool:
    if origin is None or goal.career.id not in origin.exits:
        return False
    terms = origin.career.conditions_on(goal.career.id)
    return terms is None or (
        (not terms.races or character.race in terms.races)
        and (not terms.specialities or goal.key[1] in terms.specialities)
        and (not terms.any_skill or any(find(character.skills, skill) for skill in terms.any_skill))
    )


def change_cost(
    book: Book, character: WfrpCharacter, origin: Post | None, own_class: str, goal: Post
) -> int | None:
    """None if the rules give no way straight there."""
    if origin and origin.key == goal.key:
        return None
    if is_exit(character, origin, goal):
        return book.rules["career_xp"]
    if not goal.career.is_basic:
        return None
    return book.rules["career_xp" if own_class in ("", goal.career.career_class) else "other_class_xp"]


def entries(book: Book, career_id: str) -> list[Post]:
    found: list[Post] = []
    for career in offered(book.careers):
        if career_id in career.exits:
            found.append(Post(career))
        else:
            found += [post for post in posts_of(career) if career_id in post.exits]
    return found


def teaches(book: Book, post: Post, text: str) -> Iterator[SkillGrant]:
    for grant in post.skills(book):
        if any(text.casefold() in book.skill_name(skill).casefold() for skill in grant.one_of):
            yield grant


class Route(NamedTuple):
    cost: int
    posts: tuple[Post, ...]


def routes(book: Book, character: WfrpCharacter) -> dict[tuple[str, str], Route]:
    """The cheapest way to every post that can be reached, counting the career changes alone."""
    posts = all_posts(book)
    basic = [post for post in posts if post.career.is_basic]
    advanced = {post.career.id: posts_of(post.career) for post in posts if not post.career.is_basic}
    best: dict[tuple[str, str], Route] = {}
    known: dict[tuple[tuple[str, str], str], int] = {}
    queue: list[tuple[int, int, int, str, tuple[Post, ...]]] = [(0, 0, 0, character.own_class, ())]
    order = itertools.count(1)
    while queue:
        cost, _, _, own_class, path = heapq.heappop(queue)
        origin = path[-1] if path else present_post(book, character)
        if origin:
            best.setdefault(origin.key, Route(cost, path))
        for goal in basic + [
            post for key in (origin.exits if origin else ()) for post in advanced.get(key, ())
        ]:
            price = change_cost(book, character, origin, own_class, goal)
            state = goal.key, goal.career.career_class if goal.career.is_basic else own_class
            if price is not None and cost + price < known.get(state, cost + price + 1):
                known[state] = cost + price
                heapq.heappush(queue, (cost + price, len(path), next(order), state[1], (*path, goal)))
    return best
