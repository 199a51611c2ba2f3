import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw

from pix2code_tf import errors
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.sampling import images
from pix2code_tf.sampling.images import fit, load_fitted, load_image


def screen():
    image = Image.new("RGB", (96, 160), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 95, 31), fill=(40, 110, 200))
    pen.rectangle((16, 64, 47, 95), fill=(200, 80, 60))
    return image


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def error(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other, int))


def icc(space, connection, tags):
    """A minimal ICC version 2 profile."""
    tags = {b"wtpt": xyz(0.9642, 1, 0.8249)} | tags
    table, data = struct.pack(">I", len(tags)), b""
    for name, value in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(value))
        data += value + bytes(-len(value) % 4)
    size, device = struct.pack(">I", 128 + len(table + data)), b"prtr" if space == b"CMYK" else b"mntr"
    head = size + bytes(4) + b"\2\x10\0\0" + device + space + connection + bytes(12) + b"acsp"
    return (head.ljust(68, b"\0") + xyz(0.9642, 1, 0.8249)[8:]).ljust(128, b"\0") + table + data


def xyz(*values):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(v * 65536) for v in values))


def display_p3():
    levels = np.linspace(0, 1, 256)
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    curve = b"curv\0\0\0\0" + struct.pack(">I", 256) + (linear * 65535).round().astype(">u2").tobytes()
    primaries = {
        b"rXYZ": xyz(0.5151, 0.2412, -0.0011),
        b"gXYZ": xyz(0.2920, 0.6922, 0.0419),
        b"bXYZ": xyz(0.1571, 0.0666, 0.7841),
    }
    return icc(b"RGB ", b"XYZ ", primaries | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve))


def in_p3(image):
    return ImageCms.profileToProfile(image, ImageCms.createProfile("sRGB"), io.BytesIO(display_p3()))


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("BMP", "RGB"),
        ("GIF", "P"),
        ("TIFF", "RGB"),
        ("TIFF", "CMYK"),
    ],
)
def test_lossless_files_give_the_same_pixels(format, mode):
    loaded = load_image(saved(screen().convert(mode, palette=Image.Palette.ADAPTIVE), format))
    assert loaded.mode == "RGB"
    assert error(loaded, screen()).max() == 0


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("AVIF", "RGB")]
)
def test_lossy_files_give_nearly_the_same_pixels(format, mode):
    assert error(load_image(saved(screen().convert(mode), format, quality=95)), screen()).mean() < 2


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_sixteen_bits_are_scaled_not_clipped(mode):
    clean = screen().convert(mode)
    deep = np.asarray(clean).astype(np.uint16) * 257
    png = cv2.imencode(".png", deep[..., ::-1] if mode == "RGB" else deep)[1].tobytes()
    assert error(load_image(png), clean.convert("RGB")).max() == 0


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparent_parts_are_white(mode):
    image = Image.new("RGBA", (8, 8), (0, 0, 0, 0))
    image.putpixel((1, 1), (0, 0, 0, 255))
    image.putpixel((2, 2), (0, 0, 0, 128))
    loaded = load_image(saved(image.convert(mode)))
    assert error([loaded.getpixel((i, i))[0] for i in range(3)], [255, 0, 127]).max() <= 1


@pytest.mark.parametrize(("mode", "key"), [("RGB", (0, 0, 0)), ("L", 0), ("I;16", 0)])
def test_a_colour_key_is_white(mode, key):
    assert load_image(saved(Image.new(mode, (4, 4)), transparency=key)).getpixel((0, 0)) == (255, 255, 255)


def test_display_p3_becomes_srgb():
    wide = in_p3(screen())
    assert error(wide, screen()).max() > 10
    assert error(load_image(saved(wide, icc_profile=display_p3())), screen()).max() <= 2


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_profile_gives_each_pixel_of_flat_and_noisy_parts_its_own_colour(mode):
    image = screen().resize((500, 700))
    image.paste(
        Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 90, 3), np.uint8)), (410, 200)
    )
    expected = ImageCms.profileToProfile(image, io.BytesIO(display_p3()), ImageCms.createProfile("sRGB"))
    assert error(load_image(saved(image.convert(mode), icc_profile=display_p3())), expected).max() == 0


