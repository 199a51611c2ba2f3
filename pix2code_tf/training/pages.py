"""Training the page network: tiles of pages, and icons to name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np
import tensorflow as tf
from PIL import Image

from pix2code_tf.data.folder import split
from pix2code_tf.data.pages import PageFolder, generate
from pix2code_tf.data.pipeline import tile_batches
from pix2code_tf.data.stream import Ahead, Mapper, replay, shuffled
from pix2code_tf.data.tiles import Page, tiles
from pix2code_tf.dsl import Node, Program
from pix2code_tf.export.page import match_finds
from pix2code_tf.export.signatures import as_run
from pix2code_tf.models.page import PageNetwork
from pix2code_tf.sampling.cells import to_finds, to_targets
from pix2code_tf.sampling.detect import read_cells
from pix2code_tf.sampling.finds import CELL, PLANES
from pix2code_tf.sampling.overlay import draw_boxes
from pix2code_tf.sampling.runner import Run
from pix2code_tf.synth.ui.glyphs import draw_glyphs
from pix2code_tf.training import runs
from pix2code_tf.training.devices import batch_shape
from pix2code_tf.training.plan import Plan
from pix2code_tf.training.trainer import Batches, Validate
from pix2code_tf.training.validation import SHOWN

GLYPHS = 8  # with each tile
TILES_A_PAGE = 4  # about


class PageCourse:
    def __init__(self, plan: Plan, run: Path) -> None:
        self.recipe, self.run = plan.recipe, run
        self.folder = PageFolder(plan.data, plan.kit) if plan.data else None
        self.watched = PageFolder(plan.validate, plan.kit) if plan.validate else None
        self._ahead: Ahead[Page] | None = None
        self.digest = self.folder.digest if self.folder else None
        pages = len(self.folder.pairs) if self.folder else 0
        self.indices, self.held = split(pages, self.recipe.data.validation, self.recipe.training.seed)

    def build(self, precision: str) -> PageNetwork:
        self.network = PageNetwork(self.recipe.model.widths, precision)
        return self.network

    def begin(self, draw: Mapper, chief: bool) -> tuple[Batches, Validate]:
        recipe, sets = self.recipe, {}
        if self.folder:
            sets["pairs"] = self._tiles(map(self.folder.page, self.held or self.indices))
        if recipe.data.generate:
            seeds = range(-(-recipe.data.validation_screens // TILES_A_PAGE))
            sets["generated"] = self._tiles(draw(partial(generate, True), seeds))
        if chief:
            runs.write_validation(self.run, [tile for some in sets.values() for tile in some])
        if self.watched:
            sets["validate"] = self._tiles(map(self.watched.page, range(len(self.watched.pairs))))
        run = as_run({f.__name__: tf.function(f) for f in (self.network.detect, self.network.name)})
        glyphs, icons = draw_glyphs(0, 16 * recipe.data.validation_screens, held_out=True)

        def validate(step: int) -> dict[str, str]:
            named = run("name", glyphs=glyphs)["icons"].argmax(axis=1)
            tf.summary.scalar("icons/accuracy", np.mean(named == icons), step)
            return {f"F1 {name}": f"{_score(run, name, some, step):.0%}" for name, some in sets.items()}

        return partial(self._batches, draw), validate

    def finish(self) -> None:
        """Every page is used, so there is nothing to report."""

    def _tiles(self, pages: Iterable[Page]) -> list[Page]:
        cut = tiles(cycle(pages), self.recipe.model.size, np.random.default_rng(0), vary=False)
        return list(islice(cut, self.recipe.data.validation_screens))

    def _batches(self, draw: Mapper, step: int, context: tf.distribute.InputContext) -> tf.data.Dataset:
        """A round's tiles depend only on the seed and the step, so a resumed run sees the same ones."""
        schedule, feed, (width, height) = self.recipe.training, self.recipe.data, self.recipe.model.size
        batch, batches = batch_shape(schedule, context)
        seed = (schedule.seed, context.input_pipeline_id)
        drawn = -(-batch * batches // (TILES_A_PAGE * feed.reuse)) if feed.generate else 0

        def first_seed(step: int) -> int:
            return int(np.random.default_rng([*seed, step, 1]).integers(2**32, 2**62))

        self._ahead = self._ahead or Ahead(
            lambda step: draw(partial(generate, False), range(first_seed(step), first_seed(step) + drawn))
        )
        rng, first = np.random.default_rng([*seed, step]), first_seed(step)
        following = step + schedule.checkpoint_every
        generated = replay(self._ahead.take(step, following if following < schedule.steps else None), rng)
        real, share = shuffled(self.indices, rng), feed.real if feed.generate else 1
        pages = (
            self.folder.page(next(real)) if self.folder and rng.random() < share else next(generated)
            for _ in count()
        )

        def examples() -> Iterator[dict[str, np.ndarray]]:
            for number, tile in enumerate(tiles(pages, (width, height), rng, vary=True)):
                glyphs, icons = draw_glyphs(first + number, GLYPHS)
                targets = to_targets(tile.labels.finds, width // CELL, height // CELL)
                yield {"image": tile.image, "targets": targets, "glyphs": glyphs, "icons": icons}

        return tile_batches(examples(), (width, height), batch, batches)


def _score(run: Run, name: str, some: Sequence[Page], step: int) -> float:
    """Write each plane's F1 and a few pictures, and return the F1 of the controls."""
    found = [to_finds(read_cells(run, tile.image)) for tile in some]
    judged = [
        pair for tile, finds in zip(some, found, strict=True) for pair in match_finds(finds, tile.labels)
    ]
    scores = []
    for title, kinds in zip(("lines", "controls", "icons"), PLANES, strict=True):
        right = [is_right for find, is_right in judged if find.kind in kinds]
        wanted = sum(find.kind in kinds and find.score > 0 for tile in some for find in tile.labels.finds)
        scores.append(2 * sum(right) / max(len(right) + wanted, 1))
        tf.summary.scalar(f"{name}/{title}_f1", scores[-1], step)
    pictures = [
        draw_boxes(Image.fromarray(tile.image), Program(tuple(Node(f.kind, box=f.box) for f in finds)))
        for tile, finds in zip(some[:SHOWN], found, strict=False)
    ]
    tf.summary.image(f"{name}/predictions", np.array(pictures), step, max_outputs=SHOWN)
    return scores[1]
