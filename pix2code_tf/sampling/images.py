"""Load a screenshot however it was saved (upright, in sRGB, on white), and stretch it for the network."""

import io
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import IO

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from pix2code_tf.errors import Pix2CodeError, require_extra
from pix2code_tf.sampling.png import read_plain_png

Source = str | Path | bytes | Image.Image
Frame = tuple[int, int, int, int]  # x, y, width and height

MAX_PIXELS = 64_000_000
# Pillow knows dozens more, some of which run other programs (EPS calls Ghostscript).
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "AVIF")

_BAND = 2**17  # pixels whose colours are converted at once
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_TOO_LARGE = f"larger than the limit of {MAX_PIXELS // 10**6} megapixels. Crop it or scale it down."

# Let Pillow reuse freed memory (blocks of up to 16 MB): fresh pages are a third of the time of a load.
Image.core.set_blocks_max(max(Image.core.get_blocks_max(), 8))


@dataclass(frozen=True)
class Decoded:
    """Upright RGB or RGBX pixels whose colour profile is yet to be applied, which costs more than decoding them."""

    pixels: Image.Image
    to_srgb: ImageCms.ImageCmsTransform | None

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.size

    def image(self) -> Image.Image:
        """The whole image, in sRGB."""
        return self._in_srgb(self.pixels)

    def fitted(self, size: tuple[int, int]) -> np.ndarray:
        """`fit` of `image()`, give or take the blend at edges: the profile is applied after shrinking."""
        return np.asarray(self._in_srgb(_stretch(self.pixels, size)))

    def cropped(self, frame: Frame, name: str) -> "Decoded":
        x, y, w, h = frame
        if min(x, y) < 0 or min(w, h) < 1 or x + w > self.size[0] or y + h > self.size[1]:
            raise Pix2CodeError(
                f"{name or 'the image'}: the crop {x},{y},{w},{h} (x, y, width, height) is not a part of its "
                f"{self.size[0]}x{self.size[1]} pixels"
            )
        return Decoded(self.pixels.crop((x, y, x + w, y + h)), self.to_srgb)

    def _in_srgb(self, image: Image.Image) -> Image.Image:
        if self.to_srgb:
            return _apply(self.to_srgb, image)
        return image if image.mode == "RGB" else image.convert("RGB")


def load_image(source: Source) -> Image.Image:
    """An upright RGB image in sRGB, with transparent parts on white."""
    return decode_image(source).image()


def load_fitted(source: Source, size: tuple[int, int]) -> tuple[np.ndarray, tuple[int, int]]:
    """The network's input and the upright image's size, without the cost of the whole image in sRGB."""
    decoded = decode_image(source)
    return decoded.fitted(size), decoded.size


def fit(image: Image.Image, size: tuple[int, int]) -> np.ndarray:
    """An RGB image stretched to `size` (width, height), as uint8 of shape (height, width, 3)."""
    return np.asarray(_stretch(image, size))


