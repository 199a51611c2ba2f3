"""Time sampling and training against the paper's recipe in one run, on an idle Linux machine.

python -m benchmarks.speed PUBLIC_DIR [--train RUNS_DIR]

PUBLIC_DIR holds {ios,android,web}/{train,test}. Times are of whole processes, start-up included.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.pairs import find_pairs

CLI = (sys.executable, Path(__file__).parent.parent / "cli.py")
PAPER_PAIRS = 1500


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # peak, of the process and its workers together
    output: str


def timed(*command: object, poll: float = 0.02) -> Timed:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors)
        while process.poll() is None:
            try:
                peak = max(
                    peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
                )
                process.wait(poll)
            except (psutil.NoSuchProcess, psutil.TimeoutExpired):
                continue
        seconds = time.perf_counter() - began
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise click.ClickException(errors.read().decode()[-2000:])
        return Timed(seconds, peak / 1e6, output.read().decode())


def median_of(repeats: int, *command: object) -> Timed:
    return sorted(timed(*command) for _ in range(repeats))[repeats // 2]


def row(what: str, result: Timed, baseline: float | None = None, note: str = "") -> None:
    ratio = f"{baseline / result.seconds:.1f}x" if baseline else ""
    click.echo(f"| {what} | {result.seconds:.2f} s | {result.megabytes:.0f} MB | {ratio} | {note} |")


def mean_windows(public: Path, name: str) -> float:
    pairs = find_pairs(public / name / "train")[0]
    return statistics.mean(len(to_tokens(pair.program(load_kit(name)), punctuated=True)) for pair in pairs)


@click.command()
@click.argument("public", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--train", "runs", type=click.Path(path_type=Path), help="Also train, into this new folder.")
@click.option("--kit", "kits", multiple=True, default=list(builtin_kits()), help="Train only these kits.")
def main(public: Path, runs: Path | None, kits: list[str]) -> None:
    paper = json.loads(timed(sys.executable, "-m", "benchmarks.paper", public / "ios/train", poll=1).output)
    click.echo(
        f"The paper's recipe, scaled up from 5 batches and 20 tokens: {paper['batch']:.2f} s a batch, "
        f"{paper['training_per_pair'] * PAPER_PAIRS / 3600:.1f} h for {PAPER_PAIRS} iOS pairs, "
        f"{paper['screenshot']:.2f} s a screenshot ({paper['screenshot_compiled']:.2f} s with predict_on_batch).\n"
    )
    click.echo("| what | time | peak memory | faster by | |\n|---|---|---|---|---|")
    images = [pair.image for pair in find_pairs(public / "ios/test")[0]]
    sample = (*CLI, "sample", "--model", "ios", "--no-text")
    row(
        f"sample {len(images)} iOS screenshots",
        median_of(3, *sample, *images),
        paper["screenshot"] * len(images),
    )
    tensorflow = median_of(3, sys.executable, "-c", "import tensorflow")
    row("import tensorflow", tensorflow)
    row("sample one, cold", median_of(5, *sample, images[0]), tensorflow.seconds, "than importing TensorFlow")

    for name in kits if runs else ():
        # The paper's time grows with the number of windows, which is another for each kit.
        per_pair = paper["training_per_pair"] * mean_windows(public, name) / mean_windows(public, "ios")
        data = public / name / "train"
        for label, options, baseline in (
            (f"{name}-data", ("--data", data), per_pair * len(find_pairs(data)[0])),
            (name, (), paper["training_per_pair"] * PAPER_PAIRS),
        ):
            result = timed(*CLI, "train", name, *options, "--out", Path(runs or "") / label, poll=1)
            score = timed(
                *CLI, "evaluate", public / name / "test", "--model", result.output.strip(), "--json"
            )
            figures = json.loads(score.output)
            note = f"token error {figures['token_error']:.2%}, exact {figures['exact']:.1%}"
            row(" ".join(["train", name, *map(str, options[:1])]), result, baseline, note)


if __name__ == "__main__":
    main()
