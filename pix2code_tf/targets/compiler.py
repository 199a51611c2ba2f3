"""Hand a program to a target. A target is the module of that name, with `render(screen) -> Code`."""

from importlib import import_module

from pix2code_tf.dsl import Program, to_gui
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit, kit_for
from pix2code_tf.targets.code import TARGETS, Code
from pix2code_tf.targets.components import Components, components_for

_WEB = ("html", "react")


def compile_program(
    program: Program,
    target: str,
    *,
    kit: Kit | None = None,
    name: str = "Screen",
    components: Components | None = None,
) -> Code:
    """Check `program` against its kit and write it for `target`. Files and types are named after `name`."""
    if target not in TARGETS:
        raise Pix2CodeError(f"unknown target {target!r}; use one of: {', '.join(TARGETS)}")
    kit = kit_for(program, kit)
    if target == "gui":
        has_look = program.look or any(node.look for node in program.walk())
        return Code(f"{name}.gui", {f"{name}.gui": to_gui(program, "  " if has_look else "").encode()})

    from pix2code_tf.targets.resolve import resolve  # `gui` is the fast path, and needs none of this

    screen = resolve(program, kit, name, components_for(kit, target, components or {}), target not in _WEB)
    return import_module(f"{__package__}.{target.replace('-', '_')}").render(screen)
