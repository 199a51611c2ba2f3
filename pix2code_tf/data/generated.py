"""Generated screens as examples. Worker processes run this, so it imports no TensorFlow."""

import random
from dataclasses import dataclass, replace

from pix2code_tf.data.examples import Example, Label
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.images import fit
from pix2code_tf.synth import draw, draw_foreign


@dataclass(frozen=True)
class Generator:
    kit: Kit
    size: tuple[int, int]
    foreign: float  # share of screens that the kit cannot express
    held_out: bool = False  # draw the looks that training never sees

    def __call__(self, seed: int) -> Example:
        source = draw_foreign if random.Random(f"foreign {seed}").random() < self.foreign else draw
        screen = source(self.kit, seed, held_out=self.held_out, size=self.size)
        label = Label.of(screen.program, self.kit, screen.image.size)
        return Example(fit(screen.image, self.size), replace(label, familiar=not screen.foreign))
