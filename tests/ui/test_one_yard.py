"""One yard is never "1 yards"."""

from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.core.model.character import with_item
from archersheet.ui.attack.strip import RangeStrip
from archersheet.ui.paper import shooting_card
from archersheet.ui.widgets.painting import Painter
from tests.ui.fighting import enter


def test_on_the_ruler(user, monkeypatch):
    field, captions = enter(user).field, []
    monkeypatch.setattr(Painter, "caption", lambda _, at, text, *more, **named: captions.append(text))
    user.click("Ruler")
    field.setFocus()
    user.press("Right")
    field.repaint()
    assert "1 yard" in captions


def test_on_the_shooting_card(user):
    assert ", to 1 yard" in shooting_card._cell(user.panel.volley, 1)[1]
    assert "yards" not in shooting_card._cell(user.panel.volley, 1)[1]


def test_on_the_range_strip_and_out_of_range(user):
    scene = user.panel.scene
    toy = replace(scene.attack.arm.item, numbers={"short": 1, "long": 1, "extreme": 1})
    near = replace(scene.targets[0], distance=1)
    setup = replace(scene.attack.setup, mode="single", arrows=(near.id,))
    archer = replace(with_item(scene.attacker, toy), setup=setup)
    user.window.session.edit("Toy", lambda c: with_body(replace(c, targets=(near,)), archer))
    strip = user.panel.findChild(RangeStrip)
    strip.refresh()
    assert "short to 1 yard," in strip.accessibleDescription()
    far = OpenScene(replace(user.campaign, targets=(replace(near, distance=2),)), archer.id)
    assert far.volley.objections[0].endswith("this shot reaches 1 yard.")
