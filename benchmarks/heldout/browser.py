"""One Chromium page that can load the benchmark's own files and nothing else."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from PIL import Image
from playwright.sync_api import Page, Route, sync_playwright

from pix2code_tf.browser.chromium import launch
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"
ORIGIN = "http://heldout.invalid/"  # answered from MODULES by `_answer`; no request leaves the browser

# Width, height and pixel density.
DISPLAYS = {
    "phone": [
        (360, 740, 1),
        (360, 780, 2),
        (375, 667, 2),
        (390, 844, 3),
        (393, 852, 1.5),
        (412, 915, 2),
        (430, 932, 1),
    ],
    "desktop": [
        (1024, 768, 1),
        (1200, 690, 2),
        (1280, 720, 1),
        (1280, 800, 1.5),
        (1366, 768, 1),
        (1440, 900, 1),
        (1920, 1080, 1),
    ],
}


class Browser:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._devtools = page.context.new_cdp_session(page)  # Playwright alone fixes the density per context

    def resize(self, width: float, height: float, density: float) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        self._devtools.send("Emulation.setDeviceMetricsOverride", metrics)

    def show(self, html: str) -> None:
        self.page.goto(ORIGIN)
        self.page.set_content(html)
        self._settle()

    def visit(self, file: str) -> None:
        self.page.goto(ORIGIN + file)
        self._settle()

    def _settle(self) -> None:
        self.page.add_style_tag(
            content="*, ::before, ::after { transition: none !important; animation: none !important }"
        )
        self.page.evaluate("async () => { document.body.offsetHeight; await document.fonts.ready }")

    def screenshot(self) -> Image.Image:
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")


def _answer(route: Route) -> None:
    url = route.request.url
    # Demo pages go without their scripts, which animate and would make pictures differ from run to run.
    if not url.startswith(ORIGIN) or route.request.resource_type == "script":
        route.abort()
    elif (path := inside(MODULES, unquote(urlsplit(url).path[1:]))).is_file():
        route.fulfill(path=path)
    else:
        route.fulfill(body="<!doctype html>", content_type="text/html")


@contextmanager
def open_browser() -> Iterator[Browser]:
    if not MODULES.is_dir():
        raise Pix2CodeError(f"{MODULES} is missing. Run: npm install --prefix {HERE}")
    with sync_playwright() as playwright:
        chromium = launch(playwright, ["--disable-gpu"])
        page = chromium.new_page(no_viewport=True, offline=True, reduced_motion="reduce")
        page.route("**/*", _answer)
        yield Browser(page)
        chromium.close()
