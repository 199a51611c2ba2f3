import keras
import numpy as np
import pytest
import tensorflow as tf

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.export import signatures
from pix2code_tf.export.calibration import calibrate
from pix2code_tf.export.signatures import Answer, Signature, export_signatures
from pix2code_tf.sampling.runner import Runner

EXAMPLES = list(np.random.default_rng(0).normal(size=(6, 1, 64)).astype("float32"))


def export(folder, digits):
    """Exports a linear model whose answer is its output, rounded to `digits`."""
    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input((64,)), keras.layers.Dense(64)])

    def answer(run, x):
        y = run("predict", x=x)["y"]
        return Answer(round(float(y[0, 0]), digits), y)

    predict = Signature(lambda x: {"y": model(x)}, {"x": tf.TensorSpec((1, 64))})
    return export_signatures(model, {"predict": predict}, EXAMPLES, answer, folder)


@pytest.mark.parametrize(("digits", "precision"), [(-1, "int8"), (4, "float32")])
def test_weights_are_quantised_only_where_the_answers_stay_the_same(tmp_path, digits, precision):
    chosen, answers = export(tmp_path, digits)
    assert chosen == precision
    kept = Runner(tmp_path / "model.tflite")
    assert np.array_equal(
        [answer.numbers for answer in answers], [kept("predict", x=x)["y"] for x in EXAMPLES]
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.tflite", "saved_model"]


def test_one_example_that_differs_does_not_stop_an_export(tmp_path, monkeypatch):
    def tied(path):
        return lambda name, x: {"y": Runner(path)(name, x=x)["y"] + 0.1 * np.array_equal(x, EXAMPLES[0])}

    monkeypatch.setattr(signatures, "Runner", tied)
    export(tmp_path, -1)
    assert (tmp_path / "model.tflite").is_file()


def test_export_fails_if_the_tflite_file_differs_from_the_model(tmp_path, monkeypatch):
    def faulty(path):
        return lambda name, x: {"y": Runner(path)(name, x=x)["y"] + 0.1}

    monkeypatch.setattr(signatures, "Runner", faulty)
    with pytest.raises(Pix2CodeError, match="the TFLite file does not give what the Keras model gives"):
        export(tmp_path, -1)


def test_calibration_recovers_the_curve_of_an_overconfident_network():
    rng = np.random.default_rng(0)
    logits = rng.uniform(-6, 8, 4000)
    exact = rng.random(4000) < 1 / (1 + np.exp(-(0.5 * logits - 1)))
    assert calibrate(logits, exact) == pytest.approx((0.5, -1), abs=0.1)
