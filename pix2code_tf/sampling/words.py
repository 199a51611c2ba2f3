"""Turn an element's recognised lines into its text, and measure the type that it is set in."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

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
