"""The networks that classify source code. Each maps a dict of inputs to {"logits": (batch, labels)}."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import keras

from pix2code_tf.models.code import baselines, cells, paper
from pix2code_tf.snapshot.config import Config

_BUILDERS = {
    "cells": cells.cells,
    "alexnet": paper.alexnet,
    "resnet18": paper.resnet18,
    "bilstm": baselines.bilstm,
    "code2vec": baselines.code2vec,
    "code2seq": baselines.code2seq,
    "ngrams": baselines.ngrams,
}


def build_classifier(
    config: Config, precision: str = "float32", scope: Callable[[], AbstractContextManager] = nullcontext
) -> keras.Model:
    """`precision` is the Keras dtype policy of the convolutions, and `scope` a distribution strategy's."""
    keras.backend.clear_session(free_memory=False)  # weights are stored by name, so names must start afresh
    keras.utils.set_random_seed(config.recipe.training.seed)
    with scope():
        inputs, logits = _BUILDERS[config.recipe.model.network](config, precision)
        return keras.Model({tensor.name: tensor for tensor in inputs}, {"logits": logits})
