"""Turn an element's recognised lines into its text, and measure the type that it is set in."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from pix2code_tf.kits.kit import Element
from pix2code_tf.sampling.elements import Seen
from pix2code_tf.sampling.lines import ASCENT, X_HEIGHT, Line
from pix2code_tf.sampling.ocr import Transcript

LEGIBLE, NONSENSE = 0.8, 0.5  # mean probability of a line's characters: warn below one, drop below the other
BLUR = 0.35  # pixels by which antialiasing widens a stroke

UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"  # Chinese and Japanese


def fill_in(seen: Seen, transcripts: Sequence[Transcript], element: Element) -> bool:
    """Set the text and font of `seen` from a transcript of each line. False if some of it is unreadable."""
    legible = all(line.confidence >= LEGIBLE and not line.skipped for line in transcripts)
    text = join([line.text for line in transcripts if line.confidence >= NONSENSE])
    if not transcripts:
        return element.role not in ("heading", "text", "paragraph", "link")
    if element.icon and not (legible and len(set(filter(str.isalpha, text.lower()))) >= 2):
        return legible or max(len(line.marks) for line in seen.lines) < 5  # few icons have so many pieces
    seen.text = text
    seen.font = median(font_size(line, read.text) for line, read in zip(seen.lines, transcripts, strict=True))
    seen.weight = (median(line.stroke for line in seen.lines) - BLUR) / seen.font
    return legible


def mend(read: Transcript, line: Line) -> Transcript:
    """Put right what the model makes of plain shapes: a password's dots, and the strokes of I, l, 1 and /."""
    sizes, text = line.marks[:, 2:] - line.marks[:, :2], read.text
    if len(sizes) > 3 and np.ptp(sizes) <= 1 + 0.1 * sizes.max() and _is_filled(line):
        return Transcript("•" * len(sizes), (1.0,) * len(sizes), False, (0.5,) * len(sizes))
    leans = line.ink[1].argmax() - line.ink[-2].argmax() > 0.2 * line.box.h
    if text.strip() == "1" and len(sizes) == 1 and leans and line.ink[-2, -2] < 0.3:
        text = text.replace("1", "/")
    elif len(sizes) > 1 and sizes[0, 0] < 0.25 * sizes[0, 1] < line.marks[1, 0] - line.marks[0, 2] - 0.5:
        if re.match("1[A-Za-z]", text):  # the space is lost as well
            read = replace(read, scores=read.scores[:1] + read.scores, places=read.places[:1] + read.places)
        text = re.sub("^(1 ?|l )(?=[A-Za-z])", "I ", text)
    return replace(read, text=re.sub(r"(?<=\b[AU])l\b|(?<=[A-Z]{2})l\b|\bl(?=[A-Z]+\b)", "I", text))


def _is_filled(line: Line) -> bool:
    """Whether each mark has ink in its middle, and is about as full as a disc."""
    x, y = ((line.marks[:, :2] + line.marks[:, 2:]) // 2 - line.box[:2]).astype(int).T
    boxes = np.prod(line.marks[:, 2:] - line.marks[:, :2], axis=1).sum()
    return bool(line.ink[y, x].min() > 0.8 and line.ink.sum() > 0.55 * boxes)


def join(lines: Sequence[str]) -> str:
    """Undo wrapping. A break stands for a space, except after a hyphen and in scripts without spaces."""
    text = "\n".join(_in_reading_order(line.strip()) for line in lines)
    text = re.sub(rf"(?<={UNSPACED})\n(?={UNSPACED})|(?<=\w-)\n", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _in_reading_order(line: str) -> str:
    """A model reads from the left. In Arabic or Hebrew, only numbers and Latin words run that way."""
    if not any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
        return line
    return re.sub(r"[A-Za-z\d](?:[A-Za-z\d .,:/%+-]*[A-Za-z\d])?", lambda run: run[0][::-1], line[::-1])


def font_size(line: Line, text: str) -> float:
    if re.search(UNSPACED, text):
        return line.box.h - 1  # these fill their square
    return line.ascent / (X_HEIGHT if re.fullmatch("[acemnorsuvwxzgpqy .,]+", text) else ASCENT)


def unread_warning(places: Sequence[str]) -> str:
    more = f" and {len(places) - 3} more" if len(places) > 3 else ""
    return (
        f"Some text could not be read, and may be wrong or missing: {', '.join(places[:3])}{more}. If it is "
        "small or blurred, use a sharper capture. For a script that the text model lacks (the built-in one has "
        "no Korean, Cyrillic or Arabic), name a local recognition model with --ocr-model."
    )
