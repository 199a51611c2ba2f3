"""The page network's cells: what each should say about the finds on a page, and the finds from what they say.

In each plane a cell says whether it lies in the core of a find, how far that find's four edges are, and its kind.
Neighbouring cells that agree make one find, so its size is not limited by how far a cell can see.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import cv2
import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.finds import CELL, KINDS, PLANES, Find

# Each plane's channels: the logit of "in a core", the distances to the left, top, right and bottom, kind logits.
_ENDS = list(accumulate(5 + len(plane) for plane in PLANES))
CHANNELS = [slice(start, end) for start, end in zip([0, *_ENDS], _ENDS, strict=False)]
TARGETS = ("core", "core_weight", "weight", "kind", "left", "top", "right", "bottom")

_PLACE = {kind: (plane, index) for plane, kinds in enumerate(PLANES) for index, kind in enumerate(kinds)}
_FARTHEST = 64  # pixels; a farther edge is measured by the cells near it
_THINNEST = 10  # pixels; a thinner find is widened, or its cells could not be told from two neighbours'
_BAND = 2.5  # pixels around a core, where a cell may say either
_USUAL_CELLS = 12
_IN_CORE = 0.35  # the least probability of a find's cells
# The least mean of them. It is higher for kinds that other things resemble, as a badge does a button.
_SURE = dict.fromkeys(KINDS, 0.55) | dict.fromkeys(("button", "input", "select"), 0.78)
_SURE |= dict.fromkeys(("switch", "slider", "system", "icon"), 0.68) | {"checkbox": 0.6, "radio": 0.6}
_AGREEMENT = (0.1, 0.3, 0.2)  # by plane, the least overlap of what two linked cells measure


def to_targets(finds: Sequence[Find], columns: int, rows: int) -> np.ndarray:
    """(rows, columns, planes, TARGETS). Finds may reach beyond the grid."""
    targets = np.zeros((rows, columns, len(PLANES), len(TARGETS)), "float32")
    targets[..., 1] = 1
    xs, ys = _centres(columns), _centres(rows)
    # Doubtful places first and small finds last, since each overwrites those before it.
    for find in sorted(finds, key=lambda find: (find.score > 0, -find.box.w * find.box.h)):
        plane, kind = _PLACE[find.kind]
        x, y = find.box.x + find.box.w / 2, find.box.y + find.box.h / 2
        width, height = max(find.box.w, _THINNEST) / 2, max(find.box.h, _THINNEST) / 2
        core = max(width - _BAND, CELL / 2), max(height - min(height / 2, 12), CELL / 2)
        reach = (core[0] + _BAND, core[1] + _BAND) if find.score else (width + _BAND, height + _BAND)
        across = slice(*xs.searchsorted((x - reach[0], x + reach[0])))
        down = slice(*ys.searchsorted((y - reach[1], y + reach[1])))
        cells, dx, dy = targets[down, across, plane], xs[across] - x, ys[down, None] - y
        if not find.score or not cells.size:
            cells[:] = 0
            continue
        inside = (abs(dx) <= core[0]) & (abs(dy) <= core[1])
        # A checkbox must count beside a photo that has a thousand times its cells.
        weight = (_USUAL_CELLS / max(4 * core[0] * core[1] / CELL**2, 2)) ** 0.5
        own = np.empty_like(cells)
        own[..., :4] = 1, 0, weight, kind
        own[..., 1] = inside * min(max(weight, 0.5), 2)
        for side, distance in enumerate((width + dx, height + dy, width - dx, height - dy), 4):
            own[..., side] = np.arcsinh(np.minimum(distance, _FARTHEST) / CELL)
        free = inside | (cells[..., 0] * cells[..., 1] == 0)  # a band gives way to another find's core
        cells[free] = own[free]
    return targets


def to_finds(cells: np.ndarray) -> list[Find]:
    """`cells` is the network's output, (rows, columns, channels). Boxes are in its input's pixels."""
    planes = zip(PLANES, CHANNELS, _AGREEMENT, strict=True)
    return [
        find
        for kinds, own, agreement in planes
        for find in _plane(cells[..., own], kinds, agreement)
        if find.score >= _SURE[find.kind]
    ]


def _plane(cells: np.ndarray, kinds: Sequence[str], agreement: float) -> Iterator[Find]:
    chance = (1 + np.tanh(cells[..., 0] / 2)) / 2
    distances = CELL * np.sinh(np.clip(cells[..., 1:5], -2, 4))
    groups = _link(chance > _IN_CORE, distances, agreement)
    rows, columns = np.nonzero(groups)
    if not len(rows):
        return
    group, chance, distances = groups[rows, columns] - 1, chance[rows, columns], distances[rows, columns]

    def mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.bincount(group, values * weights) / np.bincount(group, weights)

    edges, nearness = [], []
    for side, (places, sign) in enumerate(((columns, -1), (rows, -1), (columns, 1), (rows, 1))):
        outermost = np.full(group.max() + 1, -np.inf)
        np.maximum.at(outermost, group, (sign * places).astype(float))
        nearness.append(np.exp(sign * places - outermost[group]))
        edges.append(mean((places + 0.5) * CELL + sign * distances[:, side], chance * nearness[-1]))
    # A wide find is told by its ends: the middle of a select looks like that of an input.
    telling = chance * (np.maximum(nearness[0], nearness[2]) ** 0.3 + 0.02)
    votes = np.stack([mean(logits, telling) for logits in cells[rows, columns, 5:].T], axis=1)
    scores = mean(chance, chance)
    for corners, kind, score in zip(
        np.stack(edges, 1).tolist(), votes.argmax(1), scores.tolist(), strict=True
    ):
        box = Box.from_corners(*corners)
        if kinds[kind] == "divider":
            x, y = box.x + box.w / 2, box.y + box.h / 2
            box = Box(box.x, y - 0.5, box.w, 1) if box.w > box.h else Box(x - 0.5, box.y, 1, box.h)
        if min(box.w, box.h) >= 1:
            yield Find(kinds[kind], box, score)


def _link(core: np.ndarray, distances: np.ndarray, least: float) -> np.ndarray:
    """A number for each group of linked cells, from 1; 0 outside the cores."""

    def agree(before: np.ndarray, after: np.ndarray) -> np.ndarray:
        """For neighbours along the last axis: whether the spans that they measure overlap enough."""
        shared = after[:, :-1] + before[:, 1:] - CELL
        return shared > least * (before[:, :-1] + after[:, 1:] + CELL)

    left, top, right, bottom = np.moveaxis(distances, -1, 0)
    graph = np.zeros((2 * core.shape[0] - 1, 2 * core.shape[1] - 1), "uint8")  # cells, and links between them
    graph[::2, ::2] = core
    graph[::2, 1::2] = core[:, :-1] & core[:, 1:] & agree(left, right)
    graph[1::2, ::2] = core[:-1] & core[1:] & agree(top.T, bottom.T).T
    return cv2.connectedComponents(graph, connectivity=4)[1][::2, ::2]


def _centres(count: int) -> np.ndarray:
    return (np.arange(count, dtype="float32") + 0.5) * CELL
