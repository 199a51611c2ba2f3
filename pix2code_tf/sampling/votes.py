"""Read a doubtful screen again, moved by a few pixels: most errors depend on where an element falls on the grid."""

import math
from dataclasses import replace

import numpy as np

from pix2code_tf.dsl import Box, Node
from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.reading import Reading, read_screen
from pix2code_tf.sampling.runner import Run

SURE = 0.97  # the probability above which one reading stands
FOREIGN_BELOW = 0.5
_SHIFTS = ((3, -2), (-2, 3))  # pixels of the network's input, whose cells have 8


def read_by_vote(run: Run, config: Config, image: np.ndarray, beam: int, size: tuple[int, int]) -> Reading:
    """As `read_screen`. The program with the highest mean probability over the readings wins, and gets that mean."""
    first = read_screen(run, config, image, beam, size)
    if first.probability > SURE or first.familiar < FOREIGN_BELOW or first.cut_short or config.punctuated:
        return first
    readings = [first]
    for right, down in _SHIFTS:
        reading = read_screen(run, config, shifted(image, right, down), beam, size)
        back = -right * size[0] / image.shape[1], -down * size[1] / image.shape[0]
        readings.append(_moved(reading, *back, size))

    agreeing: dict[tuple[str, ...], list[Reading]] = {}
    for reading in readings:
        agreeing.setdefault(tuple(to_tokens(reading.program)), []).append(reading)
    totals = [(sum(r.probability for r in group), group[0]) for group in agreeing.values()]
    total, best = max(totals, key=lambda pair: pair[0])
    mean = max(total / len(readings), 1e-300)
    return replace(best, logit=math.log(mean / (1 - mean)), familiar=first.familiar)


def shifted(image: np.ndarray, right: int, down: int) -> np.ndarray:
    """The edge that is uncovered repeats."""
    padded = np.pad(image, ((max(down, 0), max(-down, 0)), (max(right, 0), max(-right, 0)), (0, 0)), "edge")
    return padded[max(-down, 0) :, max(-right, 0) :][: image.shape[0], : image.shape[1]]


def _moved(reading: Reading, right: float, down: float, size: tuple[int, int]) -> Reading:
    def move(node: Node) -> Node:
        if node.box is None:
            return node
        corners = np.clip(np.add(node.box.corners, (right, down) * 2), 0, size * 2)
        box = Box.from_corners(*corners.tolist())
        return replace(node, box=box if min(box.w, box.h) > 0 else None)

    return replace(reading, program=reading.program.map(move))
