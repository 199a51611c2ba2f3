"""The network for pages of any size: the shared CNN with a dense head, and a small CNN that names icons."""

from collections.abc import Sequence

import keras
from keras import layers, ops

from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.models.geometry import Tensor
from pix2code_tf.models.losses import token_loss
from pix2code_tf.models.network import Tensors
from pix2code_tf.models.vision import convolve, descend, merge
from pix2code_tf.sampling.cells import CHANNELS
from pix2code_tf.sampling.glyph import SIDE

PRIOR = -3.0  # of each cell's logit: most cells are empty
USUAL_WEIGHT = 200  # of a tile's cells; brings the sums near to a mean
PLANE_WEIGHTS = (0.5, 1.5, 1.0)  # lines are many and easy


class PageNetwork:
    def __init__(self, widths: Sequence[int], precision: str = "float32") -> None:
        self.detector, self.namer = _detector(widths, precision), _namer(precision)
        inputs = {
            "image": keras.Input((None, None, 3), dtype="uint8", name="image"),
            "glyphs": keras.Input((None, SIDE, SIDE), dtype="uint8", name="glyphs"),  # unrelated to the image
        }
        icons = self.namer(ops.reshape(inputs["glyphs"], (-1, SIDE, SIDE)))
        self.model = keras.Model(
            inputs, {"cells": self.detector(inputs["image"]), "icons": icons}, name="page"
        )

    def loss(self, batch: Tensors, outputs: Tensors) -> dict[str, Tensor]:
        parts: dict[str, Tensor] = dict.fromkeys(("core", "kind", "box"), 0)
        for plane, (channels, share) in enumerate(zip(CHANNELS, PLANE_WEIGHTS, strict=True)):
            cells, targets = outputs["cells"][..., channels], batch["targets"][..., plane, :]
            core, core_weight, weight, kind = (targets[..., index] for index in range(4))
            near = 1 + 3 * ops.cast(targets[..., 4:] < 1.3, "float32")  # these edges part finds that touch
            errors = {
                "core": core_weight * (ops.softplus(cells[..., 0]) - cells[..., 0] * core),
                "kind": weight * token_loss(ops.log_softmax(cells[..., 5:]), ops.cast(kind, "int32")),
                "box": weight * ops.mean(near * ops.abs(cells[..., 1:5] - targets[..., 4:]), axis=-1),
            }
            for name, error in errors.items():
                parts[name] += ops.sum(error, axis=(1, 2)) * share / USUAL_WEIGHT
        named = token_loss(ops.log_softmax(outputs["icons"]), ops.reshape(batch["icons"], (-1,)))
        return parts | {"icon": ops.mean(ops.reshape(named, ops.shape(batch["icons"])), axis=1) / 4}

    def detect(self, image: Tensor) -> dict[str, Tensor]:
        """uint8 (batch, height, width, 3), sides in multiples of 32 -> `cells`, as sampling/cells.py reads them."""
        return {"cells": self.detector(image)}

    def name(self, glyphs: Tensor) -> dict[str, Tensor]:
        """uint8 (count, SIDE, SIDE) -> `icons`: the probability of each of ICON_NAMES, and last of any other."""
        return {"icons": ops.softmax(self.namer(glyphs))}


def _detector(widths: Sequence[int], precision: str) -> keras.Model:
    def widen(x: Tensor, kernel: tuple[int, int], name: str) -> Tensor:
        """A further convolution that starts as none, so that a kit model's CNN can be the starting point."""
        seen = convolve(x, x.shape[-1], name, precision, kernel)
        change = layers.Conv2D(
            x.shape[-1], 1, kernel_initializer="zeros", dtype=precision, name=f"{name}_out"
        )
        return layers.Add(dtype=precision)([x, change(seen)])

    image = keras.Input((None, None, 3), dtype="uint8", name="image")
    fine, middle, coarse = descend(image, widths, precision)
    # A field may be half a page wide, and only its far end says that it is a select.
    coarse = widen(widen(coarse, (1, 13), "across"), (5, 1), "along")
    x = merge([fine, widen(middle, (3, 3), "deeper"), coarse], precision)
    x = convolve(widen(x, (3, 3), "finer"), 2 * x.shape[-1], "head", precision, (1, 1))
    prior = [PRIOR if index == own.start else 0.0 for own in CHANNELS for index in range(own.start, own.stop)]
    small = keras.initializers.RandomNormal(stddev=0.01)
    cells = layers.Conv2D(len(prior), 1, kernel_initializer=small, name="planes")
    return keras.Model(image, cells(x) + ops.convert_to_tensor(prior), name="detector")


def _namer(precision: str) -> keras.Model:
    glyphs = keras.Input((SIDE, SIDE), dtype="uint8", name="glyphs")
    x = layers.Rescaling(1 / 96, -0.8, dtype=precision)(ops.expand_dims(glyphs, -1))
    for block, width in enumerate((24, 48, 96), 1):
        x = layers.MaxPooling2D(dtype=precision)(convolve(x, width, f"glyph{block}", precision))
    x = layers.LayerNormalization(name="glyph_norm")(layers.Flatten()(x))
    x = layers.Dropout(0.3)(layers.Dense(192, activation="relu", name="glyph_hidden")(x))
    return keras.Model(glyphs, layers.Dense(len(ICON_NAMES) + 1, name="glyph_names")(x), name="namer")
