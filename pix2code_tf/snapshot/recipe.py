"""Recipes in `pipelines/snapshot/`: how code is shown to a network, which network, and how it is trained."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pix2code_tf.dsl.look import TEXT, Value, number
from pix2code_tf.dsl.settings import TABLE, check_format, check_settings, one_of, whole_number
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_toml, shipped
from pix2code_tf.recipes import Schedule, section

FORMAT = 1
REPRESENTATIONS = ("original", "reformatted", "redacted", "coloured")
PICTURE_NETWORKS = ("cells", "alexnet", "resnet18")
NETWORKS = (*PICTURE_NETWORKS, "bilstm", "code2vec", "code2seq", "ngrams")
NAMES = Value("a list of names", lambda v: isinstance(v, list) and all(isinstance(name, str) for name in v))


@dataclass(frozen=True)
class View:
    """`[view]`. The defaults are the paper's."""

    representation: str = "reformatted"
    lines: int = 30  # the window
    columns: int = 120
    indent: int = 4


@dataclass(frozen=True)
class Architecture:
    """`[model]`. Each network reads the settings that concern it."""

    network: str = "cells"
    size: int = 512  # pixels a side, for the paper's networks
    embedding: int = 32
    units: int = 128
    dropout: float = 0.25
    vocabulary: int = 20_000  # the most entries in each of a baseline's vocabularies
    contexts: int = 200  # the most paths taken from a file


@dataclass(frozen=True)
class Fitting:
    """`[fitting]`."""

    optimizer: str = "adam"
    keep: str = "best"  # the checkpoint that is exported: "best" on validation, or "last"
    validation: float = 0.1  # share held out when the data has no validation/


@dataclass(frozen=True)
class Recipe:
    name: str
    view: View = field(default_factory=View)
    model: Architecture = field(default_factory=Architecture)
    fitting: Fitting = field(default_factory=Fitting)
    training: Schedule = field(default_factory=Schedule)

    @property
    def sees_pixels(self) -> bool:
        return self.model.network in PICTURE_NETWORKS

    @property
    def fits_its_view(self) -> bool:
        return self.sees_pixels or self.view.representation != "coloured"

    def table(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)

    def changed(
        self, representation: str | None = None, steps: int | None = None, seed: int | None = None
    ) -> "Recipe":
        training = replace(self.training, steps=steps, epochs=0) if steps else self.training
        training = training if seed is None else replace(training, seed=seed)
        view = replace(self.view, representation=representation or self.view.representation)
        return replace(self, view=view, training=training)


_SECTIONS: dict[str, dict[str, Value]] = {
    "view": {
        "representation": one_of(REPRESENTATIONS),
        "lines": whole_number(4, 512),
        "columns": whole_number(16, 256),
        "indent": whole_number(1, 8),
    },
    "model": {
        "network": one_of(NETWORKS),
        "size": whole_number(64, 1024),
        "embedding": whole_number(4, 512),
        "units": whole_number(4, 1024),
        "dropout": number(0, 0.9),
        "vocabulary": whole_number(10, 2 * 10**6),
        "contexts": whole_number(1, 2000),
    },
    "fitting": {
        "optimizer": one_of(("adam", "sgd", "rmsprop")),
        "keep": one_of(("best", "last")),
        "validation": number(0.001, 0.9),
    },
}


def recipe_from_table(table: Mapping[str, Any], source: str) -> Recipe:
    check_format(table.get("format"), FORMAT, source)
    known = {"format": whole_number(1, FORMAT), "name": TEXT, "training": TABLE}
    check_settings(table, known | dict.fromkeys(_SECTIONS, TABLE), source)
    for name, settings in _SECTIONS.items():
        check_settings(table.get(name, {}), settings, f"{source}: [{name}]")
    return Recipe(
        table.get("name", Path(source).stem),
        View(**table.get("view", {})),
        Architecture(**table.get("model", {})),
        Fitting(**table.get("fitting", {})),
        Schedule(**section("training", table.get("training", {}), source)),
    )


def find_recipe(name: str, folder: str) -> Path:
    """A recipe shipped in that folder of `pipelines`, by its name, or else a TOML file."""
    known = {path.stem: path for path in sorted((shipped("pipelines") / folder).glob("*.toml"))}
    path = known.get(name, Path(name))
    if not path.is_file():
        raise Pix2CodeError(f"{name}: not a recipe. Give a TOML file, or one of: {', '.join(known)}")
    return path


def load_recipe(name: str) -> Recipe:
    path = find_recipe(name, "snapshot")
    return recipe_from_table(read_toml(path), str(path))
