"""Recipes: one TOML file in `pipelines/` says how a network is built, fed and trained."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pix2code_tf.dsl.look import FLAG, TEXT, Value, number
from pix2code_tf.dsl.settings import TABLE, check_format, check_settings, one_of, whole_number
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_toml, shipped

FORMAT = 1
PAPER_WINDOW = 48


def _sizes(count: int, step: int, high: int) -> Value:
    size = whole_number(step, high)
    return Value(
        f"a list of {count} multiples of {step}, each at most {high}",
        lambda v: (
            isinstance(v, list | tuple)
            and len(v) == count
            and all(size.accepts(n) and not n % step for n in v)
        ),
    )


@dataclass(frozen=True)
class Architecture:
    """`[model]`. The paper's network reads only `size`, and the page network also `widths`."""

    network: str = "pointer"
    size: tuple[int, int] = (192, 352)  # width and height of the input; for pages, of a tile in training
    widths: tuple[int, ...] = (32, 64, 96, 96)  # of the four convolution blocks
    units: int = 64  # of each LSTM
    candidates: int = 80  # the most leaves that it can read on one screen

    @property
    def punctuated(self) -> bool:
        return self.network == "paper"

    @property
    def reads_pages(self) -> bool:
        return self.network == "page"


@dataclass(frozen=True)
class Feed:
    """`[data]`."""

    window: int = 128
    stride: int = 64
    generate: bool = True  # mix generated screens in
    reuse: int = 3  # times that each generated screen is shown, shifted and recoloured
    foreign: float = 0.08  # share of generated screens that the kit cannot express
    real: float = 0.3  # share of a batch taken from --data
    validation: float = 0.08  # share of --data that is held out
    validation_screens: int = 128  # generated in held-out looks


@dataclass(frozen=True)
class Schedule:
    """`[training]`."""

    steps: int = 2000
    epochs: int = 0  # passes over --data; replaces `steps`
    batch: int = 16
    learning_rate: float = 3e-4
    momentum: float = 0.9
    rho: float = 0.99
    decay: bool = True  # warm up, then fall to nothing
    clip_norm: float = 5.0
    clip_value: float = 0.0  # replaces `clip_norm`
    checkpoint_every: int = 100
    seed: int = 0


_SECTIONS: dict[str, dict[str, Value]] = {
    "model": {
        "network": one_of(("pointer", "page", "paper")),
        "size": _sizes(2, 32, 1024),
        "widths": _sizes(4, 8, 512),
        "units": whole_number(8, 1024),
        "candidates": whole_number(4, 512),
    },
    "data": {
        "window": whole_number(2, 2048),
        "stride": whole_number(1, 2048),
        "generate": FLAG,
        "reuse": whole_number(1, 100),
        "foreign": number(0, 0.9),
        "real": number(0, 1),
        "validation": number(0, 0.9),
        "validation_screens": whole_number(4, 4096),
    },
    "training": {
        "steps": whole_number(1, 10**8),
        "epochs": whole_number(0, 10**4),
        "batch": whole_number(1, 4096),
        "learning_rate": number(0, 1),
        "momentum": number(0, 0.999),
        "rho": number(0, 0.9999),
        "decay": FLAG,
        "clip_norm": number(0.001, 1e6),
        "clip_value": number(0, 1e6),
        "checkpoint_every": whole_number(1, 10**5),
        "seed": whole_number(0, 2**31 - 1),
    },
}


@dataclass(frozen=True)
class Recipe:
    name: str
    kit: str = ""  # a built-in kit's name or a folder; without one, the kit that the data fits
    model: Architecture = field(default_factory=Architecture)
    data: Feed = field(default_factory=Feed)
    training: Schedule = field(default_factory=Schedule)

    def table(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)


def section(name: str, table: Mapping[str, Any], source: str) -> dict[str, Any]:
    """The checked settings of one section, as keyword arguments."""
    check_settings(table, _SECTIONS[name], f"{source}: [{name}]")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def recipe_from_table(table: Mapping[str, Any], source: str) -> Recipe:
    check_format(table.get("format"), FORMAT, source)
    known = {"format": whole_number(1, FORMAT), "name": TEXT, "kit": TEXT} | dict.fromkeys(_SECTIONS, TABLE)
    check_settings(table, known, source)
    model, data, training = (section(name, table.get(name, {}), source) for name in _SECTIONS)
    name = table.get("name", Path(source).stem)
    recipe = Recipe(name, table.get("kit", ""), Architecture(**model), Feed(**data), Schedule(**training))
    if recipe.data.stride > recipe.data.window:
        raise Pix2CodeError(f"{source}: [data] 'stride' must not be larger than 'window'")
    if recipe.data.generate == recipe.model.punctuated and not recipe.model.reads_pages:
        raise Pix2CodeError(
            f"{source}: [data] 'generate' must be false for the paper's network, and true for the pointer network"
        )
    if recipe.model.punctuated and (recipe.data.window, recipe.data.stride) != (PAPER_WINDOW, 1):
        raise Pix2CodeError(
            f"{source}: [data] the paper's network needs window = {PAPER_WINDOW} and stride = 1"
        )
    if recipe.training.epochs and not recipe.model.punctuated:
        raise Pix2CodeError(f"{source}: [training] only the paper's network has 'epochs'. Give 'steps'.")
    return recipe


def shipped_recipes() -> list[str]:
    return sorted(path.stem for path in shipped("pipelines").glob("*.toml"))


def load_recipe(name: str | Path) -> Recipe:
    """A shipped recipe by its name, or a TOML file. A `kit` folder in it is relative to the file."""
    names = shipped_recipes()
    path = shipped("pipelines") / f"{name}.toml" if name in names else Path(name)
    if not path.is_file():
        raise Pix2CodeError(
            f"{name}: not a recipe. Give a TOML file, a kit's folder, or one of: {', '.join(names)}"
        )
    recipe = recipe_from_table(read_toml(path), str(path))
    if recipe.kit and (path.parent / recipe.kit / "kit.toml").is_file():
        return replace(recipe, kit=str((path.parent / recipe.kit).resolve()))
    return recipe
