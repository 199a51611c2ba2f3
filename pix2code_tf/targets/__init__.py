"""Turn a program into source code. Targets know roles, never kits."""

from pix2code_tf.targets.code import TARGETS, Code
from pix2code_tf.targets.compiler import compile_program
from pix2code_tf.targets.components import Components, load_components

__all__ = ["TARGETS", "Code", "Components", "compile_program", "load_components"]