def test_loading_a_loaded_image_changes_nothing():
    once = load_image(saved(in_p3(screen()), icc_profile=display_p3()))
    assert error(load_image(once), once).max() == 0


def test_a_cmyk_profile_is_applied():
    ramp, identity = bytes(range(256)), struct.pack(">9i", *(65536 * np.eye(3, dtype=int)).flat)
    corners = bytes([255, 128, 128, 0, 128, 128] * 8)  # in Lab: only the black ink shows
    table = b"mft1\0\0\0\0" + bytes([4, 3, 2, 0]) + identity + ramp * 4 + corners + ramp * 3
    cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    loaded = load_image(saved(cyan, "TIFF", icc_profile=icc(b"CMYK", b"Lab ", {b"A2B0": table})))
    assert min(loaded.getpixel((0, 0))) > 250


@pytest.mark.parametrize(
    "profile", [b"not a profile", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()]
)
def test_a_broken_or_srgb_profile_changes_nothing(profile):
    assert error(load_image(saved(screen(), icc_profile=profile)), screen()).max() == 0


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "TIFF"])
@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
def test_exif_rotation_is_undone(format, orientation, degrees):
    exif = Image.Exif()
    exif[274] = orientation
    data = saved(screen().rotate(degrees, expand=True), format, exif=exif)
    assert error(load_image(data), screen()).mean() < 3
    assert load_fitted(data, (24, 40))[1] == screen().size


def test_a_rotation_that_follows_the_pixels_of_a_png_is_undone():
    exif = Image.Exif()
    exif[274] = 6
    chunk = b"eXIf" + exif.tobytes().removeprefix(b"Exif\0\0")
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    png = saved(screen().rotate(90, expand=True))
    assert error(load_image(png[:-12] + chunk + png[-12:]), screen()).max() == 0


@pytest.mark.parametrize("name", ["shot.jpg", "shot", "Écran 1 [final] #2.PNG", "-.pdf"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(saved(screen()))
    assert error(load_image(str(tmp_path / name)), screen()).max() == 0


def huge_png(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    small = saved(screen())
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n", "Export the page as PNG"),
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "an SVG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not an image of a known format"),
        (saved(screen(), "PCX"), "not an image of a known format"),
        (saved(screen())[:200], "cut short"),
        (saved(screen(), "JPEG")[:800], "cut short"),
        (huge_png(9000, 9000), "64 megapixels"),
        (huge_png(10_000, 10_000), "64 megapixels"),
        (huge_png(60_000, 60_000), "64 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.filterwarnings("error")
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, advice):
    (tmp_path / "shot.png").write_bytes(content)
    with pytest.raises(Pix2CodeError, match=rf"shot\.png: .*{advice}"):
        load_image(tmp_path / "shot.png")


def test_heic_without_its_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    images._heic_format.cache_clear()
    with pytest.raises(Pix2CodeError, match=r"HEIC.*pip install.*\[heic\]"):
        load_image(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(Pix2CodeError, match=r"gone\.png: no such file"):
        load_image(tmp_path / "gone.png")
    with pytest.raises(Pix2CodeError, match="a folder"):
        load_image(tmp_path)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from(images.FORMATS), st.integers(0, 300), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_loads_or_is_refused_cleanly(format, at, junk):
    data = bytearray(saved(screen().resize((12, 20)), format))
    data[at : at + len(junk)] = junk
    try:
        assert load_image(bytes(data)).mode == "RGB"
    except Pix2CodeError as refusal:
        assert str(refusal).startswith("the image: ")


def test_fit_averages_thin_lines_instead_of_dropping_them():
    stripes = np.zeros((700, 500, 3), np.uint8)
    stripes[:, ::2] = 255
    fitted = fit(Image.fromarray(stripes), (64, 96))
    assert (fitted.shape, fitted.dtype) == ((96, 64, 3), np.uint8)
    assert error(fitted, 127).mean() < 12


def test_load_fitted_agrees_with_loading_then_fitting():
    data = saved(in_p3(screen()), icc_profile=display_p3())
    assert error(load_fitted(data, (24, 40))[0], fit(load_image(data), (24, 40))).mean() < 0.5
