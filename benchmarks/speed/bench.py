"""What the parts share: inputs, scratch folders, and the table that they print."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from uuid import uuid4

import click

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import Timed
from pix2code_tf.cli.tensorflow import load_tensorflow

CLI, PYTHON, HTTP = "command line", "Python", "HTTP"
HEADER = (
    "| what | through | usual size | time | memory | time at 10x | memory at 10x | growth |\n"
    + "|---" * 8
    + "|"
)


@dataclass
class Bench:
    inputs: Inputs
    scratch: Path
    scale: float = 1  # of every size
    full: bool = False
    notes: list[str] = field(default_factory=list)  # printed below the table
    runs: dict[tuple[str, int], tuple[Timed, Path]] = field(default_factory=dict)  # by recipe and steps

    def size(self, usual: float) -> int:
        return max(round(usual * self.scale), 1)

    def new_path(self, suffix: str = "") -> Path:
        return self.scratch / f"{uuid4().hex[:8]}{suffix}"

    def rows(
        self,
        what: str,
        size: int,
        unit: str,
        interfaces: Mapping[str, Callable[[int], Timed]],
        slow: bool = False,
    ) -> None:
        """A row for each interface. Of a `slow` feature, Python's is only in a full run."""
        for interface, measure in interfaces.items():
            if self.full or not (slow and interface == PYTHON):
                row(what, interface, f"{unit}: {size:,}", measure(size), measure(10 * size))


def row(what: str, interface: str, size: str, usual: Timed, large: Timed | None = None) -> None:
    grown = [*_cells(large), f"{large.seconds / usual.seconds:.1f}x"] if large else [""] * 3
    click.echo(f"| {' | '.join([what, interface, size, *_cells(usual), *grown])} |")


def _cells(result: Timed) -> list[str]:
    return [f"{result.seconds:.{2 if result.seconds >= 0.1 else 3}f} s", f"{result.megabytes:.0f} MB"]


def busy_share(run: Path) -> float:
    """The share of the time for which training had a batch. The first round also traces and starts workers."""
    load_tensorflow()  # which TensorBoard would load noisily
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
    from tensorboard.util.tensor_util import make_ndarray

    log = EventAccumulator(str(run / "logs"), {"tensors": 0}).Reload()  # 0 keeps them all
    waits = [make_ndarray(event.tensor_proto) for event in log.Tensors("throughput/waiting_for_batches")]
    return 1 - fmean(waits[1:] or waits)
