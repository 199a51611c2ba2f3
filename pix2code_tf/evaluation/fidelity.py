"""How closely a general model's results resemble their screenshots.

with Browser() as browser:
    ratios = score_page(Truth.of_pair(pair, kit), predicted, browser)
print(pooled([ratios])["controls"])
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from pix2code_tf.browser import Browser, Shot
from pix2code_tf.dsl import Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.evaluation.blocks import compare_blocks
from pix2code_tf.evaluation.elements import ROLES, compare_elements
from pix2code_tf.evaluation.pictures import embedded
from pix2code_tf.evaluation.ratio import Ratio, pooled
from pix2code_tf.evaluation.truth import Truth
from pix2code_tf.kits import Kit
from pix2code_tf.pairs import Pair, find_images, find_pairs
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.sampler import Result, Sampler
from pix2code_tf.targets import compile_program

SHOWN = 100  # pages whose pictures are kept for the report
OVERFLOW = 2  # a redrawing is captured up to this many times as high as its input

# Each figure's key and its name for people.
FIGURES = {
    "controls": "Controls, F1",
    "controls_strict": "  with the doubtful ones",
    "words": "Words, F1",
    "words_strict": "  with their punctuation",
    "block_match": "Block match, by area",
    "block_text": "  text",
    "block_position": "  position",
    "block_colour": "  colour",
    "blocks_found": "Blocks matched",
    "blocks_placed": "  in text and place",
    "nesting": "Nesting, F1",
    "order": "Reading order",
    **{role: f"F1 of {role}" for role in ROLES},
}
HEADLINE = ("controls", "words", "block_match", "blocks_placed")


def redraw(program: Program, kit: Kit, size: tuple[int, int], scale: float, browser: Browser) -> Shot:
    """`program` compiled to HTML, in a window that has `size` pixels."""
    width, height = (max(1, round(side / scale)) for side in size)
    html = compile_program(program, "html", kit=kit).text
    return browser.shoot(html, width, height, scale=scale, most=OVERFLOW * height)


def score_page(truth: Truth, predicted: Program, browser: Browser | None = None) -> dict[str, Ratio]:
    """One page's `FIGURES`, to be read with `pooled`. Those of blocks need a browser."""
    if browser is None or truth.labels is None:
        return compare_elements(truth, predicted)
    return _score(truth, predicted, redraw(predicted, truth.kit, truth.size, truth.labels.scale, browser))


def _score(truth: Truth, predicted: Program, redrawn: Shot) -> dict[str, Ratio]:
    return compare_elements(truth, predicted) | (compare_blocks(truth, redrawn) if truth.labels else {})


@dataclass(frozen=True)
class Page:
    image: Path
    ratios: dict[str, Ratio]  # empty without a label
    warnings: list[str]

    def headline(self) -> dict[str, float]:
        figures = pooled([self.ratios])
        return {key: figures[key] for key in HEADLINE if key in figures}

    def rank(self) -> float:
        figures = self.headline()
        return sum(figures.values()) / len(figures) if figures else 1


@dataclass
class Fidelity:
    pages: list[Page] = field(default_factory=list)
    shown: list[tuple[Page, str, str]] = field(default_factory=list)  # the worst, with input and redrawing
    problems: list[str] = field(default_factory=list)  # a message for each file that was left out

    @property
    def screens(self) -> int:
        return len(self.pages)

    def add(self, page: Page, redrawn: Image.Image | None) -> None:
        self.pages.append(page)
        if redrawn and (len(self.shown) < SHOWN or page.rank() < self.shown[-1][0].rank()):
            self.shown.append((page, embedded(load_image(page.image)), embedded(redrawn)))
            self.shown = sorted(self.shown, key=lambda kept: kept[0].rank())[:SHOWN]

    def figures(self) -> dict[str, float]:
        """Those of `FIGURES` that could be measured."""
        return pooled(page.ratios for page in self.pages)

    def rows(self) -> list[tuple[str, str]]:
        """The figures as people read them."""
        figures = self.figures()
        rows = [(name, f"{figures[key]:.1%}") for key, name in FIGURES.items() if key in figures]
        return [("Screens", str(self.screens)), *rows]

    def to_json(self) -> dict[str, Any]:
        return {
            "screens": self.screens,
            **dict.fromkeys(FIGURES) | self.figures(),
            "pages": [
                {"image": str(page.image)} | page.headline() for page in sorted(self.pages, key=Page.rank)
            ],
            "problems": self.problems,
        }


def measure_fidelity(folder: Path | str, sampler: Sampler, *, pictures: bool = False) -> Fidelity:
    """Score a general model on the pairs in and below `folder`. Bad ones are left out, and named in `problems`.

    With `pictures`, inputs and redrawings are kept for the report, and the folder may hold screenshots alone.
    """
    pairs, problems = find_pairs(Path(folder))
    inputs: dict[Path, Pair | None] = {pair.image: pair for pair in pairs}
    if not pairs and (images := find_images(Path(folder))):
        if not pictures:
            raise Pix2CodeError(
                f"{folder}: no screenshot has a .gui file, so there is nothing to score. "
                "Use --report FILE.html to see each beside its redrawing."
            )
        inputs, problems = dict.fromkeys(images), []
    fidelity = Fidelity(problems=problems)
    with Browser() as browser:
        for (image, pair), result in zip(inputs.items(), sampler.sample_many(inputs), strict=True):
            try:
                if isinstance(result, Pix2CodeError):
                    raise result
                ratios, redrawn = _judge(result, pair, browser)
                fidelity.add(Page(image, ratios, result.warnings), redrawn.image if pictures else None)
            except Pix2CodeError as error:
                problems.append(
                    str(error) if str(image.with_suffix("")) in str(error) else f"{image}: {error}"
                )
    return fidelity


def _judge(result: Result, pair: Pair | None, browser: Browser) -> tuple[dict[str, Ratio], Shot]:
    truth = pair and Truth.of_pair(pair, result.kit)
    guessed = result.size[0] / (result.program.look.get("width") or result.size[0])
    scale = truth.labels.scale if truth and truth.labels else guessed
    redrawn = redraw(result.program, result.kit, result.size, scale, browser)
    return _score(truth, result.program, redrawn) if truth else {}, redrawn
