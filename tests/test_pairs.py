import pytest
from PIL import Image

from pix2code_tf import pairs
from pix2code_tf.dsl import parse
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_images

PROGRAM, IMAGE = parse("header { }"), Image.new("RGB", (8, 8))


def test_a_stop_while_a_pair_is_replaced_leaves_no_image_with_the_old_label(tmp_path, monkeypatch):
    def stop(program):
        raise KeyboardInterrupt

    pairs.write_pair(tmp_path, "a", IMAGE, PROGRAM)
    monkeypatch.setattr(pairs, "to_gui", stop)
    with pytest.raises(KeyboardInterrupt):
        pairs.write_pair(tmp_path, "a", IMAGE, parse("row { }"))
    assert pairs.find_pairs(tmp_path)[0] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2}', "format 2 is newer"),
        ("[]", "expected"),
        ('{"elements": [{"kind": "header", "box": [0, 0, NaN, 1]}]}', "expected"),
    ],
)
def test_bad_boxes_are_refused_by_name(tmp_path, text, message):
    pairs.write_pair(tmp_path, "a", IMAGE, PROGRAM)
    (tmp_path / "a.json").write_text(text, encoding="utf-8")
    with pytest.raises(Pix2CodeError, match=rf"a\.json: {message}"):
        pairs.find_pairs(tmp_path)[0][0].program(load_kit("web"))


def test_images_are_found_without_hidden_files_or_folders_named_like_one(tmp_path):
    for name in ("b.PNG", "a.png/inner.jpg", "._b.PNG", ".cache/c.png", "__MACOSX/b.png", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_images(tmp_path) == [tmp_path / "a.png" / "inner.jpg", tmp_path / "b.PNG"]
