"""The tf.data pipeline: a stream of windows in, padded batches out, made ahead of the training step."""

from collections.abc import Iterator

import numpy as np
import tensorflow as tf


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
    dataset = tf.data.Dataset.from_generator(lambda: windows, output_signature=signature)
    options = tf.data.Options()
    options.autotune.enabled = False  # there is nothing to tune, and ending its thread can take many seconds
    return dataset.padded_batch(batch, drop_remainder=True).take(count).prefetch(4).with_options(options)
