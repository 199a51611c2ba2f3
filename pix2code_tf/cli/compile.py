"""`pix2code compile`: turn `.gui` files into source code."""

from functools import partial
from pathlib import Path

import click

from pix2code_tf.cli.output import Output, output_options
from pix2code_tf.dsl import read_program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit


@click.command("compile")
@click.argument(
    "files", metavar="FILE.gui...", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path)
)
@partial(output_options, default=None)
@click.option("--kit", "kit_name", metavar="NAME|DIR", help="The kit, where it cannot be inferred.")
def command(
    files: tuple[Path, ...],
    target: str,
    out: Path | None,
    force: bool,
    components: Path | None,
    kit_name: str | None,
) -> None:
    """Turn .gui files into source code."""
    kit = load_kit(kit_name) if kit_name else None
    output = Output(target, out, force, components, files)
    for path in files:
        try:
            output.emit(path, read_program(path), kit)
        except Pix2CodeError as error:
            output.fail(error)
    output.finish()
