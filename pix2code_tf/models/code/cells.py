"""The default network: a compact CNN whose first stride is one character cell."""

from typing import Any

import keras
from keras import layers, ops

from pix2code_tf.snapshot.config import Config
from pix2code_tf.snapshot.pictures import CELL

Graph = tuple[list[Any], Any]  # inputs and logits


def channels(config: Config) -> int:
    return 3 if config.recipe.view.representation == "coloured" else 1


def cells(config: Config, precision: str) -> Graph:
    """Cells make words, words make lines, and lines a file. Blank lines below the text change nothing."""
    model, (width, height) = config.recipe.model, CELL
    units, fast = model.units, {"dtype": precision}
    image = keras.Input(
        (None, config.recipe.view.columns * width, channels(config)), dtype="uint8", name="image"
    )
    ink = layers.Rescaling(-1 / 128, 255 / 128, **fast)(image)
    inked = ops.sign(ops.max(layers.Reshape((-1, height))(ops.max(ink, (2, 3))), 2, keepdims=True))

    # (batch, lines, columns, depth). Pooling is the first non-linearity, as a ReLU at full width is costly.
    glyphs = layers.Conv2D(model.embedding, (height, width), (height, width), use_bias=False, **fast)(ink)
    words = layers.Conv2D(units, (1, 5), padding="same", use_bias=False, **fast)(glyphs)
    words = layers.MaxPooling2D((1, 4), **fast)(words)
    phrases = layers.Conv2D(units, (1, 3), padding="same", **fast)(words)

    # (batch, lines, depth)
    lines = layers.Concatenate()([ops.max(words, 2), ops.max(phrases, 2)])
    lines = layers.Dropout(model.dropout / 2, noise_shape=(None, None, 1))(
        inked
    ) * layers.LayerNormalization()(lines)
    blocks = layers.Conv1D(2 * units, 3, padding="same", activation="relu", **fast)(lines)
    blocks = ops.cast(blocks, "float32") * inked

    mean = ops.sum(blocks, 1) / ops.maximum(ops.sum(inked, 1), 1)
    file = layers.Concatenate()([ops.max(ops.relu(lines), 1), ops.max(blocks, 1), mean])
    file = layers.Dropout(model.dropout)(layers.LayerNormalization()(file))
    return [image], layers.Dense(len(config.labels))(file)
