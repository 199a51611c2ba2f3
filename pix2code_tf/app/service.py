"""The work behind each route, with no HTTP in it."""

import io
import threading
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np

from pix2code_tf.app.highlight import highlighted
from pix2code_tf.app.lessons import corrected_finds
from pix2code_tf.app.matching import carry_boxes
from pix2code_tf.app.schema import Added, Compiled, Correction, Sampled, Saved, Source
from pix2code_tf.dsl import Box, Program, parse
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, kit_for
from pix2code_tf.pairs import write_pair
from pix2code_tf.sampling.config import DEFAULT_MODEL, find_model, load_config, shipped_models
from pix2code_tf.sampling.detect import detect
from pix2code_tf.sampling.finds import Labels
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.sampler import Sampler
from pix2code_tf.targets import compile_program

# For programs that give no size.
_VIEWPORTS = {"phone": (390, 760), "desktop": (1200, 750), "any": (1200, 750)}


class Service:
    """Offers `models` and the shipped ones, and saves corrections under `pairs`. Thread-safe."""

    def __init__(self, models: Sequence[str], pairs: Path) -> None:
        names = (*models, DEFAULT_MODEL, *shipped_models())
        self.kits = {name: load_config(find_model(name)).kit for name in names}
        self.default_model = names[0]
        self.pairs = pairs
        self._samplers: dict[tuple[str, bool], Sampler] = {}
        self._loading = threading.Lock()

    def sample(self, image: bytes, model: str | None, text: bool, target: str | None) -> Sampled:
        result = self._sampler(model or self.default_model, text).sample(image)
        code = result.code(target) if target else None
        return Sampled(**result.to_json(), size=result.size, program=result.code("gui"), code=code)

    def compile(self, source: Source) -> Compiled:
        program, kit = self._parse(source.program, source.model)
        code = compile_program(program, source.target, kit=kit, name=source.name)
        width, height = _VIEWPORTS[kit.device]
        return Compiled(
            code=code.text,
            files=sorted(code.files, key=lambda path: path != code.main),
            highlighted=highlighted(code.text, source.target),
            preview=compile_program(program, "html", kit=kit, name=source.name).text,
            viewport=(program.look.get("width") or width, program.look.get("height") or height),
        )

    def download(self, source: Source) -> tuple[str, bytes]:
        """A file's name and content: the code, or a zip archive if other files go with it."""
        program, kit = self._parse(source.program, source.model)
        code = compile_program(program, source.target, kit=kit, name=source.name)
        if len(code.files) == 1:
            return PurePosixPath(code.main).name, code.files[code.main]
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, file in code.files.items():
                archive.writestr(path, file)
        return f"{source.name}-{source.target}.zip", content.getvalue()

    def save(self, correction: Correction) -> Saved:
        program, kit = self._parse(correction.program, correction.model)
        image, sampler = load_image(correction.image), self._sampler(correction.model, text=True)
        read, labels = sampler.sample(image).program, None
        program = carry_boxes(read, program)
        unplaced = [Added(kind=leaf.kind, line=leaf.place[0]) for leaf in program.leaves() if not leaf.box]
        if kit.is_general:
            finds, scale = detect(sampler.run, np.asarray(image))
            labels = Labels(tuple(corrected_finds(finds, read, program, kit, image.size)), scale)
            # Its training reads only `labels`, and cannot work out boxes as the other kits' does.
            program = program.map(lambda node: replace(node, box=node.box or Box(0, 0, 0, 0)))
        folder = self.pairs / kit.name  # a training run takes one kit's pairs
        name = f"{correction.name}-{uuid.uuid4().hex[:12]}"
        try:
            write_pair(folder, name, image, program, labels)
        except OSError as error:
            raise Pix2CodeError(f"{folder}: {error.strerror}. Start `serve` with another --pairs.") from None
        boxes = all(node.box for node in program.walk())
        return Saved(folder=str(folder), name=name, boxes=boxes, unplaced=unplaced)

    def _parse(self, text: str, model: str | None) -> tuple[Program, Kit]:
        self._check_offered(model)
        program = parse(text)
        return program, kit_for(program, None if model is None else self.kits[model])

    def _sampler(self, model: str, text: bool) -> Sampler:
        self._check_offered(model)
        with self._loading:
            if (model, text) not in self._samplers:
                self._samplers[model, text] = Sampler(model, text=text)
            return self._samplers[model, text]

    def _check_offered(self, model: str | None) -> None:
        """A request picks among the server's models. It never names a folder to load."""
        if model is not None and model not in self.kits:
            raise Pix2CodeError(f"unknown model {model!r}; use one of: {', '.join(self.kits)}")
