"""What to train: a recipe and its options, resolved and checked before TensorFlow is loaded."""

from dataclasses import dataclass, replace
from pathlib import Path

from pix2code_tf.dsl import read_program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, builtin_kits, kit_for, load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.recipes import Recipe, load_recipe, shipped_recipes
from pix2code_tf.sampling.config import find_model, load_config


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    kit: Kit
    data: Path | None = None
    validate: Path | None = None  # pairs that are only scored, for TensorBoard
    start: Path | None = None  # the model to fine-tune


def make_plan(
    recipe: str | Path,
    *,
    kit: str | Path | None = None,
    data: Path | None = None,
    validate: Path | None = None,
    start: str | Path | None = None,
    steps: int | None = None,
) -> Plan:
    """`recipe` is a shipped recipe's name, a TOML file, or a kit's folder."""
    path = Path(recipe)
    if recipe not in shipped_recipes() and (path.name == "kit.toml" or (path / "kit.toml").is_file()):
        own = load_kit(path)
        chosen = replace(
            load_recipe("ui" if own.is_general else f"kit-{own.device}"),
            name=own.name,
            kit=str(path.resolve()),
        )
    else:
        chosen = load_recipe(recipe)
        named = "" if kit or chosen.kit in builtin_kits() else chosen.kit
        if named and not (
            Path(named).is_dir() and Path(named).resolve().is_relative_to(path.parent.resolve())
        ):
            raise Pix2CodeError(
                f"{recipe}: the kit {named!r} is not in the recipe's folder. Move it there, give it with --kit, "
                f"or name one of: {', '.join(builtin_kits())}"
            )
    if data is None and not chosen.data.generate:
        raise Pix2CodeError(f"the recipe {chosen.name!r} trains on a folder of pairs. Give one with --data.")
    if steps:
        every = min(steps, chosen.training.checkpoint_every)
        chosen = replace(
            chosen, training=replace(chosen.training, steps=steps, epochs=0, checkpoint_every=every)
        )

    target, folder = _kit(kit or chosen.kit, data), None if start is None else find_model(start)
    if chosen.model.reads_pages != target.is_general:
        raise Pix2CodeError(
            f'the recipe {chosen.name!r} does not suit the {target.name} kit: network = "page" is for kits with '
            'device = "any", as in the `ui` recipe, and the other networks are for the rest.'
        )
    if folder:
        source = load_config(folder)
        architecture = source.architecture
        if "paper" in (architecture.network, chosen.model.network):
            raise Pix2CodeError("--from works with the default network, not the paper's")
        # It knows elements at the scale of its own input, so for the same kind of screen that never shrinks.
        shrinks = any(new < old for new, old in zip(chosen.model.size, architecture.size, strict=True))
        keep = shrinks and source.kit.device == target.device and not target.is_general
        size = architecture.size if keep else chosen.model.size
        model = replace(chosen.model, size=size, widths=architecture.widths, units=architecture.units)
        chosen = replace(chosen, model=model)
    return Plan(chosen, target, data, validate, folder)


def _kit(name: str | Path, data: Path | None) -> Kit:
    if name:
        return load_kit(name)
    for pair in find_pairs(data)[0] if data else ():
        try:
            return kit_for(read_program(pair.gui))
        except Pix2CodeError:
            continue  # this one fits several kits, or is bad and will be reported with the rest
    raise Pix2CodeError("neither the recipe nor the data tells which kit to train. Give one with --kit.")
