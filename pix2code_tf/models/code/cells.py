"""The default network: a compact CNN whose first stride is one character cell."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops

from pix2code_tf.snapshot.config import Config
from pix2code_tf.snapshot.pictures import CELL, specimen
from pix2code_tf.snapshot.recipe import Architecture

Graph = tuple[list[Any], Any]  # inputs and logits
_LINES_STEP = 64  # counts are rounded up to it, as oneDNN compiles a kernel for each new shape


def channels(config: Config) -> int:
    return 3 if config.recipe.view.representation == "coloured" else 1


class EachLine(layers.Layer):
    """Applies `reader` to a picture's lines. Training reads a batch's identical lines once: they are nearly half."""

    def __init__(self, reader: keras.Model) -> None:
        super().__init__(autocast=False)
        self.reader = reader

    def compute_output_spec(self, image: Any, training: bool = False) -> Any:
        return keras.KerasTensor(self.reader.output_shape)

    def call(self, image: Any, training: bool = False) -> Any:
        if not training:
            return self.reader(image)
        lines = tf.reshape(image, (-1, CELL[1], *image.shape[2:]))
        keys, copies = tf.unique(tf.bitcast(tf.fingerprint(lines), tf.int64))
        count = tf.size(keys) + -tf.size(keys) % _LINES_STEP
        chosen = tf.maximum(tf.math.unsorted_segment_max(tf.range(tf.size(copies)), copies, count), 0)
        read = self.reader(tf.gather(lines, chosen))[:, 0]
        return tf.gather(read, tf.reshape(copies, (tf.shape(image)[0], -1)))


def _line_reader(shape: tuple[Any, ...], model: Architecture, precision: str) -> keras.Model:
    """image -> (batch, lines, depth): how much ink a line has, then its strongest words and phrases."""
    image, fast = keras.Input(shape, dtype="uint8"), {"dtype": precision}
    ink = layers.Rescaling(-1 / 128, 255 / 128, **fast)(image)
    # (batch, lines, columns, depth). Pooling is the first non-linearity, as a ReLU at full width is costly.
    glyphs = _read_cells(ink, model.embedding, precision)
    small = keras.initializers.VarianceScaling(0.3)
    words = layers.Conv2D(model.units, (1, 5), 1, "same", use_bias=False, kernel_initializer=small, **fast)
    words = layers.MaxPooling2D((1, 4), **fast)(words(glyphs))
    phrases = layers.Conv2D(model.units // 2, (1, 3), padding="same", **fast)(words)
    parts = [ops.max(ops.abs(glyphs), (2, 3))[..., None], ops.max(words, 2), ops.max(phrases, 2)]
    return keras.Model(image, ops.cast(ops.concatenate(parts, -1), "float32"))


def cells(config: Config, precision: str) -> Graph:
    """Cells make words, words make lines, and lines a file. Blank lines below the text change nothing."""
    model, units, fast = config.recipe.model, config.recipe.model.units, {"dtype": precision}
    shape = None, config.recipe.view.columns * CELL[0], channels(config)
    image = keras.Input(shape, dtype="uint8", name="image")
    read = EachLine(_line_reader(shape, model, precision))(image)

    # (batch, lines, depth). In training some lines are hidden, so that no one line settles the label.
    inked = ops.sign(layers.Dropout(model.dropout / 3)(ops.stop_gradient(read[..., :1])))
    lines = ops.relu(read[..., 1:]) * inked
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
