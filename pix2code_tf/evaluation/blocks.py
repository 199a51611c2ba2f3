"""Matches the text blocks of two pictures, after Design2Code (Si et al. 2024, arXiv:2403.03163)."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from coloraide import Color
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy.optimize import linear_sum_assignment

from pix2code_tf.browser import Block, Shot
from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import middle
from pix2code_tf.evaluation.ratio import Ratio
from pix2code_tf.evaluation.truth import Truth, lies_in
from pix2code_tf.sampling.finds import LINES

MATCH = 0.5  # the least text similarity of a match, as in Design2Code
MERGE_GAIN = 0.05  # likewise, what a merge must add to it
MOST_MERGES = 8  # rounds, each of which may double a group
CLOSE_TEXT, CLOSE_PLACE = 0.8, 0.05  # for `blocks_placed`; the place in widths and heights of the input
TIE_BREAK = 0.02  # of text similarity, for a distance of one picture

Group = tuple[Block, ...]  # neighbours that count as one block


def compare_blocks(truth: Truth, redrawn: Shot) -> dict[str, Ratio]:
    true, ours = _merge(
        [(block,) for block in truth.blocks()], [(block,) for block in redrawn.blocks], truth.size
    )
    matches = [match for match in _assign(true, ours, truth.size) if match[2] >= MATCH]
    pairs = [(true[at], ours[match], similarity) for at, match, similarity in matches]
    taken, pictures = {match for _, match, _ in matches}, truth.boxes(LINES, sure=False)
    counted = [group for at, group in enumerate(ours) if at in taken or not lies_in(_box(group), pictures)]
    if not true and not counted:
        return {}
    placed = [
        a
        for a, b, text in pairs
        if text >= CLOSE_TEXT and _shift(a, b, truth.size, truth.size) <= CLOSE_PLACE
    ]
    colours = [(a, b) for a, b in ((_colour(a), _colour(b)) for a, b, _ in pairs) if a and b]
    count = sum(map(len, true))
    figures = {
        "block_match": Ratio(
            sum(_area(a) + _area(b) for a, b, _ in pairs) / (sum(map(_area, true + counted)) or 1), 1
        ),
        "block_text": _mean([text for _, _, text in pairs]),
        "block_position": _mean([1 - _shift(a, b, truth.size, redrawn.image.size) for a, b, _ in pairs]),
        "blocks_found": Ratio(sum(len(a) for a, _, _ in pairs), count),
        "blocks_placed": Ratio(sum(map(len, placed)), count),
    }
    if any(map(_colour, true)):
        figures["block_colour"] = _mean(
            [max(0, 1 - Color(a).delta_e(b, method="2000") / 100) for a, b in colours]
        )
    return figures


def _mean(values: list[float]) -> Ratio:
    """One page's score, which is 0 if nothing matched."""
    return Ratio(fmean(values) if values else 0, 1)


def _box(group: Group) -> Box:
    return Box.union(*(block.box for block in group))


def _area(group: Group) -> float:
    return _box(group).w * _box(group).h


def _colour(group: Group) -> str | None:
    return max(group, key=lambda block: len(block.text)).color


def _places(groups: Sequence[Group], size: tuple[int, int]) -> np.ndarray:
    return np.array([middle(_box(group)) for group in groups]).reshape(-1, 2) / size


def _shift(one: Group, other: Group, size: tuple[int, int], other_size: tuple[int, int]) -> float:
    return float(np.abs(_places([one], size) - _places([other], other_size)).max())


def _similarities(some: Sequence[Group], others: Sequence[Group]) -> np.ndarray:
    texts = ([" ".join(block.text for block in group).lower() for group in side] for side in (some, others))
    return cdist(*texts, scorer=Indel.normalized_similarity)


def _assign(some: list[Group], others: list[Group], size: tuple[int, int]) -> list[tuple[int, int, float]]:
    """The pairing with the most similar text in all, with each pair's similarity. Place decides among equals."""
    similar = _similarities(some, others)
    apart = np.linalg.norm(_places(some, size)[:, None] - _places(others, size), axis=2)
    rows, columns = linear_sum_assignment(similar - TIE_BREAK * apart, maximize=True)
    return list(zip(rows.tolist(), columns.tolist(), similar[rows, columns].tolist(), strict=True))


def _merge(true: list[Group], ours: list[Group], size: tuple[int, int]) -> tuple[list[Group], list[Group]]:
    """Join neighbours on either side while that helps, so that it is no fault to divide a text otherwise."""
    for _ in range(MOST_MERGES):
        before = len(true) + len(ours)
        ours = _merge_side(ours, true, size)
        true = _merge_side(true, ours, size)
        if len(true) + len(ours) == before:
            break
    return true, ours


def _merge_side(side: list[Group], others: list[Group], size: tuple[int, int]) -> list[Group]:
    if len(side) < 2 or not others:
        return side
    own, theirs = np.zeros(len(side)), np.zeros(len(others))
    for at, match, similarity in _assign(side, others, size):
        own[at] = theirs[match] = similarity
    # A joined pair must suit some block better than either half suits its match, and than that block does its own.
    joined = [first + second for first, second in pairwise(side)]
    now = np.maximum(np.maximum(own[:-1], own[1:])[:, None], theirs)
    gains = _similarities(joined, others) - now
    merged = dict(enumerate(side))
    used: set[int] = set()
    served: set[int] = set()
    for at in np.argsort(-gains.max(axis=1), kind="stable").tolist():
        target = int(gains[at].argmax())
        if gains[at, target] > MERGE_GAIN and not {at, at + 1} & used and target not in served:
            merged[at] = joined[at]
            del merged[at + 1]
            used |= {at, at + 1}
            served.add(target)
    return list(merged.values())
