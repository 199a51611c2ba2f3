"""Write any Keras model's signatures as a SavedModel and a TFLite file, and check both against the model."""

import contextlib
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.sampling.config import TFLITE
from pix2code_tf.sampling.runner import Run, Runner

SAVED_MODEL = "saved_model"
AGREEMENT = 0.99  # share of answers that quantised weights must leave the same
CHECKED = 4  # examples on which unquantised forms must match the Keras model
TOLERANCE = 2e-3


@dataclass(frozen=True)
class Answer:
    result: Any  # what a user would get
    numbers: np.ndarray  # the probabilities behind it
    outcomes: Sequence[tuple[float, bool]] = ()  # each decision's logit, and whether it is right


@dataclass(frozen=True)
class Signature:
    function: Callable[..., Mapping[str, Any]]
    inputs: Mapping[str, tf.TensorSpec]


def as_run(functions: Mapping[str, Callable[..., Any]]) -> Run:
    """TensorFlow functions behind the interface of the LiteRT runner."""
    return lambda name, **inputs: {key: value.numpy() for key, value in functions[name](**inputs).items()}


def cause_of(error: tf.errors.OpError) -> str:
    """One line of TensorFlow's message, which may hold the whole trace of an error in Python."""
    causes = re.findall(r"^[\w.]+Error: (.+)", error.message, re.MULTILINE)
    lines = re.findall(
        r"^(?!Graph execution|Detected at|<stack|\d+ root)(?:  \(0\) )?(\S.*)", error.message, re.M
    )
    return re.sub(r"\{\{.*?\}\}|\[Op:.*", "", [*causes, *lines, type(error).__name__][0]).strip()


def export_signatures(
    model: keras.Model,
    signatures: Mapping[str, Signature],
    examples: Sequence[Any],
    answer: Callable[[Run, Any], Answer],
    folder: Path,
) -> tuple[str, list[Answer]]:
    """Keeps the smallest TFLite file that answers as the model does, and returns its precision and answers."""
    archive = keras.export.ExportArchive()
    archive.track(model)
    functions = {}
    for name, signature in signatures.items():
        specs = [tf.TensorSpec(spec.shape, spec.dtype, key) for key, spec in signature.inputs.items()]
        functions[name] = archive.add_endpoint(name, signature.function, specs)
    try:
        archive.write_out(str(folder / SAVED_MODEL), verbose=False)
    except tf.errors.OpError as error:
        raise Pix2CodeError(f"export failed: {cause_of(error)}") from None
    expected = [answer(as_run(functions), example) for example in examples[:CHECKED]]

    def check(form: str, answers: Sequence[Answer]) -> None:
        differing = sum(
            wanted.result != got.result or not np.allclose(wanted.numbers, got.numbers, atol=TOLERANCE)
            for wanted, got in zip(expected, answers, strict=False)
        )
        # A bad conversion shows on all of them. One may differ where rounding breaks a tie between cells.
        if differing > len(expected) // CHECKED:
            raise Pix2CodeError(f"export failed: the {form} does not give what the Keras model gives")

    loaded = tf.saved_model.load(str(folder / SAVED_MODEL))
    check("SavedModel", [answer(as_run(loaded.signatures), example) for example in examples[:CHECKED]])

    def convert(precision: str) -> Iterator[Answer]:
        (folder / precision).write_bytes(_to_tflite(folder / SAVED_MODEL, list(signatures), precision))
        runner = Runner(folder / precision)
        return (answer(runner, example) for example in examples)

    chosen, answers = "float32", list(convert("float32"))
    check("TFLite file", answers)
    for precision in ("int8", "float16"):
        if (agreeing := _if_agreeing(convert(precision), answers)) is not None:
            chosen, answers = precision, agreeing
            break
    (folder / chosen).rename(folder / TFLITE)
    for precision in ("int8", "float16", "float32"):
        (folder / precision).unlink(missing_ok=True)
    return chosen, answers


def _if_agreeing(answers: Iterator[Answer], exact: Sequence[Answer]) -> list[Answer] | None:
    """All the answers, or None as soon as too many differ."""
    kept, same = [], len(exact)
    for got, wanted in zip(answers, exact, strict=True):
        kept.append(got)
        same -= got.result != wanted.result
        if same < AGREEMENT * len(exact):
            return None
    return kept


def _to_tflite(saved_model: Path, names: list[str], precision: str) -> bytes:
    converter = tf.lite.TFLiteConverter.from_saved_model(str(saved_model), signature_keys=names)
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS]  # LiteRT has no Flex ops
    if precision != "float32":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if precision == "float16":
        converter.target_spec.supported_types = [tf.float16]
    with contextlib.redirect_stdout(io.StringIO()):
        return converter.convert()
