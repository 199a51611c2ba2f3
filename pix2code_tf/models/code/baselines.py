"""Networks that read tokens, syntax-tree paths or character n-grams instead of a picture."""

import re
from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from pix2code_tf.models.code.cells import Graph
from pix2code_tf.snapshot.config import Config
from pix2code_tf.snapshot.features import FIRST_ID, MAX_SUBTOKENS, PADDING, VOCABULARIES
from pix2code_tf.snapshot.paths import MAX_LENGTH


def bilstm(config: Config, precision: str) -> Graph:
    """As in Code2Snapshot, the two layers read the mean of the token embeddings: a sequence of one."""
    model = config.recipe.model
    tokens, embedded = _embedded(config, "tokens")
    used = _used(tokens)[..., None]
    x = ops.sum(embedded * used, 1, keepdims=True) / ops.maximum(ops.sum(used, 1, keepdims=True), 1)
    x = layers.Reshape((1, model.embedding))(
        x * 20
    )  # Keras starts embeddings 20 to 35 times smaller than PyTorch
    for last in (False, True):
        x = layers.Bidirectional(layers.LSTM(model.units, return_sequences=not last, unroll=True))(x)
        x = layers.Dropout(model.dropout)(x)
    return [tokens], layers.Dense(len(config.labels))(x)


def code2vec(config: Config, precision: str) -> Graph:
    """Alon et al., arXiv:1803.09473. A path is embedded whole, and attention sums the contexts."""
    model = config.recipe.model
    leaves, ends = _embedded(config, "leaves", 2)
    paths, between = _embedded(config, "paths")
    joined = layers.Concatenate()([layers.Reshape((-1, 2 * model.embedding))(ends), between])
    contexts = layers.Dense(model.units, "tanh", use_bias=False)(layers.Dropout(model.dropout)(joined))
    scores = layers.Dense(1, use_bias=False)(contexts) + _penalty(_used(paths)[..., None])
    code = ops.sum(contexts * ops.softmax(scores, 1), 1)
    return [leaves, paths], layers.Dense(len(config.labels), use_bias=False)(code)


def code2seq(config: Config, precision: str) -> Graph:
    """Alon et al., arXiv:1808.01400. A BiLSTM reads each path, and a decoder spells the label."""
    model = config.recipe.model
    subtokens, parts = _embedded(config, "subtokens", 2, MAX_SUBTOKENS)
    nodes, steps = _embedded(config, "nodes", MAX_LENGTH + 1)
    ends = layers.Reshape((-1, 2 * model.embedding))(ops.sum(parts * _used(subtokens)[..., None], 3))
    joined = layers.Concatenate()([ends, PathReader(model.embedding)(steps, _used(nodes))])
    contexts = layers.Dense(model.units, "tanh", use_bias=False)(layers.Dropout(model.dropout)(joined))
    decoder = LabelDecoder(config.labels, model.embedding, model.units)
    return [subtokens, nodes], decoder(contexts, _used(nodes)[:, :, 0])


def ngrams(config: Config, precision: str) -> Graph:
    """TF-IDF and a linear map. scikit-learn fits it; this form is for export."""
    ids, weights = keras.Input((None,), dtype="int32", name="ngrams"), keras.Input((None,), name="weights")
    size = FIRST_ID + len(config.vocabularies["ngram"])
    tfidf = layers.Embedding(size, 1, name="idf")(ids) * weights[..., None]
    length = ops.sqrt(ops.maximum(ops.sum(tfidf * tfidf, 1), 1e-12))
    margins = (
        ops.sum(layers.Embedding(size, len(config.labels), name="coefficients")(ids) * tfidf, 1) / length
    )
    return [ids, weights], layers.Dense(len(config.labels), name="scale")(margins)


