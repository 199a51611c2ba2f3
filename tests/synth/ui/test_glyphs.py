import numpy as np

from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.synth.icons import set_names
from pix2code_tf.synth.ui import symbols
from pix2code_tf.synth.ui.glyphs import draw_glyphs


def test_a_seed_gives_the_same_inked_crops_and_about_a_third_have_no_name():
    crops, labels = draw_glyphs(1, 200)
    assert (crops.shape, crops.dtype, labels.dtype) == ((200, 24, 24), np.uint8, np.int32)
    assert (crops.max(axis=(1, 2)) == 255).all()
    assert 0.2 < (labels == len(ICON_NAMES)).mean() < 0.4 and len(set(labels)) > 40
    assert np.array_equal(crops, draw_glyphs(1, 200)[0])


def test_labels_belong_to_their_crops():
    crops, labels = draw_glyphs(2, 400, held_out=True)
    across, down = (
        crops[labels == ICON_NAMES.index(name)].mean(axis=0) for name in ("more", "more-vertical")
    )
    assert across[:6].max() == 0 < across[:, :6].max()
    assert down[:, :6].max() == 0 < down[:6].max()


def test_every_name_has_drawings_in_many_sets_and_one_has_them_all():
    sets = {name: symbols.drawings(name) for name in set_names(held_out=False)}
    assert not [name for name in ICON_NAMES if sum(name in drawings for drawings in sets.values()) < 8]
    assert set(ICON_NAMES) <= set(sets["lucide"])


def test_a_look_alike_is_never_an_other_icon():
    assert "bell-plus.svg" not in {own for names in symbols.drawings("lucide").values() for own in names}
    assert "delete.svg" not in symbols.drawings("lucide")["delete"]  # a backspace key there
