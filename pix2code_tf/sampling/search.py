"""Beam search held to a grammar; a beam of one is greedy. It knows only a step function and an opaque state."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pix2code_tf.dsl.table import Stack, Table

START = 1  # its number in every vocabulary


class Step(NamedTuple):
    scores: np.ndarray  # (vocabulary,): the log-probability of each next token
    boxes: np.ndarray  # (vocabulary, 4): the corners of what each would stand for, as fractions of the image
    state: Any


@dataclass(frozen=True, slots=True)
class Path:
    """A sequence of tokens, as its last token and the path before it."""

    score: float
    stack: Stack
    token: int = START
    length: int = 0
    step: Step | None = None  # that `token` was chosen from
    before: "Path | None" = None

    def choices(self) -> list[tuple[int, Step]]:
        """Each token after START, with the step that it was chosen from."""
        path, found = self, []
        while path.step is not None and path.before is not None:
            found.append((path.token, path.step))
            path = path.before
        return found[::-1]


def search(step: Callable[[Any, int], Step], state: Any, table: Table, beam: int, max_tokens: int) -> Path:
    """The likeliest whole program found. Past `max_tokens`, it is closed by the shortest way."""
    live, best = [Path(0.0, (0,))], None
    while live:
        options = []
        for path in live:
            result = step(path.step.state if path.step else state, path.token)
            scores, top = result.scores.tolist(), path.stack[-1]
            allowed = table.allowed[top] if path.length < max_tokens else [table.finish[top]]
            options += [(path.score + scores[token], token, path, result) for token in allowed]
        options.sort(key=lambda option: -option[0])
        live = []
        for score, token, path, result in options[:beam]:
            if best is not None and score <= best.score:  # scores only fall, so it cannot catch up
                break
            longer = Path(score, table.advance(path.stack, token), token, path.length + 1, result, path)
            if longer.stack:
                live.append(longer)
            else:
                best = longer
    assert best is not None
    return best
