"""Training a network that writes a screen's program token by token."""

from dataclasses import replace
from pathlib import Path

import tensorflow as tf

from pix2code_tf.data.folder import PairFolder, split
from pix2code_tf.data.generated import Generator
from pix2code_tf.data.stream import Mapper
from pix2code_tf.data.windows import Windows
from pix2code_tf.export.signatures import as_run
from pix2code_tf.files import write_file
from pix2code_tf.models import Network, build_network
from pix2code_tf.sampling.config import Config
from pix2code_tf.training import runs
from pix2code_tf.training.align import AlignedPairs, alignment_steps
from pix2code_tf.training.feeding import EpochFeed, MixedFeed
from pix2code_tf.training.plan import Plan
from pix2code_tf.training.trainer import Batches, Validate
from pix2code_tf.training.validation import validate

SCORED_IN_TRAINING = 32  # of each validation set; the last step scores up to SCORED_AT_END
SCORED_AT_END = 64


class ProgramCourse:
    """Reads and checks the data when it is made. Its `recipe` is the plan's, with epochs turned into steps."""

    def __init__(self, plan: Plan, run: Path) -> None:
        recipe, kit = plan.recipe, plan.kit
        self.plan, self.run, self.windows = plan, run, Windows.of(recipe, kit)
        self.folder = folder = PairFolder(plan.data, kit, recipe.model, run) if plan.data else None
        self.watched = PairFolder(plan.validate, kit, recipe.model, run) if plan.validate else None
        self.digest = folder.digest if folder else None
        pairs, schedule = len(folder.pairs) if folder else 0, recipe.training
        self.indices, self.held = split(pairs, recipe.data.validation, schedule.seed)
        if folder and schedule.epochs:
            windows = int(self.windows.counts([folder.labels[index] for index in self.indices]).sum())
            schedule = replace(schedule, steps=-(-schedule.epochs * windows // schedule.batch))
        self.recipe = replace(recipe, training=schedule)
        self.aligned: AlignedPairs | None = None

    def build(self, precision: str) -> Network:
        self.network = build_network(self.recipe.model, self.plan.kit, precision)
        return self.network

    def begin(self, draw: Mapper, chief: bool) -> tuple[Batches, Validate]:
        recipe, kit, folder = self.recipe, self.plan.kit, self.folder
        screens = recipe.data.validation_screens
        sets = {"pairs": folder.examples((self.held or self.indices)[:screens])} if folder else {}
        if recipe.data.generate:
            sets["generated"] = list(
                draw(Generator(kit, recipe.model.size, 0, held_out=True), range(screens))
            )
        if chief:
            runs.write_validation(self.run, [example for examples in sets.values() for example in examples])
        if self.watched:
            sets["validate"] = self.watched.examples(split(len(self.watched.pairs), 0, 0)[0][:SCORED_AT_END])
        functions = {
            f.__name__: tf.function(f, reduce_retracing=True)
            for f in (self.network.encode, self.network.step)
        }

        def score(step: int) -> dict[str, str]:
            count = SCORED_AT_END if step == recipe.training.steps else SCORED_IN_TRAINING
            some = {name: examples[:count] for name, examples in sets.items()}
            return validate(as_run(functions), Config(kit, recipe.model), some, step)

        if folder and not recipe.data.generate:
            return EpochFeed(recipe, kit, folder, self.indices), score
        if folder:
            due = alignment_steps(recipe.training, pretrained=self.plan.start is not None)
            is_leaf = self.windows.is_leaf
            self.aligned = AlignedPairs(folder, self.indices, functions, is_leaf, due, self.run, chief)
        return MixedFeed(recipe, kit, draw, self.aligned), score

    def finish(self) -> None:
        """Name the pairs that could not be used."""
        pairs, path = self.aligned, self.run / "unused.txt"
        if pairs and (unused := sorted(set(pairs.indices) - set(pairs.usable(self.recipe.training.steps)))):
            write_file(path, "".join(f"{pairs.folder.pairs[index].image}\n" for index in unused))
            runs.say(
                f"{len(unused)} of {len(pairs.indices)} pairs were not used, because the network did not find "
                f"their programs' elements in their images. Check the pairs in {path}; if they are right, train "
                "for more steps or --from a shipped model."
            )
