import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from pix2code_tf.files import shipped

IOS, ANDROID = (shipped("app") / f"examples/{name}.png" for name in ("ios", "android"))


def imported(*arguments):
    """The packages that a command loads."""
    script = "import sys; from pix2code_tf.cli import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return set(
        subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1].decode().split()
    )


def test_sampling_loads_no_tensorflow_and_without_text_no_ocr_and_help_nothing_heavy():
    assert {"tensorflow", "keras", "onnxruntime"} & imported("sample", IOS) == {"onnxruntime"}
    assert not {"rapidocr", "onnxruntime"} & imported("sample", IOS, "--no-text")
    assert not {"numpy", "PIL", "jinja2"} & imported("--help")


def test_a_bad_file_is_named_and_the_others_are_still_done(pix2code, tmp_path):
    (tmp_path / "a.png").write_bytes(b"%PDF-1.7")
    printed = pix2code(
        "sample", tmp_path / "a.png", IOS, tmp_path / "gone.png", "--json", "--no-text", check=False
    )
    assert [json.loads(line)["image"] for line in printed.stdout.splitlines()] == [str(IOS)]
    assert "a.png: a PDF" in printed.stderr and "gone.png: no such file" in printed.stderr


def test_inputs_with_one_stem_get_a_file_and_an_overlay_each(pix2code, tmp_path):
    other = shutil.copy(ANDROID, tmp_path / "ios.png")
    printed = pix2code(
        "sample", IOS, other, "--model", "ios", "--no-text", "--overlay", "--out", tmp_path / "out"
    )
    assert printed.stdout == ""
    assert (tmp_path / "out/ios.gui").read_text(encoding="utf-8").startswith("stack {")
    assert (tmp_path / "out/ios-2.gui").read_bytes() != (tmp_path / "out/ios.gui").read_bytes()
    assert Image.open(tmp_path / "out/ios-2.boxes.png").size == Image.open(ANDROID).size


def test_a_piped_image_gives_what_its_file_gives_with_the_general_model(pix2code):
    with IOS.open("rb") as file:
        piped, named = map(json.loads, pix2code("sample", "-", IOS, "--json", stdin=file).stdout.splitlines())
    assert piped["model"] == "ui" and piped["elements"] and piped == named | {"image": "-"}


@pytest.mark.parametrize(
    ("crop", "message"), [("1,2,3", "x, y, width and height"), ("0,0,9999,9", "not a part")]
)
def test_a_wrong_crop_is_explained(pix2code, crop, message):
    assert message in pix2code("sample", IOS, "--crop", crop, "--no-text", check=False).stderr


@pytest.mark.parametrize("target", ["html", "swiftui"])
def test_sample_then_compile_gives_the_code_that_sample_gives(pix2code, tmp_path, target):
    pix2code("sample", IOS, "--out", tmp_path)
    assert (
        pix2code("compile", tmp_path / "ios.gui", "--to", target).stdout
        == pix2code("sample", IOS, "--to", target).stdout
    )
