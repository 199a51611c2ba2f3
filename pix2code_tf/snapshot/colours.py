"""A colour for each character, by the kind of Java token that it is in."""

import numpy as np
from tree_sitter import Node

from pix2code_tf.snapshot.syntax import is_comment, parse, tokens

PLAIN, KEYWORD, TYPE, METHOD, STRING, NUMBER, COMMENT = range(7)
PALETTE = np.array(
    [(0, 0, 0), (0, 0, 230), (0, 140, 140), (150, 0, 170), (200, 0, 0), (170, 100, 0), (0, 130, 0)], "uint8"
)


def colours(text: str) -> np.ndarray:
    """An index into PALETTE for each character. Other languages get what they share with Java."""
    data = np.frombuffer(text.encode(), "uint8")
    by_byte = np.zeros(len(data), "uint8")
    for token in tokens(parse(text)):
        by_byte[token.start_byte : token.end_byte] = _kind(token)
    return by_byte[data & 0xC0 != 0x80]  # a character's first byte


def _kind(token: Node) -> int:
    if is_comment(token):
        return COMMENT
    if token.type in ("string_literal", "character_literal"):
        return STRING
    if token.type == "type_identifier":
        return TYPE
    if token.type == "identifier":
        parent = token.parent
        is_method = parent and parent.type in ("method_declaration", "method_invocation")
        return METHOD if parent and is_method and parent.child_by_field_name("name") == token else PLAIN
    if token.type.endswith(("integer_literal", "floating_point_literal")):
        return NUMBER
    return KEYWORD if token.type[0].isalpha() else PLAIN
