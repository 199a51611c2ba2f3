"""Find boxes for pairs that have none, by letting the network follow their programs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from pix2code_tf.data.folder import PairFolder

BATCH = 64


def align(
    functions: Mapping[str, Callable[..., Any]],
    folder: PairFolder,
    indices: Sequence[int],
    is_leaf: np.ndarray,
) -> dict[int, np.ndarray]:
    """Boxes by token, for each pair in which it found as many leaves as the program has, and no more.

    It may take a leaf for the wrong element: those are the pairs that it has most to learn from.
    """
    found = {}
    by_length = sorted(indices, key=lambda index: len(folder.labels[index].tokens))
    for start in range(0, len(by_length), BATCH):
        chosen = by_length[start : start + BATCH]
        programs = [folder.labels[index].tokens for index in chosen]
        tokens = np.stack([np.pad(program, (0, len(programs[-1]) - len(program))) for program in programs])
        encoded = functions["encode"](image=np.stack([example.image for example in folder.examples(chosen)]))
        state, pointed = encoded["state"], []
        for position in range(tokens.shape[1] - 1):
            out = functions["step"](context=encoded["context"], state=state, token=tokens[:, position])
            state = out["next_state"]
            pointed.append(out["boxes"].numpy())
        for index, program, boxes in zip(chosen, programs, np.stack(pointed, axis=1), strict=True):
            own = np.concatenate(
                [np.zeros((1, 4), "float32"), boxes[np.arange(len(program) - 1), program[1:]]]
            )
            left_over = boxes[len(program) - 2, is_leaf].any()  # it still points at a leaf when END is due
            if (own[:, 2] > own[:, 0])[is_leaf[program]].all() and not left_over:
                found[index] = np.clip(own, 0, 1)
    return found
