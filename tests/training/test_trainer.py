import subprocess
import sys
import time
from pathlib import Path

import keras
import numpy as np
import pytest
import tensorflow as tf

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.recipes import Schedule
from pix2code_tf.training.devices import Devices
from pix2code_tf.training.trainer import Trainer


def test_one_and_two_replicas_make_the_same_clipped_update(tiny, tmp_path):
    subprocess.run([sys.executable, Path(__file__).with_name("replicas.py"), tiny, tmp_path], check=True)
    one, two = np.load(tmp_path / "1.npz"), np.load(tmp_path / "2.npz")
    gradients = [
        np.concatenate([np.sqrt(f[n] * 100).ravel() for n in f if n.startswith("square")]) for f in (one, two)
    ]
    assert gradients[0].max() == pytest.approx(0.01, rel=1e-3)  # clipping took effect
    np.testing.assert_allclose(*gradients, atol=1e-5)
    weights = [np.concatenate([f[n].ravel() for n in f if not n.startswith("square")]) for f in (one, two)]
    assert np.mean(np.abs(weights[0] - weights[1]) < 1e-5) > 0.99  # but for gradients that are rounding noise


def test_any_model_trains_and_a_nan_stops_it_with_the_last_checkpoint_kept(tmp_path):
    devices = Devices.find()
    with devices.strategy.scope():
        x = keras.Input((1,), name="x")
        model = keras.Model({"x": x}, keras.layers.Dense(1, kernel_initializer="zeros", name="line")(x))

    def batches(step, context):
        return tf.data.Dataset.from_tensors({"x": [[1.0 if step < 40 else np.nan]]}).repeat()

    def loss(batch, output):
        return {"error": (output[:, 0] - 3) ** 2}

    schedule = Schedule(steps=60, batch=1, learning_rate=0.05, momentum=0, checkpoint_every=20, decay=False)
    with pytest.raises(Pix2CodeError, match="not a number at step 41; the checkpoint of step 40 is kept"):
        Trainer(devices, model, loss, schedule).fit(batches, lambda step: {}, tmp_path)
    kept = np.load(tmp_path / "checkpoint.npz")
    assert kept["line/kernel"][0, 0] + kept["line/bias"][0] == pytest.approx(3, abs=0.1)


def test_a_step_says_how_long_it_waited_for_its_batch():
    devices = Devices.find()
    with devices.strategy.scope():
        x = keras.Input((1,), name="x")
        model = keras.Model({"x": x}, keras.layers.Dense(1)(x))

    def slow():
        for pause in (0.5, 0):
            time.sleep(pause)
            yield {"x": [[1.0]]}

    batches = iter(tf.data.Dataset.from_generator(slow, output_signature={"x": tf.TensorSpec((1, 1))}))
    trainer = Trainer(devices, model, lambda batch, output: {"error": output[:, 0]}, Schedule(batch=1))
    waits = [float(trainer.step(batches)["waited"]) for _ in range(2)]
    assert waits[1] < 0.4 < waits[0]


def test_a_validation_that_was_cut_short_is_made_up_for_on_resuming(tmp_path):
    devices, validated = Devices.find(), []
    with devices.strategy.scope():
        x = keras.Input((1,), name="x")
        model = keras.Model({"x": x}, keras.layers.Dense(1)(x))

    def fit(validate):
        trainer = Trainer(
            devices, model, lambda _, output: {"error": output[:, 0]}, Schedule(steps=2, batch=1)
        )
        trainer.fit(lambda *_: tf.data.Dataset.from_tensors({"x": [[1.0]]}).repeat(), validate, tmp_path)

    with pytest.raises(SystemExit):
        fit(sys.exit)
    fit(lambda step: validated.append(step) or {})
    assert validated == [2]
