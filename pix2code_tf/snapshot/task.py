"""What a run trains on: examples, split and laid out, read and checked before TensorFlow loads."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.folders import (
    TRAIN,
    VALIDATION,
    Example,
    has_splits,
    hold_out,
    read_examples,
    split_folder,
)
from pix2code_tf.snapshot.layout import lay_out
from pix2code_tf.snapshot.recipe import Recipe, View
from pix2code_tf.snapshot.source import Report


@dataclass(frozen=True)
class Part:
    texts: list[str]
    labels: list[str]


@dataclass(frozen=True)
class Task:
    """Any number of runs can share one, and then share its formatting too."""

    examples: Sequence[Example]
    validation: Sequence[Example] = ()  # with none, a run holds out some of `examples`
    _texts: dict[object, dict[Path, str]] = field(default_factory=dict, repr=False)

    @property
    def labels(self) -> list[str]:
        return sorted({example.label for example in self.examples})

    @property
    def digest(self) -> str:
        parts = [
            [(e.label, e.source.is_java, e.source.text) for e in p] for p in (self.examples, self.validation)
        ]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def split(self, recipe: Recipe) -> tuple[Part, Part]:
        """For training and for validation. It depends on the share and the seed, and not on the network."""
        kept, held = self.examples, self.validation
        if not held:
            kept, held = hold_out(kept, recipe.fitting.validation, recipe.training.seed)
        texts = self._laid_out(recipe.view)
        train, validation = (
            Part([texts[e.source.path] for e in part], [e.label for e in part]) for part in (kept, held)
        )
        return train, validation

    def _laid_out(self, view: View) -> dict[Path, str]:
        key = view.representation == "original" or (view.columns, view.indent)
        if key not in self._texts:
            sources = [example.source for example in (*self.examples, *self.validation)]
            self._texts[key] = dict(zip((s.path for s in sources), lay_out(sources, view), strict=True))
        return self._texts[key]


def read_task(folder: Path, report: Report, validation: Path | None = None) -> Task:
    """`folder` holds a folder per label, or `train/` and perhaps `validation/`. Its `test/` is never read."""
    examples = read_examples(split_folder(folder, TRAIN), report)
    labels = {example.label for example in examples}
    if len(labels) < 2:
        raise Pix2CodeError(
            f"{folder}: has only the label {min(labels)!r}. It needs a folder for each of two or more."
        )
    if validation is None and has_splits(folder) and (folder / VALIDATION).is_dir():
        validation = folder / VALIDATION
    if validation is None:
        if not hold_out(examples, 0, 0)[1]:
            raise Pix2CodeError(
                f"{folder}: no label has two different files, so none can be held out. Add more."
            )
        return Task(examples)
    held = [example for example in read_examples(validation, report) if example.label in labels]
    if not held:
        raise Pix2CodeError(f"{validation}: has none of the labels in {folder}. Name their folders alike.")
    return Task(examples, held)
