"""A run's checkpoint: one file, replaced whole, with the weights, the optimiser's state and dropout's seeds."""

import os
from pathlib import Path

import keras
import numpy as np

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import whole
from pix2code_tf.models.weights import Arrays, assign, get_weights, read_arrays, set_weights

CHECKPOINT = "checkpoint.npz"


def write_arrays(path: Path, arrays: Arrays) -> None:
    with whole(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
        file.flush()
        os.fsync(file.fileno())


def save(folder: Path, model: keras.Model, optimizer: keras.Optimizer) -> None:
    weights = get_weights(model)
    if not all(np.isfinite(array).all() for array in weights.values()):
        raise Pix2CodeError("the weights are no longer numbers; the last good checkpoint is kept")
    write_arrays(
        folder / CHECKPOINT, weights | {name: v.numpy() for name, v in _state(model, optimizer).items()}
    )


def restore(folder: Path, model: keras.Model, optimizer: keras.Optimizer) -> int:
    """Load the checkpoint if there is one, and return the number of steps done."""
    if (folder / CHECKPOINT).exists():
        arrays = read_arrays(folder / CHECKPOINT)
        set_weights(model, arrays)
        for name, variable in _state(model, optimizer).items():
            assign(variable, arrays, name)
    return int(optimizer.iterations.numpy())


def _state(model: keras.Model, optimizer: keras.Optimizer) -> dict[str, keras.Variable]:
    weights = {id(weight) for weight in model.weights}
    seeds = [variable for variable in model.variables if id(variable) not in weights]
    return {f"state/{number}": variable for number, variable in enumerate([*optimizer.variables, *seeds])}
