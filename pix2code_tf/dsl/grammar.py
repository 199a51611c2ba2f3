"""Which elements may stand where. A rule such as `header? row|card*` lists slots in order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pix2code_tf.dsl.program import NAME, Node, Program
from pix2code_tf.errors import ProgramError

ROOT = ""  # the screen itself


@dataclass(frozen=True)
class Slot:
    kinds: tuple[str, ...]
    optional: bool
    repeats: bool


@dataclass(frozen=True)
class Rule:
    """A container's children. A state is the number of slots reached: 0 before the first child."""

    slots: tuple[Slot, ...]

    @classmethod
    def parse(cls, text: str) -> "Rule":
        slots = []
        for word in re.sub(r"\s*\|\s*", "|", text).split():
            match = re.fullmatch(rf"\(?({NAME}(?:\|{NAME})*)\)?([?*+]?)", word)
            if not match:
                raise ValueError(f"{word!r} is not of the form name, name?, name+ or (one|other)*")
            slots.append(Slot(tuple(match[1].split("|")), match[2] in ("?", "*"), match[2] in ("*", "+")))
        rule = cls(tuple(slots))
        if not slots:
            raise ValueError("it names no element")
        if len(set(rule.kinds)) < len(rule.kinds):
            raise ValueError("it names an element twice; to repeat one, put + or * after it")
        return rule

    @property
    def kinds(self) -> list[str]:
        return [kind for slot in self.slots for kind in slot.kinds]

    def moves(self, state: int) -> dict[str, int]:
        """The children that may come next, each with the state after it."""
        moves = {}
        if state and self.slots[state - 1].repeats:
            moves = dict.fromkeys(self.slots[state - 1].kinds, state)
        for reached, slot in enumerate(self.slots[state:], state + 1):
            moves |= dict.fromkeys(slot.kinds, reached)
            if not slot.optional:
                break
        return moves

    def missing(self, state: int) -> tuple[str, ...]:
        """The choices for the next child that must still come; empty if the container may close."""
        return next((slot.kinds for slot in self.slots[state:] if not slot.optional), ())


@dataclass(frozen=True)
class Grammar:
    kinds: tuple[str, ...]
    rules: Mapping[str, Rule]  # for each container, and for ROOT

    def check(self, program: Program) -> None:
        """Raise a `ProgramError` at the first element that is out of place."""
        self._check(Node(ROOT, program.nodes, place=(1, 1)), program.source)

    def _check(self, parent: Node, source: str) -> None:
        rule, state = self.rules[parent.kind], 0
        where = f"in {parent.kind!r}" if parent.kind else "at the top level"
        for node in parent.children or ():
            if problem := self._problem(node, list(rule.moves(state)), where):
                raise ProgramError(problem, source, *node.place)
            state = rule.moves(state)[node.kind]
            if node.children is not None:
                self._check(node, source)
        if missing := rule.missing(state):
            raise ProgramError(f"{' or '.join(missing)} is missing {where}", source, *parent.place)

    def _problem(self, node: Node, allowed: Sequence[str], where: str) -> str | None:
        if node.kind not in self.kinds:
            if close := get_close_matches(node.kind.lower(), self.kinds, 1):
                return f"unknown element {node.kind!r}; did you mean {close[0]!r}?"
            return f"unknown element {node.kind!r}; the kit has: {', '.join(self.kinds)}"
        if node.kind not in allowed:
            return f"{node.kind!r} cannot stand here {where}; expected {', '.join(allowed) or 'nothing more'}"
        if node.kind in self.rules and node.children is None:
            return f"{node.kind!r} holds other elements: write {node.kind} {{ ... }}"
        if node.kind in self.rules and node.text is not None:
            return f"{node.kind!r} holds other elements, and has no text of its own"
        if node.kind not in self.rules and node.children is not None:
            return f"{node.kind!r} cannot hold other elements"
        return None
