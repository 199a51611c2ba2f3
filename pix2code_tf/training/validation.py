"""Score the network while it trains, by sampling whole programs, and show some of them in TensorBoard."""

from collections.abc import Mapping, Sequence

import numpy as np
import tensorflow as tf
from PIL import Image, ImageDraw

from pix2code_tf.data.examples import Example
from pix2code_tf.dsl import Program, to_gui
from pix2code_tf.evaluation.metrics import is_exact, token_error
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.overlay import draw_boxes
from pix2code_tf.sampling.reading import read_screen
from pix2code_tf.sampling.runner import Run

SHOWN = 4


def validate(run: Run, config: Config, sets: Mapping[str, Sequence[Example]], step: int) -> dict[str, str]:
    """Write each set's summaries, and return its share of exact programs."""
    headlines = {}
    size = config.architecture.size
    for name, examples in sets.items():
        truths = [example.label.program(config.kit, config.punctuated) for example in examples]
        programs = [read_screen(run, config, example.image, size=size).program for example in examples]
        exact = np.mean(list(map(is_exact, programs, truths)))
        tf.summary.scalar(f"{name}/token_error", np.mean(list(map(token_error, programs, truths))), step)
        tf.summary.scalar(f"{name}/exact", exact, step)
        panels = [
            _panel(example.image, program)
            for example, program in zip(examples[:SHOWN], programs, strict=False)
        ]
        tf.summary.image(f"{name}/predictions", np.stack(panels), step, max_outputs=SHOWN)
        headlines[f"exact {name}"] = f"{exact:.0%}"
    return headlines


def _panel(pixels: np.ndarray, program: Program) -> np.ndarray:
    """The screen, its predicted boxes and its predicted program, side by side."""
    screen = Image.fromarray(pixels)
    panel = Image.new("RGB", (2 * screen.width + 300, max(screen.height, 560)), "white")
    panel.paste(screen)
    panel.paste(draw_boxes(screen, program), (screen.width, 0))
    ImageDraw.Draw(panel).text((2 * screen.width + 8, 4), to_gui(program, "    "), fill="black", spacing=1)
    return np.asarray(panel)
