"""Java's syntax, from tree-sitter, which parses bare methods and broken code as well as whole files."""

from collections.abc import Iterator
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor

JAVA = Language(tree_sitter_java.language())
_ATOMS = ("string_literal", "character_literal")  # one token each, though the grammar gives them parts


def parse(text: str) -> Node:
    return Parser(JAVA).parse(text.encode()).root_node


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def is_comment(node: Node) -> bool:
    return node.type in ("line_comment", "block_comment")


def is_token(node: Node) -> bool:
    return not node.child_count or node.type in _ATOMS


def tokens(root: Node) -> Iterator[Node]:
    """In the order of the text, comments included."""
    pending = [root]
    while pending:
        node = pending.pop()
        if not is_token(node):
            pending += reversed(node.children)
        elif not node.is_missing:
            yield node


def find(root: Node, pattern: str) -> list[Node]:
    """The nodes that match a tree-sitter query, in the order of the text."""
    nodes = QueryCursor(_query(pattern)).captures(root).get("found", [])
    return sorted(nodes, key=lambda node: node.start_byte)


@cache
def _query(pattern: str) -> Query:
    return Query(JAVA, f"{pattern} @found")


def without_comments(text: str) -> str:
    if "//" not in text and "/*" not in text:
        return text
    data, kept, position = text.encode(), [], 0
    for comment in find(parse(text), "[(line_comment) (block_comment)]"):
        kept.append(data[position : comment.start_byte])
        position = comment.end_byte
    return b" ".join([*kept, data[position:]]).decode()
