"""Fonts, and the folders of the packages that hold fonts and icons. Those packages are never imported."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pix2code_tf.errors import require_extra
from pix2code_tf.synth import renderer
from pix2code_tf.synth.look import Look

# Family: weight. Inter comes with the renderer, and each of the others from the package fontpkg-<family>.
FONTS = {
    **{"Inter": 4, "Roboto": 3, "Arimo": 3, "Open Sans": 2, "Source Sans 3": 1, "Nunito": 1, "Montserrat": 1},
    **{"DM Sans": 1, "Jost": 1, "PT Serif": 1.5, "Bitter": 0.5, "Inconsolata": 0.5},
}
HANDWRITING = {"Caveat": 3, "Kalam": 3, "Shadows Into Light": 3, "Nunito": 0.5, "Arimo": 0.5}
HELD_OUT_FONTS = ("Manrope", "Karla", "Lora")
HELD_OUT_HANDWRITING = ("Delius",)


def package_folder(name: str) -> Path:
    require_extra("train", name)
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def font(look: Look, sketch: bool) -> str:
    if look.held_out:
        return look.pick("font", HELD_OUT_HANDWRITING if sketch else HELD_OUT_FONTS)
    return look.pick("font", HANDWRITING if sketch else FONTS)


@cache
def register_fonts() -> None:
    families = sorted({*FONTS, *HANDWRITING, *HELD_OUT_FONTS, *HELD_OUT_HANDWRITING} - {"Inter"})
    folders = [package_folder(f"fontpkg_{family.lower().replace(' ', '_')}") for family in families]
    paths = [path for folder in folders for path in sorted(folder.glob("files/*.ttf"))]
    renderer.register_fonts([path.read_bytes() for path in paths if "Italic" not in path.name])


@cache
def letter_width(family: str) -> float:
    """The mean width of a letter of running text, in ems."""
    register_fonts()
    sample = "Show new messages and Download photos"
    return renderer.text_width(sample, family, 100) / 100 / len(sample)
