"""Find boxes for pairs that have none, by letting the network follow their programs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from pix2code_tf.data.folder import PairFolder
from pix2code_tf.models.weights import read_arrays
from pix2code_tf.recipes import Schedule
from pix2code_tf.training.checkpoint import write_arrays

BATCH = 64
AGREEMENT = 0.7  # the mean probability of a program's tokens, below which its boxes would be guesses
ALIGN_AT = (0.35, 0.65)  # of the way through a run; a model that starts trained aligns at once


@dataclass
class AlignedPairs:
    """The training pairs. Each alignment is kept in the run's folder, so that a resumed run has the same boxes."""

    folder: PairFolder
    indices: Sequence[int]
    functions: Mapping[str, Callable[..., Any]]
    is_leaf: np.ndarray
    due: list[int]  # steps at which to align
    run: Path
    chief: bool

    def __post_init__(self) -> None:
        self.boxless = [index for index in self.indices if not self.folder.labels[index].boxes.any()]
        self.unaligned = set(self.boxless)

    def usable(self, step: int) -> list[int]:
        while self.boxless and self.due and self.due[0] <= step:
            path = self.run / f"boxes-{self.due.pop(0)}.npz"
            if path.exists():
                found = {int(index): boxes for index, boxes in read_arrays(path).items()}
            else:
                found = align(self.functions, self.folder, self.boxless, self.is_leaf)
                if self.chief:
                    write_arrays(path, {str(index): boxes for index, boxes in found.items()})
            for index, boxes in found.items():
                self.folder.labels[index] = replace(self.folder.labels[index], boxes=boxes)
            self.unaligned = set(self.boxless) - found.keys()
        tf.summary.scalar("pairs/in_use", len(self.indices) - len(self.unaligned), step)
        return [index for index in self.indices if index not in self.unaligned]


def alignment_steps(schedule: Schedule, pretrained: bool) -> list[int]:
    """Each is the start of a round."""
    shares, every = (0, ALIGN_AT[0]) if pretrained else ALIGN_AT, schedule.checkpoint_every
    steps = {int(share * schedule.steps) // every * every for share in shares}
    return sorted(steps if pretrained else {max(step, every) for step in steps})


def align(
    functions: Mapping[str, Callable[..., Any]],
    folder: PairFolder,
    indices: Sequence[int],
    is_leaf: np.ndarray,
) -> dict[int, np.ndarray]:
    """Boxes by token, for each pair in which it found as many leaves as the program has, and no more.

    It may take a few leaves for the wrong element: those are the pairs that it has most to learn from.
    """
    found = {}
    by_length = sorted(indices, key=lambda index: len(folder.labels[index].tokens))
    for start in range(0, len(by_length), BATCH):
        chosen = by_length[start : start + BATCH]
        programs = [folder.labels[index].tokens for index in chosen]
        tokens = np.stack([np.pad(program, (0, len(programs[-1]) - len(program))) for program in programs])
        encoded = functions["encode"](image=np.stack([example.image for example in folder.examples(chosen)]))
        state, pointed, chances = encoded["state"], [], []
        for position in range(tokens.shape[1] - 1):
            out = functions["step"](context=encoded["context"], state=state, token=tokens[:, position])
            state = out["next_state"]
            pointed.append(out["boxes"].numpy())
            chances.append(np.exp(out["scores"].numpy()[np.arange(len(chosen)), tokens[:, position + 1]]))
        for row, (index, program) in enumerate(zip(chosen, programs, strict=True)):
            boxes = np.stack([step[row] for step in pointed])
            agrees = np.mean([step[row] for step in chances[: len(program) - 1]]) >= AGREEMENT
            own = np.concatenate(
                [np.zeros((1, 4), "float32"), boxes[np.arange(len(program) - 1), program[1:]]]
            )
            left_over = boxes[len(program) - 2, is_leaf].any()  # it still points at a leaf when END is due
            if agrees and (own[:, 2] > own[:, 0])[is_leaf[program]].all() and not left_over:
                found[index] = np.clip(own, 0, 1)
    return found
