"""From a decoded image to a program, in the two ways that a model may work: token by token, or as a page."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from pix2code_tf.dsl import Program
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.images import Decoded
from pix2code_tf.sampling.runner import Run
from pix2code_tf.sampling.votes import FOREIGN_BELOW, read_by_vote


@dataclass(frozen=True)
class Draft:
    program: Program
    confidence: float
    warnings: list[str]
    probabilities: np.ndarray  # (tokens, vocabulary)


class TokenReader:
    """For a kit's model, which sees the whole screen at one size and writes its tokens."""

    def __init__(self, run: Run, config: Config, beam: int, text: bool, ocr_model: Path | None) -> None:
        self.run, self.config, self.beam, self.details = run, config, beam, None
        if text and not config.punctuated:  # the paper's network gives no boxes to read text in
            from pix2code_tf.sampling.details import Details

            self.details = Details(ocr_model)

    def read(self, decoded: Decoded, scale: float | None) -> Draft:
        config, warnings = self.config, []
        reading = read_by_vote(
            self.run, config, decoded.fitted(config.architecture.size), self.beam, decoded.size
        )
        if reading.familiar < FOREIGN_BELOW:
            warnings.append(
                f"This does not look like a screen that the {config.kit.name} kit can express, so the result is "
                "probably wrong. Use the general model (--model ui), crop the image to one screen, or train a "
                "model on your own design system (start with `pix2code kit new`)."
            )
        elif reading.cut_short:
            warnings.append(
                "The screen has more elements than this model can read at once. Use the general model "
                "(--model ui), or read it in parts with --crop."
            )
        program = reading.program
        if self.details:
            program, unread = self.details.read(decoded.image(), program, config.kit, scale)
            warnings += unread
        return Draft(program, reading.confidence(config), warnings, np.exp(reading.scores))


class GeneralReader:
    """For the general model, which finds elements on a page of any size; geometry then nests them."""

    def __init__(self, run: Run, config: Config, text: bool, ocr_model: Path | None) -> None:
        from pix2code_tf.sampling import detect, page  # they load OpenCV, which a kit's model may not need

        self.run, self.config, self.detect, self.arrange = run, config, detect.detect, page.arrange
        self.details = page.PageReader(ocr_model) if text else None

    def read(self, decoded: Decoded, scale: float | None) -> Draft:
        pixels = np.asarray(decoded.image())
        finds, scale = self.detect(self.run, pixels, scale)
        if self.details:
            program, warnings = self.details.read(pixels, finds, scale)
        else:
            program, warnings = self.arrange(pixels, finds, scale), []
        chances = [self.config.chance(find.logit) for find in finds if find.kind not in ("image", "divider")]
        confidence = fmean(chances) if chances else 0.0
        if confidence < FOREIGN_BELOW:
            warnings = [
                "No text or controls were found with any certainty, so this may not be a screenshot. If it is "
                "one, use a sharper capture, take one screen from it with --crop, or give its --scale.",
                *warnings,
            ]
        return Draft(program, confidence, warnings, np.empty((0, len(self.config.vocabulary))))
