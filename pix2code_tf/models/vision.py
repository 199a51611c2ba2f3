"""The VGG-style CNN, and the dense head that says for each cell whether a leaf is there, which, and its box."""

from collections.abc import Sequence

import keras
from keras import layers, ops

from pix2code_tf.models.geometry import Tensor


class StandardisedConv(layers.Conv2D):
    """Each filter has mean 0 and a fixed norm (Brock et al. 2021, arXiv:2101.08692).

    That steadies training as batch normalisation does, but costs nothing per pixel, has no batch statistics
    to differ between replicas, and folds into a plain convolution on export.
    """

    def convolution_op(self, inputs: Tensor, kernel: Tensor) -> Tensor:
        kernel = kernel - ops.mean(kernel, axis=(0, 1, 2), keepdims=True)
        norm = ops.rsqrt(ops.sum(kernel * kernel, axis=(0, 1, 2), keepdims=True) + 1e-6)
        return super().convolution_op(inputs, kernel * (norm * 1.7))  # makes up for what ReLU takes away


def convolve(
    x: Tensor, width: int, name: str, precision: str, kernel: tuple[int, int] = (3, 3), stride: int = 1
) -> Tensor:
    start = keras.initializers.RandomNormal(stddev=0.08)
    return StandardisedConv(
        width, kernel, stride, "same", activation="relu", kernel_initializer=start, dtype=precision, name=name
    )(x)


def descend(image: Tensor, widths: Sequence[int], precision: str) -> list[Tensor]:
    """Four blocks of two convolutions. Gives the levels at strides 8, 16 and 32."""
    x = layers.Rescaling(1 / 32, -4, dtype=precision)(image)
    x = convolve(x, widths[0], "block1_conv1", precision, kernel=(6, 6), stride=4)
    x = convolve(x, widths[0], "block1_conv2", precision)
    levels = []
    for block, width in enumerate(widths[1:], 2):
        x = layers.MaxPooling2D(dtype=precision)(x)
        for number in (1, 2):
            x = convolve(x, width, f"block{block}_conv{number}", precision)
        levels.append(x)
    return levels


def merge(levels: Sequence[Tensor], precision: str) -> Tensor:
    """Coarse levels flow back down, so that a cell sees both a small icon and the card around it."""
    x = levels[2]
    # The flat kernel spans a phone's row, as sliders and lines of text do.
    for block, level, kernel in ((3, levels[1], (1, 9)), (2, levels[0], (3, 3))):
        x = layers.Conv2D(level.shape[-1], 1, dtype=precision, name=f"down{block}")(x)
        x = layers.Add(dtype=precision)(
            [layers.UpSampling2D(interpolation="bilinear", dtype=precision)(x), level]
        )
        x = convolve(x, level.shape[-1], f"merge{block}", precision, kernel)
    return x


def build_vision(size: tuple[int, int], widths: Sequence[int], leaves: int, precision: str) -> keras.Model:
    """image -> features (cells, depth), cells (cells, 5 + leaves), familiar (1,).

    A cell holds the logit of "a leaf's centre is here", that centre's offset, its log size, and class logits.
    """
    image = keras.Input((size[1], size[0], 3), dtype="uint8", name="image")
    levels = descend(image, widths, precision)
    pools = (layers.GlobalAveragePooling2D, layers.GlobalMaxPooling2D)
    pooled = [pool(dtype="float32")(levels[-1]) for pool in pools]
    screen = layers.LayerNormalization(name="screen_norm")(layers.Concatenate()(pooled))
    familiar = layers.Dense(1, name="familiar")(layers.Dense(64, activation="relu", name="screen")(screen))

    x = merge(levels, precision)
    x = layers.Reshape((-1, x.shape[-1]), dtype=precision)(x)
    small = keras.initializers.RandomNormal(stddev=0.01)
    cells = layers.Dense(5 + leaves, kernel_initializer=small, name="cells")(x)
    return keras.Model(image, {"features": x, "cells": cells, "familiar": familiar}, name="vision")
