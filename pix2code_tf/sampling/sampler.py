"""The entry class: a screenshot in, a program and its code out."""

from collections import deque
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from pix2code_tf.dsl import Program, to_gui
from pix2code_tf.dsl.boxes import moved
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores, inside
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.bounds import check_extent, check_scale, within_language
from pix2code_tf.sampling.config import DEFAULT_MODEL, TFLITE, find_model, load_config
from pix2code_tf.sampling.images import Frame, Source, decode_image
from pix2code_tf.sampling.readers import GeneralReader, TokenReader
from pix2code_tf.sampling.runner import Runner
from pix2code_tf.targets import compile_program

MAX_BEAM = 64
_PAGE_THREADS = 4  # at most, for one page; a kit's network is too small to share out


@dataclass(frozen=True)
class Result:
    image: str  # its path; empty if it was given as bytes or pixels
    model: str
    program: Program
    kit: Kit = field(repr=False)
    # That the elements and nesting are exactly right; for the general kit, that an element is.
    confidence: float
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


class Sampler:
    """Reads screenshots. It may be shared between threads.

    `model` is a shipped model's name or a folder. Without `text`, only elements and boxes are read.
    `scale` is the capture's pixels per point, inferred if None. `ocr_model` is a local ONNX recognition model.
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
        check_scale(scale)
        folder = find_model(model or DEFAULT_MODEL)
        self.name, self.config = str(model or DEFAULT_MODEL), load_config(folder)
        self.beam, self.scale = beam, scale
        threads = min(cores(), _PAGE_THREADS) if self.config.architecture.reads_pages else 1
        self.kit, self.run = self.config.kit, Runner(inside(folder, TFLITE), threads)
        if not self.config.architecture.reads_pages:
            self.run.check_width("step", "scores", len(self.config.vocabulary))
        ocr = Path(ocr_model) if ocr_model else None
        self._reader = (
            GeneralReader(self.run, self.config, text, ocr)
            if self.config.architecture.reads_pages
            else TokenReader(self.run, self.config, beam, text, ocr)
        )

    def sample(self, source: Source, crop: Frame | None = None) -> Result:
        """`crop` is the (x, y, width, height) of the part to read. Boxes are still pixels of the whole image."""
        name, decoded = str(source) if isinstance(source, str | Path) else "", decode_image(source)
        part = decoded.cropped(crop, name) if crop else decoded
        if self.config.architecture.reads_pages:
            check_extent(part.size, self.scale or 1, name or "the image")
        draft = self._reader.read(part, self.scale)
        program = within_language(replace(draft.program, source=name or "<image>"))
        if crop:
            x, y = crop[:2]
            program = program.map(lambda node: replace(node, box=node.box and moved(node.box, x, y)))
        return Result(
            name,
            self.name,
            program,
            self.kit,
            draft.confidence,
            draft.warnings,
            decoded.size,
            draft.probabilities,
        )

    def sample_many(
        self, sources: Iterable[Source], crop: Frame | None = None
    ) -> Iterator[Result | Pix2CodeError]:
        """Results in order, made on all cores a few at a time. A bad image gives its error in its place."""

        def attempt(source: Source) -> Result | Pix2CodeError:
            try:
                return self.sample(source, crop)
            except Pix2CodeError as error:
                return error

        if isinstance(sources, Sized) and len(sources) == 1:  # another thread would load the model again
            yield from map(attempt, sources)
            return
        pending: deque[Future[Result | Pix2CodeError]] = deque()
        with ThreadPoolExecutor(cores()) as threads:
            for source in sources:
                pending.append(threads.submit(attempt, source))
                if len(pending) > 2 * cores():
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
