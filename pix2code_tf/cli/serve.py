"""`pix2code serve`."""

from pathlib import Path

import click

from pix2code_tf.errors import require_extra


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="DIR",
    help="Offer this model beside the shipped ones. Repeat it for more; the first is the default.",
)
@click.option(
    "--pairs",
    type=click.Path(file_okay=False, path_type=Path),
    default="pairs",
    show_default=True,
    help="Save corrected pairs here, in a folder for each kit.",
)
def command(port: int, models: tuple[str, ...], pairs: Path) -> None:
    """Serve a local page to drop screenshots on, and its JSON API."""
    require_extra("app", "fastapi", "uvicorn", "pygments")
    from pix2code_tf.app.server import serve

    serve(port, models, pairs, lambda address: click.echo(f"Open {address} (Ctrl+C stops it)", err=True))
