"""The generator of the general `ui` kit: pages that Chromium draws and labels, and icon crops."""

from pix2code_tf.synth.ui.pages import check_drawable, draw_page

__all__ = ["check_drawable", "draw_page"]
