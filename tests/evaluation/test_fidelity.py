import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from pix2code_tf.browser import Block, Browser, Shot
from pix2code_tf.cli import main
from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.evaluation.blocks import compare_blocks
from pix2code_tf.evaluation.fidelity import score_page
from pix2code_tf.evaluation.ratio import Ratio, pooled
from pix2code_tf.evaluation.truth import Truth
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import Pair, write_pair
from pix2code_tf.sampling.finds import Find, Labels
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.sampler import Result, Sampler
from pix2code_tf.targets import compile_program

KIT = load_kit("ui")


def leaf(kind, y, text=None, **look):
    return Node(kind, text=text, look=look, box=Box(0, y, 100, 20))


def page(*nodes):
    return Program(nodes, "ui")


def truth(*nodes, doubts=()):
    finds = tuple(Find(kind, Box(0, y, 100, 20), 0) for kind, y in doubts)
    return Truth(page(*nodes), Labels(finds, 1), (1000, 1000), KIT)


def score(true, *nodes):
    return pooled([score_page(true, page(*nodes))])


def blocks(true, *drawn):
    found = tuple(Block(text, Box(0, y, 100, 20), color) for text, y, color in drawn)
    return pooled([compare_blocks(true, Shot(Image.new("RGB", (1000, 1000)), Labels((), 1), page(), found))])


def test_a_control_needs_its_kind_and_half_its_box():
    true = truth(leaf("button", 0), leaf("input", 100), leaf("select", 200))
    figures = score(true, leaf("button", 6), leaf("input", 107), leaf("input", 200))
    assert (figures["controls"], figures["button"], figures["input"]) == (1 / 3, 1, 0)
    assert "radio" not in figures


def test_a_doubtful_control_counts_only_in_the_strict_figure():
    true = truth(leaf("button", 0), leaf("button", 100), doubts=[("button", 100), ("button", 200)])
    figures = score(true, leaf("button", 0), leaf("button", 200))
    assert (figures["controls"], figures["controls_strict"]) == (1, 0.5)


def test_words_include_values_and_excuse_what_is_read_in_pictures():
    true = truth(leaf("text", 0, "Sign in."), leaf("input", 100, value="Ada"), doubts=[("text", 200)])
    figures = score(true, leaf("text", 0, "Sign in"), leaf("text", 100, "Ada x"), leaf("text", 200, "Logo"))
    assert (figures["words"], figures["words_strict"]) == (6 / 7, 4 / 7)


def test_nesting_counts_siblings_and_order_counts_pairs():
    a, b, c = (leaf("text", y) for y in (0, 100, 200))
    figures = score(truth(Node("row", (a, b)), c), a, c, b)
    assert (figures["nesting"], figures["order"]) == (0.5, pytest.approx(2 / 3))


def test_pages_pool_by_what_they_count():
    assert pooled([{"words": Ratio(1, 1), "radio": Ratio(0, 0)}, {"words": Ratio(0, 3)}]) == {"words": 0.25}


def test_blocks_are_scored_by_area_text_position_and_colour():
    true = truth(leaf("text", 0, "abcd", color="#000000"), leaf("text", 500, "missing"))
    expected = {"block_match": 2 / 3, "block_text": 0.75, "block_position": 0.9, "block_colour": 0}
    expected |= {"blocks_found": 0.5, "blocks_placed": 0}
    assert blocks(true, ("abcx", 100, "#ffffff")) == pytest.approx(expected, abs=1e-3)


def test_equal_texts_match_their_nearest():
    true = truth(*(leaf("text", y, "Edit") for y in (0, 300, 600)))
    assert blocks(true, *(("Edit", y, None) for y in (600, 0, 300)))["blocks_placed"] == 1


def test_a_text_that_is_divided_otherwise_still_matches():
    lines = ["The quick brown", "fox jumps over", "a very lazy dog", "and runs off", "into the wood"]
    figures = blocks(truth(leaf("text", 0, " ".join(lines))), *((line, 0, None) for line in lines))
    assert (figures["block_match"], figures["block_text"]) == (1, 1)


def test_an_empty_redrawing_scores_nothing():
    assert set(blocks(truth(leaf("text", 0, "Hello"))).values()) == {0}


class Echo(Sampler):
    """Answers the pair `good` for every image."""

    def __init__(self, model, **_):
        self.kit = KIT

    def sample(self, source, crop=None):
        size, good = load_image(source).size, source.parent.parent / "pairs/good"
        program = Pair(source, good.with_suffix(".gui"), good.with_suffix(".json")).program(KIT)
        return Result(str(source), "ui", program, KIT, 1, ["<careful>"], size, np.empty(0))


@pytest.fixture
def run(monkeypatch, tmp_path):
    program = page(Node("heading", text="Welcome"), Node("button", text="Sign in"))
    with Browser() as browser:
        shot = browser.shoot(compile_program(program, "html").text, 360, 300, scale=2)
    write_pair(tmp_path / "pairs", "good", shot.image, shot.program, shot.labels)
    monkeypatch.setattr("pix2code_tf.sampling.sampler.Sampler", Echo)
    return lambda *more: CliRunner().invoke(
        main, ["evaluate", "--model", "ui", *map(str, more)], catch_exceptions=False
    )


@pytest.mark.tools
def test_the_command_scores_a_redrawing_and_names_bad_pairs(run, tmp_path):
    (tmp_path / "pairs/bad.png").write_bytes(b"not a picture")
    (tmp_path / "pairs/bad.gui").write_text("text", encoding="utf-8")
    result = run(tmp_path / "pairs", "--json")
    figures = json.loads(result.stdout)
    assert (result.exit_code, "bad.png" in result.stderr) == (1, True)
    assert [figures[key] for key in ("screens", "controls", "words", "block_match")] == pytest.approx([1] * 4)
    assert figures["radio"] is None
    assert figures["block_position"] > 0.8


@pytest.mark.tools
def test_screenshots_without_labels_get_a_report(run, tmp_path):
    (tmp_path / "shots").mkdir()
    Image.new("RGB", (720, 600)).save(tmp_path / "shots/one.PNG")
    (tmp_path / "shots/._one.png").write_bytes(b"")
    refused = run(tmp_path / "shots")
    assert refused.exit_code != 0 and "--report" in refused.stderr
    assert run(tmp_path / "shots", "--report", tmp_path / "report.html").exit_code == 0
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert report.count('<img src="data:image/jpeg') == 2 and "&lt;careful&gt;" in report
