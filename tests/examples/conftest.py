import json

import numpy as np
import pytest

from pix2code_tf.sampling.config import find_model, shipped_models


@pytest.fixture(params=[name for name in shipped_models() if name != "ui"])
def model(request):
    """Each shipped model that writes tokens."""
    return request.param


@pytest.fixture
def folder(model):
    return find_model(model) / "reference"


@pytest.fixture
def reference(folder):
    return json.loads((folder / "reference.json").read_text("utf-8"))


@pytest.fixture
def compare(reference):
    """Checks the fields that `got` has against `expected`, by the rules of docs/on-device.md."""

    def check(got, expected):
        limits = reference["tolerances"]
        assert got["gui"] == expected["gui"]
        assert [e["kind"] for e in got["elements"]] == [e["kind"] for e in expected["elements"]]
        boxes, wanted = (np.array([e["box"] for e in side["elements"]], float) for side in (got, expected))
        scale = expected["size"] * 2
        np.testing.assert_allclose(boxes / scale, wanted / scale, atol=limits["box"])
        for field in {"tokens", "first_scores", "familiar", "confidence"} & got.keys() & expected.keys():
            assert got[field] == pytest.approx(expected[field], abs=limits.get(field, 0)), field

    return check
