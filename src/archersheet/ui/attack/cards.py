"""One card for each arrow: its target, its modifiers, its damage, and what it did."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QMenu, QWidget

from archersheet.campaign.document import Report
from archersheet.core.base.wording import percent, signed
from archersheet.core.combat.volley import Arrow, Result, hit_chances
from archersheet.core.model.character import Character
from archersheet.ui.attack.bars import WIDE_ROW, Bars, Scale, scale_for
from archersheet.ui.widgets.buttons import MenuButton, Tick, menu_item
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.text import Label, ShortLabel, set_role, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.attack.panel import AttackPanel

_NARROWEST = 160
_CARD_CHROME = 68


class Face(NamedTuple):
    arrow: Arrow
    heading: str
    needs: str
    chance: float | None
    scale: Scale
    courage: bool | None
    result: Result | None


class ArrowCard(Card):
    def __init__(self, panel: "AttackPanel") -> None:
        super().__init__(role="inset", margin=7)
        self._panel = panel
        self.face: Face | None = None
        self.target = MenuButton("", self._fill_menu, "text")
        self.chance = Label(role="accent", size=19, bold=True)
        self.needs = ShortLabel(role="muted", size=11)
        self.bars = Bars(lambda: panel.session.game.rules, panel.rule_wanted.emit)
        self.damage, self.working = Label(size=12), Label(role="muted", size=11, wrap=True)
        self.courage = Tick("Courage", self._spend_courage)
        self.headline = Label(size=12, bold=True, wrap=True)
        self.story = Label(size=11, wrap=True)
        self.needs.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._figures = row(self.chance, (self.needs, 1))
        self.working.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self.story.setContentsMargins(0, 0, 0, px(5))
        self._harm = column(self.damage, (self.working, 1), spacing=0)
        self.box.setSpacing(px(2))
        self.top.addWidget(self.target)
        self.top.addStretch(1)
        self.add(
            self.top, self._figures, self.headline, self.story, self.bars, self._harm, STRETCH, self.courage
        )
        self._is_wide = False

    def set_wide(self, is_wide: bool) -> None:
        self.bars.set_wide(is_wide)
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            self._harm.setDirection(
                QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom
            )
            self._harm.setSpacing(px(12) if is_wide else 0)
            if is_wide:
                self.top.addWidget(self.needs)
                self.top.addWidget(self.chance)
            else:
                self._figures.addWidget(self.chance)
                self._figures.addWidget(self.needs, 1)

    def show_face(self, face: Face) -> None:
        if face == self.face:
            return
        self.face, arrow, result = face, face.arrow, face.result
        self.setAccessibleName(face.heading)
        self.target.relabel(face.heading, f"{face.heading}: change its target or order")
        self.chance.setText("?" if face.chance is None else percent(face.chance))
        self.needs.setText(face.needs)
        self.bars.show_lines(arrow.lines, face.scale)
        # No-break spaces, so that the line wraps only between modifiers.
        harm = (f"{line.label} {signed(line.value)}" for line in arrow.lines if line.to == "damage")
        working = ", ".join(each.replace(" ", "\u00a0") for each in harm)
        risks = [f"{arrow.lost_before:.0%} that the weapon breaks first"] if arrow.lost_before else []
        risks += [f"{arrow.arrow_breaks}% that the arrow breaks"] if arrow.arrow_breaks else []
        risks += ["A double misfires"] if arrow.lost_after else []
        self.damage.setText(f"Damage {arrow.damage_text}")
        self.working.setText("\n".join([working, *risks]))
        self.courage.setChecked(bool(face.courage))
        self.courage.setAccessibleName(f"Spend Courage on arrow {arrow.number + 1}")
        show_if(self.courage, face.courage is not None)
        self.headline.say(result.headline.replace(" wound", "\u00a0wound") if result else "")
        set_role(self.headline, "accent" if result and result.hit else "bad")
        self.story.say(re.sub(r" (?=\d)", "\u00a0", "\n".join(result.story)) if result else "")

    def _spend_courage(self, on: bool) -> None:
        if self.face and (scene := self._panel.scene):
            others = set(scene.attack.setup.courage) - {self.face.arrow.number}
            self._panel.choose(
                "Courage", courage=tuple(sorted(others | {self.face.arrow.number} if on else others))
            )

    def _fill_menu(self, menu: QMenu) -> None:
        panel, scene = self._panel, self._panel.scene
        if scene is None or self.face is None:
            return
        arrows, place = scene.attack.setup.arrows, self.face.arrow.number
        if scene.already_loosed <= place < len(arrows):
            for target in scene.targets:
                turned = (*arrows[:place], target.id, *arrows[place + 1 :])
                menu_item(
                    menu,
                    f"At {target.body.title}",
                    partial(panel.choose, "Pick a target", arrows=turned),
                    checked=arrows[place] == target.id,
                )
            menu.addSeparator()
            for text, other in (("Loose it earlier", place - 1), ("Loose it later", place + 1)):
                if scene.already_loosed <= other < len(arrows):
                    order = list(arrows)
                    order[place], order[other] = order[other], order[place]
                    menu_item(menu, text, partial(panel.choose, "Order the arrows", arrows=tuple(order)))
        rules = menu.addMenu("Rules behind it")
        for line in self.face.arrow.lines:
            if line.rule:
                menu_item(rules, line.label, partial(panel.rule_wanted.emit, line.rule))
        rules.setEnabled(not rules.isEmpty())


class Cards(QWidget):
    def __init__(self, panel: "AttackPanel") -> None:
        super().__init__()
        self._panel = panel
        self.shown: list[ArrowCard] = []
        self._made: list[ArrowCard] = []
        self._arrangement = (0, 0)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(5))

    def show_plan(self, results: Sequence[Result]) -> None:
        scene, volley = self._panel.scene, self._panel.volley
        if scene and volley:
            self._show(
                volley.arrows,
                [target.body.title for target in scene.targets],
                results,
                noun=scene.attack.arm.noun,
            )
        else:
            self._show((), (), (), noun="")

    def show_report(self, report: Report[Character]) -> None:
        self._show(
            report.arrows, [target.body.title for target in report.before], report.results, noun=report.noun
        )

    def _show(
        self, arrows: Sequence[Arrow], names: Sequence[str], results: Sequence[Result], *, noun: str
    ) -> None:
        scene, game = self._panel.scene, self._panel.session.game
        while len(self._made) < len(arrows):
            self._made.append(ArrowCard(self._panel))
            self._grid.addWidget(self._made[-1], 0, 0)
        self.shown = self._made[: len(arrows)]
        scale = scale_for([arrow.lines for arrow in arrows])
        spent = scene.attack.setup.courage if scene else ()
        has_courage = scene and not results and (spent or game.health.courage_left(scene.attacker))
        is_staggered = len({arrow.initiative for arrow in arrows}) > 1
        for place, (card, arrow, chance) in enumerate(
            zip(self.shown, arrows, hit_chances(arrows), strict=True)
        ):
            heading = f"{noun.title()} {arrow.number + 1} at {names[arrow.target]}"
            needs = game.planner.needs_text(arrow) + (f", I {arrow.initiative}" if is_staggered else "")
            courage = arrow.number in spent if has_courage else None
            card.show_face(
                Face(
                    arrow,
                    heading,
                    needs,
                    chance,
                    scale,
                    courage,
                    results[place] if place < len(results) else None,
                )
            )
        for index, card in enumerate(self._made):
            show_if(card, index < len(arrows))

    def arrange(self, width: int, height: int) -> None:
        """Stacked while they all fit; otherwise side by side, so that a volley is seen whole."""
        count = len(self.shown)
        scene = self._panel.scene
        has_courage = bool(scene and scene.game.health.courage_left(scene.attacker))
        stacked = sum(
            px(_CARD_CHROME + WIDE_ROW * (len(card.bars.lines) + has_courage)) for card in self.shown
        )
        most = max(1, width // px(_NARROWEST))
        columns = 1 if stacked <= height else 2 if count == 4 and most == 3 else max(1, min(count, most))
        if (count, columns) != self._arrangement:
            for place in range(max(columns, self._arrangement[1])):
                self._grid.setColumnStretch(place, int(place < columns))
            self._arrangement = count, columns
            for index, card in enumerate(self.shown):
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(index, columns))
                card.set_wide(columns == 1)
