"""The tf.data pipeline: a stream of windows in, padded batches out, made ahead of the training step."""

from collections.abc import Iterator, Mapping

import numpy as np
import tensorflow as tf

from pix2code_tf.sampling.cells import TARGETS
from pix2code_tf.sampling.finds import CELL, PLANES
from pix2code_tf.sampling.glyph import SIDE


def batches(
    windows: Iterator[dict[str, np.ndarray]], size: tuple[int, int], batch: int, count: int
) -> tf.data.Dataset:
    """`count` batches, each padded on the right to its longest window."""
    signature = {
        "image": tf.TensorSpec((size[1], size[0], 3), tf.uint8),
        "familiar": tf.TensorSpec((), tf.float32),
        "scored": tf.TensorSpec((None,), tf.float32),
        **dict.fromkeys(("tokens", "read", "labels", "kinds"), tf.TensorSpec((None,), tf.int32)),
        **dict.fromkeys(("boxes", "leaves"), tf.TensorSpec((None, 4), tf.float32)),
    }
    return batched(windows, signature, batch, count)


def tile_batches(
    tiles: Iterator[dict[str, np.ndarray]], size: tuple[int, int], batch: int, count: int
) -> tf.data.Dataset:
    signature = {
        "image": tf.TensorSpec((size[1], size[0], 3), tf.uint8),
        "targets": tf.TensorSpec((size[1] // CELL, size[0] // CELL, len(PLANES), len(TARGETS)), tf.float32),
        "glyphs": tf.TensorSpec((None, SIDE, SIDE), tf.uint8),
        "icons": tf.TensorSpec((None,), tf.int32),
    }
    return batched(tiles, signature, batch, count)


def batched(
    examples: Iterator[dict[str, np.ndarray]], signature: Mapping[str, tf.TensorSpec], batch: int, count: int
) -> tf.data.Dataset:
    dataset = tf.data.Dataset.from_generator(lambda: examples, output_signature=signature)
    options = tf.data.Options()
    options.autotune.enabled = False  # there is nothing to tune, and ending its thread can take many seconds
    return dataset.padded_batch(batch, drop_remainder=True).take(count).prefetch(4).with_options(options)
