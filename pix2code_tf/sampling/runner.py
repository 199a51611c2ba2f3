"""Run the signatures of a TFLite file on LiteRT, from any number of threads."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from pix2code_tf.errors import Pix2CodeError

Arrays = dict[str, np.ndarray]
Run = Callable[..., Arrays]  # (signature, **inputs) -> outputs, on LiteRT or TensorFlow


class Runner(threading.local):
    """`runner("encode", image=...)`. An interpreter is not thread-safe, so each thread gets its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            interpreter = Interpreter(model_path=str(path), num_threads=1)
            interpreter.allocate_tensors()
            self.signatures: dict[str, Callable[..., Any]] = {
                name: interpreter.get_signature_runner(name) for name in interpreter.get_signature_list()
            }
        except (ValueError, RuntimeError) as error:
            raise Pix2CodeError(f"{path}: LiteRT cannot load it ({error}). Export the model again.") from None

    def __call__(self, signature: str, **inputs: np.ndarray) -> Arrays:
        try:
            return self.signatures[signature](**inputs)
        except (ValueError, KeyError) as error:
            raise Pix2CodeError(
                f"{self.path}: does not match its config ({error}). Export the model again."
            ) from None
