import numpy as np
from PIL import Image

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.sampling.overlay import draw_boxes

WHITE = (255, 255, 255)


def test_each_kind_has_its_own_colour_and_the_input_is_untouched():
    image = Image.new("RGB", (800, 800), WHITE)
    nodes = (
        Node("label", box=Box(100, 100, 200, 50)),
        Node("switch", box=Box(400, 100, 90, 50)),
        Node("img"),
    )
    drawn = draw_boxes(image, Program(nodes))
    assert len({drawn.getpixel((100, 125)), drawn.getpixel((400, 125)), WHITE}) == 3
    assert drawn.getpixel((200, 125)) == WHITE
    assert np.asarray(drawn)[85:99, 100:130].mean() < 200, "the name stands above the box"
    assert np.asarray(image).min() == 255


def test_a_small_screenshot_is_enlarged_to_keep_names_legible():
    drawn = draw_boxes(Image.new("RGB", (80, 160), WHITE), Program((Node("label", box=Box(10, 40, 40, 20)),)))
    assert drawn.size == (320, 640)
    assert drawn.getpixel((40, 200)) != WHITE
