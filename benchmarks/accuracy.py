"""Score models on a split that `benchmarks.heldout` wrote: `python -m benchmarks.accuracy OUT/test`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import click

from pix2code_tf import Pix2CodeError, Sampler
from pix2code_tf.evaluation.cases import score_pairs
from pix2code_tf.evaluation.curves import Calibration
from pix2code_tf.evaluation.scores import FIGURES, Scores
from pix2code_tf.pairs import find_pairs

COLUMNS = ("token_error", "exact", "leaf_boxes_found", "boxes_found", "warned")
WITH_LOOKS = ("frameworks", "sketch")  # their files are named LOOK_NAME, and those of `foreign` SOURCE_NUMBER

T = TypeVar("T")
Row = list[object]


def strictly(results: Iterable[T | Pix2CodeError]) -> Iterator[T]:
    """A benchmark with a bad file gives no figure, rather than one for fewer screens."""
    for result in results:
        if isinstance(result, Pix2CodeError):
            raise result
        yield result


def score_set(folder: Path, sampler: Sampler, calibration: Calibration) -> tuple[Row, dict[str, list[bool]]]:
    """A set's row of figures, and which programs of each look were exact."""
    pairs, problems = find_pairs(folder)
    if problems:
        raise Pix2CodeError(problems[0])
    scores, looks, sketch = Scores(), defaultdict(list), folder.name == "sketch"
    for case in strictly(score_pairs(pairs, sampler, ignore_colours=sketch)):
        scores.add(case)
        if folder.name in WITH_LOOKS:
            looks[case.image.name.split("_")[0]].append(case.exact)
        if not sketch:  # confidence is about the program with its colours
            calibration.add(case.result.confidence, case.exact)
    figures = scores.figures()
    cells = [format(figures[key], FIGURES[key][1]) if key in figures else "" for key in COLUMNS]
    return [scores.screens, *cells], looks


def score_foreign(folder: Path, sampler: Sampler) -> tuple[Row, dict[str, list[bool]]]:
    """The row of a set without programs, and which images of each source got a warning."""
    sources = defaultdict(list)
    for result in strictly(sampler.sample_many(sorted(folder.glob("*.png")))):
        sources[Path(result.image).name.split("_")[0]].append(bool(result.warnings))
    warned = [one for source in sources.values() for one in source]
    return [len(warned), *(f"{fmean(warned):.1%}" if key == "warned" else "" for key in COLUMNS)], sources


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        lines = (" | ".join(map(str, row)) for row in (header, ["---"] * len(header), *rows))
        click.echo("".join(f"| {line} |\n" for line in lines))


def names(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> list[str]:
    return [name for value in values for name in value.split(",")]


@click.command()
@click.argument("split", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--models", type=click.Path(path_type=Path), help="Holds a model per kit. [default: shipped]")
@click.option("--kits", multiple=True, callback=names, metavar="KIT,...", help="[default: all]")
@click.option("--sets", multiple=True, callback=names, metavar="SET,...", help="[default: all]")
def main(split: Path, models: Path | None, kits: list[str], sets: list[str]) -> None:
    """Print Markdown tables for the folders SPLIT/KIT/SET."""
    folders = [path for path in sorted(split.glob("*/*")) if path.is_dir()]
    folders = [f for f in folders if (not kits or f.parent.name in kits) and (not sets or f.name in sets)]
    if missing := {*kits, *sets} - {name for folder in folders for name in folder.parts[-2:]}:
        raise click.ClickException(f"{split}: has no {' or '.join(sorted(missing))}")
    if not folders:
        raise click.ClickException(f"{split}: has no sets. Write them with `python -m benchmarks.heldout`.")
    rows: list[Row] = []
    by_look: list[Row] = []
    by_source: list[Row] = []
    calibration = Calibration()
    try:
        for folder in folders:
            kit, foreign = folder.parent.name, folder.name == "foreign"
            sampler = Sampler(models / kit if models else kit, text=False)
            row, groups = (
                score_foreign(folder, sampler) if foreign else score_set(folder, sampler, calibration)
            )
            rows.append([kit, folder.name, *row])
            for name, hits in groups.items():
                (by_source if foreign else by_look).append([kit, name, len(hits), f"{fmean(hits):.1%}"])
    except Pix2CodeError as error:
        raise click.ClickException(str(error)) from None
    print_table(["Kit", "Set", "Screens", *(FIGURES[key][0] for key in COLUMNS)], rows)
    print_table(["Kit", "Look", "Screens", "Exact programs"], by_look)
    print_table(["Kit", "Foreign source", "Screens", "Screens with a warning"], by_source)
    if bins := calibration.bins():
        print_table(
            ["Confidence", "Screens", "Mean confidence", "Exact programs"],
            [[f"{b.low} to {b.high}", b.screens, f"{b.confidence:.1%}", f"{b.exact:.1%}"] for b in bins],
        )
        click.echo(f"Expected calibration error: {calibration.error():.3f}")


if __name__ == "__main__":
    main()
