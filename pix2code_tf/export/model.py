"""Export a screenshot-to-code network as a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import tensorflow as tf

from pix2code_tf.data.examples import Example
from pix2code_tf.export.calibration import calibrate
from pix2code_tf.export.signatures import Answer, Signature, export_signatures
from pix2code_tf.files import whole
from pix2code_tf.models import build_network
from pix2code_tf.models.weights import Arrays, get_weights, set_weights
from pix2code_tf.sampling.config import CONFIG, TFLITE, WEIGHTS, Config
from pix2code_tf.sampling.reading import Run, read_screen
from pix2code_tf.sampling.runner import Runner


def export_model(config: Config, weights: Arrays, validation: Sequence[Example], out: Path) -> Config:
    """Write `out` whole or not at all. `validation` decides the precision and calibrates the confidence."""

    def answer(run: Run, example: Example) -> Answer:
        reading = read_screen(run, config, example.image)
        return reading.program, np.exp(reading.scores)

    # On a GPU, Keras would trace its LSTMs to a cuDNN op, which LiteRT lacks.
    with tf.device("CPU"), whole(out) as folder:
        folder.mkdir()
        network = build_network(config.architecture, config.kit)
        set_weights(network.model, weights)
        image = tf.TensorSpec((1, *validation[0].image.shape), tf.uint8)
        encoded = tf.function(network.encode).get_concrete_function(image).structured_outputs
        carried = {name: tf.TensorSpec((1, encoded[name].shape[1])) for name in ("context", "state")}
        signatures = {
            "encode": Signature(network.encode, {"image": image}),
            "step": Signature(network.step, carried | {"token": tf.TensorSpec((1,), tf.int32)}),
        }
        precision = export_signatures(network.model, signatures, validation, answer, folder)
        config = replace(config, precision=precision, calibration=_calibration(config, folder, validation))
        (folder / CONFIG).write_text(config.to_json(), encoding="utf-8")
        halves = {name: array.astype("float16") for name, array in get_weights(network.model).items()}
        np.savez(folder / WEIGHTS, allow_pickle=False, **halves)
    return config


def _calibration(config: Config, folder: Path, validation: Sequence[Example]) -> tuple[float, float]:
    runner = Runner(folder / TFLITE)
    logits, exact = [], []
    for example in validation:
        reading = read_screen(runner, config, example.image)
        logits.append(reading.logit)
        exact.append(reading.program == example.label.program(config.kit, config.punctuated))
    return calibrate(logits, exact)
