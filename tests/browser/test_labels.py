import pytest
from PIL import ImageChops

from pix2code_tf.browser.icons import icon_name
from pix2code_tf.dsl import parse, to_gui
from pix2code_tf.kits import load_kit

pytestmark = pytest.mark.tools

SQUARE = '<svg width="24" height="24" {}><rect x="6" y="4" width="12" height="16"/></svg>'


def kinds(shot, sure=True):
    return [find.kind for find in shot.labels.finds if bool(find.score) == sure]


@pytest.mark.parametrize(
    "hidden",
    [
        '<p style="opacity: 0">no</p>',
        '<p style="visibility: hidden">no</p>',
        '<p style="color: white">no</p>',
        '<p style="position: absolute; left: -500px">no</p>',
        '<p style="position: absolute; clip: rect(0, 0, 0, 0)">no</p>',
        '<div style="height: 0; overflow: hidden"><button>no</button></div>',
        "<details><summary style='display: none'></summary>no</details>",
        '<p>no</p><div style="position: fixed; inset: 35px 0 0; background: linear-gradient(red, blue) red"></div>',
        '<p data-kind="none">no</p>',
    ],
)
def test_what_cannot_be_seen_has_no_label(shoot, hidden):
    shot = shoot("<div>yes</div>" + hidden)
    assert ([block.text for block in shot.blocks], len(shot.labels.finds)) == (["yes"], 1)


def test_a_line_reaches_from_above_its_baseline_to_below(shoot):
    shot = shoot('<div style="font-size: 40px; line-height: 100px">HH</div>')
    (line,) = shot.labels.finds
    left, _, right, baseline = ImageChops.invert(shot.image).getbbox()
    assert (line.box.h, line.box.y + 0.95 * 40) == (48, pytest.approx(baseline, abs=1))
    assert line.box.x <= left < right <= line.box.x + line.box.w


def test_a_link_splits_a_line_and_bold_does_not(shoot):
    shot = shoot('<h1>Hi</h1><p style="color: #123456">A <b>bo</b>ld <a href="#">link</a> here</p>')
    assert kinds(shot) == ["heading", "text", "link", "text"]
    assert [block.text for block in shot.blocks] == ["Hi", "A bold", "link", "here"]
    assert shot.blocks[1].color == "#123456"


def test_wrapped_text_is_one_leaf_of_several_lines_as_it_is_shown(shoot):
    shot = shoot(
        '<p style="width: 60px; height: 60px; overflow: hidden; text-transform: uppercase">one two six</p>'
    )
    assert (kinds(shot), shot.blocks[0].text) == (["text", "text"], "ONE TWO")


def test_fields_hold_their_values(shoot):
    shot = shoot(
        '<input placeholder="Name"><input type="password" value="abc"><select><option>One<option selected>Two</select>'
        '<textarea>Notes</textarea><input type="submit" value="Send">'
    )
    found = {(leaf.kind, leaf.text, leaf.look.get("value")) for leaf in shot.program.leaves()}
    values = {
        ("input", None, "Name"),
        ("input", None, "•••"),
        ("select", None, "Two"),
        ("input", None, "Notes"),
    }
    assert found == values | {("button", "Send", None)}


@pytest.mark.parametrize(
    ("kind", "width", "expected"),
    [("checkbox", 20, "checkbox"), ("radio", 20, "radio"), ("checkbox", 40, "switch")],
)
def test_a_custom_control_is_what_is_drawn_for_its_hidden_input(shoot, kind, width, expected):
    shot = shoot(
        f"<style>label::before {{ content: ''; position: absolute; left: 5px; top: 5px; "
        f'width: {width}px; height: 20px; background: blue }}</style><input id="a" type="{kind}" checked hidden>'
        '<label for="a" style="margin: 60px">Agree</label>'
    )
    control, label = shot.program.leaves()
    assert (control.kind, control.box, control.look, label.text) == (
        expected,
        (5, 5, width, 20),
        {"on": True},
        "Agree",
    )


def test_buttons_are_told_by_their_look(shoot):
    assert kinds(
        shoot('<a href="#" style="display: inline-block; padding: 8px; background: gold">Buy</a>')
    ) == ["button", "text"]
    assert kinds(shoot('<button style="all: unset">Bare</button>'), sure=False) == ["button"]
    (icon,) = shoot(
        '<button style="all: unset; display: flex">' + SQUARE.format('class="bi bi-gear-fill"')
    ).labels.finds
    assert (icon.kind, icon.box, icon.icon) == ("icon", (6, 4, 12, 16), "settings")


def test_a_picture_under_a_control_is_no_image(shoot):
    picture = '<svg width="200" height="100"><circle cx="100" cy="50" r="50" fill="teal"/></svg>'
    assert kinds(shoot(picture + "<hr>")) == ["image", "divider"]
    assert kinds(
        shoot(picture + '<button style="position: absolute; left: 80px; top: 40px">Go</button>')
    ) == ["button", "text"]


def test_markup_overrides_what_an_element_seems_to_be(shoot):
    shot = shoot(
        '<div data-kind="system">9:41</div><b data-kind="heading">Title</b>'
        + SQUARE.format('data-icon="home"')
    )
    assert [(find.kind, find.icon) for find in shot.labels.finds] == [
        ("system", ""),
        ("heading", ""),
        ("icon", "home"),
    ]
    assert [leaf.kind for leaf in shot.program.leaves()] == ["heading", "icon"]


def test_wrappers_go_and_geometry_makes_rows(shoot):
    shot = shoot(
        '<div><div style="margin: 9px; border: 1px solid"><div><h2>Plan</h2><div style="display: flex; gap: 40px">'
        "<div><span>Price</span></div><button>Buy</button></div></div></div></div>"
        "<table><tr><td>a<td width=99 align=right>b</table>"
    )
    load_kit("ui").grammar.check(shot.program)
    expected = (
        'card { heading "Plan", row { text "Price", button "Buy" } } table { row { text "a", text "b" } }'
    )
    assert to_gui(shot.program.plain()) == to_gui(parse(expected))
    assert all(node.box for node in shot.program.walk())


@pytest.mark.parametrize(
    ("hints", "name"), [("fas fa-trash-alt", "delete"), ("more_vert", "more-vertical"), ("fa fa-rocket", "")]
)
def test_icon_sets_names_are_understood(hints, name):
    assert icon_name(None, hints) == name
