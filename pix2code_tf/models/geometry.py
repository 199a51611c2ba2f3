"""Boxes and the grid of cells. Boxes are (left, top, right, bottom) in cells, on the last axis."""

from typing import Any

import numpy as np
from keras import ops

Tensor = Any


def cell_centres(columns: int, rows: int) -> np.ndarray:
    """(cells, 2), row by row."""
    return (
        np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1).reshape(-1, 2).astype("float32") + 0.5
    )


def centre_and_size(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return (boxes[..., :2] + boxes[..., 2:]) / 2, ops.maximum(boxes[..., 2:] - boxes[..., :2], 0.1)


def take(values: Tensor, indices: Tensor) -> Tensor:
    """Rows of `values` (batch, n, depth) at `indices` (batch, k)."""
    batch, count = ops.shape(values)[:2]
    flat = ops.reshape(values, (-1, values.shape[-1]))
    return ops.take(
        flat, ops.cast(indices, "int32") + ops.arange(batch, dtype="int32")[:, None] * count, axis=0
    )


def overlaps(boxes: Tensor) -> Tensor:
    """(batch, n, n): the area that each pair has in common, over the geometric mean of their areas."""
    left, top, right, bottom = (boxes[..., side] for side in range(4))

    def shared(low: Tensor, high: Tensor) -> Tensor:
        return ops.relu(
            ops.minimum(high[:, :, None], high[:, None]) - ops.maximum(low[:, :, None], low[:, None])
        )

    area = (right - left) * (bottom - top)
    return shared(left, right) * shared(top, bottom) / ops.sqrt(area[:, :, None] * area[:, None])


def heat(boxes: Tensor, columns: int, rows: int, broad: bool = False) -> Tensor:
    """(batch, n, cells): a bump on each box, 1 at the cell nearest its centre. An empty box has none.

    It marks the centre or, if `broad`, reaches along the box to both its ends.
    """
    centre, size = centre_and_size(boxes)
    spread = ops.clip(size / 5, 0.45, 2.0)

    def bump(axis: int, count: int, width: Tensor) -> Tensor:
        distance = (
            (np.arange(count, dtype="float32") + 0.5 - centre[..., axis, None]) / width[..., None]
        ) ** 2
        return ops.exp(-ops.minimum(distance - ops.min(distance, axis=-1, keepdims=True), 40.0) / 2)

    across = bump(0, columns, spread[..., 0])
    if broad:
        inside = ops.abs(np.arange(columns, dtype="float32") + 0.5 - centre[..., :1]) < size[..., :1] / 2
        across = ops.maximum(across, 0.3 * ops.cast(inside, "float32"))
    present = ops.cast(boxes[..., 2:3] > boxes[..., 0:1], "float32")
    grid = (bump(1, rows, spread[..., 1]) * present)[..., None] * across[:, :, None]
    return ops.reshape(grid, (ops.shape(boxes)[0], -1, rows * columns))
