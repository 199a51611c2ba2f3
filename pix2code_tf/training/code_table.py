"""The paper's table: train each recipe on each representation, and score them all on one test set."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.classifier import Classifier
from pix2code_tf.snapshot.folders import Example
from pix2code_tf.snapshot.recipe import Recipe
from pix2code_tf.snapshot.scores import Scores, evaluate
from pix2code_tf.snapshot.task import Task
from pix2code_tf.training.code import train_classifier

Results = dict[tuple[str, str], list[Scores]]  # (recipe, representation) -> a score for each seed


def compare(
    task: Task,
    test: Sequence[Example],
    recipes: Sequence[Recipe],
    representations: Sequence[str],
    seeds: int,
    out: Path,
) -> Results:
    """Each cell is a run in `out`, so a table that was stopped or is extended trains only what it lacks."""
    if len({recipe.name for recipe in recipes}) < len(recipes):
        raise Pix2CodeError("two recipes have the same name. Give each once, or set 'name' in one of them.")
    results: Results = {}
    for recipe in (recipe.changed(shown) for recipe in recipes for shown in dict.fromkeys(representations)):
        cell = recipe.name, recipe.view.representation
        for seed in range(seeds if recipe.fits_its_view else 0):
            run = train_classifier(
                task, recipe.changed(seed=seed), out / "-".join((*cell, str(seed))), resume=True
            )
            results.setdefault(cell, []).append(evaluate(Classifier(run), test))
    return results


def to_markdown(results: Results) -> str:
    """Percentages; over several seeds, their mean and sample standard deviation."""
    rows = ["| model | representation | accuracy | precision | recall | F1 |", "|---" * 6 + "|"]
    for cell, scores in results.items():
        columns = 100 * np.array([list(score.summary().values()) for score in scores]).T
        numbers = [f"{c.mean():.2f} ± {c.std(ddof=1):.2f}" if len(c) > 1 else f"{c[0]:.2f}" for c in columns]
        rows.append(f"| {' | '.join((*cell, *numbers))} |")
    return "\n".join(rows)
