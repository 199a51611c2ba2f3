"""From the dense head's cells to a short list of candidate leaves, which the decoder attends to."""

from typing import Any

import keras
import numpy as np
from keras import ops

from pix2code_tf.models.geometry import Tensor, cell_centres, centre_and_size, heat, overlaps, take

PRIOR = -4.0  # added to each cell's logit: most cells are empty
FAINTEST = 0.04  # a weaker peak is no candidate
DECOYS = 6


def cell_boxes(cells: Tensor, centres: Tensor) -> Tensor:
    half = ops.exp(ops.clip(cells[..., 3:5] + 1, -3, 5)) / 2
    centre = centres + cells[..., 1:3] * (ops.stop_gradient(half) + 0.5)
    return ops.concatenate([centre - half, centre + half], axis=-1)


class Candidates(keras.layers.Layer):
    """Picks cells, and gives their features, boxes, scores and class log-probabilities.

    When sampling they are the strongest peaks that overlap no stronger one. In training they are the true leaves
    in reading order, each at its best cell, then a few false peaks that the decoder must learn to pass over.
    """

    def __init__(self, columns: int, rows: int, count: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.columns, self.rows, self.count = columns, rows, min(count, columns * rows)
        self.centres = cell_centres(columns, rows)

    def call(self, features: Tensor, cells: Tensor, truth: Tensor = None) -> dict[str, Tensor]:
        scores = ops.stop_gradient(ops.sigmoid(cells[..., 0] + PRIOR))  # (batch, cells)
        boxes = ops.stop_gradient(cell_boxes(cells, self.centres))
        # Peaks along rows only: a title and the line below it may be one cell apart.
        grid = ops.reshape(scores, (-1, self.rows, self.columns, 1))
        highest = ops.reshape(ops.max_pool(grid, (1, 3), 1, "same"), (-1, self.rows * self.columns))
        peaks = scores * ops.cast(scores >= highest, "float32")
        picked, boxes, scores = (
            self._found(peaks, boxes) if truth is None else self._taught(scores, peaks, boxes, truth)
        )
        # A wide leaf is often told by one end, such as the box before a checkbox's caption.
        places = [picked, *self._ends(boxes)]
        return {
            "features": ops.cast(ops.concatenate([take(features, at) for at in places], axis=-1), "float32"),
            "boxes": boxes,
            "scores": scores * ops.cast(scores >= FAINTEST, "float32"),
            "classes": ops.log_softmax(sum(take(cells, at)[..., 5:] for at in places) / 2),
        }

    def _ends(self, boxes: Tensor) -> list[Tensor]:
        """The cells just inside each box's left and right edge."""
        centre, size = centre_and_size(boxes)
        reach = ops.relu(size[..., 0] / 2 - 1)
        row = ops.floor(ops.clip(centre[..., 1], 0, self.rows - 1))
        columns = (
            ops.floor(ops.clip(centre[..., 0] + side, 0, self.columns - 1)) for side in (-reach, reach)
        )
        return [ops.cast(row * self.columns + column, "int32") for column in columns]

    def _found(self, peaks: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pool = min(3 * self.count, self.rows * self.columns)
        scores, strongest = ops.top_k(peaks, pool)
        # Tied to `scores`, or export would store the whole triangle as a constant.
        rank = ops.minimum(scores, 0.0) + np.arange(pool, dtype="float32")
        stronger = ops.cast(rank[:, None] < rank[..., None], "float32")
        covered = ops.max(overlaps(take(boxes, strongest)) * stronger, axis=-1)
        scores, kept = ops.top_k(scores * ops.cast(covered < 0.55, "float32"), self.count)
        picked = take(strongest[..., None], kept)[..., 0]
        return picked, take(boxes, picked), scores

    def _taught(
        self, scores: Tensor, peaks: Tensor, boxes: Tensor, truth: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        bumps = heat(truth, self.columns, self.rows)  # (batch, leaves, cells)
        best = ops.argmax(bumps * (scores[:, None] + 0.01), axis=-1)
        present = ops.cast(truth[..., 2] > truth[..., 0], "float32")
        true_scores = ops.maximum(take(scores[..., None], best)[..., 0], FAINTEST) * present
        # Predicted boxes, held near the truth so that the decoder can learn before the CNN has.
        slack = ops.tile(centre_and_size(truth)[1], (1, 1, 2)) * 0.3
        true_boxes = ops.minimum(ops.maximum(take(boxes, best), truth - slack), truth + slack)
        false_scores, false = ops.top_k(peaks * ops.cast(ops.max(bumps, axis=1) < 0.02, "float32"), DECOYS)
        return (
            ops.concatenate([best, false], axis=1),
            ops.concatenate([true_boxes, take(boxes, false)], axis=1),
            ops.concatenate([true_scores, false_scores], axis=1),
        )
