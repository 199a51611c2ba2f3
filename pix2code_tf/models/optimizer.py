"""The optimiser, with gradient clipping, and its learning rate."""

import keras

from pix2code_tf.recipes import Schedule


def build_optimizer(schedule: Schedule, replicas: int = 1, kind: str = "rmsprop") -> keras.Optimizer:
    """Keras clips on each replica and then sums, so each gets its share of the limit and of the whole gradient."""
    rate = schedule.learning_rate
    if schedule.decay:
        warm_up = max(1, min(schedule.steps // 10, 300))
        rate = keras.optimizers.schedules.CosineDecay(
            rate / 100, max(1, schedule.steps - warm_up), alpha=0.01, warmup_target=rate, warmup_steps=warm_up
        )
    limit = (
        {"clipvalue": schedule.clip_value} if schedule.clip_value else {"global_clipnorm": schedule.clip_norm}
    )
    clip = {name: value / replicas for name, value in limit.items()}
    if kind == "sgd":
        return keras.optimizers.SGD(rate, momentum=schedule.momentum, **clip)
    if kind == "adam":
        return keras.optimizers.Adam(rate, beta_1=schedule.momentum, beta_2=schedule.rho, **clip)
    return keras.optimizers.RMSprop(
        rate,
        rho=schedule.rho,
        momentum=schedule.momentum,
        epsilon=1e-16,  # Keras 3 adds it under the square root; this is the usual 1e-8 outside it
        **clip,
    )
