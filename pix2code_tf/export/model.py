"""Export a screenshot-to-code network as a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from pix2code_tf.export.calibration import calibrate
from pix2code_tf.export.page import PageExport
from pix2code_tf.export.program import ProgramExport
from pix2code_tf.export.signatures import export_signatures
from pix2code_tf.files import whole_folder
from pix2code_tf.models.weights import Arrays, get_weights, set_weights
from pix2code_tf.sampling.config import CONFIG, WEIGHTS, Config


def export_model(config: Config, weights: Arrays, validation: Sequence[Any], out: Path) -> Config:
    """Write `out` whole or not at all. `validation` decides the precision and calibrates the confidence."""
    # On a GPU, Keras would trace its LSTMs to a cuDNN op, which LiteRT lacks.
    with tf.device("CPU"), whole_folder(out) as folder:
        export = PageExport(config) if config.architecture.reads_pages else ProgramExport(config)
        model = export.network.model
        set_weights(model, weights)
        precision, answers = export_signatures(model, export.signatures(), validation, export.answer, folder)
        outcomes = [outcome for answer in answers for outcome in answer.outcomes]
        calibration = calibrate([logit for logit, _ in outcomes], [right for _, right in outcomes])
        config = replace(config, precision=precision, calibration=calibration)
        (folder / CONFIG).write_text(config.to_json(), encoding="utf-8")
        halves = {name: array.astype("float16") for name, array in get_weights(model).items()}
        np.savez(folder / WEIGHTS, allow_pickle=False, **halves)
    return config
