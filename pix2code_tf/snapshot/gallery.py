"""Save pictures of source files in a folder, without losing any file that is there."""

import unicodedata
from collections import Counter
from pathlib import Path

from PIL import Image

from pix2code_tf.encoding import image_bytes
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import write_file


class Gallery:
    def __init__(self, folder: Path, force: bool) -> None:
        self.folder, self.force = folder, force
        self._names: Counter[str] = Counter()

    def add(self, source: Path, kind: str, image: Image.Image) -> Path:
        """As `STEM.KIND.png`. Later files of the same stem, as from other folders, are `STEM.KIND-2.png`."""
        name = f"{source.stem}.{kind}"
        key = unicodedata.normalize("NFC", name).casefold()
        self._names[key] += 1
        path = self.folder / (f"{name}.png" if self._names[key] == 1 else f"{name}-{self._names[key]}.png")
        save(path, image_bytes(image), self.force)
        return path


def save(path: Path, content: bytes, force: bool) -> None:
    try:
        if path.exists() and not force and path.read_bytes() != content:
            raise Pix2CodeError(f"{path} already exists. Use --force to replace it.")
        write_file(path, content)
    except OSError as error:
        raise Pix2CodeError(f"{path}: {error.strerror}") from None
