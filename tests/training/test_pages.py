import json
import shutil

import pytest
from ai_edge_litert.interpreter import Interpreter
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from pix2code_tf import Sampler
from pix2code_tf.files import shipped

SCREEN = shipped("app") / "examples/ui.png"
RECIPE = """
kit = "ui"
model = { network = "page", size = [256, 128] }
data = { generate = false, validation_screens = 4 }
training = { steps = 2, batch = 2, learning_rate = 1e-6 }
"""


@pytest.fixture
def pages(tmp_path):
    """One pair, labelled by the shipped model as a user's correction would be."""
    folder, result = tmp_path / "pages", Sampler().sample(SCREEN)
    folder.mkdir()
    shutil.copy(SCREEN, folder / "a.png")
    (folder / "a.gui").write_text(result.code("gui"), encoding="utf-8")
    (folder / "a.json").write_text(json.dumps(result.to_json()), encoding="utf-8")
    (tmp_path / "recipe.toml").write_text(RECIPE, encoding="utf-8")
    return folder


def test_fine_tuning_the_general_model_gives_a_model_that_still_reads(pix2code, pages, tmp_path):
    run = tmp_path / "run"
    pix2code("train", tmp_path / "recipe.toml", "--from", "ui", "--data", pages, "--out", run)
    before, after = (Sampler(model, text=False).sample(SCREEN).program.leaves() for model in ("ui", run))
    assert [leaf.kind for leaf in after] == [leaf.kind for leaf in before]
    tags = set(EventAccumulator(str(run / "logs")).Reload().Tags()["tensors"])
    assert {"loss/core", "pairs/controls_f1", "pairs/predictions", "icons/accuracy"} <= tags
    ops = {op["op_name"] for op in Interpreter(str(run / "model/model.tflite"))._get_ops_details()}
    assert not any(name.startswith("Flex") or name == "CUSTOM" for name in ops)


def test_a_page_without_boxes_is_named_before_training_starts(pix2code, pages, tmp_path):
    (pages / "a.json").unlink()
    printed = pix2code(
        "train", tmp_path / "recipe.toml", "--data", pages, "--out", tmp_path / "run", check=False
    )
    assert "a.gui: the ui kit needs boxes" in printed.stderr and not (tmp_path / "run").exists()
