"""Run a recipe that needs no --data on Keras's JAX backend, for a GPU machine that has no TensorFlow (Linux only).

KERAS_BACKEND=jax python scripts/train_on_jax.py RECIPE RUN [WORKERS]

The examples, network, loss and optimiser are those of `pix2code train`; only the loop differs, and no TensorBoard
log is written. It resumes from RUN's checkpoint. `pix2code export RUN --out MODEL` then makes the model.
"""

import mmap
import multiprocessing
import sys
import time
from itertools import count, islice
from pathlib import Path

import jax
import keras
import numpy as np

from pix2code_tf.data.generated import Generator
from pix2code_tf.data.stream import MixedStream
from pix2code_tf.data.windows import Windows
from pix2code_tf.files import cores
from pix2code_tf.models import build_network
from pix2code_tf.models.optimizer import build_optimizer
from pix2code_tf.models.weights import read_arrays
from pix2code_tf.training import checkpoint, runs
from pix2code_tf.training.plan import Plan, make_plan

SLOTS = 16  # batches that each worker may be ahead by


def produce(
    plan: Plan, first: int, worker: int, workers: int, images: np.ndarray, queue: multiprocessing.Queue
) -> None:
    """Pixels go through shared memory, and the rest through `queue`, padded to one shape so that JAX compiles once."""
    recipe, schedule = plan.recipe, plan.recipe.training
    windows = Windows.of(recipe, plan.kit)
    generator = Generator(plan.kit, recipe.model.size, recipe.data.foreign)
    length = schedule.checkpoint_every * schedule.batch // workers
    stream = MixedStream(generator, recipe.data, length, (schedule.seed, worker), map)
    examples = (example for n in count(first) for example in islice(stream.round(n, True, None, ()), length))
    cuts = (window for example in examples for window in windows.all(example))
    lengths = dict.fromkeys(("tokens", "read", "labels", "boxes", "scored"), recipe.data.window)
    lengths |= dict.fromkeys(("leaves", "kinds"), recipe.model.candidates + 1)
    for number in count():
        slot, batch = number % len(images), list(islice(cuts, schedule.batch))
        np.stack([cut["image"] for cut in batch], out=images[slot])
        arrays = {"familiar": np.array([cut["familiar"] for cut in batch])}
        for name, longest in lengths.items():
            arrays[name] = np.zeros((len(batch), longest, *batch[0][name].shape[1:]), batch[0][name].dtype)
            for row, cut in zip(arrays[name], batch, strict=True):
                row[: len(cut[name])] = cut[name]
        queue.put((slot, arrays))


def start_workers(plan: Plan, first: int, workers: int):
    width, height = plan.recipe.model.size
    shape = (workers, SLOTS + 4, plan.recipe.training.batch, height, width, 3)  # a few more, still in use
    images = np.frombuffer(mmap.mmap(-1, int(np.prod(shape))), "uint8").reshape(shape)
    fork = multiprocessing.get_context("fork")
    queues = [fork.Queue(SLOTS) for _ in range(workers)]
    for worker, queue in enumerate(queues):
        fork.Process(
            target=produce, args=(plan, first, worker, workers, images[worker], queue), daemon=True
        ).start()

    def batches():
        while True:
            for worker, queue in enumerate(queues):
                slot, arrays = queue.get(timeout=120)
                yield arrays | {"image": images[worker, slot]}

    return batches()


def train(plan: Plan, run: Path, workers: int) -> None:
    recipe, schedule = plan.recipe, plan.recipe.training
    saved = run / checkpoint.CHECKPOINT
    first = int(read_arrays(saved)["state/0"]) // schedule.checkpoint_every if saved.exists() else 0
    batches = start_workers(plan, first, workers)  # forked before JAX starts its threads
    keras.utils.set_random_seed(schedule.seed)
    network = build_network(recipe.model, plan.kit, "mixed_bfloat16")
    model, optimizer = network.model, build_optimizer(schedule)
    optimizer.build(model.trainable_variables)

    seeds = [variable.value for variable in model.non_trainable_variables]  # unused: it has no dropout

    def loss(weights, batch):
        outputs, _ = model.stateless_call(
            weights, seeds, {name: batch[name] for name in model.input}, training=True
        )
        parts = {name: part.mean() for name, part in network.loss(batch, outputs).items()}
        return sum(parts.values()), parts

    @jax.jit
    def step(weights, state, batch):
        gradients, parts = jax.grad(loss, has_aux=True)(weights, batch)
        return *optimizer.stateless_apply(state, gradients, weights), parts

    with runs.claim(run, runs.manifest(plan, recipe, None), chief=True):
        done = checkpoint.restore(run, model, optimizer)
        weights, state = (
            [v.value for v in group] for group in (model.trainable_variables, optimizer.variables)
        )
        for start in range(done, schedule.steps, schedule.checkpoint_every):
            began, history = time.perf_counter(), []
            for batch in islice(batches, min(schedule.checkpoint_every, schedule.steps - start)):
                weights, state, parts = step(weights, state, batch)
                history.append(parts)
                jax.block_until_ready(history[-2:][0])  # a slot must not be reused before it is read
            for variable, value in zip(
                [*model.trainable_variables, *optimizer.variables], weights + state, strict=True
            ):
                variable.assign(value)
            checkpoint.save(run, model, optimizer)
            history = jax.device_get(history)
            losses = " ".join(
                f"{name} {np.mean([parts[name] for parts in history]):.4f}" for name in history[0]
            )
            print(f"step {start + len(history)} ({time.perf_counter() - began:.1f} s): {losses}", flush=True)
        held_out = Generator(plan.kit, recipe.model.size, foreign=0, held_out=True)
        runs.write_validation(run, list(map(held_out, range(recipe.data.validation_screens))))


if __name__ == "__main__":
    train(make_plan(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else cores())
