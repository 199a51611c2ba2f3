"""The page network's part of an export: its signatures, and how its answers are compared and calibrated."""

from collections.abc import Iterator, Sequence

import numpy as np
import tensorflow as tf

from pix2code_tf.data.tiles import Page
from pix2code_tf.dsl.boxes import iou, share_in
from pix2code_tf.export.signatures import Answer, Signature
from pix2code_tf.models.page import PageNetwork
from pix2code_tf.sampling.cells import CHANNELS, to_finds
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.detect import read_cells
from pix2code_tf.sampling.finds import PLANES, Find, Labels
from pix2code_tf.sampling.glyph import SIDE, glyph
from pix2code_tf.sampling.runner import Run


class PageExport:
    def __init__(self, config: Config) -> None:
        self.network = PageNetwork(config.architecture.widths)

    def signatures(self) -> dict[str, Signature]:
        return {
            "detect": Signature(self.network.detect, {"image": tf.TensorSpec((1, None, None, 3), tf.uint8)}),
            "name": Signature(self.network.name, {"glyphs": tf.TensorSpec((None, SIDE, SIDE), tf.uint8)}),
        }

    def answer(self, run: Run, tile: Page) -> Answer:
        cells = read_cells(run, tile.image)
        cores = np.tanh(cells[..., [own.start for own in CHANNELS]] / 2) / 2
        glyphs = [glyph(tile.image, find.box) for find in tile.labels.finds[:8]] or [
            tile.image[:SIDE, :SIDE, 0]
        ]
        icons = run("name", glyphs=np.stack(glyphs))["icons"]
        finds = to_finds(cells)
        return Answer(
            sorted(find.kind for find in finds),
            np.concatenate([cores.ravel(), icons.ravel()]),
            [(find.logit, right) for find, right in match_finds(finds, tile.labels)],
        )


def match_finds(finds: Sequence[Find], labels: Labels) -> Iterator[tuple[Find, bool]]:
    """Whether each find has a label of its own, of its kind and with IoU 0.5. Doubtful places are left out."""
    for kinds in PLANES:
        free = [label for label in labels.finds if label.kind in kinds and label.score]
        doubtful = [label.box for label in labels.finds if label.kind in kinds and not label.score]
        for find in (find for find in finds if find.kind in kinds):
            match = next((x for x in free if x.kind == find.kind and _alike(x, find)), None)
            if match:
                free.remove(match)
            if match or all(share_in(find.box, box) < 0.5 for box in doubtful):
                yield find, match is not None


def _alike(a: Find, b: Find) -> bool:
    """A divider has no area to speak of, so it is given some."""
    more = 8 * (a.kind == "divider")
    return iou(*(find.box._replace(w=find.box.w + more, h=find.box.h + more) for find in (a, b))) >= 0.5
