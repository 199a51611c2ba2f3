"""Train a source-code classifier, and export it."""

import json
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from pix2code_tf.data.code import batches, shuffled
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.export.code import export_classifier
from pix2code_tf.files import inside, read_json, write_file
from pix2code_tf.models.code import build_classifier
from pix2code_tf.models.weights import get_weights, read_arrays
from pix2code_tf.sampling.config import TFLITE
from pix2code_tf.snapshot.config import Config, load_config
from pix2code_tf.snapshot.features import Arrays, learn, stack
from pix2code_tf.snapshot.recipe import NAMES, Recipe
from pix2code_tf.snapshot.task import Part, Task
from pix2code_tf.training import runs
from pix2code_tf.training.checkpoint import CHECKPOINT, write_arrays
from pix2code_tf.training.code_linear import fit_linear
from pix2code_tf.training.devices import Devices
from pix2code_tf.training.runs import say
from pix2code_tf.training.trainer import Batches, Tensors, Trainer

BEST, CHECKS = "best.npz", "checks.json"
MIN_STEPS = 200  # a few dozen files would get too few from `epochs`
VALIDATIONS = 10  # in a run, if it has that many checkpoints
MAX_CHECKS = 200  # validation texts on which export compares precisions
MAX_SLOW_CHECKS = 8  # for the paper's networks


