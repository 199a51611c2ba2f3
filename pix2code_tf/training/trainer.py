"""The training loop. It takes a model, a loss and batches, and knows nothing of what they mean."""

import gc
import math
import re
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from tqdm import tqdm

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.models.optimizer import build_optimizer
from pix2code_tf.recipes import Schedule
from pix2code_tf.training import checkpoint
from pix2code_tf.training.devices import Devices

Tensors = Mapping[str, Any]
Loss = Callable[[Tensors, Tensors], Tensors]  # (batch, outputs) -> named parts, each with a value per example
# (first step of a round, which worker asks) -> its batches; the same arguments must give the same batches
Batches = Callable[[int, tf.distribute.InputContext], tf.data.Dataset]
Validate = Callable[[int], Mapping[str, str]]  # writes a step's summaries, and returns headlines
VALIDATIONS = 3  # at least, in a run
VALIDATE_EVERY = 1000  # steps, at most


class Trainer:
    def __init__(
        self, devices: Devices, model: keras.Model, loss: Loss, schedule: Schedule, optimizer: str = "rmsprop"
    ) -> None:
        """`model` must have been built under the strategy's scope."""
        self.devices, self.model, self.loss, self.schedule = devices, model, loss, schedule
        with devices.strategy.scope():
            self.optimizer = build_optimizer(schedule, devices.replicas, optimizer)
            self.optimizer.build(model.trainable_variables)
        self.step = tf.function(self._step)

    def _step(self, batches: Any) -> dict[str, Any]:
        strategy = self.devices.strategy
        parts = strategy.run(self._replica_step, (self.devices.next_batches(batches),))
        return {name: strategy.reduce("SUM", part, axis=None) for name, part in parts.items()}

    def _replica_step(self, batch: Tensors) -> dict[str, Any]:
        with tf.GradientTape() as tape:
            outputs = self.model({name: batch[name] for name in self.model.input}, training=True)
            parts = {
                name: tf.reduce_sum(part) / self.schedule.batch
                for name, part in self.loss(batch, outputs).items()
            }
            total = tf.add_n(list(parts.values()))
        gradients = [tf.convert_to_tensor(g) for g in tape.gradient(total, self.model.trainable_variables)]
        if self.devices.replicas > 1:
            # So that what is clipped is the whole batch's gradient; see build_optimizer.
            gradients = tf.distribute.get_replica_context().all_reduce("MEAN", gradients)
        self.optimizer.apply(gradients, self.model.trainable_variables)
        return parts | {"total": total}

    def fit(self, batches: Batches, validate: Validate, folder: Path, every: int = VALIDATE_EVERY) -> None:
        """Train from the checkpoint in `folder` if there is one. At most `every` steps pass between validations."""
        schedule, chief = self.schedule, self.devices.chief
        done = checkpoint.restore(folder, self.model, self.optimizer)
        if not self.devices.agree_on(done):
            raise Pix2CodeError(
                f"{folder}: the workers see different checkpoints. Give them all the chief's."
            )
        writer = (
            tf.summary.create_file_writer(str(folder / "logs")) if chief else tf.summary.create_noop_writer()
        )
        interval = min(max(schedule.steps // VALIDATIONS, 1), every)
        headlines: Mapping[str, str] = {}
        bar = tqdm(
            total=schedule.steps, initial=done, unit="step", smoothing=0.01, mininterval=1, disable=not chief
        )
        with writer.as_default(), bar:
            for start in range(done, schedule.steps, schedule.checkpoint_every):
                end = min(start + schedule.checkpoint_every, schedule.steps)
                try:
                    losses = self._round(batches, start, end, bar)
                except tf.errors.OpError as error:  # the data failed, memory ran out, or a worker is gone
                    causes = re.findall(r"^[\w.]+(?:Error|Pool): (.+)", error.message, re.MULTILINE)
                    cause = causes[0] if causes else error.message.strip()[-400:]
                    raise Pix2CodeError(
                        f"training stopped: {cause}\n--resume continues from step {start}."
                    ) from error
                gc.collect()  # a dataset is in a cycle with its generator, which holds the round's examples
                if chief:
                    checkpoint.save(folder, self.model, self.optimizer)
                    if end // interval > start // interval or end == schedule.steps:
                        headlines = validate(end)
                    bar.set_postfix({"loss": f"{losses['total']:.3f}", **headlines}, refresh=False)
                    writer.flush()

    def _round(self, batches: Batches, start: int, end: int, bar: tqdm) -> dict[str, float]:
        began = time.perf_counter()
        feed = iter(batches(start, self.devices.input_context))
        history = defaultdict(list)
        for step in range(start, end):
            for name, value in self.step(feed).items():
                history[name].append(float(value))
            if not math.isfinite(history["total"][-1]):
                raise Pix2CodeError(
                    f"the loss is not a number at step {step + 1}; the checkpoint of step {start} is kept. "
                    "Lower 'learning_rate' in the recipe and train again."
                )
            bar.update()
        losses = {name: float(np.mean(values)) for name, values in history.items()}
        for name, value in losses.items():
            tf.summary.scalar(f"loss/{name}", value, end)
        throughput = (end - start) * self.schedule.batch / (time.perf_counter() - began)
        tf.summary.scalar("throughput/windows_per_second", throughput, end)
        tf.summary.scalar("learning_rate", self.optimizer.learning_rate, end)
        return losses
