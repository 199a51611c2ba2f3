"""Words and control states recovered from labelled screens, and the time against reading the whole page.

python -m benchmarks.text DIR --model KIT
python -m benchmarks.text DIR --model ui --width 1280
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import click
from PIL import Image

from pix2code_tf import Sampler
from pix2code_tf.dsl import Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores
from pix2code_tf.pairs import find_pairs

SLIDER_TOLERANCE = 0.1


def words(program: Program) -> Counter[str]:
    """Case and punctuation count."""
    texts = (f"{node.text or ''} {node.look.get('value', '')}" for node in program.leaves())
    return Counter(word for text in texts for word in text.split())


def states(truth: Program, found: Program) -> list[bool]:
    """For each state in `truth`, whether it was read. That of an element that was missed is wrong."""
    wanted, got = truth.leaves(), found.leaves()
    matcher = SequenceMatcher(None, [n.kind for n in wanted], [n.kind for n in got], autojunk=False)
    looks = {i + k: got[j + k].look for i, j, size in matcher.get_matching_blocks() for k in range(size)}
    right = []
    for index, node in enumerate(wanted):
        look = looks.get(index)
        if "on" in node.look:
            right.append(look is not None and look.get("on", False) == node.look["on"])
        if "position" in node.look:
            position = (look or {}).get("position", float("inf"))
            right.append(abs(position - node.look["position"]) <= SLIDER_TOLERANCE)
    return right


def warm_times(readers: Sequence[Callable[[Path], Any]], images: Sequence[Path]) -> list[list[float]]:
    """Mean wall and CPU seconds of each reader. They take turns, so that a busy machine slows both alike."""
    for read in readers:
        read(images[0])
    totals = [[0.0, 0.0] for _ in readers]
    for image in images:
        for read, total in zip(readers, totals, strict=True):
            wall, cpu = time.perf_counter(), time.process_time()
            read(image)
            total[0] += (time.perf_counter() - wall) / len(images)
            total[1] += (time.process_time() - cpu) / len(images)
    return totals


@click.command(help=__doc__.splitlines()[0])
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--model", required=True, help="A shipped model's name, or a folder.")
@click.option("--timed", default=10, show_default=True, type=click.IntRange(1), help="Screens to time.")
@click.option("--width", type=int, help="Take only the screens that are this many pixels wide.")
def main(folder: Path, model: str, timed: int, width: int | None) -> None:
    try:
        sampler = Sampler(model)  # first: it turns off ONNX Runtime's telemetry for this process
        pairs, _ = find_pairs(folder)
        pairs = [pair for pair in pairs if not width or Image.open(pair.image).width == width]
        truths = [pair.program(sampler.kit) for pair in pairs]
    except Pix2CodeError as error:
        raise click.ClickException(str(error)) from None
    shared = wanted = got = 0
    right: list[bool] = []
    for pair, truth in zip(pairs, truths, strict=True):
        found = sampler.sample(pair.image).program
        shared += (words(truth) & words(found)).total()
        wanted, got = wanted + words(truth).total(), got + words(found).total()
        right += states(truth, found)
    if not wanted:
        raise click.ClickException(f"{folder}: its .gui files hold no text to compare with")
    click.echo(f"{model}: {len(pairs)} screens, {wanted} words")
    click.echo(f"word F1 {2 * shared / (wanted + got):.1%} (recall {shared / wanted:.1%})")
    if right:
        click.echo(f"states right {sum(right) / len(right):.1%} of {len(right)}")

    from rapidocr import RapidOCR

    # Its defaults, but for the threads: it would start one for each core of the host, not of this process.
    whole_page = RapidOCR(
        params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": cores()}
    )
    images = [pair.image for pair in pairs[:: max(len(pairs) // timed, 1)][:timed]]
    ours, theirs = warm_times([sampler.sample, whole_page], images)
    for clock, mine, other in zip(("wall", "CPU"), ours, theirs, strict=True):
        click.echo(
            f"warm {clock} time {mine * 1000:.0f} ms; whole page {other * 1000:.0f} ms; {other / mine:.1f}x"
        )


if __name__ == "__main__":
    main()
