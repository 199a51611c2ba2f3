from PIL import Image

from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.synth import draw
from pix2code_tf.synth.folder import screen_seed


def test_synth_writes_the_pairs_that_draw_gives_and_a_sheet(pix2code, tmp_path):
    pix2code(
        "synth", "web", "--count", 3, "--seed", 7, "--out", tmp_path / "é", "--sheet", tmp_path / "s.png"
    )
    kit, (pairs, problems) = load_kit("web"), find_pairs(tmp_path / "é")
    assert len(pairs) == 3 and not problems
    for index, pair in enumerate(pairs):
        screen, program = draw(kit, screen_seed(7, index)), pair.program(kit)
        assert Image.open(pair.image).tobytes() == screen.image.tobytes()
        assert program.elements() == screen.program.elements()
    assert Image.open(tmp_path / "s.png").format == "PNG"


def test_synth_replaces_files_only_with_force(pix2code, tmp_path):
    edited = tmp_path / "ios-0-000001.gui"
    edited.write_text("mine", encoding="utf-8")
    arguments = ("synth", "ios", "--count", 2, "--out", tmp_path)
    assert "--force" in pix2code(*arguments, check=False).stderr
    assert list(tmp_path.iterdir()) == [edited]
    pix2code(*arguments, "--force")
    assert edited.read_text(encoding="utf-8").startswith("stack {")


def test_synth_explains_bad_arguments_before_drawing(pix2code, tmp_path):
    out = tmp_path / "out"
    assert "not a kit" in pix2code("synth", "nope", "--out", out, check=False).stderr
    assert ".png" in pix2code("synth", "ios", "--out", out, "--sheet", tmp_path / "s.txt", check=False).stderr
    assert not out.exists()
