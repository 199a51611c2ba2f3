"""Turn an element's recognised lines into its text, and measure the type that it is set in."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

from pix2code_tf.sampling.lines import Line
from pix2code_tf.sampling.ocr import Reading

LEGIBLE = 0.8  # mean probability of a line's characters
ASCENT, X_HEIGHT = 0.74, 0.54  # shares of the font size, in the usual interface fonts
BOLD = 0.105  # stroke width, as a share of the font size

_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Chinese and Japanese lines join without a space


def is_legible(reading: Reading) -> bool:
    """Letters outside the model's alphabet come back doubtful, or not at all."""
    return reading.confidence >= LEGIBLE and not reading.skipped


def is_caption(reading: Reading) -> bool:
    """Whether it is surely words, where it might be the lower part of an icon."""
    return (
        sum(map(str.isalpha, reading.text)) >= 2
        and reading.confidence >= LEGIBLE
        and len(set(reading.text.lower())) > 1
    )


def join(readings: Sequence[Reading]) -> str:
    text = "\n".join(" ".join(reading.text.split()) for reading in readings).strip()
    text = re.sub(rf"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])|(?<=\w-)\n", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def font_size(lines: Sequence[Line], readings: Sequence[Reading]) -> float:
    """In pixels."""

    def size(line: Line, text: str) -> float:
        if re.search(f"[{_UNSPACED}]", text):
            return line.box.h - 1.0
        is_short = re.fullmatch(r"[acemnorsuvwxzgpqy .,]+", text)
        return line.ascent / (X_HEIGHT if is_short else ASCENT)

    return median(size(line, reading.text) for line, reading in zip(lines, readings, strict=True))


def is_bold(lines: Sequence[Line], size: float) -> bool:
    return median(line.stroke for line in lines) > BOLD * size
