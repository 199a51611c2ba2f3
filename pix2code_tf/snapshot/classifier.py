"""Label source code with an exported model, on LiteRT with no TensorFlow."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside
from pix2code_tf.sampling.config import TFLITE
from pix2code_tf.sampling.runner import Run, Runner
from pix2code_tf.snapshot.config import CONFIG, SIGNATURE, load_config
from pix2code_tf.snapshot.features import Arrays, stack
from pix2code_tf.snapshot.layout import lay_out
from pix2code_tf.snapshot.source import Source


def logits(run: Run, example: Arrays) -> np.ndarray:
    return run(SIGNATURE, **stack([example]))["logits"][0]


def probabilities(run: Run, example: Arrays) -> np.ndarray:
    scores = logits(run, example).astype("float64")
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


class Classifier:
    """`Classifier("runs/sort").predict([read_source(path)])`. Takes an exported model or a finished run."""

    def __init__(self, model: str | Path) -> None:
        folder = _find(Path(model))
        self.config = load_config(folder)
        self.run = Runner(inside(folder, TFLITE))
        if len(logits(self.run, self.config.encode("int a;"))) != len(self.config.labels):
            raise Pix2CodeError(f"{folder}: {TFLITE} does not match its config. Export the model again.")

    def lay_out(self, sources: Sequence[Source]) -> list[str]:
        return lay_out(sources, self.config.recipe.view)

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Every label with its probability for a laid-out text, the likeliest first."""
        numbers = probabilities(self.run, self.config.encode(text)).tolist()
        return sorted(zip(self.config.labels, numbers, strict=True), key=lambda pair: -pair[1])

    def predict(self, sources: Sequence[Source]) -> list[list[tuple[str, float]]]:
        return [self.rank(text) for text in self.lay_out(sources)]


def _find(model: Path) -> Path:
    if (model / "model" / CONFIG).is_file():
        return inside(model, "model")
    if not (model / CONFIG).is_file():
        raise Pix2CodeError(
            f"{model}: not a snapshot model. Give a folder that `snapshot train` or `export` wrote."
        )
    if (model / "run.json").is_file():
        raise Pix2CodeError(f"{model}: this run has not finished. Resume it, or `export` its checkpoint.")
    return model
