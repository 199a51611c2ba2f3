"""Reading users' text files, writing files whole, and finding what ships with the package."""

import errno
import glob
import json
import os
import re
import shutil
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pix2code_tf.errors import Pix2CodeError

MAX_TEXT_BYTES = 32 * 2**20
MAX_TOML_BYTES = 2 * 2**20  # its parser reads only a few megabytes a second
# The parser's memory grows with the square of a key's parts: 60 KB of them take 3 GB.
_LONG_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}""", re.M
)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NAME_KEPT = 40  # letters of a name in its draft's, which must fit in 255 bytes too


def shipped(folder: str) -> Path:
    """`pipelines` or `saved_models`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_text(path: Path, errors: str = "strict", limit: int = MAX_TEXT_BYTES) -> str:
    """UTF-8 text, with or without a BOM, with any line ends. `errors` is as for `open`."""
    try:
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise Pix2CodeError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Pix2CodeError(f"{path}: {error.strerror}") from None
    if len(text) > limit:
        raise Pix2CodeError(f"{path}: larger than the limit of {limit >> 20} MB for such a file")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, limit=MAX_TOML_BYTES)
    if _LONG_KEY.search(text):
        raise Pix2CodeError(f"{path}: a key has more than the limit of 100 parts")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Pix2CodeError(f"{path}: not valid TOML: {error}") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise Pix2CodeError(f"{path}: not valid JSON: {error}") from None


def inside(folder: Path, name: str) -> Path:
    """The file that a kit, model or run names, which must not lie outside its folder."""
    path = Path(os.path.realpath(folder / name))  # `resolve` raises at a link that leads to itself
    if not path.is_relative_to(folder.resolve()):
        raise Pix2CodeError(f"{folder}: {name!r} lies outside the folder. Copy the file into it.")
    if path.is_fifo():  # reading it would wait for ever
        raise Pix2CodeError(f"{folder}: {name!r} is a pipe. Put a file in its place.")
    return path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder at; it becomes `path` only when the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:_NAME_KEPT]}.{uuid.uuid4().hex[:8]}.partial{path.suffix[:8]}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise Pix2CodeError(f"{path}: {error.strerror}. Make room, or write to another disk.") from None
        raise
    finally:
        _remove(draft)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """`whole`, with the hidden folder made."""
    remove_drafts(path.parent, f"{path.name}.")
    with whole(path) as draft:
        draft.mkdir()
        yield draft


def remove_drafts(folder: Path, start: str = "") -> None:
    """Remove what `whole` left in `folder` when it was killed, for the names that begin with `start`."""
    for draft in folder.glob(f".{glob.escape(start[:_NAME_KEPT])}*{'[0-9a-f]' * 8}.partial*"):
        _remove(draft)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    """Write `path` whole or not at all."""
    with whole(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
