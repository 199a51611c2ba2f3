"""Batches of encoded source files. Each holds files of like length, as padding would cost most of the time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

import numpy as np
import tensorflow as tf

from pix2code_tf.snapshot.features import Arrays, stack

SORTED_BATCHES = 12  # so many batches are sorted by length together; more would make them too alike


def shuffled(lengths: Sequence[int], batch: int, seed: int, start: int) -> Iterator[np.ndarray]:
    """Which examples are in each batch, from step `start` on, for ever."""
    sizes, steps = np.asarray(lengths), -(-len(lengths) // batch)
    for epoch in count(start // steps):
        random = np.random.default_rng((seed, epoch))
        order = np.resize(random.permutation(len(sizes)), steps * batch)
        pools = np.split(order, range(SORTED_BATCHES * batch, len(order), SORTED_BATCHES * batch))
        order = np.concatenate([pool[np.argsort(sizes[pool], kind="stable")] for pool in pools])
        yield from random.permutation(order.reshape(steps, batch))[max(start - epoch * steps, 0) :]


def batches(
    example: Callable[[int], Arrays],
    labels: np.ndarray,
    chosen: Iterator[np.ndarray],
    steps: int,
    context: tf.distribute.InputContext,
) -> tf.data.Dataset:
    """This worker's replicas' shares of the next `steps` batches."""

    def shares() -> Iterator[Arrays]:
        for indices in islice(chosen, steps):
            by_replica = np.split(indices, context.num_replicas_in_sync)
            for share in by_replica[context.input_pipeline_id :: context.num_input_pipelines]:
                yield stack([example(index) for index in share]) | {"label": labels[share]}

    signature = {name: tf.TensorSpec((None, None, *a.shape[1:]), a.dtype) for name, a in example(0).items()}
    signature["label"] = tf.TensorSpec((None,), labels.dtype)
    options = tf.data.Options()
    options.autotune.enabled = False
    return (
        tf.data.Dataset.from_generator(shares, output_signature=signature).prefetch(2).with_options(options)
    )
