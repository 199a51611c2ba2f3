import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from pix2code_tf.dsl import Box, parse
from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import write_pair
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.sampler import Result, Sampler


def boxed(gui, shift=0):
    """Each element gets a 20 by 10 box, below the one before."""
    tops = iter(range(0, 10_000, 10))
    return parse(gui).map(lambda node: replace(node, box=Box(shift, next(tops), 20, 10)))


class FakeSampler(Sampler):
    """Answers what the `.answer` file beside an image says, and is sure of every token."""

    def __init__(self, model="web", *, beam=1, text=False, punctuated=False):
        self.name, self.kit = str(model), load_kit("web")
        self.config = SimpleNamespace(
            punctuated=punctuated, vocabulary=vocabulary(self.kit.grammar, punctuated)
        )

    def sample(self, source, crop=None):
        size = load_image(source).size
        answer = json.loads(source.with_suffix(".answer").read_text(encoding="utf-8"))
        program, tokens = boxed(answer["gui"], answer["shift"]), self.config.vocabulary
        rows = np.eye(len(tokens))[[tokens.index(t) for t in to_tokens(program, self.config.punctuated)[1:]]]
        return Result(
            str(source), self.name, program, self.kit, answer["confidence"], answer["warnings"], size, rows
        )


@pytest.fixture
def fake_sampler():
    return FakeSampler


@pytest.fixture
def add_pair(tmp_path):
    """Writes a pair into tmp_path/pairs, with the answer that the fake sampler gives for it."""

    def add(name, truth, predicted=None, *, confidence=0.95, warnings=(), boxes=False, shift=0):
        path = tmp_path / "pairs" / name
        write_pair(
            path.parent, path.name, Image.new("RGB", (80, 60), "white"), (boxed if boxes else parse)(truth)
        )
        answer = {"gui": predicted or truth, "confidence": confidence, "warnings": warnings, "shift": shift}
        path.with_name(f"{path.name}.answer").write_text(json.dumps(answer), encoding="utf-8")
        return tmp_path / "pairs"

    return add
