"""The usual screenshot, an 8-bit colour PNG, decoded by libspng in half of Pillow's time."""

import io
from typing import IO

import imagecodecs
from PIL import Image, PngImagePlugin

_MAX_BYTES = 64 * 2**20  # the file is held whole
_OPAQUE = 0xFF000000  # an RGBA pixel as a little-endian number is at least this


def read_plain_png(opened: Image.Image, file: IO[bytes]) -> Image.Image | None:
    """What `opened.load()` would give, but RGBX for an opaque RGBA. None leaves any other file to Pillow."""
    if not isinstance(opened, PngImagePlugin.PngImageFile) or "transparency" in opened.info:
        return None
    if [tile.args for tile in opened.tile] not in (["RGB"], ["RGBA"]):
        return None
    if file.seek(0, io.SEEK_END) > _MAX_BYTES:
        return None
    file.seek(0)
    content = file.read()
    if not _ends_with_pixels(content):
        return None
    try:
        pixels = imagecodecs.spng_decode(content)
    except imagecodecs.SpngError:  # Pillow forgives more, and else says what is wrong
        return None
    mode = "RGBX" if opened.mode == "RGBA" and pixels.view("<u4").min() >= _OPAQUE else opened.mode
    image = Image.frombuffer(mode, opened.size, pixels, "raw", mode, 0, 1)
    image.info = opened.info
    return image


def _ends_with_pixels(content: bytes) -> bool:
    """Pillow has read only the chunks before the pixels, and one after them might say which way is up."""
    name = content.rfind(b"IDAT")
    end = name + 8 + int.from_bytes(content[name - 4 : name])  # a chunk: length, name, data, checksum
    return content[end + 4 : end + 8] == b"IEND"
