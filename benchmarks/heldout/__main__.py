"""Write the held-out sets: `python -m benchmarks.heldout PUBLIC OUT --split dev|test`."""

from collections.abc import Container, Sequence
from pathlib import Path
from random import Random

import click
from PIL import Image

from benchmarks.heldout.browser import HERE, open_browser
from benchmarks.heldout.foreign import foreign_images
from benchmarks.heldout.pages import Table, draw_all
from benchmarks.heldout.restyle import RESTYLES
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text, read_toml, whole
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import Pair, find_pairs, write_pair

KITS = ("ios", "android", "web")
SETS = ("frameworks", "sketch", "foreign", *RESTYLES)
DEV_PAIRS = 100

Sources = dict[str, list[Pair]]  # by kit


def source_pairs(folder: Path, split: str, skipped: Container[str]) -> list[Pair]:
    if split == "test":
        return find_pairs(folder / "test")[0]
    return [pair for pair in find_pairs(folder / "train")[0][-DEV_PAIRS:] if pair.gui.stem not in skipped]


def write_drawn(sources: Sources, out: Path, split: Table, group: str) -> None:
    with open_browser() as browser:
        for name in sources:
            kit = load_kit(name)
            if group == "sketch" and kit.device != "desktop":
                continue
            programs = {pair.gui.stem: pair.program(kit) for pair in sources[name]}
            for drawn in draw_all(browser, programs, kit, split, group):
                write_pair(out / name / group, *drawn)


def write_foreign(sources: Sources, out: Path, split: Table) -> None:
    with open_browser() as browser:
        for device in ("phone", "desktop"):
            kits = [name for name in sources if load_kit(name).device == device]
            others = [pair.image for name in sources if name not in kits for pair in sources[name]]
            for name, image in foreign_images(browser, device, split, others):
                for kit in kits:
                    with whole(out / kit / "foreign" / f"{name}.png") as draft:
                        image.save(draft, compress_level=1)


def write_restyled(sources: Sources, out: Path, sets: Sequence[str]) -> None:
    for name, pairs in sources.items():
        kit = load_kit(name)
        for pair in pairs:
            image, program = Image.open(pair.image).convert("RGB"), pair.program(kit)
            for change in sets:
                changed = RESTYLES[change](image, kit, Random(f"{change} {pair.gui.stem}"))
                write_pair(out / name / change, pair.gui.stem, changed, program)


@click.command()
@click.argument("public", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "test"]), required=True)
@click.option(
    "--sets", type=click.Choice(SETS), multiple=True, default=SETS, help="Repeat for each; default: all."
)
@click.option(
    "--skip", type=click.Path(path_type=Path), help="Names of mislabelled pairs to leave out of dev."
)
def main(public: Path, out: Path, split: str, sets: Sequence[str], skip: Path | None) -> None:
    """Write OUT/SPLIT/KIT/SET from the pairs in PUBLIC/KIT/train (dev) or PUBLIC/KIT/test."""
    try:
        skipped = read_text(skip).split() if skip else []
        sources = {kit: source_pairs(public / kit, split, skipped) for kit in KITS}
        table = read_toml(HERE / f"{split}.toml")
        for group in ("frameworks", "sketch"):
            if group in sets:
                write_drawn(sources, out / split, table, group)
        if "foreign" in sets:
            write_foreign(sources, out / split, table)
        if restyles := [name for name in sets if name in RESTYLES]:
            write_restyled(sources, out / split, restyles)
    except Pix2CodeError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
