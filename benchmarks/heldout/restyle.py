"""What happens to a real screenshot: margins, half size, JPEG, dark mode and a taller screen."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageOps

from pix2code_tf.kits import Kit

# Where the public screenshots can be stretched, in pixels from the bottom: just above the tab bar.
_SEAM = {"ios": 106, "android": 70, "web": 1}


def margins(image: Image.Image, kit: Kit, rng: Random) -> Image.Image:
    border = tuple(round(side * rng.uniform(0.02, 0.1)) for side in image.size * 2)
    return ImageOps.expand(image, border, rng.choice(("white", "black", "#ececec", "#808080", "#2b3a55")))


def half(image: Image.Image, kit: Kit, rng: Random) -> Image.Image:
    filters = Image.Resampling
    resample = rng.choice((filters.NEAREST, filters.BILINEAR, filters.BICUBIC, filters.LANCZOS))
    return image.resize((image.width // 2, image.height // 2), resample)


def jpeg(image: Image.Image, kit: Kit, rng: Random) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=rng.randint(30, 75))
    return Image.open(file)


def dark(image: Image.Image, kit: Kit, rng: Random) -> Image.Image:
    if kit.device == "phone":
        return ImageOps.invert(image)
    # The web kit names buttons by colour, so only lightness, the mean of the extreme channels, is inverted.
    red, green, blue = channels = [np.asarray(channel) for channel in image.split()]
    shift = 255 - np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return Image.merge("RGB", [Image.fromarray(channel + shift) for channel in channels])  # exact modulo 256


def tall(image: Image.Image, kit: Kit, rng: Random) -> Image.Image:
    repeats = np.ones(image.height, int)
    repeats[-_SEAM[kit.name]] += round(image.height * rng.uniform(0.2, 0.25))
    return Image.fromarray(np.repeat(np.asarray(image), repeats, axis=0))


RESTYLES = {change.__name__: change for change in (margins, half, jpeg, dark, tall)}
