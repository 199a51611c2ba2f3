"""Programs as token sequences, in two spellings.

Compact: element names and `}`; a container's name opens it. The default network uses it.
Punctuated: the paper's, in which `{`, each comma and each line end are tokens too.
"""

from collections.abc import Container, Iterable, Iterator, Sequence

from pix2code_tf.dsl.program import Box, Node, Program

PAD, START, END = "<PAD>", "<START>", "<END>"
OPEN, CLOSE, COMMA, NEWLINE = "{", "}", ",", "\n"


def spell(nodes: Sequence[Node], punctuated: bool) -> Iterator[tuple[str, Node | None]]:
    """Each token between START and END, with the element that it names."""
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        yield node.kind, node
        if node.children is not None:
            if punctuated:
                yield from ((OPEN, None), (NEWLINE, None))
            yield from spell(node.children, punctuated)
            yield CLOSE, None
        if punctuated:
            between_leaves = node.children is None and following is not None and following.children is None
            yield COMMA if between_leaves else NEWLINE, None


def to_tokens(program: Program, punctuated: bool = False) -> list[str]:
    """The program's tokens, framed by START and END."""
    return [START, *(token for token, _ in spell(program.nodes, punctuated)), END]


def from_tokens(tokens: Iterable[tuple[str, Box | None]], containers: Container[str]) -> Program:
    """The program that well-formed tokens of either spelling stand for. A container's box covers its children."""
    open_: list[tuple[str, Box | None, list[Node]]] = [("", None, [])]
    for token, box in tokens:
        if token in containers:
            open_.append((token, box, []))
        elif token == CLOSE:
            kind, box, children = open_.pop()
            box = box and box.union(*(child.box for child in children if child.box))
            open_[-1][2].append(Node(kind, tuple(children), box=box))
        elif token not in (PAD, START, END, OPEN, COMMA, NEWLINE):
            open_[-1][2].append(Node(token, box=box))
    return Program(tuple(open_[0][2]))
