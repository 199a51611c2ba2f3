"""`pix2code snapshot`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from pix2code_tf.cli.quiet import quiet
from pix2code_tf.cli.tensorflow import load_tensorflow
from pix2code_tf.errors import Pix2CodeError, require_extra
from pix2code_tf.snapshot.recipe import REPRESENTATIONS, load_recipe
from pix2code_tf.snapshot.source import Report, Source, read_sources

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
REPRESENTATION = click.Choice(REPRESENTATIONS)
FILES = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
MODEL = click.option("--model", required=True, metavar="DIR", help="A finished run, or an exported model.")
FORCE = click.option("--force", is_flag=True, help="Replace pictures that are already there.")
STEPS = click.option(
    "--steps", type=click.IntRange(1, 10**8), help="Train for this many steps, not the recipe's."
)
QUICK_RECIPES = ("default", "bilstm", "code2vec", "code2seq", "ngrams")


def require_snapshot() -> None:
    require_extra("snapshot", "tree_sitter", "tree_sitter_java", "clang_format", "matplotlib", "sklearn")


@contextmanager
def _reporting() -> Iterator[Report]:
    """Names each bad file as it is met, and fails once all the rest is done."""
    require_snapshot()
    problems = []

    def report(message: str) -> None:
        problems.append(message)
        click.echo(f"Error: {message}", err=True)

    yield report
    if problems:
        raise click.exceptions.Exit(1)


def _groups(files: Sequence[Path], report: Report) -> Iterator[list[Source]]:
    """The formatter is quicker on many files at once."""
    sources = read_sources(files, report)
    return iter(lambda: list(islice(sources, 200)), [])


@click.group("snapshot")
def command() -> None:
    """Classify source code from its picture."""


@command.command()
@FILES
@click.option(
    "--as", "representations", type=REPRESENTATION, multiple=True, help="Repeatable.  [default: all]"
)
@click.option(
    "--recipe", help="Save the very pixels that this recipe's network sees, not the paper's full size."
)
@click.option("--out", type=NEW_FOLDER, default=".", help="[default: the current folder]")
@FORCE
def render(
    files: Sequence[Path], representations: Sequence[str], recipe: str | None, out: Path, force: bool
) -> None:
    """Draw source files as NAME.REPRESENTATION.png, and print the pictures' paths."""
    with _reporting() as report:
        from pix2code_tf.snapshot.gallery import Gallery
        from pix2code_tf.snapshot.pictures import draw

        chosen, gallery = load_recipe(recipe) if recipe else None, Gallery(out, force)
        for sources in _groups(files, report):
            for representation in dict.fromkeys(representations or REPRESENTATIONS):
                for source, image in zip(sources, draw(sources, representation, chosen), strict=True):
                    try:
                        click.echo(gallery.add(source.path, representation, image))
                    except Pix2CodeError as error:
                        report(f"{source.path}: {error}")


@command.command()
@click.argument("projects", nargs=-1, required=True, type=FOLDER)
@click.option("--out", required=True, type=NEW_FOLDER, help="The data set's folder, which must be new.")
@click.option("--recipe", help="top50, top10, or a TOML file.")
@click.option("--top", type=click.IntRange(2), help="Take this many of the commonest names.  [default: 50]")
@click.option("--validation", multiple=True, metavar="NAME", help="Hold this project out for validation.")
@click.option("--test", multiple=True, metavar="NAME", help="Hold this project out for testing.")
@click.option(
    "--test-list", type=click.Path(path_type=Path), help="Test on the methods in this TSV file only."
)
def extract(
    projects: Sequence[Path],
    out: Path,
    recipe: str | None,
    top: int | None,
    validation: Sequence[str],
    test: Sequence[str],
    test_list: Path | None,
) -> None:
    """Make a method-name data set. Each of PROJECTS is a Java source tree, and goes whole into one split."""
    with _reporting() as report:
        from pix2code_tf.snapshot.extract import Selection, extract, load_selection

        selection = load_selection(recipe) if recipe else Selection()
        selection = replace(selection, labels=(), top=top) if top else selection
        selection = replace(
            selection, validation=validation or selection.validation, test=test or selection.test
        )
        for split, methods in sorted(extract(projects, selection, out, report, test_list).items()):
            names = ", ".join(sorted({method.project for method in methods}))
            origin = f"from {names}" if names else "(each split needs a project of its own)"
            click.echo(f"{split}: {len(methods)} methods {origin}", err=True)
        click.echo(out)


@command.command()
@click.argument("data", metavar="DIR", type=FOLDER)
@click.option("--out", type=NEW_FOLDER, help="[default: runs/snapshot-RECIPE-DATE-TIME]")
@click.option(
    "--recipe", default="default", help=f"{', '.join(QUICK_RECIPES)}, alexnet, resnet18, or a TOML file."
)
@click.option("--as", "representation", type=REPRESENTATION, help="Use this instead of the recipe's.")
@click.option("--validation", type=FOLDER, help="Validate on these files instead of holding some out.")
@STEPS
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), help="Use this instead of the recipe's.")
@click.option("--resume", is_flag=True, help="Continue the run in --out, or else this recipe's newest.")
def train(
    data: Path,
    out: Path | None,
    recipe: str,
    representation: str | None,
    validation: Path | None,
    steps: int | None,
    seed: int | None,
    resume: bool,
) -> None:
    """Train a classifier and export it.

    DIR holds a folder per label, or is what `extract` wrote. Prints the run's folder, which --model takes.
    """
    with _reporting() as report:
        from pix2code_tf.snapshot.task import read_task

        chosen = load_recipe(recipe).changed(representation, steps, seed)
        task = read_task(data, report, validation)
        load_tensorflow()
        from pix2code_tf.training.code import train_classifier

        click.echo(train_classifier(task, chosen, out, resume))


