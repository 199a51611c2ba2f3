"""Draw docs/example.png: an example screenshot, the boxes found in it, and the result drawn by Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from pix2code_tf import Sampler
from pix2code_tf.files import shipped
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.overlay import draw_boxes

GAP = 40

screenshot = load_image(shipped("app") / "examples/ios.png")
result = Sampler("ios", scale=2).sample(screenshot)
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    viewport = {"width": screenshot.width // 2, "height": screenshot.height // 2}
    page = browser.new_page(viewport=viewport, device_scale_factor=2)
    page.set_content(result.code("html"))
    redrawn = Image.open(io.BytesIO(page.screenshot()))

sheet = Image.new("RGB", (3 * screenshot.width + 4 * GAP, screenshot.height + 2 * GAP), "#d8dbe0")
for place, panel in enumerate((screenshot, draw_boxes(screenshot, result.program), redrawn)):
    sheet.paste(panel, (GAP + place * (screenshot.width + GAP), GAP))
sheet.reduce(2).save(Path(__file__).parent.parent / "docs/example.png", optimize=True)
