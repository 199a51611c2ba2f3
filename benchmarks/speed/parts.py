"""The parts of the table, which need no public data."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.speed import calls
from benchmarks.speed.bench import CLI, HTTP, PYTHON, Bench, busy_share, row
from benchmarks.speed.inputs import write_recipe
from benchmarks.speed.timing import Timed, call, cli, http, median, python
from pix2code_tf.files import cores, read_text

_USUAL = {"ios": 10, "ui": 1}  # screenshots
_STEPS = {"ios": 20, "ui": 10}
_ROUND = 50  # steps between checkpoints, so that a short run has several rounds
_HEAVY = {"numpy", "PIL", "cv2", "jinja2", "ai_edge_litert", "onnxruntime", "tensorflow", "keras", "fastapi"}
_IMPORTS_OF_HELP = """
import sys
from pix2code_tf.cli import main
main(["--help"], standalone_mode=False)
print(*sys.modules)
"""


def help_(bench: Bench) -> None:
    row("`--help`", CLI, "", median(3, lambda: cli("--help")))
    heavy = _HEAVY & set(python("-c", _IMPORTS_OF_HELP).output.splitlines()[-1].split())
    bench.notes.append(f"`--help` imports {', '.join(sorted(heavy)) or 'nothing heavy'}.")


def _sampling(
    model: str, text: bool, images: Callable[[int], Sequence[Path]]
) -> dict[str, Callable[[int], Timed]]:
    def request(image: Path) -> dict[str, Any]:
        return {"content": image.read_bytes(), "params": {"model": model, "text": text}}

    return {
        CLI: lambda n: cli("sample", "--model", model, *["--no-text"] * (not text), *images(n)),
        PYTHON: lambda n: call(calls.sample, model, text, images(1)[0], images(n)),
        HTTP: lambda n: http("/api/sample", request(images(1)[0]), list(map(request, images(n)))),
    }


def sample(bench: Bench) -> None:
    inputs = bench.inputs
    usual = {"ios": inputs.phone((750, 1334)), "ui": inputs.page(1)}
    retina = {"ios": inputs.phone((1170, 2532)), "ui": inputs.page(1, scale=2)}
    for model, text in product(_USUAL, (False, True)):
        what = f"`sample --model {model}{'' if text else ' --no-text'}`"
        row(what, CLI, "one screenshot, cold", _sampling(model, text, lambda _, m=model: [usual[m]])[CLI](1))
        interfaces = _sampling(model, text, partial(inputs.screenshots, model))
        bench.rows(what, bench.size(_USUAL[model] / (2 if text else 1)), "screenshots", interfaces)
    for model, image in retina.items():
        for interface, measure in _sampling(model, True, lambda _, i=image: [i]).items():
            row(f"`sample --model {model}`", interface, "one Retina capture", measure(1))
    bench.rows(
        "`sample --model ui`",
        1,
        "page length, in 1280x800 windows",
        _sampling("ui", True, lambda n: [inputs.page(n)]),
    )


def decode(bench: Bench) -> None:
    images = bench.inputs.screenshots("ios", 10 * bench.size(_USUAL["ios"]))
    decoding, sampling = call(calls.decode, images), call(calls.sample, "ios", False, images[0], images)
    row(f"only decoding, on {cores()} cores", PYTHON, f"screenshots: {len(images)}", decoding)
    bench.notes.append(
        f"`sample --model ios --no-text` takes {sampling.seconds / decoding.seconds:.1f}x as long as only decoding."
    )


def memory(bench: Bench) -> None:
    image, folder = bench.inputs.phone((188, 334)).read_bytes(), bench.new_path()  # small, to save time
    size = bench.size(1000)
    names = [f"screen-{number}.png" for number in range(10 * size)]
    folder.mkdir()
    for name in names:
        (folder / name).write_bytes(image)

    def measure(n: int) -> Timed:
        return cli("sample", "--model", "ios", "--no-text", *names[:n], cwd=folder)

    bench.rows("`sample --model ios --no-text`", size, "small screenshots", {CLI: measure})


def _compiling(target: str, files: Callable[[int], Sequence[Path]]) -> dict[str, Callable[[int], Timed]]:
    def request(file: Path) -> dict[str, Any]:
        return {"json": {"program": read_text(file), "target": target}}

    return {
        CLI: lambda n: cli("compile", "--to", target, *files(n)),
        PYTHON: lambda n: call(calls.compile_files, files(n), target),
        HTTP: lambda n: http("/api/compile", request(files(1)[0]), list(map(request, files(n)))),
    }


def compile_(bench: Bench) -> None:
    inputs = bench.inputs
    interfaces = _compiling("swiftui", partial(inputs.programs, "ios"))
    bench.rows("`compile --to swiftui`", bench.size(_USUAL["ios"]), "programs", interfaces)
    bench.rows(
        "`compile --to react`",
        1,
        "program length, in pages",
        _compiling("react", lambda n: [inputs.long_program(n)]),
    )


def synth(bench: Bench) -> None:
    for kit, usual in _USUAL.items():
        interfaces = {
            CLI: lambda n, kit=kit: cli("synth", kit, "--count", n, "--out", bench.new_path()),
            PYTHON: lambda n, kit=kit: call(calls.synth, kit, n, bench.new_path()),
        }
        bench.rows(f"`synth {kit}`", bench.size(usual), "screens", interfaces, slow=kit == "ui")


def _recipe(bench: Bench, name: str, steps: int) -> Path:
    """It has a validation screen for each step, so that export's work grows alike."""
    return write_recipe(bench.new_path(".toml"), name, steps, max(steps, 4), _ROUND)


