"""Turn a detector's finds into a program of the `ui` kit that resembles the screenshot."""

from pix2code_tf.sampling.page.reader import PageReader, arrange

__all__ = ["PageReader", "arrange"]
