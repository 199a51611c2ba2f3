import numpy as np
import pytest

from pix2code_tf.evaluation.curves import Bin, Calibration, Roc


@pytest.mark.parametrize("sharpness", [1, 4])
def test_the_roc_area_is_the_chance_that_a_true_token_outranks_a_false_one(sharpness):
    rng = np.random.default_rng(0)
    is_true = rng.random((200, 5)) < 0.2
    probabilities = 1 / (1 + np.exp(-sharpness * (rng.normal(size=is_true.shape) + is_true)))
    roc = Roc()
    for part in (slice(0, 50), slice(50, None)):
        roc.add(probabilities[part], is_true[part])
    assert roc.area() == pytest.approx(
        (probabilities[is_true][:, None] > probabilities[~is_true]).mean(), abs=1e-3
    )
    assert roc.points()[[0, -1]].tolist() == [[0, 0], [1, 1]]


def test_equal_probabilities_give_the_diagonal():
    roc = Roc()
    roc.add(np.full((3, 3), 1 / 3), np.eye(3, dtype=bool))
    assert roc.area() == 0.5


def test_the_calibration_error_weighs_each_bin_by_its_screens():
    calibration = Calibration()
    for confidence, exact in [(1, True), (1, True), (1, False), (0.25, False)]:
        calibration.add(confidence, exact)
    assert calibration.bins() == [Bin(0.2, 0.3, 1, 0.25, 0), Bin(0.9, 1, 3, 1, 2 / 3)]
    assert calibration.error() == pytest.approx(3 / 4 * 1 / 3 + 1 / 4 * 0.25)
