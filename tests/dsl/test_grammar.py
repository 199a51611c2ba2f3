import random

import pytest

from pix2code_tf.dsl import parse
from pix2code_tf.dsl.table import Table, vocabulary
from pix2code_tf.dsl.tokens import from_tokens, to_tokens
from pix2code_tf.errors import ProgramError
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.synth.programs import random_program


def test_the_papers_tokens_count_commas_and_line_ends():
    tokens = to_tokens(parse("stack { row { label, switch } }"), punctuated=True)
    assert " ".join(tokens) == "<START> stack { \n row { \n label , switch \n } \n } \n <END>"
    assert len(vocabulary(load_kit("ios").grammar, punctuated=True)) == 19


@pytest.mark.parametrize("punctuated", [False, True])
@pytest.mark.parametrize("name", builtin_kits())
def test_the_table_accepts_every_program_and_its_tokens_give_it_back(name, punctuated):
    kit = load_kit(name)
    table, names = Table.build(kit.grammar, punctuated), vocabulary(kit.grammar, punctuated)
    for seed in range(30):
        tokens, stack = to_tokens(random_program(kit, random.Random(seed)), punctuated), (0,)
        for token in tokens[1:]:
            stack = table.advance(stack, names.index(token))
        assert stack == ()
        assert to_tokens(from_tokens([(t, None) for t in tokens], kit.grammar.rules), punctuated) == tokens


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stack {\nrow { lable } }", ":2:7: unknown element 'lable'; did you mean 'label'"),
        ("stack { label }", ":1:9: 'label' cannot stand here in 'stack'; expected row"),
        ("stack { row }", ":1:9: 'row' holds other elements"),
        ("stack { row { img { } } }", ":1:15: 'img' cannot hold"),
        ("", ":1:1: stack is missing at the top level"),
    ],
)
def test_an_element_out_of_place_is_named_with_its_place(text, message):
    with pytest.raises(ProgramError, match=message):
        load_kit("ios").grammar.check(parse(text))
