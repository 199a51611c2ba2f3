"""Make a method-name data set from Java projects. No project, and no method, is in two splits."""

import csv
import io
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pix2code_tf.dsl.settings import check_format, check_settings, whole_number
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text, read_toml, whole_folder
from pix2code_tf.snapshot.folders import TEST, TRAIN, VALIDATION, folder_names
from pix2code_tf.snapshot.methods import Method, methods_in
from pix2code_tf.snapshot.recipe import FORMAT, NAMES, find_recipe
from pix2code_tf.snapshot.source import Report

AMBIGUOUS = "test-ambiguous"
INDEX = "index.tsv"
HELD_OUT = 0.1  # of the methods, for each of validation and test, when projects are not named

Splits = dict[str, list[Method]]


@dataclass(frozen=True)
class Selection:
    labels: Sequence[str] = ()
    top: int = 50  # with no `labels`, this many of the commonest names in the training projects
    per_label: int = 10**9  # the most training methods of one label
    validation: Sequence[str] = ()  # projects, by their folders' names
    test: Sequence[str] = ()


def load_selection(name: str) -> Selection:
    path = find_recipe(name, "snapshot/datasets")
    table = read_toml(path)
    check_format(table.pop("format", None), FORMAT, str(path))
    counts = dict.fromkeys(("top", "per_label"), whole_number(1, 10**9))
    check_settings(table, counts | dict.fromkeys(("labels", VALIDATION, TEST), NAMES), str(path))
    return Selection(**table)


def extract(
    projects: Sequence[Path], selection: Selection, out: Path, report: Report, test_list: Path | None = None
) -> Splits:
    """Write `out/SPLIT/LABEL/N.java` and an index of where each came from, whole or not at all."""
    if out.exists():
        raise Pix2CodeError(f"{out}: already exists. Choose a new folder for --out.")
    names = [project.resolve().name for project in projects]
    _check_names(names, selection)
    listed = _read_list(test_list) if test_list else None
    found = {
        name: list(methods_in(project, set(selection.labels), report))
        for name, project in zip(names, projects, strict=True)
    }
    for name in (*selection.validation, *selection.test):
        if not found[name]:
            raise Pix2CodeError(f"the held-out project {name!r} has no such Java methods. Name another.")
    splits: Splits = {TEST: [], VALIDATION: [], TRAIN: []}  # a copy stays in the first split that has it
    for name, split in _assign({name: len(methods) for name, methods in found.items()}, selection).items():
        splits[split] += found[name]

    seen: set[tuple[str, str]] = set()
    distinct = {split: _unseen(methods, seen) for split, methods in splits.items()}
    if listed is not None:
        distinct[TEST], distinct[AMBIGUOUS] = _recover(splits[TEST], listed)
    if not distinct[TRAIN]:
        raise Pix2CodeError(
            "the training projects have no such Java methods. Check the folders and the labels."
        )
    commonest = Counter(method.name for method in distinct[TRAIN]).most_common(selection.top)
    labels = set(selection.labels) or {name for name, _ in commonest}
    splits = {split: [m for m in methods if m.name in labels] for split, methods in distinct.items()}
    splits[TRAIN] = _at_most(splits[TRAIN], selection.per_label)
    _write(splits, folder_names(labels), out)
    return splits


def _check_names(names: Sequence[str], selection: Selection) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise Pix2CodeError(f"two projects are named {name!r}. Give each once, or rename a folder.")
    for name in (*selection.validation, *selection.test):
        if name not in names:
            raise Pix2CodeError(
                f"the held-out project {name!r} is not among the folders given. "
                "Add it, or name others with --validation and --test."
            )
        if name in selection.validation and name in selection.test:
            raise Pix2CodeError(f"{name!r} cannot be both for validation and for test. Choose one.")


def _assign(sizes: Mapping[str, int], selection: Selection) -> dict[str, str]:
    """Each project's split. One that has no named projects takes those that best fill its share."""
    splits = dict.fromkeys(sorted(sizes), TRAIN)
    named = {TEST: selection.test, VALIDATION: selection.validation}
    splits |= {name: split for split, names in named.items() for name in names}
    for split in (split for split, names in named.items() if not names):
        missing = HELD_OUT * sum(sizes.values())
        while len(free := [name for name in splits if splits[name] == TRAIN and sizes[name]]) > 1:
            _, name = min((abs(sizes[name] - missing), name) for name in free)
            if split in splits.values() and sizes[name] >= 2 * missing:
                break
            splits[name] = split
            missing -= sizes[name]
    return splits


def _unseen(methods: Iterable[Method], seen: set[tuple[str, str]]) -> list[Method]:
    kept = []
    for method in methods:
        if (identity := method.identity) not in seen:
            seen.add(identity)
            kept.append(method)
    return kept


def _read_list(path: Path) -> list[tuple[str, list[str]]]:
    rows = [line.split("\t") for line in read_text(path).splitlines()[1:] if line.strip()]
    if not rows or any(len(row) < 2 for row in rows):
        raise Pix2CodeError(f"{path}: needs a heading, then lines that end in a label, a tab and a path")
    return [(row[-2], row[-1].split(";")) for row in rows]


def _recover(methods: Iterable[Method], listed: Iterable[tuple[str, list[str]]]) -> tuple[list[Method], ...]:
    """The entries that match one method; and for each entry that matches several, the first of them."""
    places = defaultdict(list)
    for method in methods:
        places[method.name, method.file].append(method)
    matches = [[method for file in files for method in places[label, file]] for label, files in listed]
    return [m[0] for m in matches if len(m) == 1], [m[0] for m in matches if len(m) > 1]


def _at_most(methods: Sequence[Method], count: int) -> list[Method]:
    by_label = defaultdict(list)
    for method in random.Random(0).sample(methods, len(methods)):
        by_label[method.name].append(method)
    return [method for group in by_label.values() for method in group[:count]]


def _write(splits: Splits, folders: Mapping[str, str], out: Path) -> None:
    index = io.StringIO()
    rows = csv.writer(index, delimiter="\t", lineterminator="\n")
    rows.writerow(("example", "label", "project", "file", "line"))
    with whole_folder(out) as draft:
        for split, methods in splits.items():
            for number, method in enumerate(methods):
                name = f"{split}/{folders[method.name]}/{number}.java"
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(method.text.encode())
                rows.writerow((name, method.name, method.project, method.file, method.line))
        (draft / INDEX).write_bytes(index.getvalue().encode(errors="surrogateescape"))
