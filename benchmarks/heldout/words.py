"""Real words for the elements of a program, and states for its controls."""

from dataclasses import replace
from pathlib import Path
from random import Random

from pix2code_tf.dsl import Node, Program
from pix2code_tf.files import read_toml
from pix2code_tf.kits import Kit

WORDS = read_toml(Path(__file__).with_suffix(".toml"))


def fill(program: Program, kit: Kit, rng: Random) -> Program:
    """`program` with words and states. Crowded rows get short words."""
    tab_captions = rng.random() < 0.7

    def leaf(node: Node, siblings: int, current: bool) -> Node:
        element = kit.elements[node.kind]
        text, look = None, {}
        if element.role == "text" or element.caption:
            text = rng.choice(WORDS["short"]) if siblings > 2 else rng.choice(WORDS["labels"])
        elif element.role == "button":
            text = rng.choice(WORDS["verbs"]) if kit.device == "phone" else rng.choice(WORDS["actions"])
        elif element.role == "heading":
            text = rng.choice(WORDS["titles"])
        elif element.role == "paragraph":
            text = " ".join(rng.sample(WORDS["sentences"], rng.choice((1, 1, 2, 2, 3))))
        elif element.role == "tab" and element.icon:
            text, look = rng.choice(WORDS["tabs"][element.icon]) if tab_captions else None, {"on": current}
        elif element.role == "tab":
            text = rng.choice(WORDS["pages"])
        if element.role in ("switch", "checkbox", "radio"):
            look = {"on": rng.random() < 0.5}
        elif element.role == "slider":
            look = {"position": rng.randint(5, 95) / 100}
        return replace(node, text=text, look=look)

    def container(node: Node) -> Node:
        if not node.children:
            return node
        count = len(node.children)
        current = rng.randrange(count)
        children = (leaf(child, count, at == current) for at, child in enumerate(node.children))
        return replace(node, children=tuple(children))

    return program.map(container)
