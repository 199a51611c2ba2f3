"""`pix2code evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pix2code_tf.cli.quiet import quiet
from pix2code_tf.errors import Pix2CodeError, require_extra
from pix2code_tf.files import write_file

if TYPE_CHECKING:
    from pix2code_tf.evaluation.fidelity import Fidelity


@click.command("evaluate")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--model", required=True, metavar="ios|android|web|ui|DIR", help="The model to score.")
@click.option(
    "--beam", type=int, default=1, help="Keep this many programs while searching. [default: 1, greedy]"
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with the worst cases; for ui, each input beside its redrawing.",
)
@click.option("--ignore-colours", is_flag=True, help="Count elements that differ only in colour as one.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--force", is_flag=True, help="Replace the report if it exists.")
def command(
    folder: Path, model: str, beam: int, report: Path | None, ignore_colours: bool, as_json: bool, force: bool
) -> None:
    """Score a model on screenshots and their .gui files.

    For the ui kit, each result is also drawn in Chromium and compared with its screenshot.
    """
    from pix2code_tf.evaluation.scores import Scores, evaluate
    from pix2code_tf.sampling.config import find_model, load_config
    from pix2code_tf.sampling.sampler import Sampler

    if report and report.exists() and not force:
        raise Pix2CodeError(f"{report} already exists. Use --force to replace it.")
    is_general = load_config(find_model(model)).kit.is_general
    with quiet():
        sampler = Sampler(model, beam=beam, text=is_general)
    scores: Scores | Fidelity
    if is_general:
        require_extra("train", "playwright", "scipy", "rapidfuzz", "coloraide")
        from pix2code_tf.evaluation.fidelity import measure_fidelity

        if ignore_colours:
            raise Pix2CodeError(
                f"the {sampler.kit.name} kit names no element by colour. Leave out --ignore-colours."
            )
        scores = measure_fidelity(folder, sampler, pictures=bool(report))
    else:
        scores = evaluate(folder, sampler, ignore_colours=ignore_colours)
    for problem in scores.problems:
        click.echo(f"Error: {problem}", err=True)
    if not scores.screens:
        raise Pix2CodeError(f"{folder}: no pair could be scored. The model reads the {sampler.kit.name} kit.")
    if as_json:
        run = {"model": model, "beam": beam, "ignore_colours": ignore_colours}
        click.echo(json.dumps(run | scores.to_json()))
    else:
        click.echo("\n".join(f"{name:<28}{value:>8}" for name, value in scores.rows()))
    if report:
        from pix2code_tf.evaluation.report import render_report

        title = f"{model} on {folder}, beam {beam}{', colours ignored' if ignore_colours else ''}"
        write_file(report, render_report(scores, title).encode(errors="replace"))  # names may not be Unicode
        click.echo(f"Report: {report}", err=True)
    if scores.problems:
        raise click.exceptions.Exit(1)
