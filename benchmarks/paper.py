"""Time a few batches and tokens of the paper's recipe, and scale them up. Prints JSON.

python -m benchmarks.paper PAIRS_DIR
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from pix2code_tf.cli.tensorflow import load_tensorflow
from pix2code_tf.training.plan import make_plan


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    work()  # tracing is not timed
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(data: Path) -> dict[str, float]:
    plan = make_plan("paper", data=data)
    load_tensorflow()
    from pix2code_tf.data.folder import PairFolder
    from pix2code_tf.models import build_network
    from pix2code_tf.training.devices import Devices
    from pix2code_tf.training.feeding import EpochFeed
    from pix2code_tf.training.trainer import Trainer

    recipe, devices = plan.recipe, Devices.find()
    folder = PairFolder(data, plan.kit, recipe.model)
    feed = EpochFeed(recipe, plan.kit, folder, range(len(folder.pairs)))
    with devices.strategy.scope():
        network = build_network(recipe.model, plan.kit)
    trainer = Trainer(devices, network.model, network.loss, recipe.training)
    batches = iter(feed(0, devices.input_context))
    batch = median_seconds(lambda: float(trainer.step(batches)["total"]), 5)

    # The paper's sampler calls `predict` on the whole network, CNN included, for each token.
    model = build_network(recipe.model, plan.kit).model
    inputs = {"image": folder.example(0).image[None], "tokens": np.zeros((1, recipe.data.window), "int32")}
    token = median_seconds(lambda: model.predict(inputs, verbose=0), 20)
    compiled = median_seconds(lambda: model.predict_on_batch(inputs), 20)
    windows = float(feed.counts.mean())
    return {
        "batch": batch,
        "training_per_pair": batch * windows * recipe.training.epochs / recipe.training.batch,
        "token": token,
        "screenshot": token * (windows - 1),
        "screenshot_compiled": compiled * (windows - 1),
    }


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
