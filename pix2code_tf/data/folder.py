"""A folder of pairs, checked whole before training starts and then read one screen at a time."""

import hashlib
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np

from pix2code_tf.data.examples import Example, Label
from pix2code_tf.dsl import Box
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores
from pix2code_tf.kits import Kit
from pix2code_tf.pairs import Pair, find_pairs
from pix2code_tf.recipes import Architecture
from pix2code_tf.sampling.images import load_fitted

T = TypeVar("T")


class PairFolder:
    """Images are decoded once, into a nameless temporary file at the network's size. Only labels stay in memory."""

    def __init__(self, folder: Path, kit: Kit, architecture: Architecture, near: Path | None = None) -> None:
        """The file lies on the disk of `near` if that is given, since the system's temporary folder may be memory."""
        disk = near and next(path for path in (near, *near.resolve().parents) if path.is_dir())
        self._shape = (architecture.size[1], architecture.size[0], 3)
        self._images = tempfile.TemporaryFile(dir=disk)  # noqa: SIM115  (lives as long as this object)
        self._lock = threading.Lock()

        def read(index: int, pair: Pair) -> tuple[Label, bytes]:
            program = pair.program(kit)
            image, size = load_fitted(pair.image, architecture.size)
            if pair.boxes and not all(_lies_in(leaf.box, size) for leaf in program.leaves()):
                raise Pix2CodeError(f"{pair.boxes}: a box is empty or outside the {size[0]}x{size[1]} image")
            with self._lock:
                self._images.seek(index * image.size)
                self._images.write(image.tobytes())
            label = Label.of(program, kit, size, architecture.punctuated)
            return label, hashlib.sha256(
                image.tobytes() + label.tokens.tobytes() + label.boxes.tobytes()
            ).digest()

        self.pairs, self.labels, self.digest = read_pairs(folder, read)

    def example(self, index: int) -> Example:
        image = np.empty(self._shape, "uint8")
        with self._lock:
            self._images.seek(index * image.size)
            self._images.readinto(image.data)
        return Example(image, self.labels[index])

    def examples(self, indices: Sequence[int]) -> list[Example]:
        return [self.example(index) for index in indices]


def read_pairs(folder: Path, read: Callable[[int, Pair], tuple[T, bytes]]) -> tuple[list[Pair], list[T], str]:
    """The pairs, their labels and a digest of all, from what `read` gives for each. Names every bad file at once."""
    pairs, problems = find_pairs(folder)

    def attempt(index: int, pair: Pair) -> tuple[T, bytes] | Pix2CodeError:
        try:
            return read(index, pair)
        except Pix2CodeError as error:
            return error

    with ThreadPoolExecutor(cores()) as threads:
        results = list(threads.map(attempt, range(len(pairs)), pairs))
    problems += [str(result) for result in results if isinstance(result, Pix2CodeError)]
    if problems:
        raise Pix2CodeError("\n  ".join([f"{folder}: correct or remove these files first", *problems]))
    good = [result for result in results if not isinstance(result, Pix2CodeError)]
    digest = hashlib.sha256(b"".join(digest for _, digest in good)).hexdigest()
    return pairs, [label for label, _ in good], digest


def split(count: int, share: float, seed: int) -> tuple[list[int], list[int]]:
    """Indices to train on, and to validate on. At least one pair is left to train on."""
    order = np.random.default_rng(seed).permutation(count).tolist()
    held = min(round(count * share), count - 1)
    return order[held:], order[:held]


def _lies_in(box: Box | None, size: tuple[int, int]) -> bool:
    """Whether it has an area and its centre is in the image."""
    return bool(
        box and min(box.w, box.h) > 0 and 0 < box.x + box.w / 2 < size[0] and 0 < box.y + box.h / 2 < size[1]
    )
