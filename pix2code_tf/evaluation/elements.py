"""How well a predicted page has the true one's controls, words, nesting and order. Nothing is drawn."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from math import comb

from scipy.stats import kendalltau

from pix2code_tf.dsl import Node, Program
from pix2code_tf.dsl.boxes import iou
from pix2code_tf.evaluation.metrics import GOOD_OVERLAP, match_nodes
from pix2code_tf.evaluation.ratio import Ratio, f1
from pix2code_tf.evaluation.truth import Truth, lies_in, wording
from pix2code_tf.sampling.finds import LINES

MAIN_CONTROLS = ("button", "input", "select", "checkbox", "radio")  # pooled in `controls`
ROLES = (*MAIN_CONTROLS, "switch", "slider", "icon", "image", "divider", *LINES)
WORDS = {"words": r"[^\W_]+", "words_strict": r"\S+"}
SAME_BOX = 0.8  # the IoU of a leaf with its own find, after both were rounded


def compare_elements(truth: Truth, predicted: Program) -> dict[str, Ratio]:
    figures = {key: _words(truth, predicted, word) for key, word in WORDS.items()}
    return (
        figures | _leaves(truth, predicted) | _arrangement(truth.program, predicted)
        if truth.labels
        else figures
    )


def _words(truth: Truth, predicted: Program, word: str) -> Ratio:
    def count(leaves: Iterable[Node]) -> Counter[str]:
        return Counter(re.findall(word, unicodedata.normalize("NFKC", " ".join(map(wording, leaves)))))

    true, ours = count(truth.program.leaves()), count(predicted.leaves())
    # The DOM does not know what is written in a picture, so words read there are not held to be wrong.
    pictures = truth.boxes(LINES, sure=False)
    excused = (ours - true) & count(leaf for leaf in predicted.leaves() if lies_in(leaf.box, pictures))
    return f1((ours & true).total(), ours.total() - excused.total(), true.total())


def _leaves(truth: Truth, predicted: Program) -> dict[str, Ratio]:
    """F1 by role. A doubtful place counts on neither side, except in `controls_strict`."""
    figures, strict = {}, []
    for role in ROLES:
        true, ours = (
            [leaf for leaf in side.leaves() if truth.role(leaf) == role]
            for side in (truth.program, predicted)
        )
        matches = {
            at: match for at, (match, overlap) in match_nodes(ours, true).items() if overlap >= GOOD_OVERLAP
        }
        own = truth.boxes((role,), sure=False)
        doubts = (
            truth.boxes(LINES, sure=False)
            if role in LINES
            else own
            if role in ("icon", "divider")
            else truth.doubtful_controls()
        )
        sure = {
            at
            for at, leaf in enumerate(true)
            if leaf.box and all(iou(leaf.box, box) < SAME_BOX for box in own)
        }
        right = len(sure & matches.keys())
        wrong = sum(not lies_in(ours[at].box, doubts) for at in set(range(len(ours))) - set(matches.values()))
        figures[role] = f1(right, right + wrong, len(sure))
        if role in MAIN_CONTROLS:
            strict.append(f1(len(matches), len(ours), len(true)))
    return figures | {
        "controls": _sum(figures[role] for role in MAIN_CONTROLS),
        "controls_strict": _sum(strict),
    }


def _sum(ratios: Iterable[Ratio]) -> Ratio:
    return Ratio(*map(sum, zip(*ratios, strict=True)))


def _arrangement(truth: Program, predicted: Program) -> dict[str, Ratio]:
    """Among the leaves that both have, of whatever kind: which share a parent, and which comes first."""
    found = match_nodes(predicted.leaves(), truth.leaves(), any_kind=True)
    matches = [(at, match) for at, (match, overlap) in found.items() if overlap >= GOOD_OVERLAP]
    true_parents, our_parents = _parents(truth), _parents(predicted)
    parents = [(true_parents[at], our_parents[match]) for at, match in matches]
    true, ours = (_siblings(parent[side] for parent in parents) for side in (0, 1))
    figures = {"nesting": f1(_siblings(parents), ours, true)}
    if len(matches) > 1:
        figures["order"] = Ratio((float(kendalltau(*zip(*matches, strict=True)).statistic) + 1) / 2, 1)
    return figures


def _parents(program: Program) -> list[int]:
    """For each leaf, a number that stands for its parent; 0 is the screen."""

    def visit(nodes: tuple[Node, ...], parent: int) -> list[int]:
        return [
            at
            for node in nodes
            for at in ([parent] if node.children is None else visit(node.children, id(node)))
        ]

    return visit(program.nodes, 0)


def _siblings(parents: Iterable[object]) -> int:
    return sum(comb(count, 2) for count in Counter(parents).values())
