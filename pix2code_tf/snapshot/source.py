"""Source files in any language, and finding them in folders."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text

MAX_CHARACTERS = 2**20

Report = Callable[[str], None]  # takes a message that names a bad file; the work goes on without that file


@dataclass(frozen=True)
class Source:
    path: Path
    text: str

    @property
    def is_java(self) -> bool:
        return is_java(self.path)


def is_java(path: Path) -> bool:
    return path.suffix.lower() == ".java"


def read_source(path: Path) -> Source:
    """A byte that is not UTF-8 becomes U+FFFD."""
    text = read_text(path, errors="replace", limit=MAX_CHARACTERS)
    if "\0" in text:
        raise Pix2CodeError(f"{path}: not UTF-8 text. Give a source file, saved as UTF-8.")
    if not text.strip():
        raise Pix2CodeError(f"{path}: is empty")
    return Source(path, text)


def read_sources(paths: Iterable[Path], report: Report) -> Iterator[Source]:
    for path in paths:
        try:
            yield read_source(path)
        except Pix2CodeError as error:
            report(str(error))


def visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, without hidden files and folders, and without following links to folders."""
    for path in visible(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_under(path)
