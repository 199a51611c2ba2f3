"""The default network: a compact CNN whose first stride is one character cell."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from pix2code_tf.snapshot.config import Config
from pix2code_tf.snapshot.pictures import CELL, specimen

Graph = tuple[list[Any], Any]  # inputs and logits


def channels(config: Config) -> int:
    return 3 if config.recipe.view.representation == "coloured" else 1


def cells(config: Config, precision: str) -> Graph:
    """Cells make words, words make lines, and lines a file. Blank lines below the text change nothing."""
    model, units, fast = config.recipe.model, config.recipe.model.units, {"dtype": precision}
    shape = None, config.recipe.view.columns * CELL[0], channels(config)
    image = keras.Input(shape, dtype="uint8", name="image")
    ink = layers.Rescaling(-1 / 128, 255 / 128, **fast)(image)

    # (batch, lines, columns, depth). Pooling is the first non-linearity, as a ReLU at full width is costly.
    glyphs = _read_cells(ink, model.embedding, precision)
    small = keras.initializers.VarianceScaling(0.3)
    words = layers.Conv2D(units, (1, 5), padding="same", use_bias=False, kernel_initializer=small, **fast)(
        glyphs
    )
    words = layers.MaxPooling2D((1, 4), **fast)(words)
    phrases = layers.Conv2D(units // 2, (1, 3), padding="same", **fast)(words)

    # (batch, lines, depth). In training some lines are hidden, so that no one line settles the label.
    inked = ops.cast(ops.max(ops.abs(glyphs), (2, 3))[..., None], "float32")
    inked = ops.sign(layers.Dropout(model.dropout / 3)(inked))
    lines = (
        ops.relu(ops.cast(ops.concatenate([ops.max(words, 2), ops.max(phrases, 2)], -1), "float32")) * inked
    )
    blocks = (
        ops.cast(layers.Conv1D(units, 3, padding="same", activation="relu", **fast)(lines), "float32") * inked
    )

    # The deeper features start faint: a few hundred files are served better by words alone.
    strongest, mean = ops.max(lines, 1), ops.sum(blocks, 1) / ops.maximum(ops.sum(inked, 1), 1)
    shallow = layers.BatchNormalization(momentum=0.9)(strongest[:, :units])
    deep = ops.concatenate([strongest[:, units:], ops.max(blocks, 1), mean], -1)
    deep = layers.LayerNormalization(gamma_initializer=keras.initializers.Constant(0.2))(deep)
    file = layers.Dropout(model.dropout)(ops.concatenate([shallow, deep], -1))
    return [image], layers.Dense(len(config.labels), kernel_initializer="zeros")(file)


def _read_cells(ink: Any, depth: int, precision: str) -> Any:
    """A fixed convolution that whitens the font's glyphs. Raw ones are so alike that learning is many times slower."""
    glyphs = (255 - specimen(coloured=ink.shape[-1] == 3)) / 128
    _, spread, directions = np.linalg.svd(glyphs.reshape(len(glyphs), -1), full_matrices=False)
    kernel = (directions.T / np.sqrt(spread**2 / len(glyphs) + 1e-3))[:, :depth]
    cell = CELL[::-1]
    layer = layers.Conv2D(
        kernel.shape[1], cell, cell, "same", use_bias=False, trainable=False, dtype=precision
    )
    layer.build(ink.shape)
    layer.set_weights([kernel.reshape(*glyphs.shape[1:], -1)])
    return layer(ink)
