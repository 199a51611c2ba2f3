"""A kit's own fonts. They are registered once, as the engine would decode an @font-face for every screen."""

import io
from pathlib import Path

from fontTools.ttLib import TTFont

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.synth import assets, renderer

_FAMILY_NAMES = (1, 16)  # records of a font's name table


def register_font(family: str, path: Path) -> None:
    if family in assets.FONTS:  # there already, and the built-in looks must not change
        return
    file = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(path.read_bytes()), recalcBBoxes=False)
        for record in font["name"].names:
            if record.nameID in _FAMILY_NAMES:
                record.string = family
        font.flavor = None  # the engine registers no WOFF
        font.save(file)
    except Exception:  # fontTools has no one error for a damaged file
        raise Pix2CodeError(f"{path}: not a font that can be read. Replace or remove it.") from None
    renderer.register_fonts([file.getvalue()])
