"""One HTML file, with nothing to fetch: the figures, and the worst cases."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from pix2code_tf.dsl import Program, to_gui
from pix2code_tf.evaluation.cases import Case
from pix2code_tf.evaluation.pictures import embedded
from pix2code_tf.evaluation.scores import Scores
from pix2code_tf.sampling.images import load_image
from pix2code_tf.sampling.overlay import draw_boxes

if TYPE_CHECKING:  # it needs the [train] extra
    from pix2code_tf.evaluation.fidelity import Fidelity

Marked = list[tuple[str, str, bool]]  # for each token: the space before it, itself, and whether it differs


def render_report(scores: "Scores | Fidelity", title: str) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    if not isinstance(scores, Scores):
        return templates.get_template("fidelity.html.jinja").render(title=title, scores=scores)
    worst = [
        (case, embedded(draw_boxes(load_image(case.image), case.result.program)), *mark_differences(case))
        for case in scores.worst
    ]
    return templates.get_template("report.html.jinja").render(title=title, scores=scores, worst=worst)


def mark_differences(case: Case) -> tuple[Marked, Marked]:
    """The true and the predicted program, without their text."""
    sides = [_pieces(program) for program in (case.truth, case.result.program)]
    true, ours = ([case.same.get(token, token) for _, token in side] for side in sides)
    marked: tuple[Marked, Marked] = [], []
    for change, *bounds in SequenceMatcher(None, true, ours, autojunk=False).get_opcodes():
        for side, found, start, end in zip(sides, marked, bounds[::2], bounds[1::2], strict=True):
            found += [(space, token, change != "equal") for space, token in side[start:end]]
    return marked


def _pieces(program: Program) -> list[tuple[str, str]]:
    bare = program.plain().map(lambda node: replace(node, text=None))
    return re.findall(r"([\s,]*)([^\s,]+)", to_gui(bare, indent="  "))
