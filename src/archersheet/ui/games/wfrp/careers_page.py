"""The career browser: search by name or skill, entries and exits, and the cheapest way there."""

from PySide6.QtCore import QRectF

from archersheet.core.base.wording import folded, listed, signed, sort_key, spoken
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.interview import Option
from archersheet.games.wfrp.character import advancement, careers
from archersheet.games.wfrp.character.careers import Post, Route
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Profile, SkillGrant, Trapping
from archersheet.ui.base.page import Host, Page
from archersheet.ui.games.wfrp.career_graph import CareerGraph, Node
from archersheet.ui.games.wfrp.career_path import change_career, post_id, post_of
from archersheet.ui.games.wfrp.typed import WfrpSubject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.layout import STRETCH, Card, column, holder, row, scrolling
from archersheet.ui.widgets.lists import OptionList, SearchField
from archersheet.ui.widgets.long_list import Column, LongList
from archersheet.ui.widgets.painting import CENTRE, Drawing, Painter
from archersheet.ui.widgets.text import Label, explain, show_if, title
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


class _Scheme(Drawing):
    def __init__(self) -> None:
        super().__init__("Advance scheme")
        self._points: Profile = {}
        self.setFixedHeight(px(50))

    def show_scheme(self, points: Profile) -> None:
        self._points = points
        named = (
            f"{name} {signed(points[key])}" for key, (_, name) in CHARACTERISTICS.items() if points.get(key)
        )
        explain(self, ", ".join(named) or "No advances")
        self.update()

    def draw(self, painter: Painter) -> None:
        colours, pitch = theme.colours, (self.width() + px(3)) / len(CHARACTERISTICS)
        for place, (key, (short, _)) in enumerate(CHARACTERISTICS.items()):
            box, points = QRectF(place * pitch, 0, pitch - px(3), self.height()), self._points.get(key, 0)
            painter.plate(box, colours.tint if points else colours.inset, "", px(6))
            ink = colours.ink if points else colours.muted
            painter.write(box.adjusted(0, px(3), 0, -px(30)), short, ink, 11, CENTRE)
            size = 17 if pitch > px(42) else 11
            painter.write(
                box.adjusted(0, px(18), 0, -px(3)),
                signed(points) if points else "–",
                ink,
                size,
                CENTRE,
                bold=True,
                serif=True,
            )


class CareersPage(Page):
    def __init__(self, workspace: Host) -> None:
        super().__init__(workspace)
        self.subject = WfrpSubject(self.session)
        self._routes: dict[tuple[str, str], Route] = {}
        self._routes_for: object = None
        self.results = OptionList("Careers", moved=self._show_career)
        self.search = SearchField(
            self.results, lambda: self._filter(""), "A career, or a skill such as Rapid Fire"
        )
        self.count = Label(role="muted", size=12)
        left = holder(column(title("Careers"), self.search, (self.results, 1), self.count))
        left.setMinimumWidth(px(180))
        left.setMaximumWidth(px(300))

        self.name, self.kind = title(), Label(role="muted")
        self.scheme, self.trappings = _Scheme(), Label(wrap=True)
        self.doubts = Label(role="bad", wrap=True, size=12)
        facts = Card(margin=12)
        facts.add(
            row(self.name, self.kind, STRETCH, spacing=12),
            self.scheme,
            form(("Trappings", self.trappings)),
            self.doubts,
        )
        columns: list[Column[SkillGrant]] = [
            Column("Skill", lambda grant: careers.grant_name(self.subject.book, grant)),
            Column("What it does", self._gist, muted=True),
            Column("Chance", lambda grant: f"{grant.chance}%" * (grant.chance < 100), 60, right=True),
        ]
        self.skills = LongList("Skills of this career", columns, empty="None listed")
        self.skills.setMinimumHeight(px(150))
        taught = Card("Skills")
        taught.add((self.skills, 1))
        self.route = Label(wrap=True)
        self.change = Button("", self._change, "primary")
        self._way = Card("The cheapest way here")
        self._way.add(row((self.route, 1), self.change))
        self.graph = CareerGraph(self.arrive, self.arrive, "No career lists it as an exit.")
        links = Card("Entries and exits")
        links.add((self.graph, 1))
        self._details = holder(column(facts, self._way, (taught, 1), (links, 1), spacing=8))
        self.setLayout(row((left, 1), (scrolling(self._details), 3), spacing=10))

    @property
    def post(self) -> Post | None:
        return post_of(self.subject.book, self.results.chosen.id) if self.results.chosen else None

    def _gist(self, grant: SkillGrant) -> str:
        gists = {gist_of(self.subject.book.skill(each)) for each in grant.one_of}
        return gists.pop() if len(gists) == 1 else "One of these"

    def refresh(self) -> None:
        self.subject.body_id = self.workspace.character_id
        self._filter()

    def arrive(self, subject: str) -> None:
        book, character = self.subject.book, self.subject.character
        post = post_of(book, subject) or (careers.present_post(book, character) if character else None)
        if post:
            self.search.clear()
            self._filter(post_id(post if post.speciality else careers.posts_of(post.career)[0]))
            self.results.scrollTo(self.results.currentIndex(), OptionList.ScrollHint.PositionAtCenter)
        self.search.setFocus()

    def _filter(self, chosen: str | None = None) -> None:
        book, text = self.subject.book, folded(self.search.text().strip())
        by_name: list[Option] = []
        by_skill: list[Option] = []
        for post in careers.all_posts(book):
            if text in folded(f"{post.name} {post.career.career_class}"):
                by_name.append(Option(post_id(post), post.name, post.career.career_class.title()))
            elif grant := next(careers.teaches(book, post, text), None):
                # What every speciality teaches is listed once, under the career.
                name = post.career.name if grant in post.career.skills else post.name
                if all(each.name != name for each in by_skill):
                    skill = careers.grant_name(book, grant).partition(":")[0]
                    by_skill.append(Option(post_id(post), name, skill + _chance(grant.chance)))
        found = (
            sorted(by_name, key=lambda each: (not folded(each.name).startswith(text), sort_key(each.name)))
            + by_skill
        )
        self.count.setText(
            f"{len(by_name)} by name, {len(by_skill)} that teach it"
            if text
            else f"{len(found)} careers and specialities"
        )
        self.results.show_options(found, chosen)

    def _show_career(self) -> None:
        book, post = self.subject.book, self.post
        show_if(self._details, post)
        if post is None:
            return
        career = post.career
        self.name.setText(post.name)
        self.kind.setText(f"Basic, {career.career_class.title()} class" if career.is_basic else "Advanced")
        self.scheme.show_scheme(career.scheme)
        self.skills.show_values(post.skills(book))
        self.skills.setColumnHidden(2, all(grant.chance == 100 for grant in self.skills.values))
        self.trappings.setText(
            "; ".join(_trapping_text(book, each) for each in post.trappings) or "None listed"
        )
        self.doubts.say(f"Check against your book. {'. '.join(post.doubts)}." if post.doubts else "")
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
        self._show_route(post)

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
        if self.post:
            change_career(self, self.subject, self._next_step(self.post))
