"""Fit an arranged screen to toolkits that have no flexbox."""

from pix2code_tf.targets.view import Screen


def adapt(screen: Screen) -> None:
    pass
