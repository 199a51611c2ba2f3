"""After a shipped model changes, `python scripts/references.py` brings its references up to date."""

import numpy as np
import pytest

from pix2code_tf import Sampler
from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.sampling.detect import detect
from pix2code_tf.sampling.images import fit, load_image


def test_a_shipped_model_gives_its_reference_outputs(model, folder, reference, compare):
    sampler = Sampler(model, text=False)
    assert len(reference["cases"]) >= 3
    for case in reference["cases"]:
        result = sampler.sample(folder / case["image"])
        tokens = [sampler.config.vocabulary.index(token) for token in to_tokens(result.program)[1:]]
        compare(result.to_json() | {"tokens": tokens, "first_scores": np.log(result.probabilities[0])}, case)


def test_the_reference_input_is_the_first_screen_preprocessed(model, folder, reference):
    size = Sampler(model, text=False).config.architecture.size
    difference = fit(load_image(folder / "screen-1.png"), size).astype(int) - load_image(folder / "input.png")
    assert np.abs(difference).max() <= reference["tolerances"]["pixel"]


def unmatched(finds, others, box, score):
    def alike(a, b):
        near = np.abs(np.subtract(a["box"], b["box"])).max() <= box and abs(a["score"] - b["score"]) <= score
        return near and (a["kind"], a.get("icon")) == (b["kind"], b.get("icon"))

    return [find for find in finds if not any(alike(find, other) for other in others)]


@pytest.mark.parametrize("model", ["ui"])
def test_the_general_model_gives_its_reference_finds(model, folder, reference):
    run, limits = Sampler(model, text=False).run, reference["tolerances"]
    assert len(reference["cases"]) >= 3
    for case in reference["cases"]:
        finds, _ = detect(run, np.asarray(load_image(folder / case["image"])), case["scale"])
        got = [find.to_json() | {"score": find.score} for find in finds]
        assert len(case["finds"]) >= 10
        for sides in ((got, case["finds"]), (case["finds"], got)):
            lone = unmatched(*sides, limits["box"] * case["scale"], limits["score"])
            assert len(lone) <= limits["unmatched"] * len(case["finds"]), case["image"]
