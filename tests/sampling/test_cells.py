import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.cells import to_finds, to_targets
from pix2code_tf.sampling.finds import CELL, KINDS, PLANES, Find


def perfect_cells(finds, columns=160, rows=100):
    """What a network that had learnt its targets exactly would give."""
    targets = to_targets(finds, columns, rows)
    planes = []
    for index, kinds in enumerate(PLANES):
        own = targets[:, :, index]
        logits = 9 * np.eye(len(kinds))[own[..., 3].astype(int)]
        planes += [18 * own[..., :1] - 9, own[..., 4:], logits]
    return np.concatenate(planes, axis=-1)


def assert_found(finds):
    found = sorted(to_finds(perfect_cells(finds)), key=lambda f: (f.kind, round(f.box.x), round(f.box.y)))
    wanted = sorted(finds, key=lambda f: (f.kind, round(f.box.x), round(f.box.y)))
    assert [find.kind for find in found] == [find.kind for find in wanted]
    for got, find in zip(found, wanted, strict=True):
        assert got.box.corners == pytest.approx(find.box.corners, abs=0.6)


@given(
    st.sampled_from([kind for kind in KINDS if kind != "divider"]),
    *[st.integers(8, 40)] * 2,
    st.integers(10, 1200),
    st.integers(10, 700),
)
def test_a_find_of_any_size_comes_back_from_its_cells(kind, x, y, width, height):
    assert_found([Find(kind, Box(x, y, width, height))])


@pytest.mark.parametrize("shift", range(CELL))
def test_neighbours_that_touch_stay_apart_and_planes_may_overlap(shift):
    at = 40 + shift
    buttons = [Find("button", Box(at + 61 * n, at, 61, 30)) for n in range(3)]
    lines = [Find("text", Box(at, at + 100 + 15 * n, 300, 15)) for n in range(4)]
    inside = [Find("icon", Box(at + 4, at + 8, 14, 14)), Find("text", Box(at + 22, at + 7, 30, 16))]
    assert_found([*buttons, *lines, *inside, Find("divider", Box(at, at + 300, 900, 1))])


def test_a_doubtful_place_teaches_nothing_in_its_own_plane_only():
    targets = to_targets([Find("button", Box(0, 0, 64, 64), score=0)], 8, 8)
    assert not targets[:, :, 1].any() and targets[:, :, 0, 1].all()
