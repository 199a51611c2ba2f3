"""Procedural stand-ins for photographs."""

import random
from functools import cache

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from pix2code_tf.encoding import data_uri, image_bytes
from pix2code_tf.synth.colors import against, any_color, hsl, mix
from pix2code_tf.synth.icons import icon
from pix2code_tf.synth.look import Look, choose


def photo(rng: random.Random, width: int, height: int) -> Image.Image:
    """Soft fields of colour, with ridges or objects in front, and grain."""
    image = noise(rng, rng.randint(1, 4), rng.randint(2, 4)).resize((width, height), Image.Resampling.BICUBIC)
    cast = any_color(rng)
    image = Image.blend(image, Image.new("RGB", image.size, cast), rng.uniform(0.1, 0.7))
    pen = ImageDraw.Draw(image)
    for ridge in range(rng.choice((0, 0, 1, 2, 3))):
        level, steps = 0.45 + 0.17 * ridge, rng.randint(3, 14)
        crest = [(width * i / steps, height * (level + rng.uniform(-0.12, 0.12))) for i in range(steps + 1)]
        pen.polygon(
            [*crest, (width, height), (0, height)], hsl(rng.uniform(20, 220), 0.3, 0.45 - 0.12 * ridge)
        )
    for _ in range(rng.choice((0, 1, 2, 5, 12, 40))):
        x, y, reach = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.03, 0.3) * width
        color = mix(any_color(rng), rng.choice((cast, "#000000", "#ffffff")), rng.random())
        rng.choice((pen.ellipse, pen.ellipse, pen.rectangle))(
            (x - reach, y - reach, x + reach / 2, y + reach), color
        )
    image = ImageEnhance.Color(image).enhance(rng.uniform(0.1, 1.1))
    image = image.filter(ImageFilter.BoxBlur(rng.uniform(0, width / 80)))
    coarse = rng.randint(1, 6)
    grain = noise(rng, width // coarse + 1, height // coarse + 1, "L").resize(image.size).convert("RGB")
    return Image.blend(image, grain, 0.25 * rng.random() ** 2)


def scattered(look: Look, ground: str) -> str:
    """SVG, in a square of 24, of a few things and the cords between them: a picture with no edge of its own."""
    rng = look.rng
    shapes, grey, apart = "", rng.random() < 0.5, rng.random() < 0.5
    for index in range(rng.randint(3, 7)):
        color = against(hsl(0, 0, rng.random() ** 2) if grey else any_color(rng), ground)
        if apart and index < 3:  # laid out side by side, with the ground showing between them
            place = f"translate({(4, 20, 12)[index]} {rng.uniform(7, 17):.0f}) rotate({rng.randint(-40, 40)})"
            size = f"scale({rng.uniform(0.2, 0.45):.2f} {rng.uniform(0.3, 0.8):.2f}) translate(-12 -12)"
            thing = icon(look, "", False).replace("currentColor", color)
            shapes += f'<g transform="{place} {size}">{thing}</g>'
            continue
        is_cord = index == 0 or rng.random() < (0.8 if apart else 0.4)
        x, y, reach = (12, 12, 13) if is_cord else (rng.uniform(4, 20), rng.uniform(4, 20), rng.uniform(2, 9))
        start, *rest = (
            f"{x + rng.uniform(-reach, reach):.1f} {y + rng.uniform(-reach, reach):.1f}" for _ in range(6)
        )
        width = rng.uniform(0.3, 1) if is_cord else rng.uniform(1.5, 6)
        paint = f'fill="{"none" if is_cord else color}" stroke="{color}" stroke-width="{width:.1f}"'
        shapes += (
            f'<path d="M{start}C{" ".join(rest[:3])}S{" ".join(rest[3:])}" {paint} stroke-linecap="round"/>'
        )
    return shapes


def noise(rng: random.Random, width: int, height: int, mode: str = "RGB") -> Image.Image:
    return Image.frombytes(mode, (width, height), rng.randbytes(width * height * len(mode)))


def photo_css(rng: random.Random) -> str:
    """A CSS background that shows one of many small photos."""
    return f"url({photo_uri(rng)}) center/cover"


def photo_uri(rng: random.Random) -> str:
    return _thumbnail(rng.randrange(1500))


@cache
def _thumbnail(seed: int) -> str:
    rng = random.Random(seed)
    image = photo(rng, 48, 48)
    if seed % 3 == 0:
        image = _still_life(rng, image)
    image = ImageEnhance.Contrast(image).enhance(rng.uniform(0.9, 2))
    return data_uri(image_bytes(image, "JPEG"), "image/jpeg")


def _still_life(rng: random.Random, texture: Image.Image) -> Image.Image:
    """An irregular object on a plain ground, as in a product photo or a portrait."""
    side = texture.width
    mask = Image.new("L", texture.size)
    pen = ImageDraw.Draw(mask)
    for _ in range(rng.randint(1, 4)):
        left, top, right, bottom = (side * (0.5 + sign * rng.uniform(0.05, 0.48)) for sign in (-1, -1, 1, 1))
        pen.ellipse((left, top, right, bottom), 255)
    for _ in range(rng.randint(2, 4)):
        pen.line([rng.uniform(0, side) for _ in range(6)], 255, rng.randint(1, 10))
    ground = rng.choice(("#ffffff", "#ffffff", "#eeeeee", "#111111", any_color(rng)))
    thing = ImageEnhance.Brightness(texture).enhance(1.4 if ground == "#111111" else rng.uniform(0.3, 1.2))
    return Image.composite(thing, Image.new("RGB", texture.size, ground), mask)


def non_screen(rng: random.Random, width: int, height: int) -> Image.Image:
    """A picture that is no interface: a photo, noise, a gradient, or next to nothing."""
    form = choose(rng, {"photo": 5, "noise": 1, "gradient": 1, "blank": 2, "speck": 1})
    if form == "photo":
        return photo(rng, width, height)
    if form == "noise":
        coarse = rng.choice((1, 1, 2, 8, 24))
        grain = noise(rng, width // coarse + 1, height // coarse + 1, rng.choice(("RGB", "L")))
        return grain.resize(
            (width, height), rng.choice((Image.Resampling.NEAREST, Image.Resampling.BILINEAR))
        ).convert("RGB")
    if form == "gradient":
        return noise(rng, *rng.choice(((1, 2), (2, 1), (2, 2)))).resize(
            (width, height), Image.Resampling.BILINEAR
        )
    ground = rng.choice(("#ffffff", "#ffffff", "#000000", hsl(0, 0, rng.random()), any_color(rng)))
    image = Image.new("RGB", (width, height), ground)
    if form == "speck":
        x, y, reach = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.01, 0.2) * width
        ImageDraw.Draw(image).ellipse((x, y, x + reach, y + reach), any_color(rng))
    return image
