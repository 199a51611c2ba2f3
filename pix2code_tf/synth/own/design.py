"""A kit's snippets and CSS, read once in each process."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pix2code_tf.dsl.grammar import ROOT
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text
from pix2code_tf.kits import Kit, kit_from_table
from pix2code_tf.synth import assets
from pix2code_tf.synth.own.fonts import register_font
from pix2code_tf.synth.own.resources import Resources
from pix2code_tf.synth.own.snippets import Snippet, read_snippets
from pix2code_tf.synth.own.stylesheet import read_css


@dataclass(frozen=True)
class Design:
    kit: Kit
    snippets: Mapping[str, list[list[Snippet]]]  # by element, then snippet, then choice
    css: str  # for the engine
    files: tuple[Path, ...]  # all that drawing reads, besides kit.toml
    skipped: tuple[str, ...]  # addresses that are not loaded


def load_design(kit: Kit) -> Design:
    if kit.folder is None:
        raise Pix2CodeError(f"{kit.name}: drawing this kit needs its folder")
    # By value, since workers are sent a new copy of the kit with every task.
    return _load(kit.folder.resolve(), json.dumps(kit.table, default=str))


def forget_designs() -> None:
    """Have the files read again."""
    _load.cache_clear()


def place_of(kit: Kit, name: str) -> str:
    """How a message names an element."""
    return f"{Path(kit.folder or '', 'kit.toml')}" + f": [elements.{name}]" * (name != ROOT)


@lru_cache(maxsize=4)
def _load(folder: Path, table: str) -> Design:
    kit, resources = kit_from_table(json.loads(table), str(folder), folder), Resources(folder)
    elements = {ROOT: kit.root, **kit.elements}
    try:
        snippets = {name: read_snippets(e, resources, place_of(kit, name)) for name, e in elements.items()}
        looks = [look for choices in snippets.values() for group in choices for look in group]
        classes = frozenset().union(*(look.classes for look in looks))
        css, fonts = read_css(resources, kit.css, classes, "".join(look.source for look in looks))
    except RecursionError:
        raise Pix2CodeError(f"{folder}: a snippet or stylesheet is nested too deeply") from None
    assets.register_fonts()
    for family, path in fonts:
        register_font(family, path)
    css = f"@layer p2c{{{read_text(Path(__file__).with_name('controls.css'))}}}{css}"
    files, skipped = tuple(dict.fromkeys(resources.files)), tuple(dict.fromkeys(resources.skipped))
    return Design(kit, snippets, css, files, skipped)
