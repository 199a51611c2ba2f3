"""How far a predicted program is from the true one. Text and look never count."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from pix2code_tf.dsl import Node, Program
from pix2code_tf.dsl.boxes import iou
from pix2code_tf.dsl.tokens import spell
from pix2code_tf.kits import Element, Kit

GOOD_OVERLAP = 0.5


def _paper_tokens(program: Program) -> list[str]:
    # No START or END: the paper's code strips both from what it predicts, and START would be a free point.
    return [token for token, _ in spell(program.nodes, punctuated=True)]


def token_error(predicted: Program, truth: Program) -> float:
    """The paper's error: the share of positions that differ, over the length of the longer program."""
    wrong = [ours != true for ours, true in zip_longest(_paper_tokens(predicted), _paper_tokens(truth))]
    return sum(wrong) / max(len(wrong), 1)


def is_exact(predicted: Program, truth: Program) -> bool:
    """Whether both have the same elements, nested alike."""
    return _paper_tokens(predicted) == _paper_tokens(truth)


def edit_distance(predicted: Program, truth: Program) -> int:
    """The fewest of the paper's tokens to insert, delete or replace to turn one program into the other."""
    true_tokens = _paper_tokens(truth)
    costs = list(range(len(true_tokens) + 1))
    for done, ours in enumerate(_paper_tokens(predicted), 1):
        above, costs = costs, [done]
        for at, true in enumerate(true_tokens):
            costs.append(min(above[at] + (ours != true), above[at + 1] + 1, costs[at] + 1))
    return costs[-1]


def match_nodes(
    ours: Sequence[Node], true: Sequence[Node], *, any_kind: bool = False
) -> dict[int, tuple[int, float]]:
    """For the index of a true element, that of ours and their IoU. They match one to one, the best overlap first."""
    candidates = [
        (overlap, at, match)
        for at, wanted in enumerate(true)
        for match, node in enumerate(ours)
        if (any_kind or node.kind == wanted.kind)
        and node.box
        and wanted.box
        and (overlap := iou(node.box, wanted.box))
    ]
    matches, taken = {}, set()
    for overlap, at, match in sorted(candidates, reverse=True):
        if at not in matches and match not in taken:
            matches[at] = match, overlap
            taken.add(match)
    return matches


def box_overlaps(predicted: Program, truth: Program, *, leaves_only: bool = False) -> list[float]:
    """The IoU of each true element that has a box with its match of the same kind, or 0; in reading order."""
    true = [node for node in (truth.leaves() if leaves_only else truth.walk()) if node.box]
    matches = match_nodes(list(predicted.walk()), true)
    return [matches[at][1] if at in matches else 0.0 for at in range(len(true))]


def colourless_kinds(kit: Kit) -> dict[str, str]:
    """For each element that has a tone, the first of the kit's elements that differ from it in tone alone."""

    def meaning(e: Element) -> tuple[object, ...]:
        return e.role, e.children, e.caption, e.icon, e.selected, e.span, e.level

    toned = [element for element in kit.elements.values() if element.tone]
    return {one.name: next(e.name for e in toned if meaning(e) == meaning(one)) for one in toned}


def renamed(program: Program, kinds: Mapping[str, str]) -> Program:
    """`program` with its elements renamed. Score both sides under `colourless_kinds` to ignore colours."""
    return program.map(lambda node: replace(node, kind=kinds.get(node.kind, node.kind)))
