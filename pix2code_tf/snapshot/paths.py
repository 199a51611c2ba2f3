"""Paths between the leaves of a syntax tree, as Code2Vec and Code2Seq read them (Alon et al. 2019)."""

import random
from collections.abc import Iterator

from tree_sitter import Node

from pix2code_tf.snapshot.syntax import is_comment, is_token, parse, text_of

MAX_LENGTH = 8  # edges in a path
MAX_WIDTH = 2  # how far apart, among the children of its top node, a path's two branches may be
MAX_DEPTH = 200  # what lies deeper is left out

Branch = tuple[str, tuple[str, ...]]  # a leaf's text, and the kinds of node from it upwards
Context = tuple[str, tuple[str, ...], str]
_WITH_OPERATOR = ("binary_expression", "unary_expression", "assignment_expression")


def contexts(text: str, count: int) -> list[Context]:
    """At most `count` of (leaf, the nodes between, leaf), always the same ones, in random order."""
    joints: list[tuple[Branch, str, Branch]] = []
    _branches(parse(text), 0, joints)
    chosen = random.Random(0).sample(joints, min(count, len(joints)))
    return [(start, (*up, f"^{top}", *reversed(down)), end) for (start, up), top, (end, down) in chosen]


def _branches(node: Node, depth: int, joints: list[tuple[Branch, str, Branch]]) -> list[Branch]:
    """Adds the paths whose top is in `node`, and returns the branches that can still go up from it."""
    kind = node.type
    if is_token(node) or not node.named_child_count:
        return [(text_of(node), (kind,))]
    if kind in _WITH_OPERATOR and (operator := node.child_by_field_name("operator")):
        kind += operator.type
    children = [_branches(child, depth + 1, joints) for child in _children(node, depth)]
    for index, lefts in enumerate(children):
        for rights in children[index + 1 : index + 1 + MAX_WIDTH]:
            joints += [(a, kind, b) for a in lefts for b in rights if len(a[1]) + len(b[1]) <= MAX_LENGTH]
    rising = [(leaf, (*up, kind)) for child in children for leaf, up in child if len(up) < MAX_LENGTH - 1]
    return rising[:64]  # or two long lists side by side would make the square of their length in paths


def _children(node: Node, depth: int) -> Iterator[Node]:
    return (child for child in node.named_children if depth < MAX_DEPTH and not is_comment(child))
