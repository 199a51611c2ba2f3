"""Load TensorFlow for the commands that need it."""

import os

from pix2code_tf.cli.quiet import quiet
from pix2code_tf.errors import require_extra


def load_tensorflow() -> None:
    require_extra("train", "tensorflow", "keras", "tensorboard", "blitz_py", "tqdm", "filelock")
    os.environ["KERAS_BACKEND"] = "tensorflow"  # whatever the user's keras.json says
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    with quiet():
        import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
