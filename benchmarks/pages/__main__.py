"""python -m benchmarks.pages OUT --split train|dev|test"""

from pathlib import Path

import click

from benchmarks.pages.capture import capture
from benchmarks.pages.sources import HERE, sources
from pix2code_tf.browser import Browser
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.pairs import write_pair


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["train", "dev", "test"]), required=True)
@click.option("--package", "packages", multiple=True, help="Capture only this one. May be repeated.")
@click.option(
    "--cache", type=click.Path(path_type=Path), default=HERE / "node_modules", help="Where packages are kept."
)
def main(out: Path, split: str, packages: tuple[str, ...], cache: Path) -> None:
    """Capture real pages as pairs of the ui kit, in OUT/SPLIT."""
    chosen = [source for source in sources(split) if not packages or source.package in packages]
    if unknown := set(packages) - {source.package for source in chosen}:
        raise click.BadParameter(f"{min(unknown)} is not in the {split} split", param_hint="--package")
    try:
        for source in chosen:
            count = 0
            with Browser() as browser:
                for name, shot in capture(browser, source, split, cache):
                    write_pair(out / split, name, shot.image, shot.program, shot.labels)
                    count += 1
            click.echo(f"{source.package} ({source.author}, {source.licence}): {count} of {source.count}")
    except Pix2CodeError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
