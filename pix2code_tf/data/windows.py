"""Sliding windows over a program's tokens, with all that a network needs to learn from each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pix2code_tf.data.examples import Example, Label
from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.kits import Kit
from pix2code_tf.recipes import Recipe


@dataclass(frozen=True)
class Windows:
    """Each window scores the positions that no earlier one did.

    The paper's windows are `padded` on the left to their full length, and the first ends at START. The default
    network's first window starts after START and is as long as it can be, so it usually holds the whole program.
    """

    length: int
    stride: int
    padded: bool
    is_leaf: np.ndarray  # by token

    @classmethod
    def of(cls, recipe: Recipe, kit: Kit) -> "Windows":
        is_leaf = np.isin(vocabulary(kit.grammar, recipe.model.punctuated), kit.leaves)
        return cls(recipe.data.window, recipe.data.stride, recipe.model.punctuated, is_leaf)

    def ends(self, tokens: int) -> list[int]:
        """Where each window of a program of so many tokens ends."""
        return [*range(1 if self.padded else 1 + self.length, tokens, self.stride), tokens]

    def counts(self, labels: Sequence[Label]) -> np.ndarray:
        return np.array([len(self.ends(len(label.tokens))) for label in labels])

    def cut(self, example: Example, number: int) -> dict[str, np.ndarray]:
        tokens, boxes = example.label.tokens, example.label.boxes
        ends = [0, *self.ends(len(tokens))]
        start = ends[number + 1] - self.length
        positions = np.arange(start if self.padded else max(start, 1), ends[number + 1])
        leaf = self.is_leaf[tokens]

        def at(values: np.ndarray, back: int = 0) -> np.ndarray:
            padding = np.zeros((self.length + 1, *values.shape[1:]), values.dtype)  # token 0 is PAD
            return np.concatenate([padding, values])[positions + len(padding) - back]

        return {
            "image": example.image,
            "familiar": np.array(example.label.familiar, "float32"),
            # By position: the token before it and the leaves before it; then its own token and box.
            "tokens": at(tokens, back=1),
            "read": at(np.cumsum(leaf, dtype="int32"), back=1),
            "labels": at(tokens),
            "boxes": at(boxes),
            "scored": (positions >= ends[number]).astype("float32"),
            # Every leaf of the screen, then an empty one, so that no batch has none.
            "leaves": np.concatenate([boxes[leaf], boxes[:1]]),
            "kinds": np.concatenate([tokens[leaf], tokens[:1]]),
        }

    def all(self, example: Example) -> list[dict[str, np.ndarray]]:
        return [self.cut(example, number) for number in range(len(self.ends(len(example.label.tokens))))]
