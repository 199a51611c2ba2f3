"""Chooses the pages of a source and their sizes, and captures them."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache as remembered
from pathlib import Path
from random import Random

from benchmarks.pages.sources import HERE, Page, Source, offline_copy, read_pages, unpack
from pix2code_tf.browser import Browser, Shot
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text
from pix2code_tf.sampling.finds import LINES
from pix2code_tf.synth.assets import package_folder

FAMILIES = (
    "Roboto",
    "Open Sans",
    "Source Sans 3",
    "Nunito",
    "Montserrat",
    "DM Sans",
    "Jost",
    "Arimo",
    "PT Serif",
    "Bitter",
)
COMMON_FAMILIES = ("Inter", "Roboto", "Arimo", "Open Sans", "Source Sans 3")
WIDTHS = (360, 375, 390, 390, 412, 430, 600, 768, 900, 1024, 1200, 1280, 1280, 1366, 1440, 1600)
VALUES = (
    "Maria Okafor",
    "lee@example.com",
    "221 Harbour Road",
    "+1 555 0134",
    "Quarterly report",
    "1,250.00",
    "jsmith",
)
LEAST_FINDS = 8
LONG_PAGE = 6000  # points; dev has one
HEAD = f"<script>{read_text(HERE / 'mend.js')}</script>"


@dataclass(frozen=True)
class View:
    page: Page
    width: int
    height: int
    most: int | None = None
    scale: int = 1
    seed: int = 0  # if not 0, the page gets another font and some input at times


def scored_views(pages: list[Page], split: str) -> Iterator[View]:
    """By turns the page with the most fields and the first by the hash of its name, at desktop and phone size."""
    richest = sorted(pages, key=lambda page: -page.fields)
    hashed = sorted(pages, key=lambda page: hashlib.sha256(page.name.encode()).digest())
    for at, page in enumerate(
        dict.fromkeys(page for both in zip(richest, hashed, strict=True) for page in both)
    ):
        scale = 2 if split == "dev" and at == 2 else 1
        long = split == "dev" and page.name == "shards-demo"
        yield View(
            page, 1280, 800, LONG_PAGE if long else 1400 if split == "dev" and at % 2 == 0 else None, scale
        )
        yield View(page, 390, 844, 1688, scale)


def training_views(pages: list[Page], source: Source) -> Iterator[View]:
    """Pages at random widths, those with many fields more often."""
    rng = Random(source.package)
    weights = [1 + min(page.fields, 36) ** 0.5 for page in pages]
    for _ in range(2 * source.count):
        (at,) = rng.choices(range(len(pages)), weights)
        weights[at] /= 3
        width = rng.choice(source.widths or WIDTHS)
        most = 2400 if width < 1000 or pages[at].fields > 10 else 1400
        yield View(pages[at], width, rng.choice((720, 800, 900)), most, seed=rng.randrange(1, 2**31 - 1))


@remembered
def _fonts(cache: Path) -> dict[str, list[tuple[str, str]]]:
    """Each family's files, with their weights."""
    inter = unpack("@fontsource-variable/inter", cache) / "files/inter-latin-wght-normal.woff2"
    fonts = {"Inter": [(inter.as_uri(), "100 900")]}
    for family in FAMILIES:
        paths = package_folder(f"fontpkg_{family.lower().replace(' ', '_')}").glob("files/*.ttf")
        fonts[family] = [
            (path.as_uri(), "100 900" if "wght" in path.name else "700" if "Bold" in path.name else "400")
            for path in sorted(paths)
            if "Italic" not in path.name
        ]
    return fonts


def _shoot(browser: Browser, view: View, cache: Path, photos: list[str]) -> Shot | None:
    rng, fonts = Random(view.seed), _fonts(cache)
    browser.show(offline_copy(view.page, cache, HEAD), view.width, view.height, scale=view.scale)
    options = {
        "fonts": fonts,
        "usual": rng.choice([*fonts, *2 * COMMON_FAMILIES]) if view.seed else "Inter",
        "force": bool(view.seed) and rng.random() < 0.3,
        "photos": rng.sample(photos, min(len(photos), 6)),
        "seed": view.seed,
        "words": VALUES,
    }
    return browser.capture(view.most) if browser.page.evaluate("mend", options) else None


def _is_clear(shot: Shot) -> bool:
    """Whether there is enough on a page, and no menu lies open over much of its text."""
    lines = [
        find.score for find in shot.labels.finds if find.kind in LINES and find.box.h < 30 * shot.labels.scale
    ]
    return sum(find.score for find in shot.labels.finds) >= LEAST_FINDS and sum(lines) >= 0.8 * len(lines)


def capture(browser: Browser, source: Source, split: str, cache: Path) -> Iterator[tuple[str, Shot]]:
    """Up to `source.count` named shots, without broken, nearly empty or repeated ones."""
    from playwright.sync_api import Error

    pages = read_pages(source, cache)
    photos = [path.as_uri() for path in sorted(unpack(source.package, cache).rglob("*.jpg"))]
    kept: list[tuple[int, set[str]]] = []
    for view in training_views(pages, source) if split == "train" else scored_views(pages, split):
        try:
            shot = _shoot(browser, view, cache, photos)
        except (Pix2CodeError, Error):  # such as a page that leaves for another
            continue
        if shot is None or not _is_clear(shot):
            continue
        texts = {block.text for block in shot.blocks}
        if any(
            abs(width - view.width) < 100 and len(texts & other) > 0.9 * len(texts | other)
            for width, other in kept
        ):
            continue
        kept.append((view.width, texts))
        yield (
            re.sub(r"\W+", "-", f"{source.package} {len(kept):02} {view.page.name} {view.width}").strip("-"),
            shot,
        )
        if len(kept) == source.count:
            return
