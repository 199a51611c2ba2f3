"""A model's figures on a folder of pairs.

scores = evaluate("pairs", Sampler("ios", text=False))
print(scores.figures()["token_error"])
"""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.evaluation.cases import Case, score_pairs
from pix2code_tf.evaluation.curves import Calibration, Roc
from pix2code_tf.evaluation.metrics import GOOD_OVERLAP
from pix2code_tf.pairs import find_pairs
from pix2code_tf.sampling.sampler import Sampler

WORST = 20  # cases kept for the report

# Each figure's key, its name for people, and its format.
FIGURES = {
    "token_error": ("Token error", ".2%"),
    "exact": ("Exact programs", ".1%"),
    "edit_distance": ("Edit distance, in tokens", ".2f"),
    "box_iou": ("Mean box overlap (IoU)", ".3f"),
    "boxes_found": (f"Elements with IoU >= {GOOD_OVERLAP}", ".1%"),
    "leaf_boxes_found": (f"Leaves with IoU >= {GOOD_OVERLAP}", ".1%"),
    "warned": ("Screens with a warning", ".1%"),
    "roc_area": ("Area under the ROC curve", ".4f"),
    "calibration_error": ("Expected calibration error", ".3f"),
}


@dataclass
class Scores:
    """Running totals. Of the cases themselves, only the worst are kept."""

    screens: int = 0
    roc: Roc = field(default_factory=Roc)
    calibration: Calibration = field(default_factory=Calibration)
    worst: list[Case] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # a message for each pair that was left out
    _sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _counts: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    def add(self, case: Case) -> None:
        self.screens += 1
        samples: dict[str, list[float]] = {
            "token_error": [case.token_error],
            "exact": [case.exact],
            "edit_distance": [case.edit_distance],
            "box_iou": case.overlaps,
            "boxes_found": [overlap >= GOOD_OVERLAP for overlap in case.overlaps],
            "leaf_boxes_found": [overlap >= GOOD_OVERLAP for overlap in case.leaf_overlaps],
            "warned": [bool(case.result.warnings)],
        }
        for key, values in samples.items():
            self._sums[key] += sum(values)
            self._counts[key] += len(values)
        self.roc.add(case.probabilities, case.is_true)
        self.calibration.add(case.result.confidence, case.exact)
        if not case.exact:
            self.worst = sorted([*self.worst, case], key=lambda kept: -kept.token_error)[:WORST]

    def figures(self) -> dict[str, float]:
        """Those of `FIGURES` that could be measured: without boxes, there are no overlaps."""
        means = {key: self._sums[key] / count for key, count in self._counts.items() if count}
        return means and means | {"roc_area": self.roc.area(), "calibration_error": self.calibration.error()}

    def rows(self) -> list[tuple[str, str]]:
        """The figures as people read them."""
        figures = self.figures()
        rows = [(name, format(figures[key], spec)) for key, (name, spec) in FIGURES.items() if key in figures]
        return [("Screens", str(self.screens)), *rows]

    def to_json(self) -> dict[str, Any]:
        return {
            "screens": self.screens,
            **dict.fromkeys(FIGURES) | self.figures(),
            "calibration": [row._asdict() for row in self.calibration.bins()],
            "worst": [{"image": str(case.image), "token_error": case.token_error} for case in self.worst],
            "problems": self.problems,
        }


def evaluate(folder: Path | str, sampler: Sampler, *, ignore_colours: bool = False) -> Scores:
    """Score `sampler` on the pairs in and below `folder`. Bad pairs are left out, and named in `problems`."""
    pairs, problems = find_pairs(Path(folder))
    scores = Scores(problems=problems)
    for case in score_pairs(pairs, sampler, ignore_colours=ignore_colours):
        if isinstance(case, Pix2CodeError):
            scores.problems.append(str(case))
        else:
            scores.add(case)
    return scores
