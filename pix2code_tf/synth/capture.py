"""What happens to a screen on its way into a file: dark-mode filters, margins, scaling, blur and JPEG."""

import io
import math
import random
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pix2code_tf.dsl import Box
from pix2code_tf.synth.colors import BLACK, WHITE, any_color, channels, hsl, mix
from pix2code_tf.synth.look import choose

_FILTERS = {
    Image.Resampling.BILINEAR: 4,
    Image.Resampling.BICUBIC: 2,
    Image.Resampling.LANCZOS: 1,
    Image.Resampling.BOX: 2,
    Image.Resampling.NEAREST: 1,
}
# Turns brightness over and keeps hues, as dark-mode extensions do: each channel + 255 - 2 * luma.
_DARKEN = (0.402, -1.174, -0.228, 255, -0.598, -0.174, -0.228, 255, -0.598, -1.174, 0.772, 255)


@dataclass(frozen=True)
class Capture:
    image: Image.Image
    scale: float  # pixels per point
    origin: tuple[float, float] = (0, 0)  # of the screen, in the image

    def place(self, box: Box) -> Box:
        """A box in the screen's points, in the image's pixels."""
        x, y, width, height = (value * self.scale for value in box)
        x, y = max(0, x + self.origin[0]), max(0, y + self.origin[1])
        return Box(x, y, min(width, self.image.width - x), min(height, self.image.height - y))


def density(rng: random.Random, phone: bool, area: int, size: tuple[int, int] | None) -> float:
    """Pixels per point: a real device's, or a little finer than the `size` that the image will be stretched to."""
    if size is None:
        return choose(rng, {1: 1, 1.5: 1, 2: 3, 3: 1} if phone else {1: 4, 1.25: 1, 1.5: 1, 2: 1})
    return math.sqrt(size[0] * size[1] / area) * rng.uniform(1.25, 1.6)


def capture(image: Image.Image, scale: float, rng: random.Random, native: bool, small: bool) -> Capture:
    """Half of all screens stay clean. A `small` image has little detail to spare, so it is treated gently."""
    if native and rng.random() < 0.2:  # the other looks have dark palettes of their own
        image = ImageChops.invert(image) if rng.random() < 0.5 else image.convert("RGB", _DARKEN)
    if rng.random() < 0.45:
        return Capture(image, scale)
    left, top = 0.0, 0.0
    if rng.random() < 0.55:
        image, left, top = _with_margins(image, scale, rng)
    if rng.random() < 0.3:
        width = round(image.width * rng.uniform(0.68 if small else 0.5, 0.95))
        factor = width / image.width
        image = image.resize((width, round(image.height * factor)), choose(rng, _FILTERS))
        scale, left, top = scale * factor, left * factor, top * factor
    if rng.random() < 0.1:
        image = image.filter(ImageFilter.BoxBlur(rng.uniform(0.15, 0.5) * max(1, scale)))
    if rng.random() < 0.45:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=rng.randint(45 if small else 30, 92))
        image = Image.open(file).convert("RGB")
    return Capture(image, scale, (left, top))


def _with_margins(image: Image.Image, scale: float, rng: random.Random) -> tuple[Image.Image, int, int]:
    most = rng.choice((0.03, 0.08, 0.15, 0.15))
    left, top, right, bottom = (round(side * rng.uniform(0, most)) for side in image.size * 2)
    if rng.random() < 0.4:
        right, top, bottom = left, *[left if left < image.height * 0.15 else top] * 2
    own = "#" + image.crop((0, image.height // 2, 1, image.height // 2 + 1)).tobytes().hex()
    color = choose(rng, (WHITE, BLACK, own, hsl(0, 0, rng.random()), any_color(rng), any_color(rng)))
    framed = Image.new(
        "RGB", (left + image.width + right, top + image.height + bottom), tuple(channels(color))
    )
    edge = choose(rng, {"none": 6, "line": 1.5, "bezel": 1, "shadow": 1.5})
    reach = max(1, round(scale * {"bezel": 9, "shadow": 8}.get(edge, 1)))
    for step in range(reach if edge != "none" else 0, 0, -1):
        shade = mix(color, BLACK, 0.3 * (1 - step / (reach + 1)) ** 2) if edge == "shadow" else "#333333"
        corners = (left - step, top - step, left + image.width + step - 1, top + image.height + step - 1)
        ImageDraw.Draw(framed).rectangle(corners, outline=shade)
    framed.paste(image, (left, top))
    return framed, left, top