def _trained(bench: Bench, name: str, steps: int) -> tuple[Timed, Path]:
    """Each run is made once, for the parts that time it and those that use it."""
    if (name, steps) not in bench.runs:
        run = bench.new_path()
        if name == "snapshot":
            arguments = ("snapshot", "train", _java(bench, steps), "--steps", steps)
        else:
            arguments = ("train", _recipe(bench, name, steps))
        bench.runs[name, steps] = cli(*arguments, "--out", run), run
    return bench.runs[name, steps]


def train(bench: Bench) -> None:
    for name in _STEPS if bench.full else ["ios"]:
        steps = bench.size(_STEPS[name])
        interfaces = {
            CLI: lambda n, name=name: _trained(bench, name, n)[0],
            PYTHON: lambda n, name=name: call(calls.train, _recipe(bench, name, n), bench.new_path()),
        }
        bench.rows(f"`train {name}`, export included", steps, "steps", interfaces, slow=True)
        busy = busy_share(_trained(bench, name, 10 * steps)[1])
        bench.notes.append(f"The input pipeline keeps `train {name}` busy for {busy:.1%} of the time.")


def export(bench: Bench) -> None:
    interfaces = {
        CLI: lambda n: cli("export", _trained(bench, "ios", n)[1], "--out", bench.new_path()),
        PYTHON: lambda n: call(calls.export, _trained(bench, "ios", n)[1], bench.new_path()),
    }
    bench.rows("`export`", bench.size(_STEPS["ios"]), "validation screens", interfaces, slow=True)


def evaluate(bench: Bench) -> None:
    for kit in _USUAL if bench.full else ["ios"]:
        function = calls.evaluate_pages if kit == "ui" else calls.evaluate
        interfaces = {
            CLI: lambda n, kit=kit: cli("evaluate", bench.inputs.pairs(kit, n), "--model", kit),
            PYTHON: lambda n, kit=kit, f=function: call(f, bench.inputs.pairs(kit, n), kit),
        }
        bench.rows(f"`evaluate --model {kit}`", bench.size(_USUAL[kit]), "pairs", interfaces)


def _java(bench: Bench, steps: int) -> Path:
    return bench.inputs.java(10 * steps)


def snapshot(bench: Bench) -> None:
    def files(n: int) -> list[Path]:
        return sorted(bench.inputs.java(n).rglob("*.java"))

    size = bench.size(10)
    rendering = {
        CLI: lambda n: cli("snapshot", "render", "--as", "reformatted", "--out", bench.new_path(), *files(n)),
        PYTHON: lambda n: call(calls.snapshot_render, files(n)),
    }
    bench.rows("`snapshot render`", size, "files", rendering)
    training = {
        CLI: lambda n: _trained(bench, "snapshot", n)[0],
        PYTHON: lambda n: call(calls.snapshot_train, _java(bench, n), n, bench.new_path()),
    }
    bench.rows(
        "`snapshot train`, export included", size, "steps, with 10 files for each", training, slow=True
    )
    model = _trained(bench, "snapshot", size)[1]
    predicting = {
        CLI: lambda n: cli("snapshot", "predict", "--model", model, *files(n)),
        PYTHON: lambda n: call(calls.snapshot_predict, files(n), model),
    }
    bench.rows("`snapshot predict`", 10 * size, "files", predicting)


PARTS = {
    part.__name__.rstrip("_"): part
    for part in (help_, sample, decode, memory, compile_, synth, train, export, evaluate, snapshot)
}
