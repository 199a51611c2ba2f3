"""Data sets on disk: a folder per label, with source files in it."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.source import Report, Source, files_under, read_sources, visible

TRAIN, VALIDATION, TEST = "train", "validation", "test"
_RESERVED = {"con", "prn", "aux", "nul"} | {f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10)}


@dataclass(frozen=True)
class Example:
    source: Source
    label: str


def folder_names(labels: Iterable[str]) -> dict[str, str]:
    """`setUp` and `setup` would be one folder on macOS and Windows, so the second is `setup~2`."""
    taken = defaultdict(int, dict.fromkeys(_RESERVED, 1))
    names = {}
    for label in sorted(labels):
        number = taken[label.casefold()] = taken[label.casefold()] + 1
        names[label] = label if number == 1 else f"{label}~{number}"
    return names


def has_splits(folder: Path) -> bool:
    """Whether it holds `train/LABEL/`. A `train/` with files in it is a label, as a method may have that name."""
    return (folder / TRAIN).is_dir() and any(path.is_dir() for path in visible(folder / TRAIN))


def split_folder(folder: Path, split: str) -> Path:
    """That split of a data set that has splits, or else the folder itself."""
    if not has_splits(folder):
        return folder
    if not (folder / split).is_dir():
        raise Pix2CodeError(f"{folder}: has no {split}/. Give the folder that holds a folder per label.")
    return folder / split


def read_examples(folder: Path, report: Report) -> list[Example]:
    examples = [
        Example(source, re.sub(r"(?<=.)~\d+$", "", child.name))
        for child in visible(folder)
        if child.is_dir()
        for source in read_sources(files_under(child), report)
    ]
    if not examples:
        raise Pix2CodeError(
            f"{folder}: has no examples. It needs a folder per label, with source files in it."
        )
    return examples


def hold_out(examples: Sequence[Example], share: float, seed: int) -> tuple[list[Example], list[Example]]:
    """Training and validation examples: that share of each label, with copies of a text on one side."""
    groups: dict[str, dict[str, list[Example]]] = defaultdict(lambda: defaultdict(list))
    for example in examples:
        groups[example.label]["".join(example.source.text.split())].append(example)
    kept: list[Example] = []
    held: list[Example] = []
    for label, texts in groups.items():
        copies = list(texts.values())
        random.Random(f"{seed} {label}").shuffle(copies)
        count = min(max(round(share * len(copies)), 1), len(copies) - 1)
        held += [example for group in copies[:count] for example in group]
        kept += [example for group in copies[count:] for example in group]
    return kept, held
