from itertools import islice, repeat

import numpy as np
import pytest

from pix2code_tf.data.tiles import Page, tiles
from pix2code_tf.dsl import Box
from pix2code_tf.sampling.finds import Find, Labels


@pytest.mark.parametrize(("width", "height", "scale"), [(390, 844, 1), (2560, 1600, 2), (200, 150, 1)])
def test_a_tile_is_full_and_its_boxes_lie_on_what_they_label(width, height, scale):
    image = np.zeros((height, width, 3), "uint8")
    image[60:140, 70:150] = 255
    page = Page(image, Labels((Find("button", Box(70, 60, 80, 80)),), scale))
    for tile in islice(tiles(repeat(page), (768, 256), np.random.default_rng(0), vary=False), 5):
        assert tile.image.shape == (256, 768, 3) and tile.labels.finds
        labelled = np.zeros((256, 768), bool)
        for find in tile.labels.finds:
            left, top, right, bottom = map(round, find.box.corners)
            labelled[top:bottom, left:right] = True
        assert np.mean(labelled != (tile.image[..., 0] > 127)) < 0.002
