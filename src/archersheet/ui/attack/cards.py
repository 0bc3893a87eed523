"""A volley's arrows, one above another under one scale, as large as the room allows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtWidgets import QMenu

from archersheet.campaign.document import Report
from archersheet.campaign.fight.attack_setup import Scene
from archersheet.core.base.wording import in_yards, number
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.volley import Arrow, Result, hit_chances
from archersheet.core.model.character import Character
from archersheet.ui.attack.card import ArrowCard, Face, Fit
from archersheet.ui.attack.host import AttackHost
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.arrow_parts import Reach, reach_of, scale_for
from archersheet.ui.widgets.buttons import menu_item
from archersheet.ui.widgets.layout import column
from archersheet.ui.widgets.painting import CENTRE, Drawing, Painter
from archersheet.ui.widgets.text import show_if
from archersheet.ui.widgets.theme import px

_RULER = 16
_SMALLEST, _LARGEST = 12, 18
_HEIGHT_IN_LETTERS, _WIDTH_IN_LETTERS = 8.8, 44


def _reach(arrow: Arrow) -> Reach:
    """Where only the GM knows the Defence, what is added to it makes no target number."""
    reach = reach_of(line for line in arrow.lines if line.to != "tn" or arrow.chance is not None)
    return reach._replace(is_blow=arrow.band == "melee")


def _gains(reach: Reach) -> list[object]:
    return [part.line for part in reach.parts if part.kind in ("base", "bonus") and part.end > part.start]


def _against(arrow: Arrow) -> object:
    return arrow.damage_text, [line for line in arrow.lines if line.to == "tn"]


class Cards(Drawing):
    """A card for each arrow of the volley."""

    rule_wanted = Signal(str)

    def __init__(self, host: AttackHost) -> None:
        super().__init__("Arrows")
        self._host = host
        self.shown: list[ArrowCard] = []
        self._made: list[ArrowCard] = []
        self._changed: set[ArrowCard] = set()
        self._box = column(spacing=5)
        self._box.setContentsMargins(0, px(_RULER), 0, 0)
        self.setLayout(self._box)

    def show_plan(self, results: Sequence[Result], thrown: Sequence[int]) -> None:
        """`thrown` are the dice to hit of the first arrow that has no result yet."""
        scene, volley = self._host.scene, self._host.volley
        if scene and volley:
            faces = self._faces(scene, volley.arrows, scene.targets, results, scene.attack.arm.noun)
            faces = [face._replace(stakes=volley.stakes(face.arrow)) for face in faces]
            for face in faces[len(results) :][: bool(thrown)]:
                added = 0 if face.reach.rolls_under else face.reach.tip
                faces[len(results)] = face._replace(thrown=sum(thrown) + added)
            self._show(faces)
        else:
            self._show(())

    def show_report(self, scene: Scene, report: Report[Character]) -> None:
        self._show(self._faces(scene, report.arrows, report.before, report.results, report.noun))

    def _faces(
        self,
        scene: Scene,
        arrows: Sequence[Arrow],
        targets: Sequence[Target[Character]],
        results: Sequence[Result],
        noun: str,
    ) -> list[Face]:
        health, spent = scene.game.health, scene.attack.setup.courage
        reaches = [_reach(arrow) for arrow in arrows]
        scale, faces = scale_for(reaches), []
        has_courage = not results and (spent or health.courage_left(scene.attacker))
        is_staggered = len({arrow.initiative for arrow in arrows}) > 1
        for place, (arrow, reach, chance) in enumerate(
            zip(arrows, reaches, hit_chances(arrows), strict=True)
        ):
            target = targets[arrow.target]
            where = [] if arrow.band == "melee" else [in_yards(target.distance)]
            where += [f"at Initiative {arrow.initiative}"] if is_staggered else []
            result, left = results[place] if place < len(results) else None, None
            if result and target.known and not result.kills:
                so_far = zip(arrows[: place + 1], results, strict=False)
                lost = sum(each.damage for other, each in so_far if other.target == arrow.target)
                left = max(0, health.wounds_left(target.body) - lost)
            faces.append(
                Face(
                    arrow,
                    reach,
                    scale,
                    f"{noun.title()} {arrow.number + 1} at {target.body.title}",
                    ", ".join(where),
                    chance,
                    repeats=place > 0 and _gains(reach) == _gains(reaches[place - 1]),
                    courage=arrow.number in spent if has_courage else None,
                    result=result,
                    left=left,
                    is_alike=place > 0 and _against(arrow) == _against(arrows[place - 1]),
                )
            )
        return faces

    def _show(self, faces: Sequence[Face]) -> None:
        """Cards are laid out by `fit_into`, which follows."""
        for place, face in enumerate(faces):
            if is_new := place == len(self._made):
                self._made.append(ArrowCard(face, self._open_menu, self._spend_courage))
                self._made[-1].rule_wanted.connect(self.rule_wanted)
                self._box.addWidget(self._made[-1])
            card = self._made[place]
            card.rules = self._host.scene.game.rules if self._host.scene else None
            if is_new or card.face != face:
                card.show_face(face)
                self._changed.add(card)
        self.shown = self._made[: len(faces)]
        for place, card in enumerate(self._made):
            show_if(card, place < len(faces))
        show_if(self, faces)

    def fit_into(self, width: int, height: int) -> int:
        """Gives the height left over. Results do not count, so that a roll leaves the sizes as they are."""
        if not self.shown:
            return height
        letter = px(100) / 100
        each = (height - px(_RULER)) / len(self.shown) - px(5)
        tall = _HEIGHT_IN_LETTERS + 0.5 * (self.shown[0].reach.goal is not None)
        size = int(min(each / letter / tall, width / letter / _WIDTH_IN_LETTERS, _LARGEST))
        fit = Fit(max(_SMALLEST, size), is_brief=each < px(_SMALLEST * tall))
        for card in self.shown:
            if card.fit != fit or card in self._changed:
                card.fit = fit
                card.lay_out()
        if self._changed:
            self._changed.clear()
            self.update(0, 0, self.width(), px(_RULER))
        return round((each - px(fit.size * tall)) * len(self.shown))

    def draw(self, painter: Painter) -> None:
        for picture in (card.picture for card in self.shown[:1]):
            for tick in picture.ticks():
                box = QRectF(picture.x_of(tick) - px(16), 0, px(32), px(_RULER - 1))
                painter.write(box, number(tick), theme.colours.muted, 11, CENTRE)

    def _spend_courage(self, place: int, on: bool) -> None:
        if scene := self._host.scene:
            others = set(scene.attack.setup.courage) - {place}
            self._host.choose("Courage", courage=tuple(sorted(others | {place} if on else others)))

    def _open_menu(self, card: ArrowCard) -> None:
        host, scene, face = self._host, self._host.scene, card.face
        if scene is None:
            return
        menu = QMenu(card)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        arrows, place = scene.attack.setup.arrows, face.arrow.number
        if scene.already_loosed <= place < len(arrows):
            for target in scene.targets:
                turn = partial(
                    host.choose, "Pick a target", arrows=(*arrows[:place], target.id, *arrows[place + 1 :])
                )
                menu_item(menu, f"At {target.body.title}", turn, checked=arrows[place] == target.id)
            menu.addSeparator()
            for text, other in (("Loose it earlier", place - 1), ("Loose it later", place + 1)):
                if scene.already_loosed <= other < len(arrows):
                    order = list(arrows)
                    order[place], order[other] = order[other], order[place]
                    menu_item(menu, text, partial(host.choose, "Order the arrows", arrows=tuple(order)))
        if face.courage is not None:
            spend = partial(self._spend_courage, place, not face.courage)
            menu_item(menu, "Spend Courage on it", spend, checked=face.courage)
        rules = menu.addMenu("Rules behind it")
        for line in face.arrow.lines:
            if line.rule:
                menu_item(rules, line.label, partial(self.rule_wanted.emit, line.rule))
        rules.setEnabled(not rules.isEmpty())
        menu.popup(card.mapToGlobal(card.words[0].box.bottomLeft().toPoint() + QPoint(0, 2)))
