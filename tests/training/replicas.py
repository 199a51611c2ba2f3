"""Run as a script, since devices are fixed when TensorFlow starts. Saves one update made by one and by two."""

import sys
from dataclasses import replace

import keras
import numpy as np
import tensorflow as tf

from pix2code_tf.kits import load_kit
from pix2code_tf.models import build_network
from pix2code_tf.models.weights import get_weights
from pix2code_tf.recipes import load_recipe
from pix2code_tf.training.devices import Devices
from pix2code_tf.training.feeding import MixedFeed
from pix2code_tf.training.trainer import Trainer

cpu = tf.config.list_physical_devices("CPU")[0]
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
tf.config.set_visible_devices([], "GPU")
recipe, kit = load_recipe(sys.argv[1]), load_kit("ios")
recipe = replace(recipe, training=replace(recipe.training, clip_value=0.01, decay=False))

for devices in (Devices(tf.distribute.MirroredStrategy(["CPU:0"])), Devices.find()):
    keras.utils.set_random_seed(0)
    with devices.strategy.scope():
        network = build_network(recipe.model, kit)
    trainer = Trainer(devices, network.model, network.loss, recipe.training)
    feed = MixedFeed(recipe, kit, map)
    trainer.step(iter(feed(0, devices.input_context)))
    # RMSprop's first update is only a sign, so the squared gradients that it keeps are the sharper test.
    squares = {
        f"square{n}": v.numpy() for n, v in enumerate(trainer.optimizer.variables) if "velocity" in v.path
    }
    np.savez(f"{sys.argv[2]}/{devices.replicas}.npz", **get_weights(network.model), **squares)
