"""Images that a kit cannot express: other kinds of page, photos, blanks, and the other class of device."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.heldout.browser import DISPLAYS, MODULES, Browser
from benchmarks.heldout.pages import Table, matching
from pix2code_tf.files import read_text

PAGES, PHOTOS, OTHER_DEVICE = 60, 15, 20
BLANKS = ("white", "black", "#f2f2f7", "#121212", "#3f51b5")
_GOVUK = "govuk-frontend/dist/govuk"
_GOVUK_FORMS = (
    "input",
    "date-input",
    "select",
    "textarea",
    "table",
    "summary-list",
    "task-list",
    "file-upload",
)
_GOVUK_OTHERS = (
    "breadcrumbs",
    "panel",
    "notification-banner",
    "error-summary",
    "pagination",
    "inset-text",
    "button",
)


def _govuk_page(rng: Random) -> str:
    """A service page made of GOV.UK's own examples of its components."""

    def example(component: str) -> str:
        fixtures = json.loads(read_text(MODULES / _GOVUK / "components" / component / "fixtures.json"))
        return rng.choice([fixture["html"] for fixture in fixtures["fixtures"] if not fixture["hidden"]])

    parts = [rng.choice(_GOVUK_OTHERS), *rng.sample(_GOVUK_FORMS, 4), rng.choice(_GOVUK_OTHERS)]
    return (
        f'<!doctype html><link rel="stylesheet" href="/{_GOVUK}/govuk-frontend.min.css">'
        f'<body class="govuk-template__body">{example("header")}'
        f'<main class="govuk-width-container govuk-main-wrapper">{"".join(map(example, parts))}</main>'
    )


def foreign_images(
    browser: Browser, device: str, split: Table, other_device: Sequence[Path]
) -> Iterator[tuple[str, Image.Image]]:
    """Images named `SOURCE_NUMBER`. `other_device` holds screenshots of kits for the other class of device."""
    rng = Random(f"foreign {device}")
    pages = [page for page in matching(*split["pages"]) if Path(page).name not in split["expressible"]]
    pages = rng.sample(pages, min(PAGES, len(pages)))
    for number in range(len(pages) + split["govuk_pages"]):
        browser.resize(*rng.choice(DISPLAYS[device]))
        if number < len(pages):
            browser.visit(pages[number])
        else:
            browser.show(_govuk_page(rng))
        yield f"page_{number:02}", browser.screenshot()
    for number, photo in enumerate(rng.sample(matching(*split["photos"]), PHOTOS)):
        yield f"photo_{number:02}", Image.open(MODULES / photo).convert("RGB")
    for number, color in enumerate(BLANKS):
        width, height, _ = rng.choice(DISPLAYS[device])
        yield f"blank_{number:02}", Image.new("RGB", (width, height), color)
    for number, path in enumerate(rng.sample(other_device, min(OTHER_DEVICE, len(other_device)))):
        yield f"device_{number:02}", Image.open(path).convert("RGB")
