"""A character's careers so far and the exits that are open, and the dialog for a change."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from archersheet.campaign import characters
from archersheet.core.base.records import find
from archersheet.core.base.wording import listed, slug, sort_key
from archersheet.core.model.interview import Option
from archersheet.games.wfrp.character import advancement, careers
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import CareerStep, WfrpCharacter
from archersheet.games.wfrp.content.book import Book
from archersheet.ui.games.wfrp.career_graph import CareerGraph, Node
from archersheet.ui.games.wfrp.typed import WfrpPart, WfrpSubject
from archersheet.ui.widgets.buttons import Button, MenuButton, menu_item
from archersheet.ui.widgets.dialogs import ask
from archersheet.ui.widgets.lists import pick

_LONGEST_CHAIN = 30


def post_id(post: Post) -> str:
    return "/".join(post.key)


def post_of(book: Book, key: str) -> Post | None:
    career_id, _, speciality = key.partition("/")
    career = book.careers.get(career_id)
    return Post(career, find(career.specialities, speciality)) if career else None


def change_career(parent: QWidget, subject: WfrpSubject, goal: Post) -> None:
    book, character = subject.book, subject.character
    if goal.career.specialities and goal.speciality is None:
        posts = {post_id(post): post for post in careers.posts_of(goal.career)}
        options = [
            Option(key, post.name, f"{advancement.career(book, character, post).price} XP")
            for key, post in posts.items()
        ]
        pick(
            parent,
            "Which speciality?",
            options,
            lambda option: change_career(parent, subject, posts[option.id]),
            verb="Choose",
        )
        return
    offer = advancement.career(book, character, goal)
    skills = [
        careers.grant_name(book, each)
        for each in goal.skills(book)
        if not all(find(character.skills, skill) for skill in each.one_of)
    ]
    lines = [
        f"{character.title} becomes {goal.name} for {offer.price} XP, of {character.xp}.",
        f"Advances it opens: {listed(advancement.opened_by(book, character, goal)) or 'none'}.",
        f"Skills it opens: {'; '.join(skills) or 'none'}.",
        f"Exits: {listed(book.careers[each].name for each in goal.exits if each in book.careers) or 'none'}.",
        *([f"The rules say no: {offer.objection}"] if offer.objection else []),
    ]

    def change() -> None:
        subject.session.edit(
            offer.name,
            lambda c: characters.purchase(
                c, offer, subject.session.dice(), subject.encounter_id, anyway=True
            ),
        )

    ask(
        parent,
        "Change career",
        "\n\n".join(lines),
        [("Allow anyway" if offer.objection else "Change career", change)],
        risky=bool(offer.objection),
    )


class CareerPath(WfrpPart):
    def __init__(self, subject: WfrpSubject) -> None:
        super().__init__(subject, "Career path")
        browse = Button("All careers", self._browse, "link", size=12)
        self.add_tools(MenuButton("Type in careers", self._fill_menu, "link", size=12), browse)
        self.graph = CareerGraph(subject.careers_wanted.emit, self._take_exit)
        self.add(self.graph)

    def _browse(self) -> None:
        post = careers.present_post(self.subject.book, self.subject.character)
        self.subject.careers_wanted.emit(post_id(post) if post else "")

    def _take_exit(self, key: str) -> None:
        if goal := post_of(self.subject.book, key):
            change_career(self, self.subject, goal)

    def _fill_menu(self, menu: QMenu) -> None:
        menu_item(menu, "Add a career, with no XP to pay…", self._add)
        for index, step in enumerate(self.subject.character.careers):
            menu_item(menu, f"Remove {step.name}", partial(self._remove, index))

    def _add(self) -> None:
        subject = self.subject
        posts = {post_id(post): post for post in careers.all_posts(subject.book)}

        def add(option: Option) -> None:
            step = (
                posts[option.id].step if option.id else CareerStep(slug(option.name), option.name, "advanced")
            )
            subject.session.edit(
                "Add a career", subject.editing(lambda body: replace(body, careers=(*body.careers, step)))
            )

        def means(text: str) -> str:
            career = subject.game.catalogue.find("careers", text)
            return next((key for key, post in posts.items() if post.career.id == career), "")

        options = [Option(key, post.name, post.career.career_class) for key, post in posts.items()]
        pick(
            self, "Add a career; the last one added is the present one", options, add, free=True, means=means
        )

    def _remove(self, index: int) -> None:
        self.subject.change(
            "Remove a career",
            lambda body: replace(body, careers=body.careers[:index] + body.careers[index + 1 :]),
        )

    def fill(self, character: WfrpCharacter) -> None:
        book = self.subject.book
        origin, exits = careers.present_post(book, character), []
        for career in (book.careers.get(each) for each in (origin.exits if origin else ())):
            if origin and career and not career.retired:
                is_open = any(careers.is_exit(character, origin, post) for post in careers.posts_of(career))
                terms = careers.exit_terms(book, origin.career, career.id)
                exits.append(
                    Node(
                        career.id,
                        career.name,
                        f"{book.rules['career_xp']} XP" if is_open else terms,
                        terms,
                        "" if is_open else "barred",
                    )
                )
        steps = [Node(f"{step.id}/{step.speciality}", step.name) for step in character.careers]
        exits.sort(key=lambda node: sort_key(node.name))
        self.graph.show_nodes((), steps[-_LONGEST_CHAIN:] or [Node("", "No career")], exits)
