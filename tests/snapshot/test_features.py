from itertools import islice

import numpy as np
import pytest

from pix2code_tf.data.code import shuffled
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.models.code import build_classifier
from pix2code_tf.models.code.cells import EachLine
from pix2code_tf.snapshot.config import Config
from pix2code_tf.snapshot.features import learn, stack, subtokens
from pix2code_tf.snapshot.paths import MAX_LENGTH, contexts
from pix2code_tf.snapshot.recipe import load_recipe, recipe_from_table
from pix2code_tf.snapshot.scores import Scores

TEXTS = ["int f() { return a; }", "int g(int a) {\nif (a > b) return a;\nreturn maxValue + 1; }", ""] * 2


def test_a_path_goes_up_to_the_common_node_and_down():
    assert ("a", ("identifier", "^binary_expression+", "decimal_integer_literal"), "1") in contexts(
        "x = a + 1;", 99
    )


def test_paths_are_bounded_in_length_and_number_however_deep_the_code():
    found = contexts("x = " + "f(a, " * 3000 + "b" + ")" * 3000 + ";", 50)
    assert len(found) == 50
    assert max(len(nodes) for _, nodes, _ in found) <= MAX_LENGTH + 1


def test_names_split_into_subtokens():
    assert subtokens("parseHTMLPage_2") == ["parse", "html", "page", "2"]


@pytest.mark.parametrize("name", ["bilstm", "code2vec", "code2seq", "ngrams"])
def test_a_text_is_encoded_after_training_as_it_was_in_training(name):
    texts = [*TEXTS, "long once;"]
    encoder, encoded = learn(texts, load_recipe(name))
    np.testing.assert_equal(list(map(encoder, texts)), encoded)
    assert not any("once" in word for words in encoder.vocabularies.values() for word in words)


@pytest.mark.parametrize("name", ["default", "bilstm", "code2vec", "code2seq"])
def test_padding_in_a_batch_does_not_change_an_answer(name):
    recipe = load_recipe(name)
    encoder, encoded = learn(TEXTS, recipe)
    model = build_classifier(Config(recipe, ["get", "getName", "get_name"], encoder.vocabularies))
    random = np.random.default_rng(0)
    model.set_weights([weight + random.normal(0, 0.05, weight.shape) ** 2 for weight in model.get_weights()])
    together = model(stack(encoded[:3]))["logits"].numpy()
    np.testing.assert_allclose(model(stack(encoded[:1]))["logits"][0], together[0], atol=1e-4)
    assert np.isfinite(together).all() and not np.allclose(together[0], together[1], atol=1e-6, rtol=0)


def test_reading_repeated_lines_once_gives_what_reading_each_gives():
    recipe = load_recipe("default")
    layers = build_classifier(Config(recipe, ["a", "b"], {})).layers
    [each_line] = [layer for layer in layers if isinstance(layer, EachLine)]
    image = stack(learn(TEXTS, recipe)[1])["image"]
    np.testing.assert_allclose(each_line(image, training=True), each_line(image), atol=1e-4)


@pytest.mark.parametrize(("name", "parameters"), [("alexnet", 61_100_840), ("resnet18", 11_689_512)])
def test_the_papers_networks_have_torchvisions_sizes(name, parameters):
    recipe = load_recipe(name).changed("coloured")
    model = build_classifier(Config(recipe, list(map(str, range(1000))), {}))
    assert sum(np.prod(weight.shape) for weight in model.trainable_weights) == parameters


def test_batches_cover_every_file_and_resume_where_they_stopped():
    lengths = list(range(30))
    whole = np.array(list(islice(shuffled(lengths, 4, 7, 0), 20)))
    assert set(whole[:8].ravel()) == set(lengths)
    assert np.array_equal(list(islice(shuffled(lengths, 4, 7, 11), 9)), whole[11:])


def test_scores_are_weighted_by_the_size_of_each_label():
    scores = Scores(list("1234"), list("aaab"), list("aabb"))
    f1 = 0.75 * 0.8 + 0.25 * 2 / 3
    assert scores.summary() == pytest.approx({"accuracy": 0.75, "precision": 0.875, "recall": 0.75, "f1": f1})
    assert scores.confusion().tolist() == [[2, 1], [0, 1]]


@pytest.mark.parametrize(("table", "message"), [({"format": 2}, "newer"), ({"view": {"line": 3}}, "'lines'")])
def test_a_wrong_recipe_is_explained(table, message):
    with pytest.raises(Pix2CodeError, match=message):
        recipe_from_table(table, "r.toml")
