"""Lines of text as they were read, with their type, and the paragraphs that they make. Sizes here are points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median
from typing import Any

import numpy as np

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle, scaled
from pix2code_tf.sampling import words
from pix2code_tf.sampling.finds import LINE_HEIGHT
from pix2code_tf.sampling.ocr import Transcript
from pix2code_tf.sampling.page import fonts
from pix2code_tf.sampling.page.ink import Cutting
from pix2code_tf.sampling.page.parts import Near, Part, alignment, extent
from pix2code_tf.sampling.page.strays import STRAY
from pix2code_tf.sampling.pixels import Color, crop, difference, ink_color, luma

BASELINE = 0.95  # font sizes below the top of a line's box


@dataclass(frozen=True, eq=False)
class Written:
    """One line. Its runs are `text`, `heading` and `link` parts, from the left."""

    box: Box
    runs: list[Part]
    text: str
    look: dict[str, Any]
    ground: Color  # what it stands on
    em: float  # its font size by its height, whereas the `size` in `look` also suits its width

    @property
    def contrast(self) -> float:
        return abs(luma(self.runs[0].look["color"]) - luma(self.ground))


def write_lines(
    pixels: np.ndarray, read: Sequence[tuple[Cutting, Transcript | None]], scale: float
) -> list[Written]:
    """A line has no transcript if text is not being read."""
    ems = [_em(cutting, _text(transcript)) for cutting, transcript in read]
    bold = fonts.are_bold([cutting.line for cutting, _ in read], ems)
    lines = [_measure(pixels, *pair, em, b, scale) for pair, em, b in zip(read, ems, bold, strict=True)]
    for is_heading in (False, True):  # a page has one typeface for each, and a single line says little
        alike = [i for i, line in enumerate(lines) if (line.runs[0].kind == "heading") == is_heading]
        alike = [i for i in alike if "font" not in lines[i].look]
        if fonts.have_serifs([(read[i][0].line, lines[i].text) for i in alike]):
            for index in alike:
                lines[index].look["font"] = "serif"
    # The width of a short line says little, so it is taken to be as wide for its height as the page's long ones.
    usual = median([line.look["size"] / line.em for line in lines if len(line.text) > 8] or [1])
    measured = []
    for line in lines:
        style = line.runs[0].kind == "heading", line.look.get("bold"), line.contrast // 48
        weight = len(line.text) + 4
        measured.append((style, (line.look["size"] * len(line.text) + 4 * usual * line.em) / weight, weight))
    sizes = fonts.snap_sizes(measured)
    return [replace(line, look=line.look | {"size": size}) for line, size in zip(lines, sizes, strict=True)]


def _text(transcript: Transcript | None) -> str:
    return words.join([transcript.text]) if transcript else ""


def _em(cutting: Cutting, text: str) -> float:
    """A line's font size in pixels, by its height."""
    if not any(map(str.isalnum, text)):
        return cutting.em
    by_ink = words.font_size(cutting.line, text)
    if 0.85 < by_ink / cutting.em < 1.18 and cutting.finds[0].score != STRAY:
        return 0.7 * by_ink + 0.3 * cutting.em
    # The box is wrong, or the letters have no capital or ascender to go by.
    return median([by_ink, cutting.em, (cutting.line.box.w - 2) / fonts.ems(text, {})])


def _measure(
    pixels: np.ndarray, cutting: Cutting, transcript: Transcript | None, em: float, bold: bool, scale: float
) -> Written:
    line, text, size = cutting.line, _text(transcript), em
    look: dict[str, Any] = {"bold": True} if bold else {}
    if fonts.is_mono(line, text):
        look["font"] = "mono"
    if len(text) > 2:
        size = min(max((line.box.w - 2) / (fonts.ems(text, look) - 0.08), 0.8 * em), 1.2 * em)
    top = line.baseline - BASELINE * em if text else middle(cutting.finds[0].box)[1] - LINE_HEIGHT * em / 2
    box = Box(line.box.x, top, line.box.w - 1, LINE_HEIGHT * em)
    runs = _runs(pixels, cutting, transcript, box)
    for run in runs:
        run.box = scaled(run.box, 1 / scale)
    return Written(
        scaled(box, 1 / scale), runs, text, look | {"size": size / scale}, line.background, em / scale
    )


