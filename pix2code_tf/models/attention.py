"""Attention over candidate leaves: how they lie to each other, and which of them is read next."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from pix2code_tf.models.geometry import Tensor

RELATIONS = 8
HIDDEN = 24

# What is measured between two boxes, as (other box) @ _TO - (this box) @ _FROM: the gap on each of four sides,
# and the offsets of the left edges, the top edges and the centres. No position on the screen enters.
_LEFT, _TOP, _RIGHT, _BOTTOM = np.eye(4, dtype="float32")
_ALIKE = [_LEFT, _TOP, (_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2]
_TO = np.stack([_LEFT, _RIGHT, _TOP, _BOTTOM, *_ALIKE], axis=1)
_FROM = np.stack([_RIGHT, _LEFT, _BOTTOM, _TOP, *_ALIKE], axis=1)


class Relate(keras.layers.Layer):
    """Describes each candidate and each pair. An added slot 0 stands before the first leaf and after the last."""

    def __init__(self, columns: int, rows: int, depth: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.extent = np.array([columns, rows] * 2, "float32")
        self.depth = depth
        self.describe = layers.Dense(depth, activation="relu", name="describe")
        self.pair_hidden = layers.Dense(HIDDEN, activation="relu", name="pair_hidden")
        self.pair = layers.Dense(RELATIONS, activation="sigmoid", name="pair")
        self.nearness = layers.Dense(1, use_bias=False, name="nearness")
        self.project = layers.Dense(3 * depth, name="project")
        self.combine = layers.Dense(depth, activation="relu", name="combine")
        self.norm = layers.LayerNormalization(name="norm")

    def call(self, candidates: dict[str, Tensor]) -> dict[str, Tensor]:
        def with_slot(x: Tensor, value: float = 0.0) -> Tensor:
            return ops.concatenate([x[:, :1] * 0 + value, x], axis=1)

        boxes, scores = with_slot(candidates["boxes"]), with_slot(candidates["scores"], 1.0)
        place = boxes / self.extent * 4
        known = [
            with_slot(candidates["features"]),
            place - 2,
            place[..., 2:] - place[..., :2],
            scores[..., None] * 2,
        ]
        own = self.describe(ops.concatenate(known, axis=-1))

        offsets = (
            ops.matmul(boxes, _TO)[:, None] - ops.matmul(boxes, _FROM)[:, :, None]
        )  # (batch, from, to, 8)
        distance = ops.abs(offsets)
        near_and_far = ops.concatenate([offsets / (distance + 0.5), offsets / (distance + 8)], axis=-1)
        relations = self.pair(self.pair_hidden(near_and_far * 2))

        # Candidates look at each other once: a tab is the selected one only by contrast with its neighbours.
        query, key, value = ops.split(self.project(own), 3, axis=-1)
        logits = (
            ops.matmul(query, ops.swapaxes(key, 1, 2)) / self.depth**0.5
            + 4 * self.nearness(relations)[..., 0]
        )
        weights = ops.softmax(logits + ops.log(scores + 1e-6)[:, None] + _bar(scores)[:, None])
        features = self.norm(own + self.combine(ops.concatenate([own, ops.matmul(weights, value)], axis=-1)))
        return {
            "features": features,
            "relations": ops.reshape(relations, (*ops.shape(scores), -1)),  # (batch, from, to * RELATIONS)
            "boxes": boxes,
            "scores": scores,
            "classes": with_slot(candidates["classes"], -8.0),
        }


class Pointer(keras.layers.Layer):
    """Scores each unread candidate as the next leaf, from how it lies to the last leaf and to all the unread ones."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.query = layers.Dense(HIDDEN, name="query")
        self.key = layers.Dense(HIDDEN, use_bias=False, name="key")
        self.layout = layers.Dense(HIDDEN, use_bias=False, name="layout")
        self.score = layers.Dense(1, use_bias=False, name="score")

    def call(
        self, query: Tensor, context: dict[str, Tensor], last: Tensor, unread: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`last` and `unread` are (batch, time, slots). Gives log-probabilities over slots, and each slot's layout."""
        waiting = unread * context["scores"][:, None]
        shape = (*ops.shape(waiting), RELATIONS)
        from_last = ops.reshape(ops.matmul(last, context["relations"]), shape)
        from_waiting = ops.reshape(ops.matmul(waiting, context["relations"]), shape)
        layout = ops.concatenate([4 * from_last - 2, 4 * from_waiting / (from_waiting + 2) - 2], axis=-1)
        hidden = self.layout(layout) + self.query(query)[:, :, None] + self.key(context["features"])[:, None]
        logits = 3 * self.score(ops.relu(hidden))[..., 0] + ops.log(context["scores"] + 1e-6)[:, None]
        return ops.log_softmax(logits + _bar(waiting)), layout


def _bar(weights: Tensor) -> Tensor:
    """Added to logits, it rules out whatever has no weight."""
    return ops.cast(weights <= 0, "float32") * -1e3
