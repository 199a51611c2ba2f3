import json

import numpy as np
import pytest
from PIL import Image

from pix2code_tf.data.examples import Example, Label, vary
from pix2code_tf.data.folder import PairFolder, split
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.recipes import Architecture


def write(folder, count):
    for number in range(count):
        Image.new("RGB", (40, 60), (number, 0, 0)).save(folder / f"{number}.png")
        (folder / f"{number}.gui").write_text("stack { row { img } }", encoding="utf-8")


def read(folder):
    return PairFolder(folder, load_kit("ios"), Architecture(size=(32, 32)))


def test_every_bad_file_is_named_at_once(tmp_path):
    write(tmp_path, 5)
    boxes = [{"kind": kind, "box": [80, 10, 20, 20]} for kind in ("stack", "row", "img")]
    (tmp_path / "4.json").write_text(json.dumps({"elements": boxes}), encoding="utf-8")
    (tmp_path / "0.gui").unlink()
    (tmp_path / "1.png").unlink()
    (tmp_path / "2.png").write_bytes(b"")
    (tmp_path / "3.gui").write_text("stack {\n btn }", encoding="utf-8")
    with pytest.raises(Pix2CodeError) as error:
        read(tmp_path)
    for part in (
        "0.png: no .gui file",
        "4.json: a box is empty or outside the 40x60 image",
        "1.gui: no image",
        "2.png: the file is empty",
        "3.gui:2:2: unknown element",
    ):
        assert part in str(error.value)


def test_upper_case_extensions_and_hidden_files_change_nothing(tmp_path):
    write(tmp_path, 3)
    clean = read(tmp_path).digest
    (tmp_path / "0.png").rename(tmp_path / "0.PNG")
    for name in (".DS_Store", "._1.png", "._1.gui", "notes.txt"):
        (tmp_path / name).write_bytes(b"\0")
    assert read(tmp_path).digest == clean


def test_the_split_is_seeded_and_examples_come_back_as_they_went_in(tmp_path):
    write(tmp_path, 10)
    folder = read(tmp_path)
    train, held = split(len(folder.pairs), 0.2, seed=1)
    assert (train, held) == split(len(folder.pairs), 0.2, seed=1) != split(len(folder.pairs), 0.2, seed=2)
    assert len(held) == 2 and sorted(train + held) == list(range(10))
    assert [example.image[5, 5, 0] for example in folder.examples(train)] == train


@pytest.mark.parametrize("seed", range(12))
def test_a_varied_example_keeps_its_box_on_its_element_and_its_hue(seed):
    image = np.full((64, 32, 3), 255, "uint8")
    image[4:20, 16:30] = (200, 30, 40)
    label = Label(np.array([5]), np.array([[16 / 32, 4 / 64, 30 / 32, 20 / 64]], "float32"))
    varied = vary(Example(image, label), np.random.default_rng(seed), keep_hues=True)
    rows, columns = np.nonzero(varied.image[..., 0] > varied.image[..., 1].astype(int) + 100)
    corners = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    np.testing.assert_allclose(varied.label.boxes[0] * (32, 64, 32, 64), corners, atol=1e-3)
