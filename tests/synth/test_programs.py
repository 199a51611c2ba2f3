import random
import subprocess
import sys

import pytest

from pix2code_tf.kits import builtin_kits, kit_from_table, load_kit
from pix2code_tf.synth import random_program

CLASSIC_KITS = [name for name, kit in builtin_kits().items() if not kit.is_general]


def programs(kit, count=300):
    return [random_program(kit, random.Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("name", CLASSIC_KITS)
def test_programs_fit_the_grammar_and_use_every_element_that_has_weight(name):
    kit, seen = load_kit(name), set()
    for program in programs(kit):
        kit.grammar.check(program)
        seen |= {node.kind for node in program.walk()}
    assert seen == {element.name for element in kit.elements.values() if element.weight}


def test_rows_go_beyond_the_usual_patterns_and_counts():
    stacks = [program.nodes[0].children for program in programs(load_kit("ios"))]
    assert {len(rows) for rows in stacks} == set(range(1, 13))
    assert ["switch", "label"] in [[leaf.kind for leaf in row.children] for rows in stacks for row in rows]


def test_a_header_has_one_active_tab_and_cards_never_overfill_a_row():
    kit = load_kit("web")
    for node in (node for program in programs(kit) for node in program.nodes):
        if node.kind == "header":
            assert [tab.kind for tab in node.children].count("btn-active") == 1
        else:
            assert 0 < sum(kit.elements[card.kind].span for card in node.children) <= 12


def test_a_container_that_may_hold_itself_ends():
    elements = {"box": {"role": "column", "children": "(box|word)*"}, "word": {"role": "text"}}
    kit = kit_from_table({"name": "nested", "children": "box", "elements": elements}, "test")
    for program in programs(kit, 50):
        kit.grammar.check(program)


def test_programs_need_neither_the_renderer_nor_pillow():
    code = "import sys; from pix2code_tf.synth import random_program; print({'PIL', 'blitz_py'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
