"""Random programs from a kit's grammar, shaped by its `count`, `patterns`, `free` and `weight` settings."""

import random
from collections.abc import Sequence
from itertools import pairwise

from pix2code_tf.dsl import Node, Program
from pix2code_tf.dsl.grammar import Slot
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Element, Kit

FULL_SPAN = 12
_USUAL_DEPTH = 5  # below it, containers hold only what their rule demands, so that recursion ends
_MAX_DEPTH = 30


def random_program(kit: Kit, rng: random.Random, most: int | None = None) -> Program:
    """A program that fits the kit's grammar. `most` lowers the limit of children in a repeating slot."""

    def fill(parent: Element, depth: int) -> tuple[Node, ...]:
        if depth > _MAX_DEPTH:
            raise Pix2CodeError(
                f"{kit.name}: {parent.name!r} nests without end. Give its leaves more weight."
            )
        if parent.patterns and depth < _USUAL_DEPTH and rng.random() >= parent.free:
            kinds = rng.choice(parent.patterns).split()
        else:
            slots = kit.grammar.rules[parent.name].slots
            kinds = [kind for slot in slots for kind in fill_slot(parent, slot, depth)]
        elements = [kit.elements[kind] for kind in kinds]
        return tuple(Node(e.name, fill(e, depth + 1) if e.children else None) for e in elements)

    def fill_slot(parent: Element, slot: Slot, depth: int) -> list[str]:
        choices = [kit.elements[kind] for kind in slot.kinds]
        if weighted := [element for element in choices if element.weight]:
            choices = weighted
        elif slot.optional:
            return []
        if depth >= _USUAL_DEPTH:
            count = 0
        elif slot.repeats:
            fewest, highest = parent.count
            count = rng.randint(fewest, max(fewest, min(highest, most or highest)))
        else:
            count = rng.randint(0, 1)
        count = count if slot.optional else max(count, 1)
        if count and slot.repeats and parent.role == "row" and all(element.span for element in choices):
            return [element.name for element in _columns(choices, rng)]
        return [element.name for element in _siblings(choices, count, rng)]

    return Program(fill(kit.root, 0))


def _pick(choices: Sequence[Element], count: int, rng: random.Random) -> list[Element]:
    return rng.choices(choices, [element.weight or 1 for element in choices], k=count)


def _siblings(choices: Sequence[Element], count: int, rng: random.Random) -> list[Element]:
    current = [element for element in choices if element.selected]
    others = [element for element in choices if not element.selected]
    if count and current and others:  # a bar has exactly one current tab
        picked = _pick(others, count - 1, rng)
        picked.insert(rng.randrange(count), rng.choice(current))
        return picked
    for _ in range(3):  # two texts side by side are easily read as one, so they stay uncommon
        picked = _pick(choices, count, rng)
        if not any(a is b and a.role in ("text", "paragraph", "heading") for a, b in pairwise(picked)):
            break
    return picked


def _columns(choices: Sequence[Element], rng: random.Random) -> list[Element]:
    """Elements whose spans fill a row, or now and then leave its end empty."""
    picked: list[Element] = []
    left = FULL_SPAN
    while fitting := [element for element in choices if element.span <= left]:
        picked += _pick(fitting, 1, rng)
        left -= picked[-1].span
        if rng.random() < 0.08:
            break
    return picked
