"""Which examples training sees, and in what order.

Training goes in rounds, with a checkpoint after each. A round's examples depend only on the seed and the
round's number, so a resumed run sees what the unbroken one would have.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

import numpy as np

from pix2code_tf.data.examples import Example, vary
from pix2code_tf.data.folder import PairFolder
from pix2code_tf.data.generated import Generator
from pix2code_tf.recipes import Feed

T = TypeVar("T")
Mapper = Callable[[Callable[[int], Any], range], Iterator[Any]]  # like `map`, over seeds


class Ahead(Generic[T]):
    """Has each round's examples drawn during the round before it. `draw` starts on a round's, and returns at once."""

    def __init__(self, draw: Callable[[int], Iterator[T]]) -> None:
        self._draw = draw
        self._started: dict[int, Iterator[T]] = {}

    def take(self, round_: int, following: int | None) -> Iterator[T]:
        fresh = self._started.pop(round_, None) or self._draw(round_)
        self._started = {} if following is None else {following: self._draw(following)}
        return fresh


class MixedStream:
    """Generated screens, each shown a few times, with real pairs mixed in."""

    def __init__(
        self, generator: Generator, feed: Feed, length: int, seed: Sequence[int], mapper: Mapper
    ) -> None:
        """`length` is the examples in a round. `mapper` may start drawing as soon as it is called."""
        self.generator, self.feed, self.length, self.seed, self.mapper = generator, feed, length, seed, mapper
        self.keep_hues = any(element.tone for element in generator.kit.elements.values())
        self._ahead = Ahead(self._draw)

    def _draw(self, round_: int) -> Iterator[Example]:
        first = int(np.random.default_rng([*self.seed, round_]).integers(2**32, 2**62))
        return self.mapper(self.generator, range(first, first + -(-self.length // self.feed.reuse)))

    def round(
        self, round_: int, last: bool, folder: PairFolder | None, usable: Sequence[int]
    ) -> Iterator[Example]:
        """An endless stream. Unless this round is the `last`, the next one's screens are drawn meanwhile."""
        fresh = self._ahead.take(round_, None if last else round_ + 1)
        rng = np.random.default_rng([*self.seed, round_, 1])
        generated, real = replay(fresh, rng), shuffled(usable, rng)
        # A handful of pairs would be learnt by heart if they filled their whole share.
        share = min(self.feed.real, 8 * len(usable) / self.length)
        return (
            vary(
                folder.example(next(real)) if folder and rng.random() < share else next(generated),
                rng,
                self.keep_hues,
            )
            for _ in count()
        )


def replay(fresh: Iterator[T], rng: np.random.Generator) -> Iterator[T]:
    """Each as it comes, and then all of them again and again, shuffled."""
    kept = []
    for example in fresh:
        kept.append(example)
        yield example
    yield from (kept[index] for index in shuffled(range(len(kept)), rng))


def shuffled(indices: Sequence[int], rng: np.random.Generator) -> Iterator[int]:
    while True:
        yield from rng.permutation(indices).tolist()


def window_order(windows: np.ndarray, start: int, length: int, seed: int) -> Iterator[tuple[int, int]]:
    """`length` items, from `start` on, of endless epochs that each hold every window once, shuffled.

    `windows` counts each pair's windows. An item is a pair's position in it, and one of that pair's windows.
    """
    ends = np.cumsum(windows)
    total = int(ends[-1])
    for epoch in range(start // total, (start + length - 1) // total + 1):
        order = np.random.default_rng([seed, epoch]).permutation(total)
        for number in order[max(start - epoch * total, 0) : start + length - epoch * total]:
            pair = int(np.searchsorted(ends, number, side="right"))
            yield pair, int(number - ends[pair] + windows[pair])
