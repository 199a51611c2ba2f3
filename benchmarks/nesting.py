"""Which nests a page's elements better: the LSTMs of the kits' network, or the geometric layout pass?

python -m benchmarks.nesting TRAIN_PAGES SCORED_PAGES

Both are given the true elements. Only phone pages count, as the LSTMs' network has a fixed input and 80 leaves.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from pix2code_tf.cli.tensorflow import load_tensorflow
from pix2code_tf.data.examples import vary
from pix2code_tf.data.folder import PairFolder
from pix2code_tf.data.stream import shuffled
from pix2code_tf.data.windows import Windows
from pix2code_tf.dsl import Program
from pix2code_tf.dsl.boxes import iou
from pix2code_tf.evaluation.fidelity import score_page
from pix2code_tf.evaluation.ratio import pooled
from pix2code_tf.evaluation.truth import Truth
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.recipes import Recipe, Schedule
from pix2code_tf.sampling.config import WEIGHTS, Config, find_model, load_config
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.page import arrange
from pix2code_tf.sampling.reading import read_screen

KIT, START = load_kit("ui"), find_model("android")
LEAVES = 80
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def phone_pages(source: Path, copy: Path, recipe: Recipe) -> PairFolder:
    copy.mkdir()
    for number, pair in enumerate(find_pairs(source)[0]):
        leaves = pair.program(KIT).leaves()
        if pair.boxes and 2 < len(leaves) <= LEAVES:
            whole = leaves[0].box.union(*(leaf.box for leaf in leaves))
            if whole.w < 500 * pair.page(KIT).scale and whole.h < 4.5 * whole.w:
                for path in (pair.image, pair.gui, pair.boxes):
                    shutil.copy(path, copy / f"{number}{path.suffix}")
    return PairFolder(copy, KIT, recipe.model)


def with_true_leaves(program: Program, truth: Program) -> Program:
    def nearest(node):
        if node.children is not None or not node.box:
            return node
        return max(truth.leaves(), key=lambda leaf: iou(leaf.box, node.box))

    return program.map(nearest)


@click.command(help=__doc__)
@click.argument("train", type=FOLDER)
@click.argument("scored", type=FOLDER)
@click.option("--steps", default=1500, show_default=True, help="Of the LSTMs' training.")
def main(train: Path, scored: Path, steps: int) -> None:
    load_tensorflow()
    import tensorflow as tf

    from pix2code_tf.data.pipeline import batches
    from pix2code_tf.export.signatures import as_run
    from pix2code_tf.models.candidates import DECOYS
    from pix2code_tf.models.pointer import PointerNetwork
    from pix2code_tf.models.weights import read_arrays, transfer
    from pix2code_tf.training.devices import Devices, batch_shape
    from pix2code_tf.training.trainer import Trainer

    start, devices = load_config(START), Devices.find()
    architecture = replace(start.architecture, candidates=LEAVES + DECOYS)
    recipe = Recipe("nesting", model=architecture, training=Schedule(steps=steps, batch=8))
    with devices.strategy.scope():
        network = PointerNetwork(architecture, KIT, devices.precision)
    transfer(read_arrays(START / WEIGHTS), start.kit, network.model, KIT)
    windows, rng = Windows.of(recipe, KIT), np.random.default_rng(0)

    with tempfile.TemporaryDirectory() as scratch:
        taught, tested = (
            phone_pages(f, Path(scratch, str(n)), recipe) for n, f in enumerate((train, scored))
        )

        def feed(_, context):
            examples = (vary(taught.example(i), rng, False) for i in shuffled(range(len(taught.pairs)), rng))
            cut = (window for example in examples for window in windows.all(example))
            return batches(cut, architecture.size, *batch_shape(recipe.training, context))

        Trainer(devices, network.model, network.loss, recipe.training).fit(feed, lambda _: {}, Path(scratch))

        @tf.function
        def encode(image, leaves):
            seen = network.vision(image)
            known = network.candidates(seen["features"], seen["cells"], leaves * network.extent)
            given = tf.pad(tf.cast(leaves[..., 2] > 0, "float32"), ((0, 0), (0, DECOYS)))
            return network.begin(seen, known | {"scores": known["scores"] * given})

        step, scores = tf.function(network.step), {"LSTMs": [], "geometry": []}
        for index, pair in enumerate(tested.pairs):
            truth, example = Truth.of_pair(pair, KIT), tested.example(index)
            boxes = example.label.boxes[windows.is_leaf[example.label.tokens]]
            leaves = np.pad(boxes, ((0, LEAVES - len(boxes)), (0, 0)))[None]
            run = as_run({"encode": lambda image, leaves=leaves: encode(image, leaves), "step": step})
            written = read_screen(run, Config(KIT, architecture), example.image, size=truth.size).program
            scores["LSTMs"].append(score_page(truth, with_true_leaves(written, truth.program)))
            finds = [find for find in truth.labels.finds if find.score]
            pixels = np.asarray(load_image(pair.image))
            scores["geometry"].append(score_page(truth, arrange(pixels, finds, truth.labels.scale)))
    click.echo(f"{len(taught.pairs)} pages trained on, {len(tested.pairs)} scored")
    for name, pages in scores.items():
        figures = pooled(pages)
        click.echo(f"{name}: nesting F1 {figures['nesting']:.1%}, reading order {figures['order']:.1%}")


if __name__ == "__main__":
    main()
