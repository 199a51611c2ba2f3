"""Export a source-code classifier as a model folder."""

import inspect
from collections.abc import Callable, Sequence
from inspect import Parameter
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from pix2code_tf.export.signatures import Answer, Signature, export_signatures
from pix2code_tf.files import whole_folder
from pix2code_tf.models.code import build_classifier
from pix2code_tf.models.weights import Arrays, set_weights
from pix2code_tf.sampling.runner import Run
from pix2code_tf.snapshot.classifier import probabilities
from pix2code_tf.snapshot.config import SIGNATURE, Config


def export_classifier(config: Config, weights: Arrays, texts: Sequence[str], out: Path) -> str:
    """Write `out` whole or not at all. The laid-out `texts` decide the precision, which is returned."""

    def answer(run: Run, example: Arrays) -> Answer:
        numbers = probabilities(run, example)
        return Answer(int(np.argmax(numbers)), numbers)

    with tf.device("CPU"), whole_folder(out) as folder:
        model = build_classifier(config)
        set_weights(model, weights)
        inputs = {name: tf.TensorSpec((1, *x.shape[1:]), x.dtype) for name, x in model.input.items()}
        signatures = {SIGNATURE: Signature(_classify(model), inputs)}
        precision, _ = export_signatures(model, signatures, list(map(config.encode, texts)), answer, folder)
        config.save(folder)
    return precision


def _classify(model: keras.Model) -> Callable[..., dict[str, Any]]:
    def classify(*inputs: Any) -> dict[str, Any]:
        return model(dict(zip(model.input, inputs, strict=True)), training=False)

    # Each network has its own inputs, and TensorFlow takes their names from the function's parameters.
    names = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in model.input]
    classify.__signature__ = inspect.Signature(names)  # type: ignore[attr-defined]
    return classify
