"""Install the work tree as users would, into new environments outside it, and use each. Needs git and uv.

python scripts/check_install.py [CHECK]... [--oldest PYTHON] [--newest PYTHON]
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = {"pix2code_tf": "", "pipelines": "pix2code_tf/", "saved_models": "pix2code_tf/"}  # and where to
WORDS = {"ui": "Save changes", "ios": "Autoplay", "android": "Vibrate", "web": "Welcome back"}  # in examples
BRIEF = 'format = 1\nkit = "ios"\ndata.validation_screens = 4\ntraining = {steps = 2, batch = 2}\n'
# A Python path or an active environment of the caller's must not stand in for what is installed.
CLEAN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise click.ClickException(otherwise)


def run(folder: Path, *command: str | Path, fails: bool = False) -> str:
    """Its results, or its messages if it `fails` as it should."""
    done = subprocess.run(command, cwd=folder, env=CLEAN, capture_output=True, encoding="utf-8")
    is_right = bool(done.returncode) == fails and "Traceback" not in done.stderr
    expect(is_right, f"{' '.join(map(str, command))}\n{done.stderr[-3000:]}")
    return done.stderr if fails else done.stdout


@dataclass
class Source:
    """The work tree, uncommitted changes included, as a repository and as a wheel."""

    folder: Path
    oldest: str
    newest: str

    @cached_property
    def files(self) -> list[str]:
        listed = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [name for name in listed.split("\0") if (ROOT / name).is_file()]

    @cached_property
    def repository(self) -> Path:
        copy = self.folder / "repository"
        for name in self.files:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
        git = ("git", "-c", "user.name=check", "-c", "user.email=", "-c", "commit.gpgsign=false")
        for words in (["init"], ["add", "."], ["commit", "-m", "The work tree"]):
            run(copy, *git, *words)
        return copy

    @cached_property
    def wheel(self) -> Path:
        """Built by way of a source archive, which is so checked too."""
        run(self.repository, "uv", "build", "--python", self.oldest, "--out-dir", self.folder / "dist")
        return next(self.folder.glob("dist/*.whl"))

    @property
    def metadata(self) -> Distribution:
        folders = zipfile.Path(self.wheel).iterdir()
        return PathDistribution(next(path for path in folders if path.name.endswith(".dist-info")))

    def requirement(self, way: str, extra: str = "") -> str:
        url = self.wheel.as_uri() if way == "wheel" else f"git+{self.repository.as_uri()}"
        return f"{self.metadata.name}{extra} @ {url}"


class Environment:
    def __init__(self, folder: Path, installer: str, python: str) -> None:
        self.folder, self.installer = folder, installer
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run(folder, "uv", "venv", "--python", python, *["--seed"] * (installer == "pip"), "venv")
        shutil.copytree(ROOT / "pix2code_tf/app/examples", folder / "shots")

    def install(self, *arguments: str) -> None:
        if self.installer == "pip":
            run(self.folder, self.programs / "pip", "install", "--no-compile", *arguments)
        else:
            run(self.folder, "uv", "pip", "install", "--python", "venv", *arguments)

    def pix2code(self, line: str, fails: bool = False) -> str:
        return run(self.folder, self.programs / "pix2code", *line.split(), fails=fails)

    def samples(self) -> None:
        for model, words in WORDS.items():
            code = self.pix2code(f"sample shots/{model}.png --model {model} --to swiftui")
            expect(words in code, f"the {model} model did not read {words!r}")

    def lacks(self, extra: str, line: str) -> None:
        message = self.pix2code(line, fails=True)
        expect(f'pip install ".[{extra}]"' in message, f"`{line}` does not ask for [{extra}]: {message}")

    def is_base(self) -> None:
        installed = run(self.folder, "uv", "pip", "freeze", "--python", "venv")
        expect(not re.search("^(tensorflow|keras)", installed, re.M), "the base install has TensorFlow")
        self.samples()
        self.lacks("app", "serve")
        self.lacks("snapshot", "snapshot render Sort.java")
        for line in ("train ios", "synth ios --out s", "synth ui --out s", "evaluate shots --model ui"):
            self.lacks("train", line)

    def serves(self) -> None:
        command = [self.programs / "pix2code", "serve", "--port", "0"]
        with subprocess.Popen(
            command, cwd=self.folder, env=CLEAN, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                address = next(
                    (m[0] for line in server.stderr if (m := re.search(r"http://\S+", line))), None
                )
                expect(address, "serve did not start")
                fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
                expect(b"import" in fetch(f"{address}page.js").read(), "the page's script is missing")
                answer = json.load(fetch(f"{address}api/sample", fetch(f"{address}examples/ui.png").read()))
                expect(WORDS["ui"] in answer["program"], "serve did not read its example")
            finally:
                server.terminate()

    def trains(self) -> None:
        (self.folder / "brief.toml").write_text(BRIEF, encoding="utf-8")
        self.pix2code("train brief.toml --from ios --out run")
        expect(
            "stack" in self.pix2code("sample shots/ios.png --model run --no-text"), "the run reads nothing"
        )

    def classifies(self) -> None:
        for label in ("min", "max"):
            (self.folder / "code" / label).mkdir(parents=True)
            for number in range(8):
                method = f"int f(int a) {{ return Math.{label}(a, {number}); }}"
                (self.folder / "code" / label / f"{number}.java").write_text(method, encoding="utf-8")
        self.pix2code("snapshot train code --steps 2 --out sorter")
        self.pix2code("snapshot predict code/min/0.java --model sorter --heat-maps heat")
        self.pix2code("snapshot evaluate code --model sorter --confusion matrix.png")


def wheel(source: Source, _: Path) -> None:
    """The wheel has just the files that ship, and no requirement names this project."""
    wanted = {SHIPPED[top] + name for name in source.files if (top := name.split("/")[0]) in SHIPPED}
    with zipfile.ZipFile(source.wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    expect(held == wanted, f"missing from the wheel: {wanted - held}; stray in it: {held - wanted}")
    expect(not any("pix2code" in line for line in source.metadata.requires or ()), "it requires itself")


def readme(source: Source, folder: Path) -> None:
    """The README's first command works in a new clone."""
    run(folder, "git", "clone", source.repository, ".")
    command = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text("utf-8"), re.S)[0]
    expect("import SwiftUI" in run(folder, "bash", "-ec", command), f"no SwiftUI from: {command}")


