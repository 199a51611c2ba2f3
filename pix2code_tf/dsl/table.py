"""A grammar as a pushdown table over token numbers, so that a search in any language is a short loop."""

from dataclasses import dataclass
from functools import cached_property

from pix2code_tf.dsl.grammar import ROOT, Grammar
from pix2code_tf.dsl.tokens import CLOSE, COMMA, END, NEWLINE, OPEN, PAD, START

LONGEST = 1000  # tokens; a state that needs more to finish is taken for one that cannot

Stack = tuple[int, ...]
_State = tuple[str, int, str]  # container, state of its rule, punctuation that is due


def vocabulary(grammar: Grammar, punctuated: bool) -> list[str]:
    return [PAD, START, END, CLOSE, *([OPEN, COMMA, NEWLINE] if punctuated else []), *grammar.kinds]


@dataclass(frozen=True)
class Table:
    """The stack starts as `(0,)`, and the program is whole when it is empty."""

    moves: list[list[list[int] | None]]  # [top state][token]: the states that replace the top; None forbids
    finish: list[int]  # [top state]: the token that leads to the end soonest

    @cached_property
    def allowed(self) -> list[list[int]]:
        """[top state]: the tokens that may come next."""
        return [[token for token, pushed in enumerate(row) if pushed is not None] for row in self.moves]

    def advance(self, stack: Stack, token: int) -> Stack:
        pushed = self.moves[stack[-1]][token]
        assert pushed is not None, "the grammar forbids this token"
        return (*stack[:-1], *pushed)

    @classmethod
    def build(cls, grammar: Grammar, punctuated: bool) -> "Table":
        tokens = vocabulary(grammar, punctuated)
        states: list[_State] = [(ROOT, 0, "")]
        numbers, token_numbers = {states[0]: 0}, {token: number for number, token in enumerate(tokens)}
        rows = []
        for state in states:  # grows as states are reached
            row = _moves(grammar, state, punctuated)
            for new in dict.fromkeys(s for pushed in row.values() for s in pushed if s not in numbers):
                numbers[new] = len(states)
                states.append(new)
            rows.append({token_numbers[t]: [numbers[s] for s in pushed] for t, pushed in row.items()})
        cost, finish, before = [LONGEST + 1] * len(rows), [-1] * len(rows), None
        while cost != before:  # until the shortest paths settle
            before = cost.copy()
            for top, moves in enumerate(rows):
                for token, pushed in moves.items():
                    if (length := 1 + sum(cost[s] for s in pushed)) < cost[top]:
                        cost[top], finish[top] = length, token
        return cls([[moves.get(token) for token in range(len(tokens))] for moves in rows], finish)


def _moves(grammar: Grammar, state: _State, punctuated: bool) -> dict[str, list[_State]]:
    container, at, due = state
    rule = grammar.rules[container]
    if due in (OPEN, NEWLINE):
        return {due: [(container, at, NEWLINE if due == OPEN else "")]}
    after_leaf, after_close, after_name = (COMMA, NEWLINE, OPEN) if punctuated else ("", "", "")
    leaves = {k: [(container, to, after_leaf)] for k, to in rule.moves(at).items() if k not in grammar.rules}
    if due == COMMA:
        return {NEWLINE: [(container, at, "")]} | ({COMMA: [(container, at, "leaf")]} if leaves else {})
    if due == "leaf":
        return leaves
    moves = leaves | {
        k: [(container, to, after_close), (k, 0, after_name)]
        for k, to in rule.moves(at).items()
        if k in grammar.rules
    }
    if not rule.missing(at):
        moves[CLOSE if container else END] = []
    return moves
