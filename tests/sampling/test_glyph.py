import cv2
import numpy as np
import pytest

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.glyph import SIDE, glyph

BOX = Box(20, 24, 22, 11)


def corner(ground=(255, 255, 255), ink=(0, 0, 0)):
    """An L that fills BOX."""
    pixels = np.full((60, 60, 3), ground, np.uint8)
    pixels[24:35, 20:23] = pixels[32:35, 20:42] = ink
    return pixels


def test_ink_is_centred_with_its_aspect_and_bright_on_black():
    expected = np.zeros((SIDE, SIDE), np.uint8)
    expected[6:17, 1:4] = expected[14:17, 1:23] = 255
    assert np.array_equal(glyph(corner(), BOX), expected)


@pytest.mark.parametrize("colors", [((0, 0, 0), (255, 255, 255)), ((200, 40, 40), (40, 120, 40))])
def test_colours_make_no_difference(colors):
    assert np.array_equal(glyph(corner(*colors), BOX), glyph(corner(), BOX))


@pytest.mark.parametrize("box", [Box(16, 19, 30, 22), Box(22, 25, 21, 12)])
def test_a_loose_or_shifted_box_finds_the_same_ink(box):
    assert np.array_equal(glyph(corner(), box), glyph(corner(), BOX))


def test_a_neighbour_and_the_page_around_a_disc_are_left_out():
    beside, on_disc = corner(), corner()
    beside[20:40, 45:60] = 0
    on_disc[cv2.circle(np.ones((60, 60), np.uint8), (31, 29), 17, 0, -1) > 0] = 0
    for pixels in (beside, on_disc):
        assert np.array_equal(glyph(pixels, BOX), glyph(corner(), BOX))


@pytest.mark.parametrize("box", [Box(0, 0, 9, 9), Box(70, 70, 9, 9), Box(-30, -30, 9, 9), Box(21, 30, 0, 0)])
def test_a_blank_empty_or_outlying_box_is_black(box):
    assert not glyph(corner(), box).any()
