"""The paper's AlexNet and ResNet-18, in torchvision's form and not pretrained."""

from typing import Any

import keras
from keras import layers

from pix2code_tf.models.code.cells import Graph, channels
from pix2code_tf.snapshot.config import Config


def alexnet(config: Config, precision: str) -> Graph:
    image, x = _input(config, precision)
    for filters, kernel, stride, pad, pool in (
        (64, 11, 4, 2, True),
        (192, 5, 1, 2, True),
        (384, 3, 1, 1, False),
        (256, 3, 1, 1, False),
        (256, 3, 1, 1, True),
    ):
        x = layers.ZeroPadding2D(pad, dtype=precision)(x)
        x = layers.Conv2D(filters, kernel, stride, activation="relu", dtype=precision)(x)
        x = layers.MaxPooling2D(3, 2, dtype=precision)(x) if pool else x
    stride = max(x.shape[1] // 6, 1)  # down to 6x6, however large the picture
    x = layers.AveragePooling2D(max(x.shape[1] - 5 * stride, 1), stride)(x)
    x = layers.Flatten()(x)
    for _ in range(2):
        x = layers.Dense(4096, activation="relu")(layers.Dropout(config.recipe.model.dropout)(x))
    return [image], layers.Dense(len(config.labels))(x)


def resnet18(config: Config, precision: str) -> Graph:
    def convolve(x: Any, filters: int, kernel: int, stride: int = 1) -> Any:
        options = {"use_bias": False, "kernel_initializer": "he_normal", "dtype": precision}
        x = layers.Conv2D(filters, kernel, stride, padding="same", **options)(x)
        return layers.BatchNormalization(momentum=0.9, epsilon=1e-5, dtype=precision)(x)

    def relu(x: Any) -> Any:
        return layers.ReLU(dtype=precision)(x)

    image, x = _input(config, precision)
    x = layers.MaxPooling2D(3, 2, padding="same", dtype=precision)(relu(convolve(x, 64, 7, 2)))
    for filters in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = 1 if filters == x.shape[-1] else 2
        shortcut = x if stride == 1 else convolve(x, filters, 1, stride)
        x = relu(shortcut + convolve(relu(convolve(x, filters, 3, stride)), filters, 3))
    return [image], layers.Dense(len(config.labels))(layers.GlobalAveragePooling2D()(x))


def _input(config: Config, precision: str) -> tuple[Any, Any]:
    """The picture, and its pixels with a mean and a deviation of 0.5 taken out."""
    size = config.recipe.model.size
    image = keras.Input((size, size, channels(config)), dtype="uint8", name="image")
    return image, layers.Rescaling(2 / 255, -1, dtype=precision)(image)