def _runs(pixels: np.ndarray, cutting: Cutting, transcript: Transcript | None, box: Box) -> list[Part]:
    """The line's stretches of link and of other text, in pixels. It is divided between words only."""
    line, finds = cutting.line, cutting.finds

    def run(kind: str, left: float, right: float, text: str | None) -> Part:
        start = min(max(int(left - line.box.x), 0), int(line.box.w) - 1)
        columns = slice(start, max(int(right - line.box.x), start + 1))
        whole = right - left >= box.w
        color = line.color if whole else ink_color(crop(pixels, line.box)[:, columns], line.ink[:, columns])
        look = {"color": color} | ({"underline": True} if cutting.underlined[columns].mean() > 0.5 else {})
        return Part(kind, Box(left, box.y, max(right - left, 1), box.h), look, text=text)

    def kind_at(x: float) -> str:
        return min(finds, key=lambda find: abs(x - middle(find.box)[0]) - find.box.w / 2).kind

    main = max(finds, key=lambda find: find.box.w * (find.score + 0.01)).kind
    whole = [run(main, box.x, box.x + box.w, words.join([transcript.text]) if transcript else None)]
    if len({find.kind == "link" for find in finds}) == 1:
        return whole
    pieces: list[tuple[float, float, str]] = [(f.box.x, f.box.x + f.box.w, "") for f in finds]
    if transcript:
        places, half = [box.x + place * box.w for place in transcript.places], 0.3 * cutting.em
        found = re.finditer(rf"{words.UNSPACED}|(?:(?!{words.UNSPACED})\S)+\s*", transcript.text)
        pieces = [
            (places[m.start()] - half, places[m.start() + len(m[0].strip()) - 1] + half, m[0]) for m in found
        ]
    plain, runs = next(find.kind for find in finds if find.kind != "link"), []
    for is_link, members in groupby(pieces, lambda piece: kind_at((piece[0] + piece[1]) / 2) == "link"):
        lefts, rights, texts = zip(*members, strict=True)
        text = words.join(["".join(texts)]) if transcript else None
        runs.append(run("link" if is_link else plain, lefts[0], rights[-1], text))
    # A link that looks like the text beside it is the detector's mistake.
    return runs if any(not _alike(run, runs[0]) for run in runs) else whole


def _alike(a: Part, b: Part) -> bool:
    return difference(a.look["color"], b.look["color"]) < 40 and a.look.get("underline") == b.look.get(
        "underline"
    )


def paragraphs(lines: Sequence[Written], others: Sequence[Part]) -> list[Part]:
    """Join the lines of one panel. `others` are the rest of its parts, which may stand between lines."""
    blocks: list[list[Written]] = []
    ends: Near[list[Written]] = Near()
    obstacles = Near((part.box, part) for part in others)
    for line in sorted(lines, key=lambda line: line.box.y):
        above = Box(line.box.x, line.box.y - line.em, line.box.w, line.em)
        for block in ends.touching(above):
            last = block[-1].box
            between = Box(line.box.x, middle(last)[1], line.box.w, line.box.y - last.y)
            if _continues(block, line) and not obstacles.touching(between) and not _is_item(line, obstacles):
                break
        else:
            blocks.append(block := [])
        block.append(line)
        ends.add(line.box, block)
    return [paragraph(block) for block in blocks]


def _is_item(line: Written, obstacles: Near[Part]) -> bool:
    """Whether it has a bullet, an icon or a checkbox of its own."""
    before = obstacles.touching(
        grow(Box(line.box.x - 1.5 * line.em, line.box.y, 1.5 * line.em, line.box.h), 0, -2)
    )
    level = (p for p in before if p.box.h < 2 * line.em and abs(middle(p.box)[1] - middle(line.box)[1]) < 4)
    return any(level) or bool(re.match(r"[•·▪◦*-] |\d+[.)] ", line.text))


