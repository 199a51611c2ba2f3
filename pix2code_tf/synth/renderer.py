"""HTML to pixels and element boxes. The only module that knows the engine, blitz-py."""

from pix2code_tf.errors import require_extra

require_extra("train", "blitz_py", "fontTools")

import blitz_py  # noqa: E402
from PIL import Image  # noqa: E402

from pix2code_tf.dsl import Box  # noqa: E402

_NOWHERE = "https://kit.invalid/"  # the engine fetches nothing, but panics at a relative URL without a base


class Layout:
    """A page that is laid out but not yet painted. `boxes` are in points, by element id."""

    def __init__(self, html: str, width: int, height: int, scale: float, dark: bool = False) -> None:
        scheme = "dark" if dark else "light"
        self._page = blitz_py.Template(
            html, width=width, height=height, scale=scale, color_scheme=scheme, base_url=_NOWHERE
        )
        self.boxes = {key: Box(*box) for key, box in self._page.boxes().items()}

    def fill(self, key: str, html: str) -> None:
        """Replace what the element with this id holds."""
        self._page.set_html(key, html)

    def set_attribute(self, key: str, name: str, value: str) -> None:
        self._page.set_attribute(key, name, value)

    def paint(self) -> Image.Image:
        width, height, pixels = self._page.render_rgba()
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGBX")


def register_fonts(files: list[bytes]) -> None:
    blitz_py.register_fonts(files)


def text_width(text: str, family: str, size: float) -> float:
    return blitz_py.measure_text(text, font_size=size, font_family=family)[0]
