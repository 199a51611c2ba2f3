"""`pix2code sample`."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from pix2code_tf.cli.output import Output, output_options
from pix2code_tf.cli.quiet import quiet
from pix2code_tf.encoding import image_bytes
from pix2code_tf.errors import Pix2CodeError

MAX_PIPED_BYTES = 256 * 2**20


def _frame(_: click.Context, __: click.Parameter, value: str | None) -> tuple[int, ...] | None:
    if value is None:
        return None
    if not (match := re.fullmatch(r"\s*,".join([r"\s*(\d{1,9})"] * 4), value)):
        raise click.BadParameter("give x, y, width and height in pixels, such as 40,120,390,844")
    return tuple(map(int, match.groups()))


@click.command("sample")
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...", type=click.Path(readable=False))
@click.option(
    "--model", metavar="ui|ios|android|web|DIR", help="[default: ui, which reads any ordinary screen]"
)
@click.option(
    "--crop", metavar="X,Y,W,H", callback=_frame, help="Read only this part of each image, in pixels."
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
@click.option("--scale", type=float, help="The capture's pixels per point. [default: inferred]")
@click.option(
    "--ocr-model", type=click.Path(exists=True, dir_okay=False), help="An ONNX model for other scripts."
)
def command(
    images: tuple[str, ...],
    model: str | None,
    crop: tuple[int, int, int, int] | None,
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
    """Turn screenshots into code. An IMAGE of - is read from stdin."""
    from pix2code_tf.sampling.sampler import Sampler

    output = Output(target, out, force, components, map(Path, images))
    piped = _read_stdin() if "-" in images else b""
    sources = [piped if image == "-" else image for image in images]
    with quiet():
        sampler = Sampler(model, beam=beam, text=not no_text, scale=scale, ocr_model=ocr_model)
    for image, source, result in zip(images, sources, sampler.sample_many(sources, crop), strict=True):
        path = Path("screen" if image == "-" else image)
        if isinstance(result, Pix2CodeError):
            output.fail(result)
            continue
        for warning in result.warnings:
            click.echo(f"Warning: {image}: {warning}", err=True)
        if as_json:
            click.echo(json.dumps(replace(result, image=image).to_json()))
        if out or not as_json:
            output.emit(path, result.program, result.kit)
        if overlay:
            from pix2code_tf.sampling.images import load_image
            from pix2code_tf.sampling.overlay import draw_boxes

            output.save(path, ".boxes.png", image_bytes(draw_boxes(load_image(source), result.program)))
    output.finish()


def _read_stdin() -> bytes:
    if sys.stdin.isatty():
        raise Pix2CodeError("- reads an image from stdin, but nothing is piped in")
    content = sys.stdin.buffer.read(MAX_PIPED_BYTES + 1)
    if len(content) > MAX_PIPED_BYTES:
        raise Pix2CodeError(f"stdin: larger than the limit of {MAX_PIPED_BYTES >> 20} MB")
    return content
