"""Weights as plain arrays by name, so that loading a file runs no code."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import keras
import numpy as np
from numpy.lib.format import read_array

from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside
from pix2code_tf.kits import Kit

Arrays = dict[str, np.ndarray]
MAX_INFLATION = 2**30  # bytes that a file may grow by when it is unpacked


def get_weights(model: keras.Model) -> Arrays:
    return {weight.path: weight.numpy() for weight in model.weights}


def set_weights(model: keras.Model, arrays: Mapping[str, np.ndarray]) -> None:
    for weight in model.weights:
        assign(weight, arrays, weight.path)


def assign(variable: keras.Variable, arrays: Mapping[str, np.ndarray], name: str) -> None:
    array = arrays.get(name)
    if array is None or array.shape != variable.shape or array.dtype.kind not in "fiu":
        raise _misfit(name)
    variable.assign(array.astype(variable.dtype))


def _misfit(name: str) -> Pix2CodeError:
    return Pix2CodeError(
        f"the saved weights do not fit the network ({name}). Export or train the model again."
    )


def read_arrays(path: Path) -> Arrays:
    """An `.npz` file of a model's or a run's folder."""
    try:
        with zipfile.ZipFile(inside(path.parent, path.name)) as file:
            if sum(member.file_size for member in file.infolist()) > path.stat().st_size + MAX_INFLATION:
                raise ValueError(
                    f"it unpacks to more than the limit of {MAX_INFLATION >> 30} GB over its size"
                )
            return {
                name.removesuffix(".npy"): read_array(file.open(name), allow_pickle=False)
                for name in file.namelist()
            }
    except (
        OSError,
        ValueError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise Pix2CodeError(f"{path}: cannot be read ({error})") from None


def transfer_shared(arrays: Arrays, model: keras.Model) -> None:
    """Take the weights of the layers that both networks have: between the page network and a kit's, the CNN."""
    set_weights(model, get_weights(model) | arrays)


def transfer(arrays: Arrays, source: Kit, model: keras.Model, kit: Kit) -> None:
    """Start the default network from weights trained on another kit.

    An element takes over from the one with its name and role, else from the most similar one of its role.
    """

    def donor(token: str) -> str | None:
        if token not in kit.elements:
            return token
        new = kit.elements[token]
        alike = [old for old in source.elements.values() if old.role == new.role]
        traits = ("name", "icon", "tone", "selected", "span")
        best = max(
            alike, key=lambda old: sum(getattr(old, t) == getattr(new, t) for t in traits), default=None
        )
        return best.name if best else None

    tokens = vocabulary(source.grammar, False), vocabulary(kit.grammar, False)
    head = ["<centre>", "<x>", "<y>", "<width>", "<height>"]
    cells = head + source.leaves, head + kit.leaves
    merged = get_weights(model)
    for path, fresh in merged.items():
        layer = path.split("/")[0]
        if layer not in ("embed", "write", "cells"):
            merged[path] = arrays.get(path, np.empty(0))
            continue
        (old_names, new_names), axis = cells if layer == "cells" else tokens, 0 if layer == "embed" else -1
        try:
            for index, name in enumerate(new_names):
                if (old := donor(name)) is not None:
                    np.moveaxis(fresh, axis, 0)[index] = np.take(arrays[path], old_names.index(old), axis)
        except (LookupError, ValueError):
            raise _misfit(path) from None
    set_weights(model, merged)
