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

    def __init__(self, path: Path, threads: int = 1) -> None:
        """The main thread's interpreter works on `threads`. The others have one each, as they run side by side."""
        self.path = path
        if threading.current_thread() is not threading.main_thread():
            threads = 1
        try:
            interpreter = Interpreter(model_path=str(path), num_threads=threads)
            interpreter.allocate_tensors()
            self.signatures: dict[str, Any] = {
                name: interpreter.get_signature_runner(name) for name in interpreter.get_signature_list()
            }
        except (ValueError, RuntimeError) as error:
            raise Pix2CodeError(f"{path}: LiteRT cannot load it ({error}). Export the model again.") from None

    def check_width(self, signature: str, output: str, width: int) -> None:
        outputs = self.signatures[signature].get_output_details() if signature in self.signatures else {}
        if output not in outputs or outputs[output]["shape"][-1] != width:
            raise Pix2CodeError(f"{self.path}: does not match its config. Export the model again.")

    def __call__(self, signature: str, **inputs: np.ndarray) -> Arrays:
        try:
            return self.signatures[signature](**inputs)
        except (ValueError, KeyError, RuntimeError) as error:
            raise Pix2CodeError(
                f"{self.path}: does not match its config ({error}). Export the model again."
            ) from None
