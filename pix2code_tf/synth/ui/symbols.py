"""The drawings that the icon sets have for each of the ui kit's icon names, and their other icons."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from pix2code_tf.files import read_toml
from pix2code_tf.synth import icons

COMMON, OTHER = "common", "other"  # icons that the kit has no name for
_STYLE = re.compile(
    r"^\w+/|^ic-fluent-|(-\d\d-regular|-\d\d-filled|-outline|-fill|-line|-bold|-light|-thin|\.svg)$"
)


@cache
def drawings(set_name: str) -> dict[str, list[str]]:
    """By the kit's name, COMMON or OTHER, the set's own names. Those that it cannot draw are left out."""
    table = read_toml(Path(__file__).with_name("symbols.toml"))
    meanings = {stem: name for name, stems in table["names"].items() for stem in stems.split()}
    alike, family = set(table["alike"].split()), icons.icon_sets()[set_name].get("like", set_name)
    found = defaultdict(list)
    for own in sorted(icons.contents(set_name)):
        stem = _STYLE.sub("", own.replace("_", "-"))
        if name := meanings.get(f"{family}:{stem}") or meanings.get(stem):
            found[name].append(own)
        elif alike.isdisjoint(re.findall("[a-z]+", stem)):
            found[OTHER].append(own)
    return dict(found)


def shapes(set_name: str, own: str, stroke: float) -> str:
    """SVG in `currentColor`, in a square of 24."""
    pen = f'stroke="currentColor" stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<g fill="none" {pen}>{icons.outline_of(set_name, own)}</g>'
