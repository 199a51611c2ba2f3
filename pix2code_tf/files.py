"""Reading users' text files, writing files whole, and finding what ships with the package."""

import os
import shutil
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pix2code_tf.errors import Pix2CodeError

MAX_TEXT_BYTES = 32 * 2**20


def shipped(folder: str) -> Path:
    """`pipelines` or `saved_models`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_text(path: Path, errors: str = "strict") -> str:
    """UTF-8 text, with or without a BOM, with any line ends. `errors` is as for `open`."""
    try:
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            text = file.read(MAX_TEXT_BYTES + 1)
    except UnicodeDecodeError:
        raise Pix2CodeError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Pix2CodeError(f"{path}: {error.strerror}") from None
    if len(text) > MAX_TEXT_BYTES:
        raise Pix2CodeError(f"{path}: larger than the limit of {MAX_TEXT_BYTES >> 20} MB for a text file")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise Pix2CodeError(f"{path}: not valid TOML: {error}") from None


def inside(folder: Path, name: str) -> Path:
    """The file that a kit or model names, which must not lie outside its folder."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise Pix2CodeError(f"{folder}: {name!r} lies outside the folder. Copy the file into it.")
    return path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder at; it becomes `path` only when the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.partial{''.join(path.suffixes[-2:])[-24:]}")
    try:
        yield draft
        draft.replace(path)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    """Write `path` whole or not at all."""
    with whole(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
