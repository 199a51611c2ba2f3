"""`pix2code sample`."""

import io
import json
from pathlib import Path

import click

from pix2code_tf.cli.output import Output, output_options
from pix2code_tf.cli.quiet import quiet
from pix2code_tf.errors import Pix2CodeError


@click.command("sample")
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...", type=click.Path(readable=False))
@click.option(
    "--model", metavar="ios|android|web|DIR", help="[default: the shipped model that fits each image best]"
)
@output_options
@click.option(
    "--beam", type=int, default=1, help="Keep this many programs while searching. [default: 1, greedy]"
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON per image, with boxes and confidence."
)
@click.option(
    "--overlay", is_flag=True, help="Also write NAME.boxes.png, into --out or else the current folder."
)
@click.option(
    "--no-text", is_flag=True, help="Read only the elements: no text, colours or pictures. Much faster."
)
@click.option(
    "--scale", type=click.FloatRange(0.1, 10), help="The capture's pixels per point. [default: inferred]"
)
@click.option(
    "--ocr-model", type=click.Path(exists=True, dir_okay=False), help="An ONNX model for other scripts."
)
def command(
    images: tuple[str, ...],
    model: str | None,
    target: str,
    out: Path | None,
    force: bool,
    components: Path | None,
    beam: int,
    as_json: bool,
    overlay: bool,
    no_text: bool,
    scale: float | None,
    ocr_model: str | None,
) -> None:
    """Turn screenshots into code."""
    from pix2code_tf.sampling.sampler import Sampler

    output = Output(target, out, force, components, map(Path, images))
    with quiet():
        sampler = Sampler(model, beam=beam, text=not no_text, scale=scale, ocr_model=ocr_model)
    for image, result in zip(images, sampler.sample_many(images), strict=True):
        if isinstance(result, Pix2CodeError):
            output.fail(result)
            continue
        for warning in result.warnings:
            click.echo(f"Warning: {image}: {warning}", err=True)
        if as_json:
            click.echo(json.dumps(result.to_json()))
        if out or not as_json:
            output.emit(Path(image), result.program, result.kit)
        if overlay:
            from pix2code_tf.sampling.images import load_image
            from pix2code_tf.sampling.overlay import draw_boxes

            png = io.BytesIO()
            draw_boxes(load_image(image), result.program).save(png, "PNG")
            output.save(Path(image), ".boxes.png", png.getvalue())
    output.finish()
