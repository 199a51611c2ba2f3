"""A run's folder: what it was started with, so that it resumes only as the same run."""

import hashlib
import json
import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from pix2code_tf.data.examples import Example, Label
from pix2code_tf.data.tiles import Page
from pix2code_tf.dsl.settings import check_format
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside, read_json, remove_drafts, whole, write_file
from pix2code_tf.kits import Kit
from pix2code_tf.models.weights import MAX_INFLATION, read_arrays
from pix2code_tf.recipes import Recipe
from pix2code_tf.sampling.config import WEIGHTS, Config
from pix2code_tf.sampling.finds import Find, Labels
from pix2code_tf.synth.own.design import load_design
from pix2code_tf.training.plan import Plan

FORMAT = 1
MANIFEST, VALIDATION, MODEL = "run.json", "validation.npz", "model"
RUNS = Path("runs")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def default_folder(name: str, resume: bool) -> Path:
    """A new folder in `runs/`, or to resume, the newest one of this recipe."""
    name = re.sub(r"[/\\:\0]", "-", name)  # a recipe names itself, and must not choose another place
    earlier = sorted(p for p in RUNS.glob("*-????????-??????") if p.name.rsplit("-", 2)[0] == name)
    return earlier[-1] if resume and earlier else RUNS / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"


def check_free(folder: Path, resume: bool) -> None:
    if (folder / MANIFEST).exists():
        if not resume:
            raise Pix2CodeError(
                f"{folder}: already holds a run. Add --resume to continue it, or choose another --out."
            )
    elif folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise Pix2CodeError(f"{folder}: is not empty, and is not a run. Choose another --out.")


def check_new_model(run: Path, out: Path) -> None:
    if out.exists() or out.resolve() == (run / MODEL).resolve():
        raise Pix2CodeError(f"{out}: already exists, or is the run's own. Choose a new folder for --out.")


def manifest(plan: Plan, recipe: Recipe, data_digest: str | None) -> dict[str, Any]:
    """`recipe` is the plan's, with its epochs turned into steps."""
    start = plan.start and hashlib.sha256(inside(plan.start, WEIGHTS).read_bytes()).hexdigest()
    return {
        "recipe": replace(recipe, kit=plan.kit.name).table(),
        "kit": plan.kit.portable(),
        "digests": {"kit": _kit_digest(plan.kit), "data": data_digest, "starting model": start},
    }


def _kit_digest(kit: Kit) -> str:
    digest = hashlib.sha256(json.dumps(kit.table, default=str).encode())
    for path in load_design(kit).files if kit.has_own_look else ():
        digest.update(path.read_bytes())
    return digest.hexdigest()


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise Pix2CodeError(f"{folder}: not a training run; it has no {MANIFEST}")
    try:
        manifest = read_json(inside(folder, MANIFEST))
        check_format(manifest["format"], FORMAT, str(folder / MANIFEST))
    except (KeyError, TypeError) as error:
        raise Pix2CodeError(f"{folder / MANIFEST}: damaged ({error!r})") from None
    return manifest


@contextmanager
def claim(folder: Path, manifest: Mapping[str, Any], chief: bool) -> Iterator[None]:
    """Refuse a folder that was started with anything else; the chief also holds it against other processes."""
    manifest = json.loads(json.dumps({"format": FORMAT, **manifest}))
    if (folder / MANIFEST).exists() and (changes := list(_changes(read_manifest(folder), manifest))):
        raise Pix2CodeError(
            f"{folder}: cannot resume, because {'; '.join(changes[:4])}. "
            "Give the same recipe and options as before, or start a new run."
        )
    if not chief:
        yield
        return
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(inside(folder, ".lock")).acquire(timeout=0)
    except Timeout:
        raise Pix2CodeError(f"{folder}: another process is training in it") from None
    with lock:
        remove_drafts(folder)
        write_file(folder / MANIFEST, json.dumps(manifest, indent=2) + "\n")
        yield


def _changes(old: Any, new: Any, name: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), f"{name}.{key}")
    elif old != new and name.startswith(".digests."):
        yield f"the {name.removeprefix('.digests.')} changed"
    elif old != new:
        yield f"{name[1:]} changed from {old} to {new}"


def write_validation(folder: Path, examples: Sequence[Example | Page]) -> None:
    """Kept with the run, so that `export` needs neither the data nor the kit's folder."""
    arrays: dict[str, Any] = {}
    for number, example in enumerate(examples):
        arrays[f"image{number}"] = example.image
        if isinstance(example, Page):
            arrays[f"finds{number}"] = json.dumps([find.to_json() for find in example.labels.finds])
        else:
            arrays[f"tokens{number}"] = example.label.tokens
    small = sum(example.image.nbytes for example in examples) < MAX_INFLATION // 2
    with whole(folder / VALIDATION) as draft:
        (np.savez_compressed if small else np.savez)(draft, allow_pickle=False, **arrays)


def read_validation(folder: Path, config: Config) -> list[Any]:
    arrays, (width, height) = read_arrays(folder / VALIDATION), config.architecture.size

    def example(number: int) -> Example | Page:
        image = arrays[f"image{number}"]
        if (image.shape, image.dtype) != ((height, width, 3), np.uint8):
            raise ValueError("an image is not of the network's size")
        if not config.architecture.reads_pages:
            tokens = arrays[f"tokens{number}"]
            label = Label(tokens, np.zeros((len(tokens), 4), "float32"))
            label.program(config.kit, config.punctuated)  # finds a token that the kit lacks
            return Example(image, label)
        return Page(image, Labels(tuple(map(Find.from_json, json.loads(str(arrays[f"finds{number}"])))), 1))

    try:
        return list(map(example, range(max(len(arrays) // 2, 1))))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Pix2CodeError(
            f"{folder / VALIDATION}: damaged ({error!r}). `train --resume` writes it again."
        ) from None
