"""A program as a page of the kit's own snippets, filled with words and pictures."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape

from pix2code_tf.dsl import Node, Program
from pix2code_tf.kits import Element
from pix2code_tf.synth import icons, pictures, words
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.own.design import Design
from pix2code_tf.synth.own.snippets import PLACEHOLDER, Snippet
from pix2code_tf.synth.page import element_key

_WORD_COUNTS = {"paragraph": (8, 28), "heading": (1, 4), "text": (1, 3), "link": (1, 3)}


@dataclass
class Composer:
    """`browser` pages keep their native controls. `pinned` settles the snippet of some elements."""

    design: Design
    look: Look
    browser: bool = False
    pinned: dict[str, Snippet] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # by element key
    values: dict[str, str] = field(default_factory=dict)
    _count: int = 0

    def page(self, program: Program) -> str:
        return self._fill(self.design.kit.root, "page", program.nodes)

    def label(self, program: Program) -> Program:
        """The program of the last page, with the words that it was given."""
        keys = map(element_key, itertools.count())

        def with_words(node: Node) -> Node:
            key = next(keys)
            look = {"value": self.values[key]} if key in self.values else {}
            return replace(node, text=self.written.get(key), look=look)

        return program.map(with_words)

    def some_words(self, count: int) -> str:
        if count > 5:
            return (
                " ".join(" ".join(words.prose(self.look, count * 13, 80)).split()[:count]).rstrip(".") + "."
            )
        text = " ".join(words.phrase(self.look, 12, 1) for _ in range(count))
        return text if self.look.chance("words.title", 0.4) else text.capitalize()

    def _element(self, node: Node) -> str:
        self._count += 1
        return self._fill(
            self.design.kit.elements[node.kind], element_key(self._count - 1), node.children or ()
        )

    def _fill(self, element: Element, key: str, children: tuple[Node, ...]) -> str:
        rng = self.look.rng
        snippet = self.pinned.get(element.name) or rng.choice(rng.choice(self.design.snippets[element.name]))
        percent = rng.randint(0, 100)

        def own(store: dict[str, str]) -> str:
            if key not in store:
                store[key] = self.some_words(
                    rng.randint(*element.words or _WORD_COUNTS.get(element.role, (1, 2)))
                )
            return escape(store[key])

        fillers: dict[str, Callable[[], str]] = {
            "children": lambda: "\n".join(map(self._element, children)),
            "text": lambda: own(self.written),
            "value": lambda: own(self.values),
            "words": lambda: escape(self.some_words(rng.randint(1, 2))),
            "number": lambda: str(rng.randint(1, 10 ** rng.randint(1, 3))),
            "percent": lambda: str(percent),
            "image": lambda: pictures.photo_uri(rng),
            "icon": lambda: icons.icon(self.look, element.icon, False),
            "id": lambda: f"{key}-control",
            "p2c-key": lambda: key,
        }

        def substitute(match: re.Match[str]) -> str:
            return fillers[match[1]]() if match[1] in fillers else match[0]

        return PLACEHOLDER.sub(substitute, snippet.browser if self.browser else snippet.engine)