@command.command()
@FILES
@MODEL
@click.option("--top", type=click.IntRange(1), default=3, show_default=True, help="How many labels to show.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@click.option("--heat-maps", type=NEW_FOLDER, help="Draw what drove each prediction, into this folder.")
@FORCE
def predict(
    files: Sequence[Path], model: str, top: int, as_json: bool, heat_maps: Path | None, force: bool
) -> None:
    """Print each file's likeliest labels, with their probabilities."""
    with _reporting() as report:
        from pix2code_tf.snapshot.classifier import Classifier
        from pix2code_tf.snapshot.gallery import Gallery
        from pix2code_tf.snapshot.heat import check_has_picture, heat_map

        with quiet():
            classifier = Classifier(model)
        gallery = Gallery(heat_maps, force) if heat_maps else None
        if gallery:
            check_has_picture(classifier)
        for sources in _groups(files, report):
            for source, text in zip(sources, classifier.lay_out(sources), strict=True):
                ranked = classifier.rank(text)[:top]
                line = {"file": str(source.path), "label": ranked[0][0]}
                labels = [{"label": label, "probability": round(number, 6)} for label, number in ranked]
                try:
                    if gallery:
                        line["heat_map"] = str(
                            gallery.add(source.path, "heat", heat_map(classifier, text)[0])
                        )
                except Pix2CodeError as error:
                    report(f"{source.path}: {error}")
                plain = f"{source.path}: " + ", ".join(f"{label} {number:.1%}" for label, number in ranked)
                click.echo(json.dumps(line | {"top": labels}) if as_json else plain)


@command.command()
@click.argument("data", metavar="DIR", type=FOLDER)
@MODEL
@click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, which also lists the files that were wrong."
)
@click.option(
    "--confusion", type=click.Path(dir_okay=False, path_type=Path), help="Draw the matrix as this PNG file."
)
@FORCE
def evaluate(data: Path, model: str, as_json: bool, confusion: Path | None, force: bool) -> None:
    """Print accuracy, weighted precision, recall and F1, and the confusion matrix.

    DIR holds a folder per label. Of a data set with splits, test/ is scored.
    """
    with _reporting() as report:
        from pix2code_tf.snapshot.classifier import Classifier
        from pix2code_tf.snapshot.folders import TEST, read_examples, split_folder
        from pix2code_tf.snapshot.gallery import save
        from pix2code_tf.snapshot.scores import evaluate

        with quiet():
            classifier = Classifier(model)
        scores = evaluate(classifier, read_examples(split_folder(data, TEST), report))
        if unknown := sorted(set(scores.truths) - set(classifier.config.labels)):
            click.echo(
                f"Warning: the model never gives {', '.join(unknown)}; those files count as wrong.", err=True
            )
        click.echo(json.dumps(scores.to_json()) if as_json else scores.to_text())
        if confusion:
            save(confusion, scores.to_png(), force)


@command.command()
@click.argument("data", metavar="DIR", type=FOLDER)
@click.option(
    "--out", required=True, type=NEW_FOLDER, help="Where the runs go. Finished ones there are reused."
)
@click.option("--test", type=FOLDER, help="The files to score.  [default: DIR/test]")
@click.option(
    "--recipe", "recipes", multiple=True, default=QUICK_RECIPES, show_default=True, help="Repeatable."
)
@click.option(
    "--as",
    "representations",
    type=REPRESENTATION,
    multiple=True,
    default=REPRESENTATIONS[:3],
    show_default=True,
    help="Repeatable.",
)
@click.option("--seeds", type=click.IntRange(1, 100), default=1, show_default=True, help="Runs for each row.")
@STEPS
def compare(
    data: Path,
    out: Path,
    test: Path | None,
    recipes: Sequence[str],
    representations: Sequence[str],
    seeds: int,
    steps: int | None,
) -> None:
    """Train each recipe on each representation, and print the paper's table of their test scores."""
    with _reporting() as report:
        from pix2code_tf.snapshot.folders import TEST, has_splits, read_examples, split_folder
        from pix2code_tf.snapshot.task import read_task

        if test is None and not has_splits(data):
            raise Pix2CodeError(f"{data}: has no train/ and test/. Give the files to score with --test.")
        chosen = [load_recipe(name).changed(steps=steps) for name in recipes]
        task, examples = read_task(data, report), read_examples(split_folder(test or data, TEST), report)
        load_tensorflow()
        from pix2code_tf.training.code_table import compare, to_markdown

        click.echo(to_markdown(compare(task, examples, chosen, representations, seeds, out)))
