import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pix2code_tf.dsl import parse
from pix2code_tf.targets.names import Names, camel, pascal, screen_name
from pix2code_tf.targets.resolve import resolve
from pix2code_tf.targets.view import Paint
from tests.targets.programs import EVERY_ROLE


def views(text, *roles):
    return [view for view in resolve(parse(text), EVERY_ROLE, "a", {}).walk() if view.role in roles]


def test_a_control_without_words_is_named_by_the_text_beside_or_above_it():
    text = """line { label "Low", range, label "High" } line { tick, label "A", tick, label "B" }
        label "Email" field  line { flip }"""
    controls = views(text, "slider", "checkbox", "input", "switch")
    assert [control.label for control in controls] == ["Low", "A", "B", "Email", "Switch"]
    assert [control.variable for control in controls[:4]] == [
        "low_level",
        "a_checked",
        "b_checked",
        "email_text",
    ]


def test_radio_buttons_group_across_rows_until_something_comes_between_or_a_second_is_on():
    radios = views("line { radio } line { radio (on=true) } radio (on=true) rule radio", "radio")
    assert [(radio.variable, radio.index, radio.state.initial) for radio in radios] == [
        ("selected_option", 0, 1),
        ("selected_option", 1, 1),
        ("selected_option_2", 0, 0),
        ("selected_option_3", 0, -1),
    ]


def test_tabs_learn_their_other_state_from_their_neighbours():
    first, second = views('top { tab (color="#111111"), tab (on=true, background="#000080") }', "tab")
    assert first.chosen == second.chosen == Paint("#ffffff", "#000080")
    assert first.idle == second.idle == Paint("#111111")


def test_a_row_of_more_than_twelve_twelfths_wraps():
    rows = views("line { half {} third {} half {} }", "row")
    assert [([child.span for child in row.children], row.slack) for row in rows] == [([6, 4], 2), ([6], 6)]


def test_text_stays_readable_on_its_containers_background():
    inherited, own = views('panel (background="#000000") { prose, prose (color="#333333") }', "paragraph")
    assert (inherited.color, own.color) == ("#ffffff", "#333333")


@pytest.mark.parametrize(
    ("stem", "expected"),
    [
        ("List", "ListScreen"),
        ("1 Login", "Screen1Login"),
        ("Écran d'accueil", "EcranDaccueilScreen"),
        ("signUpScreen", "SignUpScreen"),
        ("Screen", "MainScreen"),
        ("---", "MainScreen"),
    ],
)
def test_a_file_name_gives_a_type_name(stem, expected):
    assert pascal(screen_name(stem)) == expected


def test_names_in_other_scripts_stay_apart():
    assert screen_name("設定") != screen_name("登录")


@given(st.lists(st.text() | st.sampled_from(["a 1", "a1", "A", "set a", "", "2", "a text 2"])))
def test_any_texts_give_valid_names_that_differ(texts):
    names = Names()
    taken = [names.take(text, "text") for text in texts]
    spelled = [camel(name) for name in taken] + [f"set{pascal(name)}" for name in taken]
    assert len(set(spelled)) == len(spelled)
    assert all(re.fullmatch("[a-z][a-z0-9_]*", name) for name in [*taken, *map(screen_name, texts)])
