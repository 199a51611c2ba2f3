"""A whole run: check the inputs, train, and export."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import keras
import tensorflow as tf

from pix2code_tf.data.folder import PairFolder
from pix2code_tf.data.generated import Generator
from pix2code_tf.data.stream import Mapper
from pix2code_tf.data.windows import Windows
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.export.model import export_model
from pix2code_tf.export.signatures import as_run
from pix2code_tf.files import inside, write_file
from pix2code_tf.kits import kit_from_table
from pix2code_tf.models import Network, build_network
from pix2code_tf.models.weights import read_arrays, transfer
from pix2code_tf.recipes import recipe_from_table
from pix2code_tf.sampling.config import TFLITE, WEIGHTS, Config, load_config
from pix2code_tf.synth import check_kit, worker_pool
from pix2code_tf.training import runs
from pix2code_tf.training.align import AlignedPairs, alignment_steps
from pix2code_tf.training.checkpoint import CHECKPOINT
from pix2code_tf.training.devices import Devices
from pix2code_tf.training.feeding import EpochFeed, MixedFeed
from pix2code_tf.training.plan import Plan
from pix2code_tf.training.trainer import Batches, Trainer
from pix2code_tf.training.validation import validate

SCORED_IN_TRAINING = 32  # of each validation set; the last step scores up to SCORED_AT_END
SCORED_AT_END = 64


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def train(plan: Plan, out: Path | None = None, resume: bool = False) -> Path:
    """Train and export. Returns the run's folder, which `Sampler` takes as a model."""
    recipe, kit = plan.recipe, plan.kit
    run = out or runs.default_folder(recipe.name, resume)
    devices = Devices.find()
    devices.check_batch(recipe.training.batch)
    if devices.chief:
        runs.check_free(run, resume)
    for warning in check_kit(kit).warnings if kit.has_own_look else ():
        say(f"Warning: {warning}")
    folder = PairFolder(plan.data, kit, recipe.model, run) if plan.data else None
    watched = PairFolder(plan.validate, kit, recipe.model, run) if plan.validate else None
    indices, held = folder.split(recipe.data.validation, recipe.training.seed) if folder else ([], [])
    windows = Windows.of(recipe, kit)
    if folder and recipe.training.epochs:
        total = recipe.training.epochs * int(
            windows.counts([folder.labels[index] for index in indices]).sum()
        )
        recipe = replace(recipe, training=replace(recipe.training, steps=-(-total // recipe.training.batch)))
    manifest = runs.manifest(plan, recipe, folder.digest if folder else None)

    with runs.claim(run, manifest, devices.chief), _drawing() as draw:
        say(f"device: {devices}")
        if devices.chief:
            say(f"run: {run}\nwatch: tensorboard --logdir {shlex.quote(str(run / 'logs'))}")
        screens = recipe.data.validation_screens
        sets = {"pairs": folder.examples((held or indices)[:screens])} if folder else {}
        if recipe.data.generate:
            sets["generated"] = list(
                draw(Generator(kit, recipe.model.size, 0, held_out=True), range(screens))
            )
        if devices.chief:
            runs.write_validation(run, [example for examples in sets.values() for example in examples])
        if watched:
            sets["validate"] = watched.examples(watched.split(0, 0)[0][:SCORED_AT_END])

        network = _starting_network(plan, devices)
        functions = {
            f.__name__: tf.function(f, reduce_retracing=True) for f in (network.encode, network.step)
        }

        def score(step: int) -> dict[str, str]:
            count = SCORED_AT_END if step == recipe.training.steps else SCORED_IN_TRAINING
            some = {name: examples[:count] for name, examples in sets.items()}
            return validate(as_run(functions), Config(kit, recipe.model), some, step)

        pairs = None
        feed: Batches
        if folder and not recipe.data.generate:
            feed = EpochFeed(recipe, kit, folder, indices)
        else:
            due = alignment_steps(recipe.training, pretrained=plan.start is not None)
            pairs = (
                None
                if folder is None
                else AlignedPairs(folder, indices, functions, windows.is_leaf, due, run, devices.chief)
            )
            feed = MixedFeed(recipe, kit, draw, pairs)
        Trainer(devices, network.model, network.loss, recipe.training).fit(feed, score, run)

        if devices.chief and not (run / runs.MODEL).exists():
            if pairs:
                _report_unused(pairs, recipe.training.steps, run / "unused.txt")
            _export(run, run / runs.MODEL)
    return run


@contextmanager
def _drawing() -> Iterator[Mapper]:
    pool = worker_pool()
    try:
        yield partial(pool.map, chunksize=16)
    finally:
        pool.shutdown(cancel_futures=True)  # Ctrl-C must not wait for the next round's screens


def _starting_network(plan: Plan, devices: Devices) -> Network:
    keras.utils.set_random_seed(plan.recipe.training.seed)
    with devices.strategy.scope():
        network = build_network(plan.recipe.model, plan.kit, devices.precision)
    if plan.start:
        weights = read_arrays(inside(plan.start, WEIGHTS))
        transfer(weights, load_config(plan.start).kit, network.model, plan.kit)
    return network


def _report_unused(pairs: AlignedPairs, step: int, path: Path) -> None:
    if unused := sorted(set(pairs.indices) - set(pairs.usable(step))):
        write_file(path, "".join(f"{pairs.folder.pairs[index].image}\n" for index in unused))
        say(
            f"{len(unused)} of {len(pairs.indices)} pairs were not used, because the network did not find their "
            f"programs' elements in their images. Check the pairs in {path}; if they are right, train for more "
            "steps or --from a shipped model."
        )


def export_run(run: Path, out: Path) -> None:
    """Export the run's last checkpoint as the new model folder `out`."""
    if out.exists() or out.resolve() == (run / runs.MODEL).resolve():
        raise Pix2CodeError(f"{out}: already exists, or is the run's own. Choose a new folder for --out.")
    _export(run, out)


def _export(run: Path, out: Path) -> None:
    manifest, source = runs.read_manifest(run), str(run / runs.MANIFEST)
    if not (run / CHECKPOINT).exists():
        raise Pix2CodeError(f"{run}: has no checkpoint yet. Continue it with `train --resume`.")
    kit = kit_from_table(manifest["kit"], source)
    config = Config(kit, recipe_from_table(manifest["recipe"], source).model)
    config = export_model(config, read_arrays(run / CHECKPOINT), runs.read_validation(run), out)
    say(f"model: {out} ({(out / TFLITE).stat().st_size / 1e6:.1f} MB, {config.precision})")