def _stretch(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Average blocks of floor(side / new side) pixels, then resize with an antialiased bilinear filter."""
    return image.resize(size, Image.Resampling.BILINEAR, reducing_gap=1.0)


def decode_image(source: Source) -> Decoded:
    """Read `source` by its content, whatever its name. A file that cannot be used raises `Pix2CodeError`."""
    name = source if isinstance(source, str | Path) else "the image"
    try:
        with ExitStack() as files:
            if isinstance(source, Image.Image):
                image = _checked(source)
            elif isinstance(source, bytes):
                image = _open(io.BytesIO(source))
            else:
                image = _open(files.enter_context(Path(source).open("rb")))
            image.load()
            return _normalise(image)
    except Pix2CodeError as error:
        problem = str(error)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        problem = _TOO_LARGE
    except FileNotFoundError:
        problem = "no such file. Check the path."
    except (
        OSError,
        SyntaxError,
        ValueError,
        EOFError,
        RuntimeError,
        TypeError,
    ) as error:  # Pillow, on bad data
        if isinstance(source, str | Path) and Path(source).is_dir():
            problem = f"a folder. Name the images in it, as in {Path(name) / '*.png'}"
        else:
            problem = (
                getattr(error, "strerror", "") or f"damaged or cut short ({error}). Save or copy it again."
            )
    raise Pix2CodeError(f"{name}: {problem}")


def _open(file: IO[bytes]) -> Image.Image:
    if not file.seekable():  # a pipe
        file = io.BytesIO(file.read())
    head = file.read(1024)
    is_heic = head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS and b"avif" not in head[:64]
    try:
        image = _checked(Image.open(file, formats=[_heic_format()] if is_heic else FORMATS))
    except UnidentifiedImageError:
        if not head:
            problem = "the file is empty. Save or copy it again."
        elif head.startswith(b"%PDF"):
            problem = "a PDF, not an image. Export the page as PNG."
        elif b"<svg" in head:
            problem = "an SVG drawing, not pixels. Export it as PNG, or take a screenshot of it."
        else:
            problem = f"damaged, or not an image of a known format ({', '.join(FORMATS)}). Save it as PNG."
        raise Pix2CodeError(problem) from None
    return read_plain_png(image, file) or image


def _checked(image: Image.Image) -> Image.Image:
    if image.width * image.height > MAX_PIXELS:
        raise Pix2CodeError(f"{image.width}x{image.height} is {_TOO_LARGE}")
    if 0 in image.size:
        raise Pix2CodeError("has no pixels")
    return image


@cache
def _heic_format() -> str:
    try:
        require_extra("heic", "pillow_heif")
    except Pix2CodeError as error:
        raise Pix2CodeError(f"a HEIC image. Save it as PNG; to read it as it is, {error}") from None
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return "HEIF"


def _normalise(image: Image.Image) -> Decoded:
    profile = image.info.get("icc_profile")
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = _to_8_bits(image)
    if image.mode in ("CMYK", "L") and not image.has_transparency_data:
        transform = _transform(profile, image.mode)
        return Decoded(transform.apply(image) if transform else image.convert("RGB"), None)
    return Decoded(_on_white(image), _transform(profile, "RGB"))


def _to_8_bits(image: Image.Image) -> Image.Image:
    """Deep grey, which Pillow's own conversion would clip to white."""
    values = np.asarray(image)
    grey = (values * (255.0 if image.mode == "F" else 1 / 257)).round().clip(0, 255).astype(np.uint8)
    if "transparency" in image.info:
        grey[values == image.info["transparency"]] = 255
    return Image.fromarray(grey)


def _on_white(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = image.getchannel("A")
        if np.asarray(alpha).min() < 255:
            page = Image.new("RGB", image.size, "white")
            page.paste(image, mask=alpha)
            return page
    return image if image.mode in ("RGB", "RGBX") else image.convert("RGB")


def _apply(transform: ImageCms.ImageCmsTransform, image: Image.Image) -> Image.Image:
    """A screen is mostly runs of one colour, so only the first pixel of each is transformed."""
    result, rows = Image.new("RGB", image.size), max(_BAND // image.width, 1)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels = _packed(band)
        starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
        colours = _packed(transform.apply(_unpacked(pixels[starts], (len(starts), 1))))
        result.paste(_unpacked(colours.repeat(np.diff(starts, append=len(pixels))), band.size), (0, top))
    return result


def _packed(image: Image.Image) -> np.ndarray:
    """A number for each pixel."""
    return np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)


def _unpacked(pixels: np.ndarray, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, pixels.data, "raw", "RGBX")


@lru_cache(maxsize=16)
def _transform(profile: bytes | None, mode: str) -> ImageCms.ImageCmsTransform | None:
    """From `profile` to sRGB; None where that changes nothing, or the profile is unusable, as browsers do."""
    if not profile:
        return None
    try:
        # Without its one-pixel cache, a transform can serve several threads.
        transform = ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB", flags=ImageCms.Flags.NOCACHE
        )
    except ImageCms.PyCMSError:
        return None
    if mode == "RGB":
        probe = np.mgrid[0:256:51, 0:256:51, 0:256:51].reshape(3, 1, -1).transpose(1, 2, 0).astype(np.uint8)
        if np.abs(np.asarray(transform.apply(Image.fromarray(probe))) - probe.astype(int)).max() <= 1:
            return None
    return transform
