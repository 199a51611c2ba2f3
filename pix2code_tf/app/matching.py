"""Which element of a corrected program is which of those that the model read. Program text holds no boxes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.dsl.tokens import spell


class _Token(NamedTuple):
    is_leaf: bool | None  # None for a closing brace
    kind: str
    text: str | None
    look: frozenset[tuple[str, object]]


_Likeness = Callable[[_Token], Hashable]
# Each is tried only in the gaps that those before it leave.
_LIKENESSES: tuple[_Likeness, ...] = (
    lambda token: token,
    lambda token: token._replace(kind=""),
    lambda token: token._replace(text=None),
    lambda token: (token.is_leaf, token.text) if token.text else object(),
)


def carry_boxes(read: Program, corrected: Program) -> Program:
    """`corrected`, with the box of each element that it has from `read`. An added leaf has none."""
    old, new = (list(spell(program.nodes, punctuated=False)) for program in (read, corrected))
    matches = _match([_token(*pair) for pair in old], [_token(*pair) for pair in new])
    origins = (old[matches[at]][1] if at in matches else None for at, (_, node) in enumerate(new) if node)

    def place(node: Node) -> Node:
        origin = next(origins)
        children = node.children and tuple(map(place, node.children))
        boxes = [part.box for part in (origin, *(children or ())) if part and part.box]
        return replace(
            node, children=children, box=Box.union(*boxes) if len(boxes) > 1 else next(iter(boxes), None)
        )

    return replace(corrected, nodes=tuple(map(place, corrected.nodes)))


def _token(kind: str, node: Node | None) -> _Token:
    if node is None:
        return _Token(None, kind, None, frozenset())
    return _Token(node.children is None, kind, node.text, frozenset(node.look.items()))


def _match(old: Sequence[_Token], new: Sequence[_Token]) -> dict[int, int]:
    """From a place in `new` to one in `old`. An unchanged leaf that has no twin is known wherever it was moved."""
    before, after = Counter(old), Counter(new)
    single = {
        t: at for at, t in enumerate(old) if t.is_leaf and (t.text or t.look) and before[t] == after[t] == 1
    }

    def align(olds: range, news: range, likenesses: Sequence[_Likeness]) -> Iterator[tuple[int, int]]:
        if not likenesses:  # rewritten in place
            if [old[at].is_leaf for at in olds] == [new[at].is_leaf for at in news]:
                yield from zip(news, olds, strict=True)
            return
        keys = [likenesses[0](old[at]) for at in olds], [likenesses[0](new[at]) for at in news]
        for change, a, b, c, d in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            if change == "equal":
                yield from zip(news[c:d], olds[a:b], strict=True)
            elif change == "replace":
                yield from align(olds[a:b], news[c:d], likenesses[1:])

    in_order = align(range(len(old)), range(len(new)), _LIKENESSES)
    matches = {at: origin for at, origin in in_order if old[origin] not in single}
    return matches | {at: single[token] for at, token in enumerate(new) if token in single}
