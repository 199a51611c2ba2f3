"""Rendering and training throughput of `snapshot`'s default against the paper's recipes, on the same files.

python -m benchmarks.snapshot_speed DIR
"""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from pix2code_tf.cli.tensorflow import load_tensorflow
from pix2code_tf.snapshot.recipe import Recipe, load_recipe
from pix2code_tf.snapshot.task import Part, read_task


def rate(work: Callable[[], int], seconds: float) -> float:
    """Pictures for each second of this process's CPU time. `work` says how many it did; its first call warms up."""
    work()
    began, done = time.process_time(), 0
    while time.process_time() - began < seconds:
        done += work()
    return done / (time.process_time() - began)


def measure(part: Part, labels: list[str], recipe: Recipe, seconds: float) -> tuple[float, float]:
    """Training leaves drawing out, which favours the paper's recipes: both are given pictures that are ready."""
    from pix2code_tf.models.code import build_classifier
    from pix2code_tf.training.code import encode, feed, loss
    from pix2code_tf.training.devices import Devices
    from pix2code_tf.training.trainer import Trainer

    config, example = encode(part, labels, recipe)
    choose = random.Random(0).randrange
    rendering = rate(lambda: len(example(choose(len(part.texts)))), seconds)

    devices = Devices.find()
    model = build_classifier(config, devices.precision, devices.strategy.scope)
    trainer = Trainer(devices, model, loss, recipe.training, recipe.fitting.optimizer)
    batches = feed(config, example, part)(0, devices.input_context)
    ready = iter(batches.take(1 if recipe.model.network != "cells" else 40).cache().repeat())

    def step() -> int:
        float(trainer.step(ready)["total"])
        return recipe.training.batch

    return rendering, rate(step, seconds)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", default=5.0, show_default=True, help="Of CPU time, for each figure.")
@click.option("--against", multiple=True, default=("alexnet", "resnet18"), show_default=True)
@click.option("--paper-batch", default=64, show_default=True, help="ResNet-18 needs many GB of memory at 64.")
def main(data: Path, seconds: float, against: tuple[str, ...], paper_batch: int) -> None:
    task = read_task(data, click.echo)
    load_tensorflow()
    click.echo("| recipe | rendering | training | both | the default is faster by |\n" + "|---" * 5 + "|")
    default = None
    for recipe in map(load_recipe, ("default", *against)):
        if recipe.model.network != "cells":
            recipe = replace(recipe, training=replace(recipe.training, batch=paper_batch))
        rendering, training = measure(task.split(recipe)[0], task.labels, recipe, seconds)
        rates = rendering, training, 1 / (1 / rendering + 1 / training)
        default = default or rates
        ratios = ", ".join(f"{ours / theirs:.0f}x" for ours, theirs in zip(default, rates, strict=True))
        click.echo(f"| {recipe.name} | {' | '.join(f'{number:.1f}' for number in rates)} | {ratios} |")
    click.echo("Pictures for each second of CPU time.")


if __name__ == "__main__":
    main()
