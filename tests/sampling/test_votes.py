import math

import numpy as np
import pytest

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.sampling import votes
from pix2code_tf.sampling.config import find_model, load_config
from pix2code_tf.sampling.reading import Reading


def vote(monkeypatch, *answers, familiar=1.0):
    """Each reading names the image's one bright pixel as told, and finds it where it lies."""
    left = list(answers)

    def read(run, config, image, beam, size):
        kind, chance = left.pop(0)
        y, x = np.argwhere(image[..., 0])[0]
        program = Program((Node(kind, box=Box(2 * x, 2 * y, 2, 2)),))
        return Reading(program, math.log(chance / (1 - chance)), familiar, np.zeros((1, 1)), False)

    monkeypatch.setattr(votes, "read_screen", read)
    image = np.zeros((40, 20, 3), "uint8")
    image[12, 7] = 255
    reading = votes.read_by_vote(None, load_config(find_model("ios")), image, 1, (40, 80))
    assert not left
    return reading


def test_two_readings_outvote_a_doubtful_first_and_their_boxes_move_back(monkeypatch):
    reading = vote(monkeypatch, ("img", 0.9), ("switch", 0.6), ("switch", 0.6))
    [node] = reading.program.nodes
    assert (node.kind, node.box) == ("switch", Box(14, 24, 2, 2))
    assert reading.probability == pytest.approx(0.4)


@pytest.mark.parametrize(("chance", "familiar"), [(0.99, 1.0), (0.5, 0.1)])
def test_a_sure_or_foreign_screen_is_read_once(monkeypatch, chance, familiar):
    assert vote(monkeypatch, ("img", chance), familiar=familiar).probability == pytest.approx(chance)
