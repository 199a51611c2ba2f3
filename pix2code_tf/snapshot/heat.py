"""What drove a prediction: hide a word wherever it is in the picture, and see how far the label's odds fall."""

import re
from collections import defaultdict
from math import ceil, floor

import numpy as np
from PIL import Image

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.snapshot.classifier import Classifier, logits
from pix2code_tf.snapshot.pictures import Box, Sheet, sheet

MAX_WORDS = 500  # each costs a run of the network
FOR, AGAINST = (255, 90, 60), (110, 170, 255)


def check_has_picture(classifier: Classifier) -> None:
    recipe = classifier.config.recipe
    if not recipe.sees_pixels:
        raise Pix2CodeError(
            f"{recipe.model.network} reads no picture, so it has no heat map. Leave out --heat-maps."
        )


def heat_map(classifier: Classifier, text: str) -> tuple[Image.Image, dict[str, float]]:
    """For a laid-out text: its picture, red where it speaks for the label and blue against; and each word's weight."""
    check_has_picture(classifier)
    page = sheet(text, classifier.config.recipe)
    pixels = page.pixels()
    scores = logits(classifier.run, {"image": pixels})
    label = int(scores.argmax())

    def weight(boxes: list[Box]) -> float:
        hidden = pixels.copy()
        for box in boxes:
            hidden[_area(box, hidden)] = 255
        return _log_odds(scores, label) - _log_odds(logits(classifier.run, {"image": hidden}), label)

    places = _places(page)
    weights = {word: weight(boxes) for word, boxes in places.items()}
    strongest = max(map(abs, weights.values()), default=0) or 1
    picture = np.array(page.image().convert("RGB"))
    for word, boxes in places.items():
        colour = np.array(FOR if weights[word] > 0 else AGAINST) / 255
        tint = 1 - (1 - colour) * abs(weights[word]) / strongest
        for area in (_area(box, picture) for box in boxes):
            picture[area] = picture[area] * tint
    return Image.fromarray(picture), weights


def _places(page: Sheet) -> dict[str, list[Box]]:
    """All of a word's places go together: with one of them left, max-pooling would not miss the others."""
    places = defaultdict(list)
    for row, line in enumerate(page.lines):
        for word in re.finditer(r"\w+|[^\w\s]+", line):
            places[word[0]].append(page.box(row, *word.span()))
    return dict(list(places.items())[:MAX_WORDS])


def _area(box: Box, pixels: np.ndarray) -> tuple[slice, slice]:
    left, top, right, bottom = np.round(np.multiply(box, 2 * pixels.shape[1::-1]), 6)
    return slice(floor(top), ceil(bottom)), slice(floor(left), ceil(right))


def _log_odds(scores: np.ndarray, label: int) -> float:
    return float(scores[label] - np.logaddexp.reduce(np.delete(scores, label)))
