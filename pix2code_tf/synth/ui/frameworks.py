"""Which CSS framework a page uses, and its markup for each component."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_toml
from pix2code_tf.synth.look import Look

VARIABLE = "PIX2CODE_FRAMEWORKS"
_SHARE = 0.52  # of web pages
_BARE_SHARE = 0.05


@dataclass(frozen=True)
class Framework:
    name: str
    markup: dict[str, Any]  # its table of frameworks.toml, with all that it inherits
    sheets: tuple[Path, ...] = ()
    theme: str = ""


@cache
def tables() -> dict[str, dict[str, Any]]:
    """By name. A table stands after the one that it is like."""
    whole: dict[str, dict[str, Any]] = {}
    for name, table in read_toml(Path(__file__).with_name("frameworks.toml")).items():
        whole[name] = whole.get(table.get("like", "own"), {}) | table
    return whole


def choose_framework(look: Look, dark: bool) -> Framework:
    folder = os.environ.get(VARIABLE)
    if folder and not Path(folder, "node_modules").is_dir():
        raise _not_installed(Path(folder, "node_modules"), folder)
    if not look.chance("framework.real", _SHARE) or not folder:
        name = look.pick("framework", {"own": 1 - _BARE_SHARE, "bare": _BARE_SHARE})
        return Framework(name, tables()[name])
    weights = {
        name: table["weight"]
        for name, table in tables().items()
        if "css" in table and table.get("held_out", False) == look.held_out and _themes(table, dark)
    }
    if not weights:
        return Framework("own", tables()["own"])
    name = look.pick("framework", weights)
    table = tables()[name]
    theme = look.pick("framework.theme", _themes(table, dark))
    sheets = tuple(Path(folder, "node_modules", path.format(theme=theme)).resolve() for path in table["css"])
    if missing := next((sheet for sheet in sheets if not sheet.is_file()), None):
        raise _not_installed(missing, folder)
    return Framework(name, table, sheets, theme)


def _not_installed(missing: Path, folder: str) -> Pix2CodeError:
    return Pix2CodeError(
        f"{missing}: not found. Copy {Path(__file__).with_name('package.json')} into {folder} and run "
        f"`npm install --ignore-scripts --legacy-peer-deps` there, or unset {VARIABLE}."
    )


def _themes(table: dict[str, Any], dark: bool) -> list[str]:
    return (table.get("dark", "") if dark else table.get("light", "light")).split()
