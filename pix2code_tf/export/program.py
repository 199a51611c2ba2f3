"""A program network's part of an export: its signatures, and how its answers are compared and calibrated."""

import numpy as np
import tensorflow as tf

from pix2code_tf.data.examples import Example
from pix2code_tf.export.signatures import Answer, Signature
from pix2code_tf.models import Network, build_network
from pix2code_tf.sampling.config import Config
from pix2code_tf.sampling.reading import read_screen
from pix2code_tf.sampling.runner import Run


class ProgramExport:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.network: Network = build_network(config.architecture, config.kit)

    def signatures(self) -> dict[str, Signature]:
        width, height = self.config.architecture.size
        image = tf.TensorSpec((1, height, width, 3), tf.uint8)
        encoded = tf.function(self.network.encode).get_concrete_function(image).structured_outputs
        carried = {name: tf.TensorSpec((1, encoded[name].shape[1])) for name in ("context", "state")}
        return {
            "encode": Signature(self.network.encode, {"image": image}),
            "step": Signature(self.network.step, carried | {"token": tf.TensorSpec((1,), tf.int32)}),
        }

    def answer(self, run: Run, example: Example) -> Answer:
        reading = read_screen(run, self.config, example.image)
        exact = reading.program == example.label.program(self.config.kit, self.config.punctuated)
        return Answer(reading.program, np.exp(reading.scores), [(reading.logit, exact)])
