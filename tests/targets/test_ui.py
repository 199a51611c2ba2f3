import re
from dataclasses import replace

import pytest

from pix2code_tf.dsl import parse
from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.kits import load_kit
from pix2code_tf.targets import TARGETS, compile_program
from pix2code_tf.targets.icons import ICONS
from pix2code_tf.targets.resolve import resolve
from pix2code_tf.targets.view import FIELDS, Edges
from tests.targets.programs import UI_SCREENS, named_programs, png

UI = load_kit("ui")
CODE_TARGETS = TARGETS[1:]


def compiled(text, target):
    return compile_program(parse(text), target, kit=UI).text


def views(text, *roles, native=False):
    return [view for view in resolve(parse(text), UI, "a", {}, native).walk() if view.role in roles]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("html", 'class="lucide-shopping-cart"'),
        ("react", 'import { ShoppingCartIcon } from "lucide-react";'),
        ("swiftui", 'systemName: "cart"'),
        ("storyboard", 'image="cart" catalog="system"'),
        ("compose", "import androidx.compose.material.icons.filled.ShoppingCart"),
        ("flutter", "Icons.shopping_cart"),
        ("android-xml", 'android:name="shopping_cart"'),
    ],
)
def test_an_icon_comes_out_under_its_platforms_name(target, expected):
    assert expected in compiled('icon (icon="cart")', target)


def test_no_two_icons_share_a_drawing():
    for field in ("material", "lucide", "outline", "solid"):
        assert len({getattr(ICONS[name], field) for name in ICON_NAMES}) == len(ICON_NAMES)


def test_compose_names_the_icons_that_need_the_extended_library():
    assert "material-icons-extended: Mic." in compiled(
        'icon (icon="home") icon (icon="microphone")', "compose"
    )
    assert "extended" not in compiled('icon (icon="home")', "compose")


def test_a_named_icon_needs_no_picture():
    program = parse("icon").map(lambda node: replace(node, look={"icon": "home", "src": "crop"}))
    assert len(compile_program(replace(program, assets={"crop": png("red")}), "flutter").files) == 1


def test_for_ties_a_label_from_afar_and_wins_over_a_neighbour():
    text = 'text "Email" (for="a") text "Never shared" input (id="a") text "City" (for="nothing") input'
    assert [field.label for field in views(text, "input")] == ["Email", "City"]
    assert re.search('<label for="email_input"[^>]*>Email<', compiled(text, "html"))
    assert 'android:labelFor="@+id/email_input"' in compiled(text, "android-xml")


def test_a_hint_is_no_value():
    hinted, filled = views('input "Email" (value="a@b.c", hint=true) input (value="Oslo")', "input")
    assert (hinted.label, hinted.text, hinted.state.initial) == ("Email", "a@b.c", "")
    assert filled.state.initial == "Oslo"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("html", "<textarea"),
        ("react", "rows={4}"),
        ("swiftui", ".lineLimit(4, reservesSpace: true)"),
        ("storyboard", "<textView"),
        ("compose", "minLines = 4"),
        ("flutter", "maxLines: 4"),
        ("android-xml", 'android:minLines="4"'),
    ],
)
def test_an_input_of_several_lines_is_a_text_area(target, expected):
    assert expected in compiled("input (lines=4)", target)


@pytest.mark.parametrize("target", ["html", "react"])
def test_a_page_is_made_of_semantic_elements(target):
    tags = set(re.findall(r"<(\w+)", compile_program(UI_SCREENS["plain"], target).text))
    assert tags >= {
        "main",
        "nav",
        "aside",
        "ul",
        "li",
        "table",
        "thead",
        "th",
        "td",
        "h1",
        "h3",
        "label",
        "p",
    }


def test_headings_rank_by_size():
    text = "heading (size=20) heading (size=40) card { heading (size=20), heading (size=14) }"
    assert [heading.level for heading in views(text, "heading")] == [2, 1, 2, 3]


def test_given_spacing_replaces_the_usual_and_a_measured_screen_has_no_other():
    (card,) = views("card (gap=4, pad-top=2) {}", "card")
    assert (card.gap, card.padding) == (4, Edges(2, 16, 16, 16))
    (card,) = views("@screen (measured=true) card (pad-top=2) {}", "card")
    assert (card.gap, card.padding, card.radius, card.has_surface) == (0, Edges(top=2), 0, False)


@pytest.mark.parametrize("target", CODE_TARGETS)
def test_spacing_reaches_the_code(target):
    code = compiled(
        "@screen (width=390) column (gap=13, pad-left=17) { text, button (margin-left=19) }", target
    )
    assert [points for points in ("13", "17", "19") if not re.search(rf"\b{points}(\b|dp|px)", code)] == []


def test_an_inline_row_is_one_paragraph():
    (paragraph,) = views('row (inline=true) { text "See the", link "terms", text "." }', "paragraph")
    assert paragraph.text == "See the terms."


def test_radio_buttons_group_past_the_notes_beside_them():
    option = 'row { radio, column { text "Plan", text "Its price" } }'
    assert len({radio.variable for radio in views(f"list {{ {option} {option} }}", "radio")}) == 1


def test_icons_over_words_become_a_native_tab_bar_whose_odd_colour_is_the_current_tab():
    items = [("home", "#888888"), ("search", "#0000ff"), ("contact", "#888888")]
    tabs = " ".join(f'column (color="{color}") {{ icon (icon="{name}"), text }}' for name, color in items)
    text = f"@screen (measured=true) tabbar {{ {tabs} }}"
    assert [tab.on for tab in views(text, "tab", native=True)] == [False, True, False]
    assert "TabView(" in compiled(text, "swiftui")
    assert "TabView(" not in compiled('tabbar { icon (icon="home"), switch }', "swiftui")


def test_native_table_rows_share_their_weights():
    text = "table { row { text (width=100), text (width=200) } row { button, link } row { text } }"
    rows = views(text, "row", native=True)
    assert [[cell.weight for cell in row.children] for row in rows] == [[1, 2]] * 3


def test_a_native_row_keeps_a_far_margin_at_its_end():
    text = "@screen (measured=true, width=390) row { text (width=60), icon (margin-left=300) }"
    (row,) = views(text, "row", native=True)
    assert [child.role for child in row.children] == ["text", "spacer", "icon"]


def test_native_views_ask_for_a_share_of_the_width_only_where_there_is_one():
    """Flutter fails at run time, and Compose does not compile, where this does not hold."""

    def check(view, is_bounded):
        for child in view.children if view.is_container else ():
            takes_share = child.weight or child.shrinks
            assert not takes_share or (view.is_row and is_bounded and not (view.wraps or view.overflows))
            assert not child.fills or (is_bounded and not view.is_row)
            assert not child.place or view.is_row
            has_room = bool(takes_share or child.width or view.wraps or (is_bounded and not view.is_row))
            assert has_room or not (child.role in FIELDS or child.is_plain_tab_bar)
            check(child, has_room)

    for program in named_programs(UI, 150).values():
        screen = resolve(program, UI, "a", {}, native=True)
        for root in filter(None, (screen.body, screen.footer)):
            assert not (root.weight or root.place)
            check(root, True)


@pytest.mark.parametrize("target", CODE_TARGETS)
def test_the_deepest_nesting_compiles(target):
    kinds = ["sidebar", "list", "row", "card", "navbar", "tabbar", "table", "row"] * 4
    text = " ".join(f"{kind} {{" for kind in kinds) + ' text "Deep" ' + "}" * len(kinds)
    assert "Deep" in compiled(text, target)
