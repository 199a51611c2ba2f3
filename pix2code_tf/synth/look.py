"""One screen's design decisions. Each is drawn the first time that it is asked for by name, then kept."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Look:
    """`pins` settle decisions in advance, which is how a family of looks is made (see families.toml)."""

    def __init__(self, rng: random.Random, held_out: bool, pins: Mapping[str, Any]) -> None:
        self.rng, self.held_out = rng, held_out
        self._decided = dict(pins)

    def once(self, name: str, decide: Callable[[], T]) -> T:
        if name not in self._decided:
            self._decided[name] = decide()
        return self._decided[name]

    def between(self, name: str, low: float, high: float) -> float:
        return self.once(name, lambda: round(self.rng.uniform(low, high), 2))

    def whole(self, name: str, low: float, high: float) -> int:
        """A length in whole points, as layout rounds to those."""
        return round(self.between(name, low, high))

    def chance(self, name: str, share: float) -> bool:
        return self.once(name, lambda: self.rng.random() < share)

    def pick(self, name: str, options: Sequence[T] | Mapping[T, float], held_out: Sequence[T] = ()) -> T:
        """One of `options`, which may have weights. Only held-out looks get the `held_out` options."""

        def decide() -> T:
            if held_out and self.held_out and self.rng.random() < 0.5:
                return self.rng.choice(held_out)
            return choose(self.rng, options)

        return self.once(name, decide)


def choose(rng: random.Random, options: Sequence[T] | Mapping[T, float]) -> T:
    if isinstance(options, Mapping):
        return rng.choices(list(options), list(options.values()))[0]
    return rng.choice(options)
