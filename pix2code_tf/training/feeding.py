"""Each round's batches, from a folder of pairs, the generator, or both."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from pix2code_tf.data.folder import PairFolder
from pix2code_tf.data.generated import Generator
from pix2code_tf.data.pipeline import batches
from pix2code_tf.data.stream import Mapper, MixedStream, window_order
from pix2code_tf.data.windows import Windows
from pix2code_tf.kits import Kit
from pix2code_tf.models.weights import read_arrays
from pix2code_tf.recipes import Recipe
from pix2code_tf.training.align import align
from pix2code_tf.training.checkpoint import write_arrays

ALIGN_AT = (0.35, 0.65)  # of the way through a run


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
    """Generated screens, and each pair from the time that its boxes are known.

    Pairs without boxes are aligned at fixed steps, and the result is kept in the run's folder for a resumed run.
    """

    def __init__(
        self,
        recipe: Recipe,
        kit: Kit,
        mapper: Mapper,
        folder: PairFolder | None,
        indices: Sequence[int],
        functions: Mapping[str, Callable[..., Any]],
        run: Path,
        *,
        pretrained: bool,
        chief: bool,
    ) -> None:
        self.recipe, self.mapper, self.folder, self.indices = recipe, mapper, folder, indices
        self.functions, self.run, self.chief = functions, run, chief
        self.generator = Generator(kit, recipe.model.size, recipe.data.foreign)
        self.windows = Windows.of(recipe, kit)
        self.boxless = [index for index in indices if folder and not folder.labels[index].boxes.any()]
        self.unaligned = set(self.boxless)
        every, steps = recipe.training.checkpoint_every, recipe.training.steps
        shares = (0, ALIGN_AT[0]) if pretrained else ALIGN_AT
        self.due = sorted({int(share * steps) // every * every for share in shares}) if self.boxless else []
        self.stream: MixedStream | None = None

    def __call__(self, step: int, context: tf.distribute.InputContext) -> tf.data.Dataset:
        schedule = self.recipe.training
        while self.due and self.due[0] <= step:
            self._align(self.due.pop(0))
        if self.stream is None:
            length = schedule.checkpoint_every * schedule.batch // context.num_input_pipelines
            seed = (schedule.seed, context.input_pipeline_id)
            self.stream = MixedStream(self.generator, self.recipe.data, length, seed, self.mapper)
        usable = [index for index in self.indices if index not in self.unaligned]
        last = step + schedule.checkpoint_every >= schedule.steps
        examples = self.stream.round(step // schedule.checkpoint_every, last, self.folder, usable)
        return _dataset(
            (window for example in examples for window in self.windows.all(example)), self.recipe, context
        )

    def _align(self, step: int) -> None:
        assert self.folder is not None
        path = self.run / f"boxes-{step}.npz"
        if path.exists():
            found = {int(index): boxes for index, boxes in read_arrays(path).items()}
        else:
            found = align(self.functions, self.folder, self.boxless, self.windows.is_leaf)
            if self.chief:
                write_arrays(path, {str(index): boxes for index, boxes in found.items()})
        for index, boxes in found.items():
            self.folder.labels[index] = replace(self.folder.labels[index], boxes=boxes)
        self.unaligned -= found.keys()
        tf.summary.scalar("pairs_in_use", len(self.indices) - len(self.unaligned), step)


def _dataset(
    windows: Iterator[dict[str, np.ndarray]], recipe: Recipe, context: tf.distribute.InputContext
) -> tf.data.Dataset:
    schedule = recipe.training
    replicas_here = context.num_replicas_in_sync // context.num_input_pipelines
    batch = context.get_per_replica_batch_size(schedule.batch)
    return batches(windows, recipe.model.size, batch, schedule.checkpoint_every * replicas_here)
