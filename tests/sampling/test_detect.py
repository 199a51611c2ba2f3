import numpy as np
import pytest

from pix2code_tf.sampling.cells import CHANNELS
from pix2code_tf.sampling.detect import STRIDE, read_cells
from pix2code_tf.sampling.finds import CELL


@pytest.mark.parametrize(("width", "height"), [(1, 1), (391, 845), (1280, 5000), (5003, 70), (2049, 1025)])
def test_tiles_of_bounded_size_put_each_cell_in_its_place(width, height):
    def run(_, image):
        assert image.shape[1] % STRIDE == image.shape[2] % STRIDE == 0 and image.size < 10e6
        return {"cells": np.repeat(image[:, ::CELL, ::CELL, :1], CHANNELS[-1].stop, axis=-1)}

    pixels = np.random.default_rng(0).integers(0, 255, (height, width, 3), "uint8")
    assert np.array_equal(read_cells(run, pixels)[..., 0], pixels[::CELL, ::CELL, 0])
