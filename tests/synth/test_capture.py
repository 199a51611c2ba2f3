import random

import pytest
from PIL import Image

from pix2code_tf.dsl import Box
from pix2code_tf.synth.capture import capture


@pytest.mark.parametrize("seed", range(40))
def test_a_box_follows_its_pixels_through_margins_and_scaling(seed):
    image = Image.new("RGB", (400, 600), "white")
    image.paste("black", (100, 200, 220, 260))
    shot = capture(image, 2, random.Random(seed), native=False, small=False)
    left, top, right, bottom = (round(value) for value in shot.place(Box(50, 100, 60, 30)).corners)
    around = shot.image.convert("L").crop((left - 10, top - 10, right + 10, bottom + 10))
    found = around.point(lambda value: 255 * (value < 128)).getbbox()
    assert found == pytest.approx((10, 10, around.width - 10, around.height - 10), abs=1)
