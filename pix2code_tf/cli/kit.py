"""`kit`: start a kit of your own, and check it."""

from pathlib import Path

import click

from pix2code_tf.errors import require_extra

_SHEET_SCREENS = 16


@click.group("kit")
def command() -> None:
    """Start or check a kit for your own design system."""


@command.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Write a small kit that trains as it is into DIR. No file is replaced."""
    from pix2code_tf.synth.own.start import new_kit

    click.echo(f"Wrote {' and '.join(map(str, new_kit(folder)))}", err=True)
    click.echo("Put in your own markup and CSS, then run `pix2code kit check` on the folder.", err=True)


@command.command()
@click.argument("kit_name", metavar="DIR")
@click.option(
    "--sheet",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The contact sheet, a PNG or JPEG.  [default: DIR/contact-sheet.png, replaced each time]",
)
@click.option("--force", is_flag=True, help="Replace an existing --sheet.")
def check(kit_name: str, sheet: Path | None, force: bool) -> None:
    """Explain the mistakes of the kit in DIR, and draw a contact sheet of its screens."""
    require_extra("train", "bs4", "tinycss2")
    from pix2code_tf.kits import builtin_kits, load_kit
    from pix2code_tf.synth.own.check import check_kit_apart
    from pix2code_tf.synth.sheet import check_sheet_path, save_sheet
    from pix2code_tf.synth.ui import check_drawable

    kit = load_kit(kit_name)
    check_drawable(kit)
    if sheet:
        check_sheet_path(sheet, force)
    elif kit.folder and kit_name not in builtin_kits():
        sheet = kit.folder / "contact-sheet.png"
    report = check_kit_apart(kit)
    for warning in report.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if sheet:
        save_sheet(report.screens[:_SHEET_SCREENS], sheet)
        click.echo(f"Wrote a contact sheet to {sheet}. Check that it looks like your pages.", err=True)
    click.echo(f"{kit.name}: {len(kit.elements)} elements, ready to train")
