"""Sampling and training against the paper's recipe, on the public data. Times are of whole processes."""

import json
import statistics
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import click

from benchmarks.speed.bench import busy_share
from benchmarks.speed.timing import Timed, cli, median, python
from pix2code_tf.dsl.tokens import to_tokens
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs

KITS = ("ios", "android", "web")
MODES = ("data", "plain")  # with the public training pairs, and on generated screens alone
PAPER_PAIRS = 1500


def against_paper(public: Path, runs: Path | None, kits: Sequence[str], modes: Sequence[str]) -> None:
    """With `runs`, each of `kits` is also trained in each of `modes`, into that folder."""
    paper = json.loads(python("-m", "benchmarks.paper", public / "ios/train").output)
    click.echo(
        f"The paper's recipe, scaled up from 5 batches and 20 tokens: {paper['batch']:.2f} s a batch, "
        f"{paper['training_per_pair'] * PAPER_PAIRS / 3600:.1f} h for {PAPER_PAIRS} iOS pairs, "
        f"{paper['screenshot']:.2f} s a screenshot ({paper['screenshot_compiled']:.2f} s with predict_on_batch).\n"
    )
    click.echo("| what | time | peak memory | faster by | |\n|---|---|---|---|---|")
    images = [pair.image for pair in find_pairs(public / "ios/test")[0]]
    sample = ("sample", "--model", "ios", "--no-text")
    batch = median(3, lambda: cli(*sample, *images))
    _row(f"sample {len(images)} iOS screenshots", batch, paper["screenshot"] * len(images))
    tensorflow = median(3, lambda: python("-c", "import tensorflow"))
    _row("import tensorflow", tensorflow)
    cold = median(5, lambda: cli(*sample, images[0]))
    _row("sample one, cold", cold, tensorflow.seconds, "than importing TensorFlow")
    if not runs:
        return
    for name, mode in product(kits, modes):
        data = public / name / "train"
        label, options, pairs = name, (), PAPER_PAIRS
        if mode == "data":
            # The paper's time grows with the number of windows, which is another for each kit.
            pairs = len(find_pairs(data)[0]) * _mean_windows(public, name) / _mean_windows(public, "ios")
            label, options = f"{name}-data", ("--data", data)
        result = cli("train", name, *options, "--out", runs / label)
        score = json.loads(cli("evaluate", public / name / "test", "--model", runs / label, "--json").output)
        note = (
            f"token error {score['token_error']:.2%}, exact {score['exact']:.1%}, "
            f"busy {busy_share(runs / label):.1%}"
        )
        _row(" ".join(["train", name, *options[:1]]), result, paper["training_per_pair"] * pairs, note)


def _row(what: str, result: Timed, baseline: float | None = None, note: str = "") -> None:
    ratio = f"{baseline / result.seconds:.1f}x" if baseline else ""
    click.echo(f"| {what} | {result.seconds:.2f} s | {result.megabytes:.0f} MB | {ratio} | {note} |")


def _mean_windows(public: Path, name: str) -> float:
    pairs = find_pairs(public / name / "train")[0]
    return statistics.mean(len(to_tokens(pair.program(load_kit(name)), punctuated=True)) for pair in pairs)
