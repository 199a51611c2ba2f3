"""Start a kit's folder from the starter kit."""

import re
from pathlib import Path

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text, write_file

_STARTER = Path(__file__).with_name("starter")


def new_kit(folder: Path) -> list[Path]:
    """Write the starter's files, and return them. The folder may exist, but none of the files may."""
    if folder.exists() and not folder.is_dir():
        raise Pix2CodeError(f"{folder}: is a file. Give a folder.")
    paths = [folder / name for name in ("kit.toml", "style.css")]
    for path in paths:
        if path.exists() or path.is_symlink():
            raise Pix2CodeError(f"{path}: already exists. Give another folder.")
    name = "-".join(re.findall(r"[A-Za-z][A-Za-z0-9]*", folder.resolve().name)).lower() or "my-kit"
    for path in paths:
        write_file(path, read_text(_STARTER / path.name).replace('name = "starter"', f'name = "{name}"'))
    return paths
