"""From a network's input to a program with boxes and a confidence, whatever runs the network."""

import math
from dataclasses import dataclass

import numpy as np

from pix2code_tf.dsl import Box, Program
from pix2code_tf.dsl.tokens import CLOSE, from_tokens
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.runner import Run
from pix2code_tf.sampling.search import Step, search

BARRED = 1000  # taken off a log-probability


@dataclass(frozen=True)
class Reading:
    program: Program
    logit: float  # of the probability that the network gives this program
    familiar: float  # the probability that the kit can express the screen
    scores: np.ndarray  # (tokens, vocabulary)
    cut_short: bool  # it ran into one of the model's limits

    @property
    def probability(self) -> float:
        """The network's own, before calibration."""
        return (1 + math.tanh(self.logit / 2)) / 2

    def confidence(self, config: Config) -> float:
        """The probability that the program is exactly right."""
        return self.familiar * config.chance(self.logit)


def read_screen(
    run: Run, config: Config, image: np.ndarray, beam: int = 1, size: tuple[int, int] = (1, 1)
) -> Reading:
    """`image` is already fitted to the network. Boxes come out scaled to `size`."""
    encoded = run("encode", image=image[None])
    leaf = config.vocabulary.index(config.kit.leaves[0])
    first_element = config.vocabulary.index(CLOSE) + 1

    def step(state: np.ndarray, token: int) -> Step:
        out = run("step", context=encoded["context"], state=state, token=np.array([token], "int32"))
        scores, boxes = out["scores"][0], out["boxes"][0]
        if not config.punctuated and not np.count_nonzero(boxes[leaf]):
            # No leaf is left to point at, so an element that the grammar does not demand would be invented.
            scores[first_element:] -= BARRED
            boxes[:] = 0
        return Step(scores, boxes, out["next_state"])

    path = search(step, encoded["state"], config.table, beam, config.max_tokens)
    choices = path.choices()
    corners = np.clip([result.boxes[token] for token, result in choices], 0, 1) * (*size, *size)
    boxes = [
        Box.from_corners(*box) if box[2] > box[0] and box[3] > box[1] else None for box in corners.tolist()
    ]
    names = [config.vocabulary[token] for token, _ in choices]
    program = from_tokens(zip(names, boxes, strict=True), config.kit.grammar.rules)
    score = min(path.score, -1e-5)
    full = not config.punctuated and len(program.leaves()) >= config.architecture.candidates
    return Reading(
        program,
        logit=score - math.log(-math.expm1(score)),
        familiar=float(encoded["familiar"][0, 0]) if program.leaves() else 0.0,
        scores=np.stack([result.scores for _, result in choices]),
        cut_short=full or path.length > config.max_tokens,
    )
