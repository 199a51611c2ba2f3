"""Score a classifier as the paper does, and draw its confusion matrix."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.classifier import Classifier
from pix2code_tf.snapshot.folders import Example

MAX_DRAWN = 100  # labels; the commonest are drawn


@dataclass(frozen=True)
class Scores:
    files: Sequence[Path]
    truths: Sequence[str]
    predictions: Sequence[str]

    @property
    def labels(self) -> list[str]:
        return sorted({*self.truths, *self.predictions})

    @property
    def accuracy(self) -> float:
        return float(np.mean(np.equal(self.truths, self.predictions)))

    def summary(self) -> dict[str, float]:
        """Precision, recall and F1 are weighted by the number of files of each label."""
        numbers = precision_recall_fscore_support(
            self.truths, self.predictions, average="weighted", zero_division=0
        )
        named = zip(("precision", "recall", "f1"), map(float, numbers[:3]), strict=True)
        return {"accuracy": self.accuracy, **dict(named)}

    def confusion(self) -> np.ndarray:
        """A row for each true label and a column for each predicted one, in the order of `labels`."""
        return confusion_matrix(self.truths, self.predictions, labels=self.labels)

    def to_json(self) -> dict[str, Any]:
        cases = zip(self.files, self.truths, self.predictions, strict=True)
        wrong = [
            {"file": str(file), "truth": truth, "label": label}
            for file, truth, label in cases
            if truth != label
        ]
        matrix = {"labels": self.labels, "confusion": self.confusion().tolist()}
        return {"files": len(self.files), **self.summary(), **matrix, "wrong": wrong}

    def to_text(self) -> str:
        lines = [f"{'files':<10}{len(self.files):>8}"]
        lines += [f"{name:<10}{value:>8.2%}" for name, value in self.summary().items()]
        matrix, room = self.confusion(), max(map(len, self.labels))
        width = len(str(max(matrix.max(), len(matrix)))) + 1
        lines += ["", "Rows are true labels, and columns predicted ones."]
        lines.append(" " * (width + 1 + room) + "".join(f"{n + 1:>{width}}" for n in range(len(matrix))))
        for number, (label, row) in enumerate(zip(self.labels, matrix, strict=True), 1):
            lines.append(f"{number:>{width}} {label:<{room}}" + "".join(f"{n or '.':>{width}}" for n in row))
        return "\n".join(lines)

    def to_png(self) -> bytes:
        whole = self.confusion()
        drawn = np.sort(np.argsort(-whole.sum(1), kind="stable")[:MAX_DRAWN])
        counts, labels = whole[np.ix_(drawn, drawn)], [self.labels[index] for index in drawn]
        shares = counts / np.maximum(whole.sum(1)[drawn, None], 1)
        figure = Figure((3.5 + 0.3 * len(labels),) * 2, layout="constrained")
        axes = figure.add_subplot(xlabel="predicted", ylabel="true", title=f"accuracy {self.accuracy:.2%}")
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(labels)), labels, rotation=90, parse_math=False)
        axes.set_yticks(range(len(labels)), labels, parse_math=False)
        for row, column in np.argwhere(counts):
            colour = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, str(counts[row, column]), color=colour, size=8, ha="center", va="center")
        file = io.BytesIO()
        figure.savefig(file, format="png")
        return file.getvalue()


def evaluate(classifier: Classifier, examples: Sequence[Example]) -> Scores:
    """A file whose label the model does not know counts as wrong."""
    truths = [example.label for example in examples]
    if set(truths).isdisjoint(classifier.config.labels):
        known = ", ".join(classifier.config.labels[:10])
        raise Pix2CodeError(f"no folder is named after a label of the model. Its labels include: {known}")
    ranked = classifier.predict([example.source for example in examples])
    return Scores([example.source.path for example in examples], truths, [labels[0][0] for labels in ranked])
