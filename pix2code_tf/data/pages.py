"""Labelled pages for the page network, from a folder or the generator. Workers run this, so no TensorFlow."""

import hashlib
from pathlib import Path

import numpy as np

from pix2code_tf.data.folder import read_pairs
from pix2code_tf.data.tiles import Page
from pix2code_tf.kits import Kit
from pix2code_tf.pairs import Pair
from pix2code_tf.sampling.finds import Labels
from pix2code_tf.sampling.images import decode_image, load_image


class PageFolder:
    """Checked whole before training starts. Pages are too large to keep, so each is decoded when it is used."""

    def __init__(self, folder: Path, kit: Kit) -> None:
        def read(_: int, pair: Pair) -> tuple[Labels, bytes]:
            labels = pair.page(kit)
            decode_image(pair.image)
            return labels, hashlib.sha256(pair.image.read_bytes() + repr(labels).encode()).digest()

        self.pairs, self.labels, self.digest = read_pairs(folder, read)

    def page(self, index: int) -> Page:
        return Page(np.asarray(load_image(self.pairs[index].image)), self.labels[index])


def generate(held_out: bool, seed: int) -> Page:
    from pix2code_tf.synth.ui import draw_page

    shot = draw_page(seed, held_out=held_out, scale=1.0)
    return Page(np.asarray(shot.image), shot.labels)
