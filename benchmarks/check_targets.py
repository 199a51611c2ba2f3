"""Count the generated programs whose code passes its platform's checker, for each kit and target.

Run it from the checkout, with the tools of docs/targets.md: python -m benchmarks.check_targets
"""

import tempfile
from pathlib import Path

import click

from pix2code_tf.targets import compile_program
from tests.targets.checkers import CHECKERS, check
from tests.targets.programs import KITS, named_programs


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(1), default=200, show_default=True, help="Programs per kit.")
@click.option("--to", "targets", type=click.Choice(list(CHECKERS)), multiple=True, help="Default: all.")
@click.option("--kit", "names", type=click.Choice(list(KITS)), multiple=True, help="Default: all.")
def main(count: int, targets: tuple[str, ...], names: tuple[str, ...]) -> None:
    kits = {name: KITS[name] for name in names or KITS}
    programs = {name: named_programs(kit, count) for name, kit in kits.items()}
    click.echo(f"| target | {' | '.join(kits)} |\n{'|---' * (len(kits) + 1)}|")
    failures = []
    for target in targets or CHECKERS:
        cells = []
        for name, kit in kits.items():
            codes = [compile_program(p, target, kit=kit, name=stem) for stem, p in programs[name].items()]
            with tempfile.TemporaryDirectory() as folder:
                reports = check(target, codes, Path(folder))
            failed = [f"{c.main}: {r.problems[0]}" for c, r in zip(codes, reports, strict=True) if r.problems]
            cells.append(f"{count - len(failed)}/{count}")
            failures += failed[:5]
        click.echo(f"| {target} | {' | '.join(cells)} |")
    if failures:
        raise click.ClickException("\n".join(["some code failed its check:", *failures]))


if __name__ == "__main__":
    main()
