"""From a screenshot to a program, on LiteRT with no TensorFlow."""
