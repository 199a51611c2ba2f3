"""Each round's batches, from a folder of pairs, the generator, or both."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import tensorflow as tf

from pix2code_tf.data.folder import PairFolder
from pix2code_tf.data.generated import Generator
from pix2code_tf.data.pipeline import batches
from pix2code_tf.data.stream import Mapper, MixedStream, window_order
from pix2code_tf.data.windows import Windows
from pix2code_tf.kits import Kit
from pix2code_tf.recipes import Recipe
from pix2code_tf.training.align import AlignedPairs
from pix2code_tf.training.devices import batch_shape


class EpochFeed:
    """The paper's: every window of every pair once an epoch, shuffled."""

    def __init__(self, recipe: Recipe, kit: Kit, folder: PairFolder, indices: Sequence[int]) -> None:
        self.recipe, self.folder, self.indices, self.windows = (
            recipe,
            folder,
            indices,
            Windows.of(recipe, kit),
        )
        self.counts = self.windows.counts([folder.labels[index] for index in indices])

    def __call__(self, step: int, context: tf.distribute.InputContext) -> tf.data.Dataset:
        schedule = self.recipe.training
        length = schedule.checkpoint_every * schedule.batch
        order = window_order(self.counts, step * schedule.batch, length, schedule.seed)
        mine = islice(order, context.input_pipeline_id, None, context.num_input_pipelines)
        windows = (self.windows.cut(self.folder.example(self.indices[pair]), number) for pair, number in mine)
        return _dataset(windows, self.recipe, context)


class MixedFeed:
    """Generated screens, and each pair from the time that its boxes are known."""

    def __init__(self, recipe: Recipe, kit: Kit, mapper: Mapper, pairs: AlignedPairs | None = None) -> None:
        self.recipe, self.mapper, self.pairs, self.windows = recipe, mapper, pairs, Windows.of(recipe, kit)
        self.generator = Generator(kit, recipe.model.size, recipe.data.foreign)
        self.stream: MixedStream | None = None

    def __call__(self, step: int, context: tf.distribute.InputContext) -> tf.data.Dataset:
        schedule = self.recipe.training
        if self.stream is None:
            length = schedule.checkpoint_every * schedule.batch // context.num_input_pipelines
            seed = (schedule.seed, context.input_pipeline_id)
            self.stream = MixedStream(self.generator, self.recipe.data, length, seed, self.mapper)
        folder, usable = (self.pairs.folder, self.pairs.usable(step)) if self.pairs else (None, [])
        last = step + schedule.checkpoint_every >= schedule.steps
        examples = self.stream.round(step // schedule.checkpoint_every, last, folder, usable)
        windows = (window for example in examples for window in self.windows.all(example))
        return _dataset(windows, self.recipe, context)


def _dataset(
    windows: Iterator[dict[str, np.ndarray]], recipe: Recipe, context: tf.distribute.InputContext
) -> tf.data.Dataset:
    return batches(windows, recipe.model.size, *batch_shape(recipe.training, context))