def base(installer: str, way: str, python: str) -> Callable[[Source, Path], None]:
    def check(source: Source, folder: Path) -> None:
        environment = Environment(folder, installer, getattr(source, python))
        environment.install(source.requirement(way))
        environment.is_base()
        environment.install(source.requirement(way, "[app]"))
        environment.serves()

    check.__doc__ = f"From {way}, on the {python} Python: the base install samples, and with [app] it serves."
    return check


def extras(source: Source, folder: Path) -> None:
    """On the newest Python: [snapshot] classifies code, and [all] trains."""
    environment = Environment(folder, "uv", source.newest)
    environment.install(source.requirement("git", "[snapshot]"))
    environment.classifies()
    environment.lacks("app", "serve")
    environment.install(source.requirement("git", "[all]"))
    environment.trains()


def lowest(source: Source, folder: Path) -> None:
    """On the oldest Python, with the oldest versions allowed: first of the base install, then of [all]."""
    environment = Environment(folder, "uv", source.oldest)
    # Only requirements that are given by name count as direct.
    lines = [line.partition("; extra == ")[::2] for line in source.metadata.requires or ()]
    for extra in ("", '"all"'):
        direct = [name for name, needed_by in lines if needed_by in ("", extra)]
        environment.install("--resolution", "lowest-direct", source.requirement("wheel"), *direct)
        environment.samples()
    environment.serves()
    environment.trains()
    environment.classifies()
    environment.pix2code("kit new kit")
    environment.pix2code("kit check kit")
    environment.pix2code("synth ui --count 1 --out pages")
    environment.pix2code("evaluate pages --model ui --report report.html")


CHECKS = {
    "wheel": wheel,
    "readme": readme,
    "pip-wheel": base("pip", "wheel", "oldest"),
    "pip-git": base("pip", "git", "newest"),
    "uv-wheel": base("uv", "wheel", "newest"),
    "uv-git": base("uv", "git", "oldest"),
    "extras": extras,
    "lowest": lowest,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(CHECKS)))
@click.option("--oldest", default="3.11", show_default=True, help="A Python, by version or path.")
@click.option("--newest", default="3.13", show_default=True, help="A Python, by version or path.")
def main(names: tuple[str, ...], oldest: str, newest: str) -> None:
    expect(shutil.which("uv"), "this needs uv on the PATH: pip install uv")
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        source = Source(Path(scratch), oldest, newest)
        for name in names or CHECKS:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                try:
                    CHECKS[name](source, Path(folder))
                    click.echo(f"ok      {name}: {CHECKS[name].__doc__}")
                except click.ClickException as error:
                    failures += 1
                    click.echo(f"FAILED  {name}: {error.message}")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
