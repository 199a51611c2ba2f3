"""Time each feature through each interface, on an idle machine. Prints Markdown.

A command's time is of its whole process. Python's leaves out imports and loading the model, and HTTP's is of a
server that has answered once. Memory is the peak of a process and its workers together. Growth is the time at ten
times the size over the usual time.

PUBLIC holds {ios,android,web}/{train,test}, and adds the part `paper`: the ratios against the paper's recipe.
"""

import os
import tempfile
from pathlib import Path

import click

from benchmarks.speed.bench import HEADER, Bench
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.parts import PARTS
from benchmarks.speed.public import KITS, MODES, against_paper
from benchmarks.speed.timing import python

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
_MODULES = (
    "app.server", "evaluation.fidelity", "evaluation.scores", "sampling.details", "sampling.page",
    "snapshot.gallery", "synth.folder", "training.code", "training.train",
)  # fmt: skip


@click.command(help=__doc__)
@click.argument(
    "public", required=False, type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
)
@click.option("--only", multiple=True, type=click.Choice([*PARTS, "paper"]), help="Repeatable.")
@click.option("--inputs", type=FOLDER, default="runs/speed", show_default=True, help="Where inputs are kept.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1, help="Multiply the usual sizes.")
@click.option(
    "--full", is_flag=True, help="Add the slow rows: ui's train and evaluate, and more through Python."
)
@click.option(
    "--train", "runs", type=FOLDER, help="In `paper`, also train whole models, into this new folder."
)
@click.option("--kit", "kits", multiple=True, type=click.Choice(KITS), default=KITS, help="Train only these.")
@click.option(
    "--mode",
    "modes",
    multiple=True,
    type=click.Choice(MODES),
    default=MODES,
    help="Train only with, or only without, --data.",
)
def main(
    public: Path | None,
    only: tuple[str, ...],
    inputs: Path,
    scale: float,
    full: bool,
    runs: Path | None,
    kits: tuple[str, ...],
    modes: tuple[str, ...],
) -> None:
    if not public and (runs or "paper" in only):
        raise click.UsageError("give PUBLIC, which the paper's recipe trains on")
    _keep_bytecode(inputs / "bytecode")
    if parts := [part for name, part in PARTS.items() if not only or name in only]:
        click.echo(HEADER)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(Inputs(inputs), Path(scratch), scale, full)
            for part in parts:
                part(bench)
        click.echo("".join(f"\n{note}" for note in bench.notes) + "\n")
    if public and (runs or not only or "paper" in only):
        against_paper(public, runs, kits, modes)


def _keep_bytecode(folder: Path) -> None:
    """An installed package is compiled once, so no timed process should pay for that, whatever is set here."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder)
    if not folder.exists():
        python("-c", "; ".join(f"import pix2code_tf.{module}" for module in _MODULES))


if __name__ == "__main__":
    main()
