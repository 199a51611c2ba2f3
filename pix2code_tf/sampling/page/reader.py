"""The steps from finds to a program, with and without text."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from pix2code_tf.dsl import Box, Program
from pix2code_tf.dsl.boxes import grow, scaled, share_in
from pix2code_tf.sampling import words
from pix2code_tf.sampling.finds import LINES, Find
from pix2code_tf.sampling.ocr import Recognizer, Transcript
from pix2code_tf.sampling.page import controls
from pix2code_tf.sampling.page.assembly import assemble
from pix2code_tf.sampling.page.flow import lay_out
from pix2code_tf.sampling.page.ink import Cutting, cut_lines
from pix2code_tf.sampling.page.panels import find_panels
from pix2code_tf.sampling.page.parts import Part, whole_page
from pix2code_tf.sampling.page.prose import write_lines
from pix2code_tf.sampling.page.rules import find_rules
from pix2code_tf.sampling.page.strays import STRAY, find_strays
from pix2code_tf.sampling.page.surfaces import measure_steps
from pix2code_tf.sampling.page.system import system_areas, without_hints
from pix2code_tf.sampling.page.tidy import FRAMES, tidy
from pix2code_tf.sampling.page.writing import write_plain, write_program
from pix2code_tf.sampling.pixels import Color

Read = tuple[Cutting, Transcript]
Steps = tuple[np.ndarray, np.ndarray]
_UNREAD: Future[Transcript] = Future()
_UNREAD.set_result(Transcript("", (), skipped=True))


def arrange(pixels: np.ndarray, found: Sequence[Find], scale: float) -> Program:
    """Elements, boxes and nesting only. `pixels` is the upright RGB image, and `scale` its pixels per point."""
    finds, leaves = _measure(pixels, found, scale)
    background, panels, rules = _survey(pixels, measure_steps(pixels, finds), finds, scale)
    areas = system_areas(pixels, scale, found, panels, ())
    cuttings = [c for c in cut_lines(pixels, finds) if _is_content(scaled(c.line.box, 1 / scale), areas)]
    lines = write_lines(pixels, [(cutting, None) for cutting in cuttings], scale)
    panels, leaves = _content(panels, areas), _content(leaves + rules, areas)
    return write_plain(assemble(whole_page(pixels, scale), background, panels, leaves, lines), scale)


class PageReader:
    """Reads text and look as well. It may be shared between threads. `ocr_model` is a local recognition model."""

    def __init__(self, ocr_model: Path | None = None) -> None:
        self._recognizer = Recognizer(ocr_model, breadth=1.4)  # body text is small, and its letters touch

    def read(self, pixels: np.ndarray, found: Sequence[Find], scale: float) -> tuple[Program, list[str]]:
        """The program, with its text, look and assets, and warnings."""
        finds, leaves = _measure(pixels, found, scale)
        steps = measure_steps(pixels, finds)
        words_missed, drawings = find_strays(pixels, cv2.max(*steps), finds, scale)
        pending = self._start(cut_lines(pixels, finds + words_missed))
        # While the lines are being read.
        background, panels, rules = _survey(pixels, steps, finds + drawings, scale)
        read = [(cutting, words.mend(future.result(), cutting.line)) for cutting, future in pending]
        written = [(scaled(cutting.line.box, 1 / scale), transcript.text) for cutting, transcript in read]
        areas = system_areas(pixels, scale, found, panels, written)
        read = [pair for pair, (box, _) in zip(read, written, strict=True) if _is_content(box, areas)]
        texts, signs, unread = _sift(read, scale)
        leaves += rules + [controls.measure(pixels, find, scale) for find in signs + drawings]
        panels, leaves = _content(panels, areas), _content(leaves, areas)
        page = assemble(
            whole_page(pixels, scale), background, panels, leaves, write_lines(pixels, texts, scale)
        )
        lay_out(page)
        warnings = [words.unread_warning(unread)] if unread else []
        return write_program(page, pixels, background, scale), warnings

    def _start(self, cuttings: Iterable[Cutting]) -> list[tuple[Cutting, Future[Transcript]]]:
        started: dict[tuple[int, bytes], Future[Transcript]] = {}  # a line that repeats is read once
        pending = []
        for cutting in cuttings:
            ink = len(cutting.line.ink), cutting.line.ink.tobytes()
            if _is_stray(cutting) and cutting.line.box.w < cutting.line.box.h + 2:
                pending.append((cutting, _UNREAD))  # a single letter would not be believed
            else:
                started[ink] = started.get(ink) or self._recognizer.start(cutting.line)
                pending.append((cutting, started[ink]))
        return pending


def _is_content(box: Box, system: Sequence[Box]) -> bool:
    return all(share_in(box, area) < 0.6 for area in system)


def _content(parts: Sequence[Part], system: Sequence[Box]) -> list[Part]:
    return [part for part in parts if _is_content(part.box, system)]


def _is_stray(cutting: Cutting) -> bool:
    return all(find.score == STRAY for find in cutting.finds)


def _sift(read: Sequence[Read], scale: float) -> tuple[list[Read], list[Find], list[str]]:
    """The lines that are text, those that are icons after all, and the places of text that cannot be read."""
    texts, signs, unread = [], [], []
    has_hanzi = any(len(re.findall(words.UNSPACED, transcript.text)) > 2 for _, transcript in read)
    for cutting, transcript in read:
        box, text = cutting.line.box, transcript.text.strip()
        is_stray = _is_stray(cutting)
        # Icons read as a letter or two, often Chinese. Ink that no find vouches for must read clearly and as more.
        if len(text) < 3 and not has_hanzi and re.search(words.UNSPACED, text):
            is_text = False
        elif is_stray:
            is_text = transcript.confidence > 0.9 and len(set(filter(str.isalnum, text))) > 1
        else:
            is_text = bool(text) and transcript.confidence >= words.NONSENSE
        if is_text:
            texts.append((cutting, transcript))
        elif box.h > 8 * scale and 0.5 < box.w / box.h < 2:
            signs.append(Find("icon", grow(box, 1, 1)))
        if (
            (transcript.confidence < words.LEGIBLE or transcript.skipped)
            and not is_stray
            and box.w > 2 * box.h
        ):
            unread.append(f"{cutting.finds[0].kind} at ({box.x}, {box.y})")
    return texts, signs, unread


def _measure(pixels: np.ndarray, found: Sequence[Find], scale: float) -> tuple[list[Find], list[Part]]:
    """The tidied finds, with buttons and fields snapped to their edges, and the parts for all but text and rules."""
    snapped, leaves = [], []
    for find in tidy(pixels, without_hints(found, scale)):
        if find.kind not in (*LINES, "divider", "system"):
            leaves.append(controls.measure(pixels, find, scale))
        snapped.append(replace(find, box=scaled(leaves[-1].box, scale)) if find.kind in FRAMES else find)
    return snapped, leaves


def _survey(
    pixels: np.ndarray, steps: Steps, finds: Sequence[Find], scale: float
) -> tuple[Color, list[Part], list[Part]]:
    """The page's colour, its panels and its rules."""
    background, panels = find_panels(pixels, cv2.max(*steps), finds, scale)
    return background, panels, find_rules(pixels, steps, finds, panels, scale)
