import keras
import numpy as np
import pytest

from pix2code_tf.data.generated import Generator
from pix2code_tf.data.windows import Windows
from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.kits import load_kit
from pix2code_tf.models import build_network
from pix2code_tf.models.candidates import Candidates
from pix2code_tf.models.weights import get_weights, transfer
from pix2code_tf.recipes import Architecture, load_recipe

SMALL = Architecture(size=(64, 96), widths=(8, 8, 8, 8), units=8, candidates=16)


def test_the_papers_network_has_the_papers_parameters():
    assert build_network(load_recipe("paper").model, load_kit("ios")).model.count_params() == 109_824_307


def test_the_default_network_is_functional_with_two_lstm_pairs_and_every_weight_has_its_own_name():
    model = build_network(SMALL, load_kit("ios")).model
    assert sum(isinstance(layer, keras.layers.LSTM) for layer in model.layers) == 4
    assert len(get_weights(model)) == len(model.weights)


def test_a_windows_loss_does_not_depend_on_padding():
    kit = load_kit("ios")
    network = build_network(SMALL, kit)
    window = Windows.of(load_recipe("ios"), kit).cut(Generator(kit, SMALL.size, 0)(1), 0)

    def loss(extra):
        batch = {name: array[None] for name, array in window.items()}
        for name in set(batch) - {"image", "familiar"}:
            batch[name] = np.pad(batch[name], [(0, extra * (axis == 1)) for axis in range(batch[name].ndim)])
        outputs = network.model({name: batch[name] for name in network.model.input})
        return {name: float(part[0]) for name, part in network.loss(batch, outputs).items()}

    assert loss(0) == pytest.approx(loss(5), rel=1e-4)


def test_candidates_keep_neighbouring_leaves_and_drop_a_second_peak_on_the_same_one():
    cells = np.zeros((1, 4, 8, 6), "float32")
    cells[..., 0] = -9
    cells[0, 1, 2, :5] = 9, 0.25, 0, 1, -1  # a wide line of text
    cells[0, 1, 4, :5] = 7, -0.25, 0, 1, -1  # the same line again
    cells[0, 2, 2, :5] = 6, 0.25, 0, 1, -1  # the line below it
    found = Candidates(8, 4, 4)(np.zeros((1, 32, 2), "float32"), cells.reshape(1, 32, 6))
    assert (found["scores"][0].numpy() > 0).tolist() == [True, True, False, False]
    np.testing.assert_allclose(found["boxes"][0, :2, 1], [1, 2])


def test_fine_tuning_on_another_kit_carries_each_element_over_by_its_role():
    ios, android = load_kit("ios"), load_kit("android")
    old, new = get_weights(build_network(SMALL, ios).model), build_network(SMALL, android).model
    transfer(old, ios, new, android)
    weights, (before, after) = get_weights(new), (vocabulary(kit.grammar, False) for kit in (ios, android))
    assert np.array_equal(weights["block1_conv1/kernel"], old["block1_conv1/kernel"])
    for name, donor in (("slider", "slider"), ("btn-search", "btn-search"), ("}", "}")):
        assert np.array_equal(
            weights["write/kernel"][:, after.index(name)], old["write/kernel"][:, before.index(donor)]
        )
