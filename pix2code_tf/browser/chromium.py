"""One offline Chromium page, which shows HTML and captures it with its labels."""

from __future__ import annotations

import base64
import io
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from pix2code_tf.browser.shot import Shot, make_shot
from pix2code_tf.errors import Pix2CodeError, require_extra

if TYPE_CHECKING:
    from playwright.sync_api import Browser as Chromium
    from playwright.sync_api import BrowserContext, Playwright

VARIABLE = "PIX2CODE_CHROMIUM"
PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CHANNELS = ("chrome", "msedge", None)  # None is the Chromium that `playwright install` brings
ARGUMENTS = (
    "--disable-gpu",
    "--disable-lcd-text",
    "--allow-file-access-from-files",  # fonts, masks and modules in other local files
    "--host-resolver-rules=MAP * ~NOTFOUND",  # for what a context's `offline` does not cover
)
HERE = files(__package__)
BLANK = Path(str(HERE / "blank.html")).as_uri()  # only a file: page may load file: URLs
SCRIPT = "".join(
    (HERE / f"{name}.js").read_text("utf-8") for name in ("settle", "sight", "lines", "controls", "label")
)


class Browser:
    """Use as `with Browser() as browser: browser.shoot(html, 390, 844)`. Pages reach no network."""

    _dark: bool

    def __enter__(self) -> Browser:
        require_extra("train", "playwright")
        from playwright.sync_api import sync_playwright

        with ExitStack() as stack:
            chromium = launch(stack.enter_context(sync_playwright()), ARGUMENTS)
            stack.callback(chromium.close)
            context = chromium.new_context(no_viewport=True, offline=True, service_workers="block")
            context.add_init_script(
                f"window.pix2code = (() => {{{SCRIPT}; return {{settle, pin, label}}}})()"
            )
            self._open_page(context)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def shoot(
        self,
        page: str | Path,
        width: int,
        height: int,
        *,
        scale: float = 1.0,
        most: int | None = None,
        dark: bool = False,
    ) -> Shot:
        """Capture HTML, or an HTML file: the viewport, or with `most` the page up to that many points high."""
        self.show(page, width, height, scale=scale, dark=dark)
        return self.capture(most)

    def show(
        self, page: str | Path, width: int, height: int, *, scale: float = 1.0, dark: bool = False
    ) -> None:
        """The first half of `shoot`, for callers that work on `self.page` before they capture it."""
        self._name = str(page) if isinstance(page, Path) else "the page"
        with self._failures():
            self._resize(width, height, scale)
            if dark != self._dark:
                self.page.emulate_media(color_scheme="dark" if dark else "light")
                self._dark = dark
            if isinstance(page, Path):
                self.page.goto(page.resolve().as_uri())
                return
            if self.page.url != BLANK or "<script" in page:  # a script needs globals of its own
                self.page.goto(BLANK)
            self.page.set_content(page)

    def capture(self, most: int | None = None) -> Shot:
        width, height, scale = self._size
        with self._failures():
            needed = self._call("settle", most is not None)
            if most is not None and min(needed, most) > height:
                self._resize(width, min(needed, most), scale)
                self._call("pin")
            snapshot = self._devtools.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
            tree = self._call("label", _pseudo_elements(snapshot))
            png = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        return make_shot(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), tree, scale)

    def _open_page(self, context: BrowserContext) -> None:
        self.page, self._dark = context.new_page(), False
        self._devtools = context.new_cdp_session(self.page)  # Playwright alone fixes the scale per context

    def _resize(self, width: int, height: int, scale: float) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self._devtools.send("Emulation.setDeviceMetricsOverride", metrics)
        self._size = width, height, scale

    def _call(self, function: str, argument: object = None) -> Any:
        # As JSON text, since Playwright is slow to convert nested values.
        script = f"async (json) => JSON.stringify(await pix2code.{function}(JSON.parse(json)) ?? null)"
        return json.loads(self.page.evaluate(script, json.dumps(argument)))

    @contextmanager
    def _failures(self) -> Iterator[None]:
        from playwright.sync_api import Error

        try:
            yield
        except Error as error:
            with suppress(Error):  # the page may have crashed, or still be on its way to an error page
                self.page.close()
                self._open_page(self.page.context)
            cause = error.message.splitlines()[0]
            raise Pix2CodeError(f"{self._name}: Chromium could not draw it ({cause})") from None


def launch(playwright: Playwright, arguments: Sequence[str]) -> Chromium:
    """The browser that `VARIABLE` names, or else the first that starts."""
    from playwright.sync_api import Error

    chosen = os.environ.get(VARIABLE)
    ways: list[dict[str, Any]] = [{"executable_path": chosen}]
    if not chosen:
        ways = [{"executable_path": path} for path in map(shutil.which, PROGRAMS) if path]
        ways += [{"channel": channel} for channel in CHANNELS]
    causes = []
    for way in ways:
        try:
            return playwright.chromium.launch(args=arguments, **way)
        except Error as error:
            causes.append(error.message.splitlines()[0])
    raise Pix2CodeError(
        f"this needs Chromium or Chrome, and none would start ({causes[0]}). "
        f"Install one, run `playwright install chromium`, or set {VARIABLE} to its path."
    )


def _pseudo_elements(snapshot: dict[str, Any]) -> dict[str, list[Any]]:
    """For each ::before and ::after, the boxes of its owner, itself and its content. No web API gives them."""
    strings, document = snapshot["strings"], snapshot["documents"][0]
    nodes, layout = document["nodes"], document["layout"]
    # A pseudo-element's own box comes before those of its content.
    boxes = dict(zip(reversed(layout["nodeIndex"]), reversed(layout["bounds"]), strict=True))
    contents = dict(zip(layout["nodeIndex"], layout["bounds"], strict=True))
    found: dict[str, list[Any]] = {}
    for node, kind in zip(nodes["pseudoType"]["index"], nodes["pseudoType"]["value"], strict=True):
        owner = nodes["parentIndex"][node]
        if node in boxes and owner in boxes and strings[kind] in ("before", "after"):
            key = f"{strings[nodes['nodeName'][owner]]}::{strings[kind]}"
            found.setdefault(key, []).append([boxes[owner], boxes[node], contents[node]])
    return found
