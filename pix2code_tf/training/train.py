"""A whole run: check the inputs, train, and export."""

import shlex
from functools import partial
from pathlib import Path

import keras

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.export.model import export_model
from pix2code_tf.kits import kit_from_table
from pix2code_tf.models.weights import read_arrays, transfer, transfer_shared
from pix2code_tf.recipes import recipe_from_table
from pix2code_tf.sampling.config import TFLITE, WEIGHTS, Config, load_config
from pix2code_tf.synth import worker_pool
from pix2code_tf.synth.own.check import check_kit_apart
from pix2code_tf.training import runs
from pix2code_tf.training.checkpoint import CHECKPOINT
from pix2code_tf.training.devices import Devices
from pix2code_tf.training.pages import PageCourse
from pix2code_tf.training.plan import Plan
from pix2code_tf.training.programs import ProgramCourse
from pix2code_tf.training.runs import say
from pix2code_tf.training.trainer import Trainer


def train(plan: Plan, out: Path | None = None, resume: bool = False) -> Path:
    """Train and export. Returns the run's folder, which `Sampler` takes as a model."""
    run = out or runs.default_folder(plan.recipe.name, resume)
    devices = Devices.find()
    devices.check_batch(plan.recipe.training.batch)
    if devices.chief:
        runs.check_free(run, resume)
    for warning in check_kit_apart(plan.kit).warnings if plan.kit.has_own_look else ():
        say(f"Warning: {warning}")
    course = PageCourse(plan, run) if plan.recipe.model.reads_pages else ProgramCourse(plan, run)
    schedule = course.recipe.training

    with (
        runs.claim(run, runs.manifest(plan, course.recipe, course.digest), devices.chief),
        worker_pool() as pool,
    ):
        say(f"device: {devices}")
        if devices.chief:
            say(f"run: {run}\nwatch: tensorboard --logdir {shlex.quote(str(run / 'logs'))}")
        keras.utils.set_random_seed(schedule.seed)
        with devices.strategy.scope():
            network = course.build(devices.precision)
        if plan.start:
            _start_from(plan.start, plan, network.model)
        feed, score = course.begin(partial(pool.map, chunksize=16), devices.chief)
        Trainer(devices, network.model, network.loss, schedule).fit(feed, score, run)
        if devices.chief and not (run / runs.MODEL).exists():
            course.finish()
            _export(run, run / runs.MODEL)
    return run


def _start_from(folder: Path, plan: Plan, model: keras.Model) -> None:
    weights, source = read_arrays(folder / WEIGHTS), load_config(folder)
    if source.architecture.reads_pages or plan.recipe.model.reads_pages:
        transfer_shared(weights, model)
    else:
        transfer(weights, source.kit, model, plan.kit)


def export_run(run: Path, out: Path) -> None:
    """Export the run's last checkpoint as the new model folder `out`."""
    runs.check_new_model(run, out)
    _export(run, out)


def _export(run: Path, out: Path) -> None:
    manifest, source = runs.read_manifest(run), str(run / runs.MANIFEST)
    if not (run / CHECKPOINT).exists():
        raise Pix2CodeError(f"{run}: has no checkpoint yet. Continue it with `train --resume`.")
    if not all(isinstance(manifest.get(name), dict) for name in ("kit", "recipe")):
        raise Pix2CodeError(f"{source}: damaged; it needs a kit and a recipe. Train again.")
    kit = kit_from_table(manifest["kit"], source)
    config = Config(kit, recipe_from_table(manifest["recipe"], source).model)
    config = export_model(config, read_arrays(run / CHECKPOINT), runs.read_validation(run, config), out)
    say(f"model: {out} ({(out / TFLITE).stat().st_size / 1e6:.1f} MB, {config.precision})")