class PathReader(layers.Layer):
    def __init__(self, units: int) -> None:
        super().__init__()
        self.units = units
        self.lstm = layers.Bidirectional(layers.LSTM(units, unroll=True))
        for layer in (self.lstm, self.lstm.forward_layer, self.lstm.backward_layer):
            layer.supports_masking = True  # they obey a mask, but otherwise warn that they do not pass it on

    def build(self, steps_shape: tuple[int, ...]) -> None:
        self.lstm.build((None, *steps_shape[2:]))

    def call(self, steps: Any, used: Any) -> Any:
        """(batch, contexts, nodes, depth) to (batch, contexts, 2 * units)."""
        paths = ops.reshape(steps, (-1, *steps.shape[2:]))
        read = self.lstm(paths, mask=ops.reshape(used, (-1, steps.shape[2])) > 0)
        return ops.reshape(read, (ops.shape(steps)[0], -1, 2 * self.units))


class LabelDecoder(layers.Layer):
    """The log-probability of spelling each label, subtoken by subtoken, so that the search for the best is exact."""

    def __init__(self, labels: Sequence[str], embedding: int, units: int) -> None:
        super().__init__()
        # Nothing is dropped or lower-cased, so that different labels are spelt differently. "" starts and ends.
        spelt = [[*re.findall(r"(?s).[a-z]*", label), ""] for label in labels]
        ids = {
            part: number for number, part in enumerate(sorted({part for parts in spelt for part in parts}))
        }
        self.targets = np.zeros((len(labels), max(map(len, spelt)), len(ids)), "float32")
        for row, parts in zip(self.targets, spelt, strict=True):
            row[range(len(parts)), [ids[part] for part in parts]] = 1
        self.previous = np.pad(self.targets.argmax(-1)[:, :-1], ((0, 0), (1, 0)))
        self.embed = layers.Embedding(len(ids), embedding)
        self.lstm = layers.LSTM(units, return_sequences=True, unroll=True)
        self.query = layers.Dense(units, use_bias=False)
        self.combine = layers.Dense(units, "tanh", use_bias=False)
        self.write = layers.Dense(len(ids), use_bias=False)

    def build(self, contexts_shape: tuple[int, ...]) -> None:
        units = contexts_shape[-1]
        self.embed.build()
        self.lstm.build((None, self.previous.shape[1], self.embed.output_dim))
        for layer, depth in ((self.query, units), (self.combine, 2 * units), (self.write, units)):
            layer.build((None, depth))

    def call(self, contexts: Any, used: Any) -> Any:
        batch, (labels, length), units = ops.shape(contexts)[0], self.previous.shape, contexts.shape[-1]
        mean = ops.sum(contexts * used[..., None], 1) / ops.maximum(ops.sum(used, 1, keepdims=True), 1)
        start = ops.reshape(ops.tile(mean, (1, labels)), (-1, units))
        previous = ops.tile(self.embed(ops.convert_to_tensor(self.previous, "int32")), (batch, 1, 1))
        states = ops.reshape(
            self.lstm(previous, initial_state=[start, start]), (batch, labels * length, units)
        )
        scores = ops.matmul(self.query(states), ops.swapaxes(contexts, 1, 2)) + _penalty(used[:, None])
        attended = ops.matmul(ops.softmax(scores), contexts)
        steps = ops.log_softmax(self.write(self.combine(ops.concatenate([states, attended], -1))))
        return ops.sum(ops.reshape(steps, (batch, labels, -1)) * self.targets.reshape(labels, -1), -1)


def _embedded(config: Config, name: str, *shape: int) -> tuple[Any, Any]:
    ids = keras.Input((None, *shape), dtype="int32", name=name)
    size = FIRST_ID + len(config.vocabularies.get(VOCABULARIES[name], ()))
    return ids, layers.Embedding(size, config.recipe.model.embedding)(ids)


def _used(ids: Any) -> Any:
    return ops.cast(ops.not_equal(ids, PADDING), "float32")


def _penalty(used: Any) -> Any:
    return (used - 1) * 1e4
