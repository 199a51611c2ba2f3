"""Sample labelled screens, and compare each result with its label."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pix2code_tf.dsl import Program
from pix2code_tf.dsl.tokens import PAD, START, to_tokens
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.evaluation import metrics
from pix2code_tf.pairs import Pair
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.sampler import Result, Sampler


@dataclass(frozen=True)
class Case:
    image: Path
    truth: Program
    result: Result
    same: Mapping[str, str]  # the name that an element was scored under, where colours are ignored
    token_error: float
    exact: bool
    edit_distance: int
    overlaps: list[float]
    leaf_overlaps: list[float]
    probabilities: np.ndarray  # (positions, classes)
    is_true: np.ndarray  # (positions, classes)


def score_pairs(
    pairs: Sequence[Pair], sampler: Sampler, *, ignore_colours: bool = False
) -> Iterator[Case | Pix2CodeError]:
    """A case for each pair, in order. A bad image or label gives its error in its place."""
    same = metrics.colourless_kinds(sampler.kit) if ignore_colours else {}
    for pair, result in zip(pairs, sampler.sample_many(pair.image for pair in pairs), strict=True):
        if isinstance(result, Pix2CodeError):
            yield result
            continue
        try:
            truth = pair.program(sampler.kit).plain()
        except Pix2CodeError as error:
            yield error
        else:
            yield _compare(pair.image, truth, result, sampler.config, same)


def _compare(image: Path, truth: Program, result: Result, config: Config, same: Mapping[str, str]) -> Case:
    ours, true = metrics.renamed(result.program, same), metrics.renamed(truth, same)
    has_boxes = not config.punctuated  # the paper's network gives none
    return Case(
        image,
        truth,
        result,
        same,
        metrics.token_error(ours, true),
        metrics.is_exact(ours, true),
        metrics.edit_distance(ours, true),
        metrics.box_overlaps(ours, true) if has_boxes else [],
        metrics.box_overlaps(ours, true, leaves_only=True) if has_boxes else [],
        *_decisions(result.probabilities, true, config, same),
    )


def _decisions(
    probabilities: np.ndarray, truth: Program, config: Config, same: Mapping[str, str]
) -> tuple[np.ndarray, np.ndarray]:
    """Probabilities beside true tokens. The shorter side is filled with zeros, which count against the model."""
    names = [same.get(token, token) for token in config.vocabulary]
    # PAD and START are never the answer, and rejecting them would flatter the curve.
    classes = np.array(sorted(set(names) - {PAD, START}))
    believed = probabilities @ (np.array(names)[:, None] == classes)
    is_true = np.array(to_tokens(truth, config.punctuated)[1:])[:, None] == classes
    length = max(len(believed), len(is_true))
    believed, is_true = (np.pad(rows, ((0, length - len(rows)), (0, 0))) for rows in (believed, is_true))
    return believed, is_true
