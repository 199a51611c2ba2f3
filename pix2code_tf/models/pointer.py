"""The default network: the paper's CNN and two LSTM pairs, with attention that points at each leaf in turn.

The CNN's dense head finds candidate leaves. The first LSTM pair reads the tokens so far and points at the next
unread leaf; the second sees that leaf, and writes its name or the braces that must come before it.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import prod

import keras
import numpy as np
from keras import layers, ops

from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.dsl.tokens import END
from pix2code_tf.kits import Kit
from pix2code_tf.models.attention import RELATIONS, Pointer, Relate
from pix2code_tf.models.candidates import Candidates
from pix2code_tf.models.geometry import Tensor
from pix2code_tf.models.losses import dense_loss, sequence_loss
from pix2code_tf.models.network import Tensors
from pix2code_tf.models.vision import build_vision
from pix2code_tf.recipes import Architecture
from pix2code_tf.sampling.finds import CELL


class Progress(keras.layers.Layer):
    """In training, where reading stands at each position, from the number of leaves that came before it."""

    def call(self, read: Tensor, leaves: Tensor, scores: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        slots = ops.arange(ops.shape(scores)[1], dtype="int32")  # slot n holds the nth leaf
        count = ops.sum(ops.cast(leaves[..., 2] > leaves[..., 0], "int32"), axis=1)[:, None, None]
        read = read[..., None]
        last, unread = ops.equal(slots, read), ops.logical_or(slots > read, ops.equal(slots, 0))
        following = ops.equal(slots, ops.where(read < count, read + 1, 0))
        return ops.cast(last, "float32"), ops.cast(unread, "float32"), ops.cast(following, "float32")


class PointerNetwork:
    def __init__(self, architecture: Architecture, kit: Kit, precision: str = "float32") -> None:
        tokens = vocabulary(kit.grammar, punctuated=False)
        self.units = units = architecture.units
        self.grid = columns, rows = architecture.size[0] // CELL, architecture.size[1] // CELL
        self.extent = np.array([columns, rows] * 2, "float32")
        self.leaf_tokens = np.eye(len(tokens), dtype="float32")[[tokens.index(kind) for kind in kit.leaves]]
        self.is_leaf = self.leaf_tokens.sum(axis=0)
        self.is_end = np.array([token == END for token in tokens], "float32")
        self.is_container = np.array([token in kit.grammar.rules for token in tokens], "float32")

        self.vision = build_vision(architecture.size, architecture.widths, len(kit.leaves), precision)
        self.candidates = Candidates(
            columns, rows, architecture.candidates, autocast=False, name="candidates"
        )
        self.relate = Relate(columns, rows, units, name="relate")
        unit = keras.initializers.RandomNormal(stddev=1.0)
        self.embed = layers.Embedding(len(tokens), 32, embeddings_initializer=unit, name="embed")
        self.language = [layers.LSTM(units, return_sequences=True, name=f"language{n}") for n in (1, 2)]
        self.pointer = Pointer(name="pointer")
        self.decoder = [layers.LSTM(units, return_sequences=True, name=f"decoder{n}") for n in (1, 2)]
        self.mix = layers.Dense(2 * units, activation="relu", name="mix")
        self.write = layers.Dense(len(tokens), name="write")
        self.reach = layers.Dense(4, kernel_initializer="zeros", name="reach")
        self.model = self._build()

        slots = self.candidates.count + 1
        self.context_shapes = {
            "features": (slots, units),
            "relations": (slots, slots * RELATIONS),
            "boxes": (slots, 4),
            "scores": (slots,),
            "classes": (slots, len(kit.leaves)),
        }
        self.state_shapes = {
            "memory": (8, units),
            "last": (1, slots),
            "unread": (1, slots),
            "pointed": (1, slots),
        }
        first = np.eye(slots)[0]
        self.first_state = np.concatenate(
            [np.zeros(8 * units), first, np.ones(slots), first], dtype="float32"
        )

    def _build(self) -> keras.Model:
        inputs = {
            "image": keras.Input(self.vision.input_shape[1:], dtype="uint8", name="image"),
            "tokens": keras.Input((None,), dtype="int32", name="tokens"),
            "read": keras.Input((None,), dtype="int32", name="read"),
            "leaves": keras.Input((None, 4), name="leaves"),
        }
        seen = self.vision(inputs["image"])
        context = self.relate(
            self.candidates(seen["features"], seen["cells"], inputs["leaves"] * self.extent)
        )
        last, unread, following = Progress(name="progress")(
            inputs["read"], inputs["leaves"], context["scores"]
        )
        outputs = self._decode(
            context, inputs["tokens"], last, unread, lambda _: following, lambda lstm, x: lstm(x)
        )
        return keras.Model(
            inputs, outputs | {"cells": seen["cells"], "familiar": seen["familiar"]}, name="pix2code"
        )

    def _decode(
        self,
        context: Tensors,
        tokens: Tensor,
        last: Tensor,
        unread: Tensor,
        choose: Callable[[Tensor], Tensor],
        recur: Callable[[layers.LSTM, Tensor], Tensor],
    ) -> dict[str, Tensor]:
        """Training runs this on a window, pointing at the true leaves; sampling, on one token at a time."""

        def run(pair: Sequence[layers.LSTM], x: Tensor) -> Tensor:
            first = recur(pair[0], x)
            return first + recur(pair[1], first)

        x = ops.concatenate([self.embed(tokens), ops.matmul(last, context["features"])], axis=-1)
        language = run(self.language, x)  # (batch, time, units)
        pointer, layout = self.pointer(language, context, last, unread)
        pointed = choose(pointer)  # (batch, time, slots), one-hot
        layout = ops.matmul(ops.expand_dims(pointed, 2), layout)[:, :, 0]
        x = ops.concatenate([language, ops.matmul(pointed, context["features"]), layout], axis=-1)
        x = self.mix(ops.concatenate([run(self.decoder, x), x], axis=-1))
        classes = ops.matmul(ops.matmul(pointed, context["classes"]), self.leaf_tokens)
        leaf = ops.matmul(pointed, context["boxes"])
        return {
            "tokens": ops.log_softmax(self.write(x) + classes),
            "pointer": ops.sum(pointer * pointed, axis=-1),
            "pointed": pointed,
            "leaf": leaf,
            "container": leaf + 8 * self.reach(x),  # measured from its first leaf
        }

    def loss(self, batch: Tensors, outputs: Tensors) -> dict[str, Tensor]:
        classes = ops.take(self.leaf_tokens.T, batch["kinds"], axis=0)
        containers = ops.take(self.is_container, batch["labels"])
        familiar = ops.binary_crossentropy(batch["familiar"], outputs["familiar"][:, 0], from_logits=True)
        dense = dense_loss(outputs["cells"], batch["leaves"] * self.extent, classes, *self.grid)
        sequence = sequence_loss(
            outputs, batch["labels"], batch["scored"], batch["boxes"] * self.extent, containers
        )
        # What a foreign screen holds is unknown, not nothing: it teaches only that it is foreign.
        return {name: part * batch["familiar"] for name, part in (dense | sequence).items()} | {
            "familiar": familiar / 2
        }

    def encode(self, image: Tensor) -> dict[str, Tensor]:
        seen = self.vision(image)
        return self.begin(seen, self.candidates(seen["features"], seen["cells"]))

    def begin(self, seen: Tensors, candidates: Tensors) -> dict[str, Tensor]:
        context = self.relate(candidates)
        return {
            "context": _pack(context, self.context_shapes),
            "state": seen["familiar"] * 0 + self.first_state,
            "familiar": ops.sigmoid(seen["familiar"]),
        }

    def step(self, context: Tensor, state: Tensor, token: Tensor) -> dict[str, Tensor]:
        before = _unpack(state, self.state_shapes)
        was_leaf = ops.take(self.is_leaf, token)[:, None, None]
        last = was_leaf * before["pointed"] + (1 - was_leaf) * before["last"]
        slots = np.arange(last.shape[-1], dtype="int32")
        unread = before["unread"] * (1 - last * (slots > 0).astype("float32"))
        memory: list[Tensor] = []

        def recur(lstm: layers.LSTM, x: Tensor) -> Tensor:
            output, states = lstm.cell(x[:, 0], [before["memory"][:, len(memory) + n] for n in (0, 1)])
            memory.extend(states)
            return output[:, None]

        def choose(pointer: Tensor) -> Tensor:
            best = ops.top_k(pointer, 1)[1]  # Keras's argmax uses an op that LiteRT lacks
            return ops.cast(ops.equal(best, slots), "float32")

        out = self._decode(_unpack(context, self.context_shapes), token[:, None], last, unread, choose, recur)
        after = {
            "memory": ops.stack(memory, axis=1),
            "last": last,
            "unread": unread,
            "pointed": out["pointed"],
        }
        boxes = out["leaf"] * self.is_leaf[:, None] + out["container"] * self.is_container[:, None]
        return {
            "next_state": _pack(after, self.state_shapes),
            "scores": out["tokens"][:, 0] + out["pointer"] * (self.is_leaf + self.is_end),
            "boxes": boxes / self.extent,
        }


def _pack(parts: Tensors, shapes: Mapping[str, tuple[int, ...]]) -> Tensor:
    """One flat vector an example, so that a client passes it along without knowing what is in it."""
    return ops.concatenate(
        [ops.reshape(parts[name], (-1, prod(shape))) for name, shape in shapes.items()], axis=1
    )


def _unpack(packed: Tensor, shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Tensor]:
    ends = accumulate(map(prod, shapes.values()))
    return {
        name: ops.reshape(packed[:, end - prod(shape) : end], (-1, *shape))
        for (name, shape), end in zip(shapes.items(), ends, strict=True)
    }
