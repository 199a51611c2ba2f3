import io
import json
import shutil

import pytest
from PIL import Image

from pix2code_tf import Pix2CodeError, Sampler
from pix2code_tf.dsl import parse
from pix2code_tf.evaluation.metrics import box_overlaps, is_exact
from pix2code_tf.files import shipped
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.synth import draw, draw_foreign

PAPER_KITS = [name for name, kit in builtin_kits().items() if not kit.is_general]


def example(name):
    return shipped("app") / f"examples/{name}.png"


@pytest.mark.parametrize("name", PAPER_KITS)
def test_a_shipped_model_reads_looks_that_it_never_saw_and_warns_of_foreign_screens(name):
    kit, sampler = load_kit(name), Sampler(name, text=False)
    screens = [draw(kit, 10**6 + seed, held_out=True) for seed in range(60)]
    results = list(sampler.sample_many(screen.image for screen in screens))
    pairs = [(result.program, screen.program) for result, screen in zip(results, screens, strict=True)]
    overlaps = [overlap for pair in pairs for overlap in box_overlaps(*pair)]
    assert sum(is_exact(*pair) for pair in pairs) >= 39
    assert sum(overlap >= 0.5 for overlap in overlaps) >= 0.9 * len(overlaps)
    assert sum(bool(result.warnings) for result in results) <= 1
    foreign = [sampler.sample(draw_foreign(kit, 10**6 + seed, held_out=True).image) for seed in range(10)]
    assert sum(bool(result.warnings) and result.confidence < 0.5 for result in foreign) >= 9
    assert (shipped("saved_models") / name / "model.tflite").stat().st_size <= 3e6


@pytest.mark.parametrize("name", builtin_kits())
def test_a_blank_image_has_no_leaves_and_no_confidence_and_still_compiles(name):
    result = Sampler(name).sample(Image.new("RGB", (390, 844), "white"))
    assert not result.program.leaves()
    assert result.confidence < 0.01 and ("--crop" if name == "ui" else "--model ui") in result.warnings[0]
    assert "<html" in result.code("html")


@pytest.mark.parametrize("name", ["ios", "ui"])
def test_a_crop_reads_one_frame_of_a_board_and_gives_boxes_on_the_board(name):
    frame, sampler = Image.open(example(name)).convert("RGB"), Sampler(name, text=False)
    board = Image.new("RGB", (frame.width * 2 + 300, frame.height + 100), "grey")
    board.paste(frame.rotate(180), (0, 0))
    board.paste(frame, (frame.width + 100, 50))
    alone, cropped = sampler.sample(frame), sampler.sample(board, (frame.width + 100, 50, *frame.size))
    assert cropped.program == alone.program and cropped.size == board.size
    for node, moved in zip(alone.program.walk(), cropped.program.walk(), strict=True):
        assert moved.box[:2] == pytest.approx((node.box.x + frame.width + 100, node.box.y + 50))
    with pytest.raises(Pix2CodeError, match=f"not a part of its {board.width}x{board.height} pixels"):
        sampler.sample(board, (10, 0, *board.size))


@pytest.mark.parametrize(
    ("mode", "form"), [("P", "PNG"), ("L", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP"), ("RGB", "BMP")]
)
def test_another_file_format_gives_the_same_program(mode, form):
    sampler, file = Sampler("ios", text=False), io.BytesIO()
    Image.open(example("ios")).convert("RGB").convert(mode).save(file, form)
    assert sampler.sample(file.getvalue()).program == sampler.sample(example("ios")).program


def test_json_holds_plain_text_and_a_box_inside_the_image_for_every_element():
    result = Sampler("android").sample(example("android"))
    printed = json.loads(json.dumps(result.to_json()))
    program = parse(printed["gui"])
    assert [e["kind"] for e in printed["elements"]] == [node.kind for node in program.walk()]
    assert any(node.text for node in program.walk()) and not any(node.look for node in program.walk())
    for x, y, width, height in (element["box"] for element in printed["elements"]):
        assert 0 <= x < x + width <= result.size[0] + 1 and 0 <= y < y + height <= result.size[1] + 1


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", '{"format": 2}', "format 2 is newer"),
        ("config.json", "[", "not a model's config"),
        ("model.tflite", "nothing", "LiteRT cannot load it"),
    ],
)
def test_a_damaged_or_newer_model_is_refused_by_name(tmp_path, file, content, message):
    model = shutil.copytree(shipped("saved_models") / "ios", tmp_path / "model")
    (model / file).write_text(content, encoding="utf-8")
    with pytest.raises(Pix2CodeError, match=message):
        Sampler(model, text=False)
