"""A figure as a fraction, so that the figures of many pages pool by addition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Ratio(NamedTuple):
    part: float
    whole: float


def f1(right: int, found: int, true: int) -> Ratio:
    return Ratio(2 * right, found + true)


def pooled(pages: Iterable[Mapping[str, Ratio]]) -> dict[str, float]:
    """Each figure over all of `pages`, without those that had nothing to count."""
    sums: dict[str, Ratio] = {}
    for page in pages:
        for key, (part, whole) in page.items():
            before = sums.get(key, Ratio(0, 0))
            sums[key] = Ratio(before.part + part, before.whole + whole)
    return {key: part / whole for key, (part, whole) in sums.items() if whole}
