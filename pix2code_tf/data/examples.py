"""A labelled screen as arrays, and the cheap changes that make it new each time that it is shown."""

from dataclasses import dataclass, replace

import numpy as np

from pix2code_tf.dsl import Box, Program
from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.dsl.tokens import END, START, from_tokens, spell
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.votes import shifted

MAX_SHIFT = 12  # pixels


@dataclass(frozen=True)
class Label:
    tokens: np.ndarray  # (n,) int32, from START to END
    boxes: np.ndarray  # (n, 4): each token's corners as fractions of the image; zeros where there is none
    familiar: bool = True  # False for a screen that the kit cannot express

    @classmethod
    def of(cls, program: Program, kit: Kit, size: tuple[int, int], punctuated: bool = False) -> "Label":
        numbers = {token: number for number, token in enumerate(vocabulary(kit.grammar, punctuated))}
        spelled = [(START, None), *spell(program.nodes, punctuated), (END, None)]
        corners = [node.box.corners if node and node.box else (0, 0, 0, 0) for _, node in spelled]
        tokens = np.array([numbers[token] for token, _ in spelled], "int32")
        return cls(tokens, np.clip(np.array(corners) / (*size, *size), 0, 1).astype("float32"))

    def program(self, kit: Kit, punctuated: bool = False) -> Program:
        """With boxes as fractions of the image."""
        names = vocabulary(kit.grammar, punctuated)
        boxes = (Box.from_corners(*box) for box in self.boxes.tolist())
        return from_tokens(
            zip((names[token] for token in self.tokens), boxes, strict=True), kit.grammar.rules
        )


@dataclass(frozen=True)
class Example:
    image: np.ndarray  # (height, width, 3) uint8, at the network's size
    label: Label


def vary(example: Example, rng: np.random.Generator, keep_hues: bool) -> Example:
    """Shift it, keeping every box in view, and recolour it."""
    image, boxes = example.image, example.label.boxes
    size = np.array(image.shape[1::-1])
    placed = boxes[:, 2] > boxes[:, 0]
    room_before = np.minimum(boxes[placed, :2].min(axis=0, initial=1) * size, MAX_SHIFT).astype(int)
    room_after = np.minimum((1 - boxes[placed, 2:].max(axis=0, initial=0)) * size, MAX_SHIFT).astype(int)
    dx, dy = shift = rng.integers(-np.maximum(room_before, 0), np.maximum(room_after, 0) + 1)
    image = shifted(image, dx, dy)
    boxes = (boxes + np.tile(shift / size, 2) * placed[:, None]).astype("float32")
    return Example(recolour(image, rng, keep_hues), replace(example.label, boxes=boxes))


def recolour(image: np.ndarray, rng: np.random.Generator, keep_hues: bool) -> np.ndarray:
    """Sometimes turn light to dark, or swap the colour channels."""
    invert = rng.random() < 0.2
    if invert and keep_hues:
        red, green, blue = np.moveaxis(image, 2, 0).copy()
        lift = 255 - np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
        image = np.stack([red + lift, green + lift, blue + lift], axis=2)  # uint8 wraps to the right sum
    elif invert:
        image = 255 - image
    if not keep_hues and rng.random() < 0.3:
        image = np.stack([image[..., channel] for channel in rng.permutation(3)], axis=2)
    return image
