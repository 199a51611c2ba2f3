"""Write MODEL/reference/: generated screenshots, and what a port must read from them (docs/on-device.md).

Run it after each export of a shipped model: python scripts/references.py [MODEL]...
The ui model's pages are drawn by Chromium.
"""

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click
import numpy as np
from PIL import Image

from pix2code_tf.dsl import to_gui
from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.files import write_file
from pix2code_tf.kits import load_kit
from pix2code_tf.sampling.config import find_model, shipped_models
from pix2code_tf.sampling.detect import detect
from pix2code_tf.sampling.images import fit
from pix2code_tf.sampling.reading import Reading, read_screen
from pix2code_tf.sampling.sampler import Sampler
from pix2code_tf.synth import draw
from pix2code_tf.synth.ui.pages import draw_page, page_html

SCREENS = 3
SEEDS = 2000
MAX_BYTES = 60_000
SURE = 0.985  # of the program, so that no processor's rounding changes it, and no second reading is made
TOLERANCES = {"pixel": 1, "first_scores": 0.25, "box": 0.01, "familiar": 0.02, "confidence": 0.03}
PAGES = ((1, False), (1, True), (2, True))  # pixels per point, and whether it is a phone's
PAGE_TOLERANCES = {"box": 2, "score": 0.05, "unmatched": 0.05}

References = tuple[dict[str, Image.Image], list[dict[str, Any]], dict[str, float]]  # files, cases, tolerances


def read(model: Sampler, image: Image.Image) -> Reading:
    return read_screen(model.run, model.config, fit(image, model.config.architecture.size), size=image.size)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def clear_screens(model: Sampler) -> Iterator[Image.Image]:
    """Small files of some substance, which the model reads right and without doubt."""
    kit = load_kit(model.config.kit.name)
    for seed in range(SEEDS):
        screen = draw(kit, seed)
        reading = read(model, screen.image)
        if (
            to_tokens(reading.program) == to_tokens(screen.program)
            and len(reading.program.leaves()) >= 6
            and reading.probability >= SURE
            and len(png(screen.image)) <= MAX_BYTES
        ):
            yield screen.image


def expected(model: Sampler, name: str, image: Image.Image) -> dict[str, Any]:
    reading, config = read(model, image), model.config
    return {
        "image": name,
        "size": image.size,
        "first_scores": [round(score, 4) for score in reading.scores[0].tolist()],
        "tokens": [config.vocabulary.index(t) for t in to_tokens(reading.program, config.punctuated)[1:]],
        "gui": to_gui(reading.program),
        "elements": [{"kind": e["kind"], "box": e["box"]} for e in reading.program.elements()],
        "familiar": round(reading.familiar, 4),
        "confidence": round(reading.confidence(config), 4),
    }


def token_references(model: Sampler) -> References:
    screens = list(islice(clear_screens(model), SCREENS))
    if len(screens) < SCREENS:
        raise click.ClickException(
            f"{model.name}: sure of only {len(screens)} screens in {SEEDS}. Train it longer."
        )
    screens.sort(key=lambda screen: -screen.width)  # the largest tests the most of a port's resizing
    images = {"input.png": Image.fromarray(fit(screens[0], model.config.architecture.size))}
    images |= {f"screen-{number}.png": screen for number, screen in enumerate(screens, 1)}
    return images, [expected(model, file, image) for file, image in images.items()], TOLERANCES


def page_references(model: Sampler) -> References:
    images, cases, seeds = {}, [], iter(range(SEEDS))
    for number, (scale, phone) in enumerate(PAGES, 1):
        file = f"screen-{number}.png"
        images[file] = varied_page(seeds, scale, phone)
        finds, _ = detect(model.run, np.asarray(images[file].convert("RGB")), scale)
        listed = [find.to_json() | {"score": round(find.score, 3)} for find in finds]
        cases.append({"image": file, "size": images[file].size, "scale": scale, "finds": listed})
    return images, cases, PAGE_TOLERANCES


def varied_page(seeds: Iterator[int], scale: float, phone: bool) -> Image.Image:
    """The next small file with many kinds of find. The model has no part in the choice."""
    for seed in seeds:
        if page_html(seed).phone == phone:
            shot = draw_page(seed, scale=scale)
            image = shot.image.quantize(64, dither=Image.Dither.NONE)
            if len({find.kind for find in shot.labels.finds}) >= 7 and len(png(image)) <= MAX_BYTES:
                return image
    raise click.ClickException(f"no page in {SEEDS} is varied and under {MAX_BYTES} bytes")


@click.command(help=__doc__)
@click.argument("models", nargs=-1, metavar="[MODEL]...")
def main(models: tuple[str, ...]) -> None:
    for name in models or shipped_models():
        model, folder = Sampler(name, text=False), find_model(name) / "reference"
        images, cases, tolerances = (page_references if model.kit.is_general else token_references)(model)
        for file, image in images.items():
            write_file(folder / file, png(image))
        lines = ",\n".join(map(json.dumps, cases))
        write_file(
            folder / "reference.json", f'{{"tolerances": {json.dumps(tolerances)}, "cases": [\n{lines}\n]}}\n'
        )
        click.echo(folder)


if __name__ == "__main__":
    main()
