import io
import shutil

import numpy as np
import pytest
from PIL import Image

from pix2code_tf import Pix2CodeError, Sampler
from pix2code_tf.dsl import Node, Program, parse, to_gui
from pix2code_tf.dsl.parser import MAX_ELEMENTS
from pix2code_tf.sampling import bounds
from pix2code_tf.sampling.config import find_model


@pytest.mark.parametrize(("size", "scale"), [((1, 100_001), None), ((1280, 800), 0.1)])
def test_a_page_of_too_many_points_is_refused(size, scale):
    with pytest.raises(Pix2CodeError, match="past the limit of 100,000 a side"):
        Sampler("ui", text=False, scale=scale).sample(Image.new("RGB", size))


def test_more_elements_than_the_language_holds_are_refused():
    with pytest.raises(Pix2CodeError, match="limit of 20,000 elements"):
        bounds.within_language(Program((Node("text"),) * (MAX_ELEMENTS + 1)))


def test_measures_out_of_range_are_left_out_and_large_pictures_shrink(monkeypatch):
    monkeypatch.setattr(bounds, "MAX_ASSET_BYTES", 20_000)
    assets = {}
    for name, side in (("photo", 200), ("icon", 16)):
        pixels, file = np.random.default_rng(0).integers(0, 256, (side, side, 3), "uint8"), io.BytesIO()
        Image.fromarray(pixels).save(file, "PNG")
        assets[name] = file.getvalue()
    text = Node("text", look={"size": 4000, "bold": True})
    program = parse(to_gui(bounds.within_language(Program((text,), "ui", {"pad-top": 200_000}, assets))))
    assert program.nodes[0].look == {"bold": True} and not program.look
    assert len(program.assets["photo"]) < 20_000 and program.assets["icon"] == assets["icon"]


def test_a_network_with_another_models_config_is_refused(tmp_path):
    shutil.copy(find_model("ios") / "model.tflite", tmp_path)
    shutil.copy(find_model("android") / "config.json", tmp_path)
    with pytest.raises(Pix2CodeError, match="does not match its config"):
        Sampler(tmp_path, text=False)
