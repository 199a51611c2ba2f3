"""The language of `.gui` files: the program tree, its parser and printer, tokens and grammars."""

from pix2code_tf.dsl.parser import parse, read_program
from pix2code_tf.dsl.printer import to_gui
from pix2code_tf.dsl.program import Box, Node, Program

__all__ = ["Box", "Node", "Program", "parse", "read_program", "to_gui"]
