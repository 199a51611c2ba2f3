"""Each feature as a Python user calls it. A function here sets up, and returns the work to time.

python -m benchmarks.speed.calls FUNCTION JSON_ARGUMENTS

Each imports only what it needs, as its process's memory is measured.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pix2code_tf import Pix2CodeError
from pix2code_tf.cli.tensorflow import load_tensorflow
from pix2code_tf.files import cores

Work = Callable[[], object]


def sample(model: str, text: bool, warm_up: str, images: list[str]) -> Work:
    from pix2code_tf import Sampler

    sampler = Sampler(model, text=text)
    sampler.sample(warm_up)

    def work() -> None:
        for result in sampler.sample_many(images):
            if isinstance(result, Pix2CodeError):
                raise result
            result.code("gui")

    return work


def decode(images: list[str]) -> Work:
    from pix2code_tf.sampling.images import decode_image

    return lambda: list(ThreadPoolExecutor(cores()).map(lambda image: decode_image(image).size, images))


def compile_files(files: list[str], target: str) -> Work:
    from pix2code_tf.dsl import read_program
    from pix2code_tf.targets import compile_program

    def compile_each(some: Iterable[str]) -> None:
        for file in some:
            compile_program(read_program(Path(file)), target)

    compile_each(files[:1])
    return lambda: compile_each(files)


def synth(kit: str, count: int, out: str) -> Work:
    from pix2code_tf.kits import load_kit
    from pix2code_tf.synth import write_screens

    return lambda: list(write_screens(load_kit(kit), Path(out), count))


def train(recipe: str, out: str) -> Work:
    load_tensorflow()
    from pix2code_tf.training.plan import make_plan
    from pix2code_tf.training.train import train

    return lambda: train(make_plan(recipe), Path(out))


def export(run: str, out: str) -> Work:
    load_tensorflow()
    from pix2code_tf.training.train import export_run

    return lambda: export_run(Path(run), Path(out))


def evaluate(folder: str, model: str) -> Work:
    from pix2code_tf import Sampler
    from pix2code_tf.evaluation.scores import evaluate

    sampler = Sampler(model, text=False)
    return lambda: evaluate(folder, sampler)


def evaluate_pages(folder: str, model: str) -> Work:
    from pix2code_tf import Sampler
    from pix2code_tf.evaluation.fidelity import measure_fidelity

    sampler = Sampler(model)
    return lambda: measure_fidelity(folder, sampler)


def snapshot_render(files: list[str]) -> Work:
    from pix2code_tf.snapshot.pictures import draw
    from pix2code_tf.snapshot.source import read_source

    return lambda: [image.size for image in draw([read_source(Path(file)) for file in files], "reformatted")]


def snapshot_train(folder: str, steps: int, out: str) -> Work:
    load_tensorflow()
    from pix2code_tf.snapshot.recipe import load_recipe
    from pix2code_tf.snapshot.task import read_task
    from pix2code_tf.training.code import train_classifier

    recipe = load_recipe("default").changed(steps=steps)
    return lambda: train_classifier(read_task(Path(folder), sys.exit), recipe, Path(out))


def snapshot_predict(files: list[str], model: str) -> Work:
    from pix2code_tf.snapshot.classifier import Classifier
    from pix2code_tf.snapshot.source import read_source

    classifier = Classifier(model)
    return lambda: classifier.predict([read_source(Path(file)) for file in files])


if __name__ == "__main__":
    work = globals()[sys.argv[1]](*json.loads(sys.argv[2]))
    began = time.perf_counter()
    work()
    print(time.perf_counter() - began)
