"""What the Library adds to a career's card: its skills, entries and exits, and the cheapest way there."""

from archersheet.core.base.wording import folded, listed, signed, spoken
from archersheet.core.game.presenter import Fact
from archersheet.core.model.content import Entry
from archersheet.core.model.effect_words import gist_of
from archersheet.games.wfrp.character import advancement, careers
from archersheet.games.wfrp.character.careers import Post, Route
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, SkillGrant, Trapping
from archersheet.ui.base.page import Host, Place, RecordPart
from archersheet.ui.games.wfrp.career_graph import CareerGraph, Node
from archersheet.ui.games.wfrp.career_path import change_career, post_id
from archersheet.ui.games.wfrp.typed import WfrpSubject
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import Picker
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.text import Label, show_if
from archersheet.ui.widgets.theme import px


def _chance(percent: int) -> str:
    return f" ({percent}%)" if percent < 100 else ""


def _trapping_text(book: Book, trapping: Trapping) -> str:
    names = listed(
        (book.gear[ref].name if ref in book.gear else spoken(ref) for ref in trapping.one_of), "or"
    )
    return (
        names
        + (f" ×{trapping.quantity} {trapping.unit}".rstrip() if trapping.quantity != "1" else "")
        + _chance(trapping.chance)
    )


class CareerPart(RecordPart):
    is_shown = True
    post: Post

    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.subject = WfrpSubject(workspace.session)
        self._routes: dict[tuple[str, str], Route] = {}
        self._routes_for: object = None
        self._picked_for: object = None
        self.speciality = Picker("Speciality", lambda _: workspace.refresh())
        columns: list[Column[SkillGrant]] = [
            Column("Skill", lambda grant: careers.grant_name(self.subject.book, grant)),
            Column("What it does", self._gist, muted=True),
            Column("Chance", lambda grant: f"{grant.chance}%" * (grant.chance < 100), 60, right=True),
        ]
        self.skills = LongList("Skills of this career", columns, empty="None listed")
        self.skills.setMinimumHeight(px(150))
        taught = Card("Skills")
        taught.add_tools(self.speciality)
        taught.add((self.skills, 1))
        self.route = Label(wrap=True)
        self.change = Button("", self._change, "primary")
        self._way = Card("The cheapest way here")
        self._way.add(self.route, row(self.change, STRETCH))
        self.graph = CareerGraph(self._go, self._go, "No career lists it as an exit.")
        links = Card("Entries and exits")
        links.add((self.graph, 1))
        self.setLayout(column(self._way, (taught, 1), (links, 1)))

    def _go(self, key: str) -> None:
        self.workspace.go(Place("library", f"careers/{key}"))

    def _gist(self, grant: SkillGrant) -> str:
        gists = {gist_of(self.subject.book.skill(each)) for each in grant.one_of}
        return gists.pop() if len(gists) == 1 else "One of these"

    def _post(self, record: Entry, wanted: str) -> Post:
        """The speciality that was picked or else looked for, by its id, its name or a skill."""
        book = self.subject.book
        posts = {post.key[1]: post for post in careers.posts_of(book.careers[record.id])}
        named = (key for key, post in posts.items() if wanted == key or folded(wanted) in folded(post.name))
        teaching = (key for key, post in posts.items() if any(careers.teaches(book, post, folded(wanted))))
        chosen = None if (record.id, wanted) == self._picked_for else next(named, next(teaching, ""))
        self._picked_for = record.id, wanted
        self.speciality.show_options([(key, post.name) for key, post in posts.items()], chosen)
        show_if(self.speciality, len(posts) > 1)
        return posts[self.speciality.value]

    def show_record(self, record: Entry, wanted: str) -> list[Fact]:
        self.subject.body_id, book = self.workspace.character_id, self.subject.book
        post = self.post = self._post(record, wanted)
        career = post.career
        self.skills.show_values(post.skills(book))
        self.skills.setColumnHidden(2, all(grant.chance == 100 for grant in self.skills.values))
        self._show_links(post)
        self._show_route(post)
        scheme = ((short, career.scheme.get(key)) for key, (short, _) in CHARACTERISTICS.items())
        return [
            ("Advance scheme", tuple((short, signed(points) if points else "–") for short, points in scheme)),
            ("Class", f"{career.career_class.title()}, a basic career" if career.is_basic else "Advanced"),
            ("Trappings", "; ".join(_trapping_text(book, each) for each in post.trappings) or "None listed"),
            *([("Skills", "The list is incomplete.")] if career.skills_incomplete else []),
        ]

    def _show_links(self, post: Post) -> None:
        book, career = self.subject.book, post.career
        entries = [
            Node(post_id(each), each.name, hint=careers.exit_terms(book, each.career, career.id))
            for each in careers.entries(book, career.id)
        ]
        exits = [
            book.careers[each]
            for each in post.exits
            if each in book.careers and not book.careers[each].retired
        ]
        self.graph.show_nodes(
            entries,
            [Node(post_id(post), post.name)],
            [Node(each.id, each.name, careers.exit_terms(book, career, each.id)) for each in exits],
        )

    def _show_route(self, post: Post) -> None:
        book, character = self.subject.book, self.subject.character
        show_if(self._way, self.subject.exists)
        if not self.subject.exists:
            return
        question = book, character.careers, character.race, character.skills
        if question != self._routes_for:
            self._routes_for, self._routes = question, careers.routes(book, character)
        route = self._routes.get(post.key)
        start = character.careers[-1].name if character.careers else "no career"
        if route is None:
            self.route.setText(f"No listed exits lead {character.title} here.")
        elif not route.posts:
            self.route.setText(f"This is the present career of {character.title}.")
        else:
            path = " → ".join([start, *(each.name for each in route.posts)])
            self.route.setText(f"{character.title}: {path}\n{route.cost} XP for the changes alone.")
        step = self._next_step(post)
        self.change.relabel(
            f"Become {step.name[:30]}: {advancement.career(book, character, step).price} XP…", "Change career"
        )
        show_if(self.change, route is None or route.posts)

    def _next_step(self, post: Post) -> Post:
        route = self._routes.get(post.key)
        return route.posts[0] if route and route.posts else post

    def _change(self) -> None:
        change_career(self, self.subject, self._next_step(self.post))
