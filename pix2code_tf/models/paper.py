"""The network of pix2code (Beltramelli 2017, arXiv:1705.07962): 109,824,307 parameters with 19 tokens."""

import keras
from keras import layers, ops

from pix2code_tf.models.geometry import Tensor
from pix2code_tf.models.losses import token_loss
from pix2code_tf.models.network import Tensors
from pix2code_tf.recipes import PAPER_WINDOW as WINDOW


class PaperNetwork:
    def __init__(self, size: tuple[int, int], tokens: int) -> None:
        image = keras.Input((size[1], size[0], 3), dtype="uint8", name="image")
        x = layers.Rescaling(1 / 255)(image)
        for block, width in enumerate((32, 64, 128), 1):
            for conv in (1, 2):
                x = layers.Conv2D(width, 3, activation="relu", name=f"block{block}_conv{conv}")(x)
            x = layers.Dropout(0.25)(layers.MaxPooling2D()(x))
        x = layers.Flatten()(x)
        for dense in (1, 2):
            x = layers.Dropout(0.3)(layers.Dense(1024, activation="relu", name=f"dense{dense}")(x))
        self.vision = keras.Model(image, x, name="vision")

        context, window = keras.Input((1024,)), keras.Input((WINDOW,), dtype="int32", name="tokens")
        x = ops.one_hot(window, tokens)
        for lstm in (1, 2):
            x = layers.LSTM(128, dropout=0.1, return_sequences=True, name=f"language{lstm}")(x)
        x = layers.Concatenate()([layers.RepeatVector(WINDOW)(context), x])
        x = layers.LSTM(512, dropout=0.1, return_sequences=True, name="decoder1")(x)
        x = layers.LSTM(512, dropout=0.1, name="decoder2")(x)
        x = layers.Dense(tokens, activation="log_softmax", name="write")(x)
        self.language = keras.Model([context, window], x, name="language")

        outputs = {"tokens": self.language([self.vision(image), window])}
        self.model = keras.Model({"image": image, "tokens": window}, outputs, name="paper")

    def loss(self, batch: Tensors, outputs: Tensors) -> dict[str, Tensor]:
        return {"token": token_loss(outputs["tokens"], batch["labels"][:, -1])}

    def encode(self, image: Tensor) -> dict[str, Tensor]:
        context = self.vision(image)
        # The state is the window, which starts as padding (token 0). This network calls no screen foreign.
        return {"context": context, "state": context[:, :WINDOW] * 0, "familiar": context[:, :1] * 0 + 1}

    def step(self, context: Tensor, state: Tensor, token: Tensor) -> dict[str, Tensor]:
        window = ops.concatenate([state[:, 1:], ops.cast(token, "float32")[:, None]], axis=1)
        scores = self.language([context, ops.cast(window, "int32")])
        return {"next_state": window, "scores": scores, "boxes": ops.stack([scores * 0] * 4, axis=-1)}
