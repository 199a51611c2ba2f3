from dataclasses import replace

import pytest

from pix2code_tf.app.lessons import corrected_finds
from pix2code_tf.app.matching import carry_boxes
from pix2code_tf.dsl import Box, parse
from pix2code_tf.kits import load_kit
from pix2code_tf.sampling.finds import Find

READ = 'row { text "A" (size=9), switch } row { text "B" (size=9), switch } icon (width=8), button "C"'
PAGE = Box(0, 0, 999, 999)


def line(number):
    return Box(0, 100 * number, 50, 10)


def corrected(text):
    """The program that was read, whose leaf number N lies on line N, and `text` with its boxes."""
    numbers = iter(range(6))
    read = parse(READ).map(lambda node: node if node.children else replace(node, box=line(next(numbers))))
    return read, carry_boxes(read, parse(text))


@pytest.mark.parametrize(
    ("old", "new", "origins"),
    [
        ('text "A"', 'heading "A"', [0, 1, 2, 3, 4, 5]),
        ('"B"', '"Bee"', [0, 1, 2, 3, 4, 5]),
        ("icon (width=8)", "checkbox (on=true)", [0, 1, 2, 3, 4, 5]),
        ('"A" (size=9), switch', '"A" (size=9)', [0, 2, 3, 4, 5]),
        ('row { text "A" (size=9), switch } row { text "B"', 'row { link "B"', [2, 3, 4, 5]),
        ('text "B" (size=9), switch', 'image, link "B", switch', [0, 1, None, 2, 3, 4, 5]),
        ("icon (width=8)", "image, slider", [0, 1, 2, 3, None, None, 5]),
        ('icon (width=8), button "C"', 'card { button "C", icon (width=8) }', [0, 1, 2, 3, 5, 4]),
        ('button "C"', 'button "C", button "C"', [0, 1, 2, 3, 4, 5, None]),
    ],
    ids=["kind", "text", "rewritten", "deleted", "deleted and kind", "added", "split", "moved", "copied"],
)
def test_a_leaf_keeps_its_box_through_an_edit(old, new, origins):
    _, program = corrected(READ.replace(old, new))
    assert [leaf.box and leaf.box.y / 100 for leaf in program.leaves()] == origins


def test_an_added_container_covers_its_children():
    _, program = corrected(f"card {{ {READ} }}")
    assert program.nodes[0].box == line(0).union(line(5))


def taught(old, new):
    finds = [
        Find(kind, line(at), 0.8) for at, kind in enumerate(["text", "switch", "text", "switch", "icon"])
    ]
    finds += [Find("button", line(5), 0.8), Find("text", line(5), 0.8), Find("system", line(7), 0.8)]
    labels = list(corrected_finds(finds, *corrected(READ.replace(old, new)), load_kit("ui"), PAGE[2:]))
    return {(find.kind, find.box.y / 100) for find in labels if find.score}, [
        f for f in labels if not f.score
    ]


ALL = {("text", 0), ("switch", 1), ("text", 2), ("switch", 3), ("icon", 4), ("button", 5), ("text", 5)}


@pytest.mark.parametrize(
    ("old", "new", "lost", "gained"),
    [
        ('text "A"', 'heading "A"', {("text", 0)}, {("heading", 0)}),
        ('button "C"', 'link "C"', {("button", 5), ("text", 5)}, {("link", 5)}),
        (', button "C"', "", {("button", 5), ("text", 5)}, set()),
        ("icon", "checkbox", {("icon", 4)}, {("checkbox", 4)}),
        ('text "A"', 'button "A"', set(), set()),
    ],
)
def test_a_page_teaches_its_finds_as_corrected(old, new, lost, gained):
    assert taught(old, new)[0] == ALL - lost | gained


def test_what_the_program_does_not_place_is_not_taught_to_be_empty():
    sure, doubtful = taught("icon", "slider, icon")
    assert sure == ALL
    assert [find.kind for find in doubtful if find.box == PAGE] == ["slider"]
    assert Find("system", line(7), 0) in doubtful
