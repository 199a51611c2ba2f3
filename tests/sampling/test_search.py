import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pix2code_tf.dsl import parse
from pix2code_tf.dsl.table import Table, vocabulary
from pix2code_tf.dsl.tokens import from_tokens, to_tokens
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.sampling.search import Step, search


@given(st.sampled_from(list(builtin_kits())), st.booleans(), st.integers(1, 5), st.integers(0, 10**6))
def test_whatever_the_network_says_the_result_fits_the_grammar(name, punctuated, beam, seed):
    grammar, rng = load_kit(name).grammar, np.random.default_rng(seed)
    names = vocabulary(grammar, punctuated)

    def step(state, token):
        return Step(np.log(rng.dirichlet(np.ones(len(names)))), np.zeros((len(names), 4)), state)

    path = search(step, None, Table.build(grammar, punctuated), beam, max_tokens=12)
    tokens = [names[token] for token, _ in path.choices()]
    program = from_tokens([(token, None) for token in tokens], grammar.rules)
    grammar.check(program)
    assert [token for token in tokens if token not in "{,\n"] == to_tokens(program)[1:]
    assert not punctuated or parse(" ".join(tokens[:-1])) == program


@pytest.mark.parametrize(("beam", "expected"), [(1, "header } <END>"), (2, "row } <END>")])
def test_a_beam_finds_the_likelier_program_that_greedy_misses(beam, expected):
    grammar = load_kit("web").grammar
    names = vocabulary(grammar, False)
    chances = {
        "<START>": {"header": 0.6, "row": 0.4},
        "header": {"}": 0.3},
        "row": {"}": 0.9},
        "}": {"<END>": 1},
    }

    def step(state, token):
        scores = np.log([chances.get(names[token], {}).get(name, 1e-6) for name in names])
        return Step(scores, np.zeros((len(names), 4)), state)

    path = search(step, None, Table.build(grammar, False), beam, max_tokens=20)
    assert " ".join(names[token] for token, _ in path.choices()) == expected
