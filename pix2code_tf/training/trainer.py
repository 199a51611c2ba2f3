"""The training loop. It takes a model, a loss and batches, and knows nothing of what they mean."""

import gc
import math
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
from pix2code_tf.export.signatures import cause_of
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
        self._traced: Callable[..., dict[str, Any]] | None = None

    def step(self, batches: tf.data.Iterator) -> dict[str, Any]:
        """The parts of the loss, their `total`, and the seconds `waited` for the batch."""
        # Outside the graph, as `tf.timestamp` fails where determinism is asked for.
        asked = time.perf_counter()
        shares = [next(batches) for _ in self.devices.strategy.extended.worker_devices]
        waited = time.perf_counter() - asked
        if self._traced is None:
            self._traced = tf.function(self._step, input_signature=[[batches.element_spec] * len(shares)])
        return self._traced(shares) | {"waited": waited}

    def _step(self, shares: list[Tensors]) -> dict[str, Any]:
        strategy = self.devices.strategy
        parts = strategy.run(self._replica_step, (self.devices.spread(shares),))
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
        try:
            self._fit(batches, validate, folder, every)
        except tf.errors.OpError as error:  # the data failed, memory or the disk ran out, or a worker is gone
            others = " If a worker has ended, start all of them again." * (self.devices.workers > 1)
            raise Pix2CodeError(
                f"training stopped: {cause_of(error)}\n--resume continues from the last checkpoint.{others}"
            ) from error

    def _fit(self, batches: Batches, validate: Validate, folder: Path, every: int) -> None:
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

        def is_due(step: int) -> bool:
            return step == schedule.steps or (step > 0 and step % interval < schedule.checkpoint_every)

        bar = tqdm(
            total=schedule.steps, initial=done, unit="step", smoothing=0.01, mininterval=1, disable=not chief
        )
        with writer.as_default(), bar:
            # The last run may have ended between a checkpoint and its validation, which may choose weights.
            headlines = validate(done) if chief and is_due(done) else {}
            for start in range(done, schedule.steps, schedule.checkpoint_every):
                end = min(start + schedule.checkpoint_every, schedule.steps)
                losses = self._round(batches, start, end, bar)
                gc.collect()  # a dataset is in a cycle with its generator, which holds the round's examples
                if chief:
                    checkpoint.save(folder, self.model, self.optimizer)
                    if is_due(end):
                        headlines = validate(end)
                    bar.set_postfix({"loss": f"{losses['total']:.3f}", **headlines}, refresh=False)
                    writer.flush()

    def _round(self, batches: Batches, start: int, end: int, bar: tqdm) -> dict[str, float]:
        began = time.perf_counter()
        feed = iter(batches(start, self.devices.input_context))
        history = defaultdict(list, waited=[time.perf_counter() - began])
        for step in range(start, end):
            for name, value in self.step(feed).items():
                history[name].append(float(value))
            if not math.isfinite(history["total"][-1]):
                kept = f"; the checkpoint of step {start} is kept" if start else ""
                raise Pix2CodeError(
                    f"the loss is not a number at step {step + 1}{kept}. "
                    "Lower 'learning_rate' in the recipe and train again."
                )
            bar.update()
        seconds, waited = time.perf_counter() - began, sum(history.pop("waited"))
        losses = {name: float(np.mean(values)) for name, values in history.items()}
        for name, value in losses.items():
            tf.summary.scalar(f"loss/{name}", value, end)
        tf.summary.scalar("throughput/windows_per_second", (end - start) * self.schedule.batch / seconds, end)
        tf.summary.scalar("throughput/waiting_for_batches", waited / seconds, end)
        tf.summary.scalar("learning_rate", self.optimizer.learning_rate, end)
        return losses
