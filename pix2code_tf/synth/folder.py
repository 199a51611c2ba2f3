"""Write generated screens to a folder of pairs, on every core."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores, remove_drafts
from pix2code_tf.kits import Kit
from pix2code_tf.pairs import write_pair
from pix2code_tf.synth.screens import draw
from pix2code_tf.synth.workers import worker_pool

_BATCH = 2048  # screens queued at once, so that memory does not grow with the count
_CHUNK = 8


def screen_seed(seed: int, index: int) -> int:
    """The seed for `draw` of a folder's screen. Folders of different seeds share no screens."""
    return (seed << 32) + index


def write_screens(
    kit: Kit, folder: Path, count: int, *, seed: int = 0, held_out: bool = False, force: bool = False
) -> Iterator[str]:
    """Check the folder, and return an iterator that writes the pairs and yields their names."""
    if folder.exists() and not folder.is_dir():
        raise Pix2CodeError(f"{folder}: is a file. Give a folder.")
    prefix = f"{kit.name}-{'held-out-' * held_out}{seed}"
    if not force and folder.is_dir():
        paths = (
            folder / (_name(prefix, i) + suffix) for i in range(count) for suffix in (".png", ".gui", ".json")
        )
        if taken := next((path for path in paths if path.exists()), None):
            raise Pix2CodeError(
                f"{taken}: already exists. Use --force to replace it, or another --seed or folder."
            )
    remove_drafts(folder, f"{prefix}-")
    write = partial(_write, kit, folder, prefix, seed, held_out)

    def names() -> Iterator[str]:
        with worker_pool(max(1, min(cores(), count // _CHUNK))) as pool:
            batches = (range(start, min(count, start + _BATCH)) for start in range(0, count, _BATCH))
            yield from chain.from_iterable(pool.map(write, batch, chunksize=_CHUNK) for batch in batches)

    return names()


def _name(prefix: str, index: int) -> str:
    return f"{prefix}-{index:06}"


def _write(kit: Kit, folder: Path, prefix: str, seed: int, held_out: bool, index: int) -> str:
    screen, name = draw(kit, screen_seed(seed, index), held_out=held_out), _name(prefix, index)
    write_pair(folder, name, screen.image, screen.program, screen.labels)
    return name
