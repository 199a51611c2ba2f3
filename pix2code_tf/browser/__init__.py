"""Draws HTML in Chromium, and labels the picture from the DOM."""

from pix2code_tf.browser.chromium import Browser
from pix2code_tf.browser.shot import Block, Shot

__all__ = ["Block", "Browser", "Shot"]
