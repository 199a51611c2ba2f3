"""After a shipped model changes, `python scripts/references.py` brings its references up to date."""

import numpy as np

from pix2code_tf import Sampler
from pix2code_tf.dsl.tokens import to_tokens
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
