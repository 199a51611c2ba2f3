import pytest
from hypothesis import given
from hypothesis import strategies as st

from pix2code_tf.dsl import Box, Node, Program, parse
from pix2code_tf.dsl.boxes import iou
from pix2code_tf.evaluation.metrics import (
    box_overlaps,
    colourless_kinds,
    edit_distance,
    is_exact,
    renamed,
    token_error,
)
from pix2code_tf.kits import load_kit

rows = st.lists(st.sampled_from(["label", "switch", "img"]), max_size=3).map(
    lambda r: f"row {{{' '.join(r)}}}"
)
programs = st.lists(rows, max_size=3).map(lambda lines: parse(" ".join(lines)))


def test_commas_braces_and_line_ends_are_tokens():
    # row { \n label , switch \n } \n
    assert token_error(parse("row { label, img }"), parse("row { label, switch }")) == pytest.approx(1 / 9)


def test_a_missing_element_shifts_every_later_position_but_is_a_short_edit():
    short, whole = parse("row { label }"), parse("row { label, switch }")
    assert token_error(short, whole) == pytest.approx(4 / 9)  # only the first four and one line end agree
    assert edit_distance(short, whole) == 2


def test_text_look_and_layout_do_not_count():
    assert is_exact(parse('row{label "Wi-Fi" switch (on=true)}'), parse("row {\nlabel, switch\n}\n"))


def test_nesting_counts():
    assert not is_exact(parse("row { label } img"), parse("row { label img }"))


@given(programs, programs, programs)
def test_the_measures_are_distances(a, b, c):
    assert 0 <= token_error(a, b) == token_error(b, a) <= 1
    assert (token_error(a, b) == 0) == (edit_distance(a, b) == 0) == is_exact(a, b) == (a == b)
    assert edit_distance(a, b) == edit_distance(b, a) <= edit_distance(a, c) + edit_distance(c, b)


@pytest.mark.parametrize(
    ("other", "expected"),
    [((0, 0, 10, 10), 1), ((5, 0, 10, 10), 1 / 3), ((20, 20, 10, 10), 0), ((5, 5, 0, 0), 0)],
)
def test_iou_is_shared_over_covered_area(other, expected):
    assert iou(Box(0, 0, 10, 10), Box(*other)) == pytest.approx(expected)


def screen(*elements):
    leaves = tuple(Node(kind, box=Box(x, 0, 10, 10)) for kind, x in elements)
    return Program((Node("row", leaves, box=Box(0, 0, 100, 10)),))


def test_a_predicted_box_serves_only_the_true_element_that_it_overlaps_best():
    assert box_overlaps(screen(("img", 2)), screen(("img", 0), ("img", 2))) == [1, 0, 1]


def test_a_box_of_another_kind_is_a_miss():
    predicted, truth = screen(("label", 0), ("img", 50)), screen(("img", 0), ("img", 50))
    assert box_overlaps(predicted, truth, leaves_only=True) == [0, 1]


def test_ignoring_colours_joins_buttons_but_not_tabs():
    same = colourless_kinds(load_kit("web"))
    assert is_exact(renamed(parse("btn-red"), same), renamed(parse("btn-orange"), same))
    assert not is_exact(renamed(parse("btn-active"), same), renamed(parse("btn-inactive"), same))
