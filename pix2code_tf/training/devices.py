"""Where training runs: on all GPUs or else the CPU, and on several machines when TF_CONFIG is set."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tensorflow as tf

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.recipes import Schedule


@dataclass(frozen=True)
class Devices:
    strategy: tf.distribute.Strategy
    workers: int = 1
    chief: bool = True  # only the chief writes files

    @classmethod
    def find(cls) -> "Devices":
        if not os.environ.get("TF_CONFIG"):
            devices = tf.config.list_logical_devices("GPU") or tf.config.list_logical_devices("CPU")
            return cls(tf.distribute.MirroredStrategy([device.name for device in devices]))
        try:
            cluster = json.loads(os.environ["TF_CONFIG"])["cluster"]
            strategy = tf.distribute.MultiWorkerMirroredStrategy()
        except (ValueError, KeyError, TypeError) as error:
            raise Pix2CodeError(f'TF_CONFIG needs JSON with a "cluster" and a "task" ({error!r})') from None
        workers = len(cluster.get("worker", ())) + len(cluster.get("chief", ()))
        return cls(strategy, workers, strategy.extended.should_checkpoint)

    @property
    def replicas(self) -> int:
        return self.strategy.num_replicas_in_sync

    @property
    def kind(self) -> str:
        return tf.DeviceSpec.from_string(self.strategy.extended.worker_devices[0]).device_type

    @property
    def precision(self) -> str:
        """Convolutions run twice as fast in bfloat16 on a CPU that has it, and far slower on one that does not."""
        cpu = Path("/proc/cpuinfo")
        native = self.kind == "CPU" and cpu.exists() and b"avx512_bf16" in cpu.read_bytes()
        return "mixed_bfloat16" if native else "float32"

    @property
    def input_context(self) -> tf.distribute.InputContext:
        """Which share of the data this worker makes."""
        ids = self.strategy.experimental_distribute_values_from_function(lambda c: c.replica_id_in_sync_group)
        here = self.strategy.experimental_local_results(ids)
        return tf.distribute.InputContext(self.workers, int(here[0]) // len(here), self.replicas)

    def spread(self, shares: Sequence[Any]) -> Any:
        """Hand a batch to each of this worker's replicas.

        `distribute_datasets_from_function` would add an iterator whose autotuning cannot be turned off, and
        waiting for that thread to end stalls training for up to a minute at each checkpoint.
        """
        return self.strategy.experimental_distribute_values_from_function(
            lambda context: shares[context.replica_id_in_sync_group % len(shares)]
        )

    def check_batch(self, batch: int) -> None:
        if batch % self.replicas:
            raise Pix2CodeError(
                f"a batch of {batch} cannot be split over {self.replicas} devices. "
                f"Set 'batch' in the recipe to a multiple of {self.replicas}."
            )

    def agree_on(self, number: int) -> bool:
        """Whether every worker has this number. All of them must ask."""
        each = self.strategy.run(lambda: tf.constant([number], tf.int64))
        return bool(tf.reduce_all(self.strategy.gather(each, axis=0) == number))

    def __str__(self) -> str:
        workers = f" on {self.workers} workers" if self.workers > 1 else ""
        return f"{self.replicas} x {self.kind}{workers} ({type(self.strategy).__name__})"


def batch_shape(schedule: Schedule, context: tf.distribute.InputContext) -> tuple[int, int]:
    """The size of a replica's batch, and how many of them this worker needs for a round."""
    replicas_here = context.num_replicas_in_sync // context.num_input_pipelines
    return context.get_per_replica_batch_size(schedule.batch), schedule.checkpoint_every * replicas_here
