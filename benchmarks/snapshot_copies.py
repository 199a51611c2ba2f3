"""Test accuracy of `snapshot` models, with and without the test files that have a near copy in training.

python -m benchmarks.snapshot_copies DIR RUN...
"""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from pix2code_tf.snapshot.classifier import Classifier
from pix2code_tf.snapshot.folders import TEST, TRAIN, Example, read_examples
from pix2code_tf.snapshot.scores import evaluate


def nearest(test: Sequence[Example], train: Sequence[Example]) -> np.ndarray:
    """Each test file's highest Jaccard similarity to a training file, over runs of three tokens."""
    shingles = CountVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(3, 3), binary=True)
    sets = shingles.fit_transform([example.source.text for example in (*test, *train)])
    sizes = np.asarray(sets.sum(1)).ravel()
    shared = (sets[: len(test)] @ sets[len(test) :].T).toarray()
    return (shared / np.maximum(sizes[: len(test), None] + sizes[len(test) :] - shared, 1)).max(1)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("runs", nargs=-1, required=True)
@click.option("--similarity", default=0.8, show_default=True, help="From which a file counts as a near copy.")
def main(data: Path, runs: Sequence[str], similarity: float) -> None:
    test = read_examples(data / TEST, click.echo)
    fresh = nearest(test, read_examples(data / TRAIN, click.echo)) < similarity
    click.echo(f"| run | all {len(test)} | the {fresh.sum()} with no near copy |\n|---|---|---|")
    for run in runs:
        scores = evaluate(Classifier(run), test)
        right = np.equal(scores.truths, scores.predictions)
        click.echo(f"| {run} | {100 * right.mean():.2f} | {100 * right[fresh].mean():.2f} |")


if __name__ == "__main__":
    main()
