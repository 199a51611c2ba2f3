"""What must hold for any program, with values from the ends of every range. test_real_tools.py checks syntax."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pix2code_tf.dsl import look, parse, to_gui
from pix2code_tf.kits import builtin_kits
from pix2code_tf.synth.programs import random_program
from pix2code_tf.targets import TARGETS, compile_program

VALUES = (
    0,
    1e-7,
    0.5,
    1,
    1000,
    100_000,
    True,
    False,
    "#000000",
    "#ffffff",
    "start",
    "end",
    "spread",
    "mono",
    "add",
)
TEXTS = st.none() | st.text(max_size=8)


def looks(known):
    choices = [(name, value) for name in known for value in VALUES if known[name].accepts(value)]
    return st.lists(st.sampled_from([c for c in choices if c[0] not in ("src", "kit")]), max_size=4).map(dict)


@st.composite
def programs(draw):
    kit = draw(st.sampled_from(list(builtin_kits())))
    dresses = draw(st.lists(st.tuples(TEXTS, looks(look.ELEMENT)), min_size=1, max_size=6))
    rng = draw(st.randoms(use_true_random=True))

    def dress(node):
        text, chosen = rng.choice(dresses)
        return replace(node, text=text if node.children is None else None, look=chosen)

    program = random_program(builtin_kits()[kit], rng, 2).map(dress)
    return replace(program, kit=kit, look=draw(looks(look.SCREEN)))


@pytest.mark.parametrize("target", TARGETS)
@settings(max_examples=25)
@given(programs())
def test_any_program_compiles_and_its_gui_file_gives_the_same_code(target, program):
    code = compile_program(program, target)
    assert code.text and compile_program(parse(to_gui(program)), target).files == code.files
    for name, content in code.files.items():
        if name.endswith((".xml", ".storyboard")):
            ElementTree.fromstring(content)
