"""Draw the docs' pictures with the shipped `ui` model: docs/example.png, docs/typical.png and docs/poor.png."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from pix2code_tf import Result, Sampler
from pix2code_tf.browser import Browser
from pix2code_tf.encoding import image_bytes
from pix2code_tf.evaluation.fidelity import redraw, score_page
from pix2code_tf.evaluation.ratio import pooled
from pix2code_tf.evaluation.truth import Truth
from pix2code_tf.files import shipped
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.overlay import draw_boxes
from pix2code_tf.synth.ui import draw_page

DOCS = Path(__file__).parent.parent / "docs"
GAP, WIDTH, PAGES = 24, 1400, 15


def redrawn(result: Result, browser: Browser) -> Image.Image:
    scale = result.size[0] / result.program.look["width"]
    return redraw(result.program, result.kit, result.size, scale, browser).image.crop((0, 0, *result.size))


def save(panels: Sequence[Image.Image], name: str) -> None:
    width, height = panels[0].width, min(panels[0].height, 2 * panels[0].width)
    sheet = Image.new("RGB", (len(panels) * (width + GAP) + GAP, height + 2 * GAP), "#d8dbe0")
    for place, panel in enumerate(panels):
        sheet.paste(panel.crop((0, 0, width, height)), (GAP + place * (width + GAP), GAP))
    sheet.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)


def main() -> None:
    sampler, example = Sampler(), load_image(shipped("app") / "examples/ui.png")
    shots = [draw_page(seed, held_out=True, scale=1.0) for seed in range(PAGES)]
    with Browser() as browser:
        result = sampler.sample(example)
        save((example, draw_boxes(example, result.program), redrawn(result, browser)), "example.png")
        judged = []
        for shot in shots:
            result = sampler.sample(shot.image)
            figures = pooled([score_page(Truth.of_shot(shot), result.program, browser)])
            judged.append((figures.get("controls", 1) + figures["blocks_placed"], shot.image, result))
        _, typical, result = sorted(judged, key=lambda page: page[0])[PAGES // 2]
        save((typical, redrawn(result, browser)), "typical.png")
        small = typical.resize((typical.width * 3 // 5, typical.height * 3 // 5), Image.Resampling.BICUBIC)
        blurred = load_image(image_bytes(small, "JPEG", quality=20))
        save((blurred, redrawn(sampler.sample(blurred), browser)), "poor.png")


if __name__ == "__main__":
    main()
