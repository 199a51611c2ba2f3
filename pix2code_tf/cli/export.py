"""`pix2code export`."""

from pathlib import Path

import click

from pix2code_tf.cli.snapshot import require_snapshot
from pix2code_tf.cli.tensorflow import load_tensorflow


@click.command("export")
@click.argument("run", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="The model's folder, which must be new."
)
def command(run: Path, out: Path) -> None:
    """Export a run's last checkpoint as a SavedModel and a TFLite file."""
    load_tensorflow()
    from pix2code_tf.training.runs import read_manifest
    from pix2code_tf.training.train import export_run

    if "snapshot" in read_manifest(run):
        require_snapshot()
        from pix2code_tf.training.code import export_code_run

        export_code_run(run, out)
    else:
        export_run(run, out)
