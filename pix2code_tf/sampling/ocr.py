"""Read single lines of text with the recognition model in rapidocr's wheel, or another of its kind.

The model runs on ONNX Runtime directly. rapidocr's wrapper pads each line to 320 pixels, which more than
doubles the work for a label, and downloads whatever it misses.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores

HEIGHT = 48  # of the input, where the model does not fix it
MAX_WIDTH = 4096  # bounds memory; about 300 letters
MARGIN = 0.05  # around the ink, as a share of its height
# Time grows with width. Narrowed lines mostly read as well, and the doubtful ones are read again.
SQUEEZE, SURE = 0.6, 0.85


@dataclass(frozen=True)
class Reading:
    text: str
    scores: tuple[float, ...]  # the probability of each character
    skipped: bool  # some stretch of ink gave no character, as letters outside the alphabet do

    @property
    def confidence(self) -> float:
        return sum(self.scores) / len(self.scores) if self.scores else 0.0


class Recognizer:
    """A PaddleOCR recognition model in ONNX form, with its alphabet in the metadata. Thread-safe."""

    def __init__(self, model: Path | None = None) -> None:
        model = model or _bundled_model()
        self._session = _load(model)
        first = self._session.get_inputs()[0]
        alphabet = self._session.get_modelmeta().custom_metadata_map.get("character", "").splitlines()
        self._alphabet = ["", *alphabet, " "]  # CTC's blank comes first
        classes = self._session.get_outputs()[0].shape[-1]
        if (
            not alphabet
            or len(first.shape) != 4
            or (isinstance(classes, int) and classes != len(alphabet) + 2)
        ):
            raise Pix2CodeError(
                f"{model}: not a text recognition model with its alphabet inside. "
                "Give --ocr-model one of RapidOCR's *_rec_*.onnx files."
            )
        self._input, self._height = first.name, first.shape[2] if isinstance(first.shape[2], int) else HEIGHT
        self._pool = ThreadPoolExecutor(cores())

    def read(self, lines: Sequence[np.ndarray]) -> list[Reading]:
        """Each line is its ink, from 0 to 1, cropped tight."""
        return list(self._pool.map(self._read, lines))

    def _read(self, ink: np.ndarray) -> Reading:
        quick = self._run(ink, SQUEEZE)
        if min(quick.scores, default=0) >= SURE and not quick.skipped:
            return quick
        return self._run(ink, 1.0)

    def _run(self, ink: np.ndarray, squeeze: float) -> Reading:
        margin = round(self._height * MARGIN / (1 + 2 * MARGIN))
        height = self._height - 2 * margin
        width = min(max(round(ink.shape[1] * height / ink.shape[0] * squeeze), 4), MAX_WIDTH)
        ink = cv2.resize(ink, (width, ink.shape[0]), interpolation=_filter(ink.shape[1], width))
        ink = cv2.resize(ink, (width, height), interpolation=_filter(ink.shape[0], height))
        page = 1 - 2 * np.pad(ink.clip(0, 1), ((margin, margin), (8, 8 + -width % 8)))  # black on white
        steps = self._session.run(None, {self._input: np.stack([page] * 3)[None]})[0][0]  # (steps, classes)
        return self._decode(steps, page.min(axis=0) < 0)

    def _decode(self, steps: np.ndarray, inked: np.ndarray) -> Reading:
        """`inked` tells which columns of the input hold ink."""
        best = steps.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))  # CTC: a run of one class is one character
        scores = np.maximum.reduceat(steps[np.arange(len(best)), best], starts)
        found = [(self._alphabet[k], float(p)) for k, p in zip(best[starts], scores, strict=True) if k]
        read = np.flatnonzero((best > 0) & (best < len(self._alphabet) - 1)) * len(inked) // len(best)
        between = np.diff(inked.cumsum()[[0, *read, -1]])  # columns of ink from each character to the next
        skipped = not read.size or bool(between.max() > 1.3 * self._height)
        return Reading("".join(c for c, _ in found), tuple(p for c, p in found for _ in c), skipped)


def _filter(old: int, new: int) -> int:
    return cv2.INTER_AREA if new < old else cv2.INTER_CUBIC


def _bundled_model() -> Path:
    found = sorted(Path(str(files("rapidocr")), "models").glob("*_rec_*.onnx"))
    if not found:
        raise Pix2CodeError("rapidocr's recognition model is missing. Reinstall rapidocr, or use --no-text.")
    return found[0]


def _load(model: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # its official builds report to Microsoft by default
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a line is too small to share out; lines run side by side instead
    options.enable_mem_pattern = False  # it would plan anew for each width
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        problem = "not an ONNX model that loads" if model.is_file() else "no such file"
        raise Pix2CodeError(
            f"{model}: {problem}. Give --ocr-model a recognition model's .onnx file."
        ) from error
