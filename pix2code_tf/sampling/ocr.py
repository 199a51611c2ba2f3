"""Read single lines of text with the recognition model in rapidocr's wheel, or another of its kind.

The model runs on ONNX Runtime directly. rapidocr's wrapper pads each line to 320 pixels, which more than
doubles the work for a label, and downloads whatever it misses.
"""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores
from pix2code_tf.sampling.lines import ASCENT, Line

HEIGHT = 48  # of the input, where the model does not fix it
MAX_WIDTH = 4096  # bounds memory; about 300 letters
MARGIN = 2  # above and below the ink
# Time grows with width, and the model reads at most one character in 8 columns. So a line is first narrowed
# to QUICK_MARK columns a mark, within QUICK_EM columns for its font size (blur joins letters into one mark).
# It is read again, wider, only if a character is less than SURE.
QUICK_MARK, QUICK_EM, SURE = 13, (23, 26), 0.8


@dataclass(frozen=True)
class Transcript:
    text: str
    scores: tuple[float, ...]  # the probability of each character
    skipped: bool  # some stretch of ink gave no character, as letters outside the alphabet do
    places: tuple[float, ...] = ()  # where each character lies along the line, from 0 to 1

    @property
    def confidence(self) -> float:
        return sum(self.scores) / len(self.scores) if self.scores else 0.0


class Recognizer:
    """A PaddleOCR recognition model in ONNX form, with its alphabet in the metadata. Thread-safe.

    With a `breadth` above 1, the first reading of a line is that much wider: slower, but it loses fewer letters.
    """

    def __init__(self, model: Path | None = None, breadth: float = 1) -> None:
        self._breadth = breadth
        model = model or _bundled_model()
        self._session = _load(model.absolute())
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

    def start(self, line: Line) -> Future[Transcript]:
        """Read `line` in the background."""
        return self._pool.submit(self._read, line)

    def _read(self, line: Line) -> Transcript:
        natural = line.box.w * self._height / line.box.h
        per_em = line.box.w * ASCENT / line.ascent
        narrow = min(max(QUICK_MARK * len(line.marks), QUICK_EM[0] * per_em), QUICK_EM[1] * per_em)
        # A sign on its own has no neighbours to be known by, so it keeps its shape.
        quick = self._run(
            line, natural if len(line.marks) < 3 else min(self._breadth * narrow, 0.75 * natural)
        )
        if not quick.skipped and min(quick.scores) >= SURE and not _falls_short(quick.text, line):
            return quick
        slow = self._run(line, 0.9 * natural)
        # Narrowing drops characters, so the longer reading wins unless it is clearly less sure.
        return max(slow, quick, key=lambda read: (not read.skipped, len(read.text) * read.confidence**4))

    def _run(self, line: Line, wide: float) -> Transcript:
        width, height = min(max(round(wide), 4), MAX_WIDTH), self._height - 2 * MARGIN
        ink = cv2.resize(line.ink, (width, len(line.ink)), interpolation=_filter(line.ink.shape[1], width))
        ink = cv2.resize(ink, (width, height), interpolation=_filter(ink.shape[0], height))
        page = 1 - 2 * np.pad(ink.clip(0, 1), ((MARGIN, MARGIN), (4, 4 + -width % 8)))  # black on white
        steps = self._session.run(None, {self._input: np.stack([page] * 3)[None]})[0][0]  # (steps, classes)
        em = max(line.ascent / ASCENT, line.box.h - 2) * width / line.box.w
        return self._decode(steps, (page.min(axis=0) < 0) / em, width)

    def _decode(self, steps: np.ndarray, inked: np.ndarray, width: int) -> Transcript:
        """`inked` is 0 for each blank column of the input, and for the others their width in ems."""
        best = steps.argmax(axis=1)
        best[(best == 0) & (steps[:, -1] > 0.25)] = len(self._alphabet) - 1  # it is shy of spaces
        starts = np.flatnonzero(np.diff(best, prepend=-1))  # CTC: a run of one class is one character
        scores = np.maximum.reduceat(steps[np.arange(len(best)), best], starts)
        places = ((starts + 0.5) * len(inked) / len(best) - 4) / width
        runs = zip(best[starts].tolist(), scores.tolist(), places.tolist(), strict=True)
        found = [(character, score, place) for k, score, place in runs for character in self._alphabet[k]]
        read = np.flatnonzero((best > 0) & (best < len(self._alphabet) - 1)) * len(inked) // len(best)
        between = np.diff(inked.cumsum()[[0, *read, -1]])  # ink from each character to the next
        skipped = not read.size or bool(between.max() > 1.35)
        text, sure, along = zip(*found, strict=True) if found else ((), (), ())
        return Transcript("".join(text), sure, skipped, along)


def _falls_short(text: str, line: Line) -> bool:
    """Whether the ink has more separate letters than `text`, or more spaces. Narrowing loses some unnoticed."""
    gaps = line.marks[1:, 0] - np.maximum.accumulate(line.marks[:-1, 2])
    letters, spaces = 1 + (gaps >= 0).sum(), (gaps > 0.42 * line.ascent + 0.5).sum()
    written = len(text.replace(" ", "")) + text.count('"') + text.count("%")
    return text.isascii() and bool(letters > written or spaces > text.count(" ") + text.count("1"))


def _filter(old: int, new: int) -> int:
    return cv2.INTER_AREA if new < old else cv2.INTER_CUBIC


def _bundled_model() -> Path:
    found = sorted(Path(str(files("rapidocr")), "models").glob("*_rec_*.onnx"))
    if not found:
        raise Pix2CodeError("rapidocr's recognition model is missing. Reinstall rapidocr, or use --no-text.")
    return found[0]


@cache  # the samplers of one process share a session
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
