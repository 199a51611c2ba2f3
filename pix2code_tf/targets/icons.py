"""Each icon that a kit or a program can name, as each platform knows it. The table is icons.toml."""

from pathlib import Path
from typing import NamedTuple

from pix2code_tf.files import read_toml


class Icon(NamedTuple):
    title: str
    symbol: str
    material: str
    lucide: str
    outline: str
    solid: str
    core: bool = False
    mirrored: bool = False


ICONS = {name: Icon(**row) for name, row in read_toml(Path(__file__).with_suffix(".toml")).items()}
UNKNOWN = ICONS["circle"]


def of_element(name: str) -> Icon | None:
    """The icon that a kit gives an element. Its `add` is the paper's, which has a ring around it."""
    return ICONS.get("add-circle" if name == "add" else name)