def train_classifier(task: Task, recipe: Recipe, out: Path | None = None, resume: bool = False) -> Path:
    """Returns the run's folder, which `Classifier` takes as a model."""
    if not recipe.fits_its_view:
        raise Pix2CodeError(
            f"{recipe.model.network} reads no picture, so it cannot use 'coloured'. Choose another."
        )
    run = out or runs.default_folder(f"snapshot-{recipe.name}", resume)
    devices = Devices.find()
    devices.check_batch(recipe.training.batch)
    if devices.chief:
        runs.check_free(run, resume)
    with runs.claim(run, {"snapshot": recipe.table(), "digests": {"data": task.digest}}, devices.chief):
        if (run / runs.MODEL).exists():
            return run
        train, validation = task.split(recipe)
        say(
            f"{len(task.labels)} labels, {len(train.texts)} files to train on and {len(validation.texts)} to validate"
        )
        config, example = encode(train, task.labels, recipe)
        if devices.chief:
            say(
                f"device: {devices}\nrun: {run}\nwatch: tensorboard --logdir {shlex.quote(str(run / 'logs'))}"
            )
            config.save(run)
            write_file(run / CHECKS, json.dumps(_checks(validation.texts, recipe)))
        model = build_classifier(config, devices.precision, devices.strategy.scope)
        validate = Validator(model, config, validation, run)
        if recipe.model.network != "ngrams":
            schedule = replace(recipe.training, steps=steps(recipe, len(train.texts)))
            trainer = Trainer(devices, model, loss, schedule, recipe.fitting.optimizer)
            trainer.fit(feed(config, example, train), validate, run, max(schedule.steps // VALIDATIONS, 1))
        elif devices.chief:
            examples = list(map(example, range(len(train.texts))))
            fit_linear(model, examples, _numbers(train, config), validate.logits, validate.truths)
            write_arrays(run / CHECKPOINT, get_weights(model))
            with tf.summary.create_file_writer(str(run / "logs")).as_default():
                validate(1)
        if devices.chief:
            say(f"validation accuracy: {validate.kept_accuracy():.2%}")
            _export(run, run / runs.MODEL)
    return run


def steps(recipe: Recipe, examples: int) -> int:
    """A recipe's `epochs`, if it has them, but no more than its `steps`."""
    schedule = recipe.training
    wanted = max(schedule.epochs * -(-examples // schedule.batch), MIN_STEPS)
    return min(schedule.steps, wanted) if schedule.epochs else schedule.steps


def encode(train: Part, labels: Sequence[str], recipe: Recipe) -> tuple[Config, Callable[[int], Arrays]]:
    """Pictures are drawn each time that they are needed, as a large set of them would not fit in memory."""
    if recipe.sees_pixels:
        config = Config(recipe, labels, {})
        return config, lambda index: config.encode(train.texts[index])
    encoder, encoded = learn(train.texts, recipe)
    return Config(recipe, labels, encoder.vocabularies), encoded.__getitem__


def feed(config: Config, example: Callable[[int], Arrays], train: Part) -> Batches:
    schedule, labels = config.recipe.training, _numbers(train, config)
    # Only pictures of cells gain much from batches of like length, which would skew batch normalisation.
    by_length = config.recipe.model.network in ("cells", "bilstm")
    lengths = [text.count("\n") if by_length else 0 for text in train.texts]

    def from_step(start: int, context: tf.distribute.InputContext) -> tf.data.Dataset:
        chosen = shuffled(lengths, schedule.batch, schedule.seed, start)
        return batches(example, labels, chosen, schedule.checkpoint_every, context)

    return from_step


def loss(batch: Tensors, outputs: Tensors) -> dict[str, Any]:
    return {"label": keras.ops.sparse_categorical_crossentropy(batch["label"], outputs["logits"], True)}


class Validator:
    """Scores the validation files, and keeps the weights that are to be exported."""

    def __init__(self, model: keras.Model, config: Config, part: Part, run: Path) -> None:
        self.model, self.recipe, self.path = model, config.recipe, run / BEST
        order = np.argsort([text.count("\n") for text in part.texts], kind="stable")
        self.truths = _numbers(part, config)[order]
        self.examples = [config.encode(part.texts[index]) for index in order]
        specs = {name: tf.TensorSpec(x.shape, x.dtype) for name, x in model.input.items()}
        self.forward = tf.function(lambda inputs: model(inputs)["logits"], input_signature=[specs])

    def logits(self) -> np.ndarray:
        size = self.recipe.training.batch
        groups = (self.examples[start : start + size] for start in range(0, len(self.examples), size))
        return np.concatenate([self.forward(stack(group)).numpy() for group in groups])

    def kept_accuracy(self) -> float:
        return float(read_arrays(self.path)["accuracy"]) if self.path.exists() else 0.0

    def __call__(self, step: int) -> dict[str, str]:
        logits = self.logits()
        accuracy = np.mean(logits.argmax(1) == self.truths)
        tf.summary.scalar("validation/accuracy", accuracy, step)
        tf.summary.scalar(
            "validation/loss", np.mean(loss({"label": self.truths}, {"logits": logits})["label"]), step
        )
        if self.recipe.sees_pixels:
            tf.summary.image(
                "validation/picture", self.examples[len(self.examples) // 2]["image"][None], step
            )
        if self.recipe.fitting.keep == "last" or accuracy >= self.kept_accuracy():
            write_arrays(self.path, get_weights(self.model) | {"accuracy": np.asarray(accuracy)})
        return {"validation": f"{accuracy:.1%}"}


def export_code_run(run: Path, out: Path) -> None:
    """Export the weights that validation kept, or before the first validation the last checkpoint."""
    runs.check_new_model(run, out)
    _export(run, out)


def _export(run: Path, out: Path) -> None:
    weights = next(filter(Path.exists, (run / BEST, run / CHECKPOINT)), None)
    if weights is None:
        raise Pix2CodeError(f"{run}: has no checkpoint yet. Continue it with `snapshot train --resume`.")
    texts = read_json(inside(run, CHECKS))
    if not (texts and NAMES.accepts(texts)):
        raise Pix2CodeError(f"{run / CHECKS}: damaged; it must be a list of texts. Train again.")
    precision = export_classifier(load_config(run), read_arrays(weights), texts, out)
    say(f"model: {out} ({(out / TFLITE).stat().st_size / 1e6:.1f} MB, {precision})")


def _numbers(part: Part, config: Config) -> np.ndarray:
    numbers = {label: number for number, label in enumerate(config.labels)}
    return np.array([numbers[label] for label in part.labels], "int32")


def _checks(texts: Sequence[str], recipe: Recipe) -> list[str]:
    count = MAX_SLOW_CHECKS if recipe.model.network in ("alexnet", "resnet18") else MAX_CHECKS
    return [text[:20_000] for text in texts[:: -(-len(texts) // count)]]
