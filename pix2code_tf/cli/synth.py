"""`synth`: draw labelled screens of a kit."""

from pathlib import Path

import click

from pix2code_tf.errors import require_extra

_SHEET_SCREENS = 24


@click.command("synth")
@click.argument("kit_name", metavar="KIT")
@click.option(
    "--count", type=click.IntRange(1, 10_000_000), default=100, show_default=True, help="How many screens."
)
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, metavar="DIR", help="Folder for the pairs."
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    show_default=True,
    help="The same seed draws the same screens.",
)
@click.option("--held-out", is_flag=True, help="Use only looks that training never sees.")
@click.option(
    "--sheet",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Also save the first screens, with their boxes, as one PNG or JPEG.",
)
@click.option("--force", is_flag=True, help="Replace existing files.")
def command(
    kit_name: str, count: int, out: Path, seed: int, held_out: bool, sheet: Path | None, force: bool
) -> None:
    """Draw labelled screens of KIT: ui, ios, android, web or a kit's folder.

    Each screen is a .png, its program in a .gui, and its elements' boxes in a .json. The ui kit needs
    Chromium, and also draws with CSS frameworks if PIX2CODE_FRAMEWORKS names the folder that has them.
    """
    require_extra("train", "tqdm")
    from tqdm import tqdm

    from pix2code_tf.kits import load_kit
    from pix2code_tf.synth import draw, write_screens
    from pix2code_tf.synth.folder import screen_seed
    from pix2code_tf.synth.sheet import check_sheet_path, save_sheet

    kit = load_kit(kit_name)
    if sheet:
        check_sheet_path(sheet, force)
    names = write_screens(kit, out, count, seed=seed, held_out=held_out, force=force)
    written = sum(1 for _ in tqdm(names, total=count, unit="screen", disable=None, leave=False))
    click.echo(f"Wrote {written:,} screens to {out}", err=True)
    if sheet:
        screens = [
            draw(kit, screen_seed(seed, i), held_out=held_out) for i in range(min(count, _SHEET_SCREENS))
        ]
        save_sheet(screens, sheet)
        click.echo(f"Wrote a contact sheet to {sheet}", err=True)
