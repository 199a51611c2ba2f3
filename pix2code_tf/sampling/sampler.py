"""The entry class: a screenshot in, a program and its code out."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from pix2code_tf.dsl import Program, to_gui
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores, inside
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.config import TFLITE, find_model, load_config, shipped_models
from pix2code_tf.sampling.images import Source, decode_image
from pix2code_tf.sampling.reading import Reading, read_screen
from pix2code_tf.sampling.runner import Runner
from pix2code_tf.targets import compile_program

MAX_BEAM = 64
FOREIGN_BELOW = 0.5


@dataclass(frozen=True)
class Result:
    image: str  # its path; empty if it was given as bytes or pixels
    model: str
    program: Program
    kit: Kit = field(repr=False)
    confidence: float  # the probability that the program's elements and nesting are exactly right
    warnings: list[str]
    size: tuple[int, int]  # of the upright image
    probabilities: np.ndarray = field(repr=False, compare=False)  # (tokens, vocabulary)

    def code(self, target: str = "html") -> str:
        return compile_program(
            self.program, target, kit=self.kit, name=Path(self.image).stem or "Screen"
        ).text

    def to_json(self) -> dict[str, Any]:
        return {
            "image": self.image,
            "model": self.model,
            "gui": to_gui(self.program.plain()),
            "confidence": round(self.confidence, 4),
            "elements": self.program.elements(),
            "warnings": self.warnings,
        }


class Model:
    """An exported model, loaded."""

    def __init__(self, name: str | Path) -> None:
        folder = find_model(name)
        self.name, self.config = str(name), load_config(folder)
        self.run = Runner(inside(folder, TFLITE))


class Sampler:
    """Reads screenshots. It may be shared between threads.

    `model` is a shipped model's name or a folder; with None, each image gets the shipped model that fits it best.
    Without `text`, only elements and boxes are read. `scale` is the capture's pixels per point, inferred if None.
    `ocr_model` is a local ONNX recognition model.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        beam: int = 1,
        text: bool = True,
        scale: float | None = None,
        ocr_model: str | Path | None = None,
    ) -> None:
        if not 1 <= beam <= MAX_BEAM:
            raise Pix2CodeError(f"the beam must be from 1 to {MAX_BEAM}, not {beam}")
        self._models = [Model(name) for name in (shipped_models() if model is None else [model])]
        self.beam, self.scale = beam, scale
        self.name, self.config = self._models[0].name, self._models[0].config
        self.kit = self.config.kit
        self._details = None
        if text and not self.config.punctuated:  # the paper's network gives no boxes to read text in
            from pix2code_tf.sampling.details import Details

            self._details = Details(Path(ocr_model) if ocr_model else None)

    def sample(self, source: Source) -> Result:
        decoded = decode_image(source)
        readings = [
            (
                model,
                read_screen(
                    model.run,
                    model.config,
                    decoded.fitted(model.config.architecture.size),
                    self.beam,
                    decoded.size,
                ),
            )
            for model in self._models
        ]
        model, reading = max(readings, key=lambda pair: pair[1].fit)
        name, kit = str(source) if isinstance(source, str | Path) else "", model.config.kit
        program, warnings = (
            replace(reading.program, source=name or "<image>"),
            _warnings(reading, kit, [m.name for m in self._models]),
        )
        if self._details:
            program, unread = self._details.read(decoded.image(), program, kit, self.scale)
            warnings += unread
        confidence = reading.confidence(model.config.calibration)
        return Result(
            name, model.name, program, kit, confidence, warnings, decoded.size, np.exp(reading.scores)
        )

    def sample_many(self, sources: Iterable[Source]) -> Iterator[Result | Pix2CodeError]:
        """Results in order, made on all cores a few at a time. A bad image gives its error in its place."""

        def attempt(source: Source) -> Result | Pix2CodeError:
            try:
                return self.sample(source)
            except Pix2CodeError as error:
                return error

        pending: deque[Future[Result | Pix2CodeError]] = deque()
        with ThreadPoolExecutor(cores()) as threads:
            for source in sources:
                pending.append(threads.submit(attempt, source))
                if len(pending) > 2 * cores():
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


def _warnings(reading: Reading, kit: Kit, tried: list[str]) -> list[str]:
    if reading.familiar < FOREIGN_BELOW:
        others = " or ".join(name for name in shipped_models() if name not in (*tried, kit.name))
        advice = f"try the {others} model, " if others else ""
        return [
            f"This does not look like a screen that the {kit.name} kit can express, so the result is probably "
            f"wrong. Crop the image to one screen, {advice}or train a model on your own design "
            "system (start with `pix2code kit new`)."
        ]
    if reading.cut_short:
        return ["The screen has more elements than this model can read at once. Split the image into parts."]
    return []
