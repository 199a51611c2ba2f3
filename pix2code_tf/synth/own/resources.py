"""The files that a kit's CSS and snippets name. Only those inside its folder are read."""

import mimetypes
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from pix2code_tf.encoding import data_uri
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside, read_text

MAX_FILE_BYTES = 8 * 2**20
MAX_TOTAL_BYTES = 32 * 2**20


@dataclass
class Resources:
    folder: Path
    files: list[Path] = field(default_factory=list)  # all that were read
    skipped: list[str] = field(default_factory=list)  # addresses that name no file in the folder
    _bytes: int = 0

    def stylesheet(self, name: str, base: Path) -> tuple[Path, str]:
        if is_remote(name) or "\0" in name:
            raise Pix2CodeError(
                f"{self.folder}: {name!r} is no file in the folder. Copy the stylesheet into it."
            )
        path = inside(self.folder, str(base.relative_to(self.folder) / name))
        if not path.is_file():
            raise Pix2CodeError(
                f"{path}: no such stylesheet. Copy it into the kit's folder, or correct its name."
            )
        return path, read_text(self._admit(path))

    def find(self, url: str, base: Path) -> Path | None:
        """The file at an address that is relative to the folder `base`."""
        found = None
        if not is_remote(url):  # not even looked up: on Windows, //host/file would reach the network
            with suppress(Pix2CodeError, OSError, ValueError):
                path = inside(self.folder, str(base / url_path(url)))
                found = path if path.is_file() else None
        if found:
            return self._admit(found)
        self.skipped.append(url)
        return None

    def embed(self, url: str, base: Path) -> str:
        """A picture's address as a data URI, which is the only kind that the engine loads."""
        if url.startswith(("data:", "#", "{")):
            return url
        if not (path := self.find(url, base)):
            return "data:,"
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        return data_uri(path.read_bytes(), kind)

    def _admit(self, path: Path) -> Path:
        size = path.stat().st_size
        self._bytes += size
        if size > MAX_FILE_BYTES or self._bytes > MAX_TOTAL_BYTES:
            raise Pix2CodeError(
                f"{path}: past the limit of {MAX_FILE_BYTES >> 20} MB a file and {MAX_TOTAL_BYTES >> 20} MB a kit. "
                "Leave out what the snippets do not use."
            )
        self.files.append(path)
        return path


def is_remote(url: str) -> bool:
    return url.startswith(("//", "\\")) or ":" in url.partition("/")[0]


def url_path(url: str) -> str:
    return unquote(url.partition("#")[0].partition("?")[0])