def _continues(block: Sequence[Written], line: Written) -> bool:
    """Whether `line` is where the text of `block` wrapped to."""
    last = block[-1]
    a, b, em = last.box, line.box, max(last.em, line.em)
    pitch = b.y + BASELINE * line.em - a.y - BASELINE * last.em
    lower = line.text[:1].islower() and len(last.text.split()) > 1
    if (
        not 0.85 * em < pitch < (2.2 if lower else 1.9) * em
        or min(last.em, line.em) < (0.8 if lower else 0.88) * em
    ):
        return False
    if len(block) > 1 and abs(pitch - (a.y - block[0].box.y) / (len(block) - 1)) > 0.22 * em:
        return False
    if min(abs(a.x - b.x), abs(middle(a)[0] - middle(b)[0]), abs(a.x + a.w - b.x - b.w)) > 0.4 * em:
        return False
    mixed = len(last.runs) > 1 or len(line.runs) > 1 or (lower and a.w > 20 * em)
    if not mixed and not _alike(last.runs[-1], line.runs[0]):
        return False
    if last.look.get("font") == "mono" == line.look.get("font"):
        return False  # code is not wrapped
    if last.look.get("bold") != line.look.get("bold") and not (lower and a.w > 12 * em):
        return False
    first_word = fonts.ems(line.text.split()[0], line.look) if line.text else 5
    if a.w + (first_word + 1) * em < max(other.box.w for other in (*block[-8:], line)):
        return False  # the word would have fitted
    if lower:
        return a.w > 5 * em
    if last.text.endswith(("&", ",")) or (last.runs[0].kind == "heading" and pitch < 1.4 * em):
        return True
    if len(block) == 1 and last.runs[-1].kind == "link" == line.runs[0].kind and pitch > 1.45 * em:
        return False
    ended = last.text.endswith((".", ":", "!", "?"))
    return a.w > (14 if len(block) > 1 else 28 if ended else 18) * em


def paragraph(lines: Sequence[Written]) -> Part:
    """One leaf, or an inline row of them where there are links."""
    look = dict(max(lines, key=lambda line: line.box.w).look)
    first, last = (line.box.y + BASELINE * line.em for line in (lines[0], lines[-1]))
    leading = LINE_HEIGHT * look["size"]
    area = lines[0].box.union(*(line.box for line in lines))
    if len(lines) > 1:
        leading = look["leading"] = min(max(round((last - first) / (len(lines) - 1) * 2) / 2, 1), 2000)
        side = alignment([line.box for line in lines])
        look |= {} if side == "start" else {"align": side}
    top = first - (BASELINE - LINE_HEIGHT / 2) * look["size"] - leading / 2
    box = Box(area.x, top, area.w, leading * len(lines))

    stretches: list[list[Part]] = []
    for run in (run for line in lines for run in line.runs):
        before = stretches[-1][-1] if stretches else None
        if not before or ((before.kind == "link") != (run.kind == "link") and not _alike(before, run)):
            stretches.append([])
        stretches[-1].append(run)
    runs = [_merged(stretch) for stretch in stretches]
    texts = [line.text for line in lines]
    if len(runs) == len(lines) == 1 and "background" in look:
        look |= runs[0].look | {"align": "center"}
        return replace(runs[0], box=grow(box, 3, 0), look=look, lines=texts, edged=True)
    if len(runs) == 1:
        return replace(runs[0], box=box, look=runs[0].look | look, lines=texts)
    for run in runs:
        run.kind = "link" if run.kind == "link" else "text"
        run.look |= {name: look[name] for name in ("size", "bold", "font") if name in look}
    return Part("row", box, look | {"inline": True}, runs, lines=texts)


def _merged(runs: Sequence[Part]) -> Part:
    widest = max(runs, key=lambda run: run.box.w)
    text = None if widest.text is None else words.join([run.text or "" for run in runs])
    return Part(widest.kind, extent(runs), dict(widest.look), text=text)
