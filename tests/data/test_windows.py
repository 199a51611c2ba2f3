from collections import Counter

import numpy as np
import pytest

from pix2code_tf.data.examples import Example, Label
from pix2code_tf.data.pipeline import batches
from pix2code_tf.data.stream import window_order
from pix2code_tf.data.windows import Windows


def example(length):
    return Example(
        np.zeros((32, 32, 3), "uint8"),
        Label(np.arange(1, length + 1, dtype="int32"), np.zeros((length, 4), "float32")),
    )


def test_the_papers_windows_are_padded_on_the_left_and_score_one_token_each():
    windows = Windows(3, 1, True, np.zeros(9, bool)).all(example(5))
    assert [w["tokens"].tolist() for w in windows] == [[0, 0, 0], [0, 0, 1], [0, 1, 2], [1, 2, 3], [2, 3, 4]]
    assert [w["labels"][-1] for w in windows] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("length", [2, 8, 9, 10, 14, 30])
def test_default_windows_score_each_token_after_start_once(length):
    windows = Windows(8, 5, False, np.arange(40) % 2 == 0).all(example(length))
    assert (len(windows) == 1) == (length <= 9)
    assert [t for w in windows for t in w["labels"][w["scored"] > 0]] == list(range(2, length + 1))
    for window in windows:
        assert (window["tokens"] == window["labels"] - 1).all()
        assert (window["read"] == window["tokens"] // 2).all()


def test_batches_are_padded_to_their_longest_window_with_positions_that_are_not_scored():
    windows = Windows(8, 5, False, np.ones(9, bool))
    (batch,) = batches((windows.cut(example(n), 0) for n in (3, 6, 4, 4)), (32, 32), batch=2, count=1)
    assert batch["scored"].numpy().tolist() == [[1, 1, 0, 0, 0], [1, 1, 1, 1, 1]]


def test_an_epoch_holds_every_window_once_wherever_it_is_resumed():
    counts = np.array([2, 3, 1])
    order = list(window_order(counts, 0, 12, seed=1))
    assert (
        Counter(order[:6]) == Counter(order[6:]) == Counter([(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 0)])
    )
    assert list(window_order(counts, 4, 7, seed=1)) == order[4:11]
