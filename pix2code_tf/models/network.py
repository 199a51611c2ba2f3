"""What training and export need of a screenshot-to-code network."""

from collections.abc import Mapping
from typing import Protocol

import keras

from pix2code_tf.models.geometry import Tensor

Tensors = Mapping[str, Tensor]


class Network(Protocol):
    model: keras.Model  # takes a batch of windows

    def loss(self, batch: Tensors, outputs: Tensors) -> dict[str, Tensor]:
        """The parts of the loss, each with a value per window."""

    def encode(self, image: Tensor) -> dict[str, Tensor]:
        """uint8 (batch, height, width, 3) -> `context`, the first `state`, and `familiar` (batch, 1)."""

    def step(self, context: Tensor, state: Tensor, token: Tensor) -> dict[str, Tensor]:
        """The last token (batch,) -> `next_state`, and for each next token its `scores` and `boxes`."""
