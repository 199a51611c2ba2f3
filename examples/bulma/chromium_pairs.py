"""Have Chromium draw test pages of any kit with snippets, as pairs for `pix2code evaluate`.

The pages have the kit's unchanged CSS, native controls, this machine's fonts and words that training never sees.

    python chromium_pairs.py KIT_DIR OUT_DIR --count 200
"""

import io
import random
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from pix2code_tf.dsl import Box, Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, load_kit
from pix2code_tf.pairs import write_pair
from pix2code_tf.synth import random_program
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.own.compose import Composer
from pix2code_tf.synth.own.design import load_design
from pix2code_tf.synth.own.measure import with_boxes
from pix2code_tf.synth.own.pages import TALLEST, is_readable, random_window

WORDS = """
approve assign basket branch carrier checkout client contract coupon courier deadline deploy discount dispatch
estimate expense forecast freight harbour invoice journal ledger margin meeting merge milestone parcel partner
payroll pending permit pilot quarter quote receipt refund region release renew request revenue route salary
sample shelf shift supplier survey target tax ticket transfer vendor verify voucher warehouse by as if so up
"""
ATTEMPTS = 50
MEASURE = """() => [...document.querySelectorAll("[data-p2c]")].map(part => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return [part.dataset.p2c, [x, y, width, height]];
})"""


class OtherWords(Composer):
    def some_words(self, count: int) -> str:
        return " ".join(self.look.rng.choices(WORDS.split(), k=count)).capitalize() + "." * (count > 5)


def draw(
    kit: Kit, page: Page, density: float, rng: random.Random, file: Path
) -> tuple[bytes, Program] | None:
    """A screenshot and its label, or None if the page is too tall or its elements overlap."""
    design, program, window = load_design(kit), random_program(kit, rng), random_window(kit, rng)
    if not is_readable(program):
        return None
    composer = OtherWords(design, Look(rng, True, {}), browser=True)
    links = "".join(f'<link rel=stylesheet href="{(design.kit.folder / n).as_uri()}">' for n in kit.css)
    file.write_text(f"<!doctype html><meta charset=utf-8>{links}<body>{composer.page(program)}", "utf-8")
    page.set_viewport_size({"width": window.width, "height": window.height})
    page.emulate_media(color_scheme="dark" if window.dark else "light")
    page.goto(file.as_uri())
    height = page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollHeight)")
    if height > TALLEST:
        return None
    page.set_viewport_size({"width": window.width, "height": height})
    shown: dict[str, Box] = {}
    for key, rect in page.evaluate(MEASURE):
        if (box := Box(*rect)).w:
            shown[key] = box.union(shown.get(key, box))
    if not (boxed := with_boxes(program, shown, {}, Box(0, 0, window.width, height + 1))):
        return None
    label = composer.label(boxed).map(lambda node: replace(node, box=Box(*(v * density for v in node.box))))
    return page.screenshot(animations="disabled"), label


@click.command(help=__doc__)
@click.argument("kit_dir", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kit_dir: Path, out: Path, count: int, seed: int) -> None:
    if out.exists() and any(out.iterdir()):
        raise click.ClickException(f"{out}: is not empty. Give a new folder.")
    try:
        kit = load_design(load_kit(kit_dir)).kit
    except Pix2CodeError as error:
        raise click.ClickException(str(error)) from None
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        densities = (2, 3) if kit.device == "phone" else (1, 1.5, 2)
        pages = {
            density: browser.new_page(device_scale_factor=density, offline=True) for density in densities
        }
        for index in range(count):
            rng = random.Random(f"chromium {seed} {index}")
            density, file = rng.choice(densities), Path(scratch, "page.html")
            tries = (draw(kit, pages[density], density, rng, file) for _ in range(ATTEMPTS))
            if not (drawn := next(filter(None, tries), None)):
                raise click.ClickException(f"{kit_dir}: no page fits. Run `pix2code kit check` on it.")
            write_pair(out, f"{kit.name}-{seed}-{index:04}", Image.open(io.BytesIO(drawn[0])), drawn[1])
    click.echo(f"Wrote {count} pairs to {out}", err=True)


if __name__ == "__main__":
    main()
