"""The shipped `ui` model, end to end."""

from collections import Counter

import pytest
from PIL import Image

from pix2code_tf import Sampler
from pix2code_tf.evaluation.fidelity import score_page
from pix2code_tf.evaluation.ratio import pooled
from pix2code_tf.evaluation.truth import Truth
from pix2code_tf.files import shipped
from pix2code_tf.synth.ui import draw_page


@pytest.fixture(scope="module")
def screen():
    return Image.open(shipped("app") / "examples/ui.png").convert("RGB")


@pytest.fixture(scope="module")
def sampler():
    return Sampler()


def words(result):
    return Counter(word for element in result.program.elements() for word in element["text"].split())


@pytest.mark.tools
def test_it_reads_the_controls_and_words_of_looks_that_it_never_saw(sampler):
    shots = [draw_page(10**6 + seed, held_out=True, scale=1.0) for seed in range(8)]
    results = sampler.sample_many(shot.image for shot in shots)
    figures = pooled(score_page(Truth.of_shot(s), r.program) for s, r in zip(shots, results, strict=True))
    assert figures["controls"] >= 0.8 and figures["words"] >= 0.85


def test_another_density_gives_the_same_words_and_about_the_same_width(sampler, screen):
    usual = sampler.sample(screen)
    denser = sampler.sample(screen.resize((screen.width * 3 // 2, screen.height * 3 // 2), Image.LANCZOS))
    assert (words(usual) & words(denser)).total() >= 0.95 * words(usual).total() > 10
    assert denser.program.look["width"] == pytest.approx(usual.program.look["width"], rel=0.1)


def test_a_page_of_many_tiles_comes_out_whole(sampler, screen):
    long = Image.new("RGB", (screen.width, screen.height * 6))
    for copy in range(6):
        long.paste(screen, (0, copy * screen.height))
    once, result = words(sampler.sample(screen)), sampler.sample(long)
    wanted = Counter({word: 6 * count for word, count in once.items()})
    assert (words(result) & wanted).total() >= 0.95 * wanted.total() and not result.warnings
    result.kit.grammar.check(result.program)
