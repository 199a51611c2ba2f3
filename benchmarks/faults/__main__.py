"""`python -m benchmarks.faults [TRIAL...]`: print what each fault led to. The status is 1 if any did harm."""

import random
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

import click

from benchmarks.faults.jobs import Forked
from benchmarks.faults.trials import TRIALS, Bench
from pix2code_tf.cli import main as pix2code


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TRIALS)))
@click.option("--kills", type=click.IntRange(2, 200), default=20, help="Of training, synth and export each.")
@click.option("--seed", default=0, help="Of the moments.")
@click.option(
    "--out", type=click.Path(path_type=Path), help="Where the runs stay.  [default: a temporary folder]"
)
def main(names: tuple[str, ...], kills: int, seed: int, out: Path | None) -> None:
    folder, failed = out or Path(tempfile.mkdtemp(prefix="faults-")), False
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or TRIALS:
        try:
            for outcome in TRIALS[name](Bench(folder, kills, random.Random(f"{name} {seed}"))):
                click.echo(f"{name}: {outcome}")
        except AssertionError as error:
            failed = True
            click.echo(
                f"{name}: FAILED at line {traceback.extract_tb(error.__traceback__)[1].lineno}. {error}"
            )
    if not (out or failed):
        shutil.rmtree(folder)
    sys.exit(failed)


if __name__ == "__main__":
    try:
        main()
    except Forked as child:
        arguments = child.code
    pix2code(arguments)
