"""`pix2code train`."""

from pathlib import Path

import click

from pix2code_tf.cli.tensorflow import load_tensorflow

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("train")
@click.argument("recipe")
@click.option(
    "--data", type=FOLDER, help="Pairs of NAME.png and NAME.gui to train on, beside generated screens."
)
@click.option("--validate", type=FOLDER, help="Pairs to score in TensorBoard. They affect nothing else.")
@click.option("--from", "start", metavar="MODEL", help="Fine-tune this model. Its kit may be another.")
@click.option("--kit", metavar="NAME|DIR", help="Use this kit instead of the recipe's.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="[default: runs/RECIPE-DATE-TIME]"
)
@click.option(
    "--steps", type=click.IntRange(1, 10**8), help="Train for this many steps instead of the recipe's."
)
@click.option("--resume", is_flag=True, help="Continue the run in --out, or else this recipe's newest.")
def command(
    recipe: str,
    data: Path | None,
    validate: Path | None,
    start: str | None,
    kit: str | None,
    out: Path | None,
    steps: int | None,
    resume: bool,
) -> None:
    """Train a model and export it.

    RECIPE is ui, ios, android, web, paper, a recipe's TOML file, or your own kit's folder.
    Prints the run's folder, which `sample --model` takes.
    """
    from pix2code_tf.training.plan import make_plan

    plan = make_plan(recipe, kit=kit, data=data, validate=validate, start=start, steps=steps)
    load_tensorflow()
    from pix2code_tf.training.train import train

    click.echo(train(plan, out, resume))
