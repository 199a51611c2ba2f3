"""Print a program in the paper's layout: a line for each brace, and leaves joined by commas."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from pix2code_tf.dsl.program import Node, Program


def to_gui(program: Program, indent: str = "") -> str:
    """Text that parses back to `program`. Without `indent`, a paper's file is printed as it was written."""
    screen = ({"kit": program.kit} if program.kit else {}) | dict(program.look)
    lines = [f"@screen{_attributes(screen)}"] if screen else []
    lines += _lines(program.nodes, indent)
    lines += [f'@asset "{name}" "{base64.b64encode(png).decode()}"' for name, png in program.assets.items()]
    return "".join(f"{line}\n" for line in lines)


def _lines(nodes: Sequence[Node], indent: str) -> Iterator[str]:
    for are_leaves, group in groupby(nodes, lambda node: node.children is None):
        run = list(group)
        if not are_leaves:
            for node in run:
                yield f"{_head(node)} {{"
                yield from (indent + line for line in _lines(node.children or (), indent))
                yield "}"
        elif any(node.look for node in run):  # too long to share a line
            yield from map(_head, run)
        else:
            yield ", ".join(map(_head, run))


def _head(node: Node) -> str:
    text = "" if node.text is None else f" {_literal(node.text)}"
    return node.kind + text + _attributes(node.look)


def _attributes(look: Mapping[str, Any]) -> str:
    return f" ({', '.join(f'{name}={_literal(value)}' for name, value in look.items())})" if look else ""


def _literal(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
