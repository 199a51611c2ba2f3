"""Runs each page's commands and Python blocks in order, in a new folder. examples.toml cuts or exempts them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import click
import pytest

from pix2code_tf.browser.chromium import VARIABLE
from pix2code_tf.cli import main
from pix2code_tf.files import read_text, read_toml

ROOT = Path(__file__).parents[2]
RULES = read_toml(Path(__file__).with_name("examples.toml"))
BLOCK = re.compile(
    r"^ *```(?P<language>\w*)\n(?P<fenced>(?s:.*?))^ *```$|^\n(?P<indented>(?: {4}.*\n)+)", re.M
)
NOT_TYPED = (
    r"^\$ |(^|\s)#.*| \[--.*?\]|\.venv/bin/"  # a prompt, a comment, an [--option] and a program's folder
)
PROGRAMS = ("pix2code ", "python ", "curl ")
DOCUMENTED_ADDRESS = "http://127.0.0.1:8000"


class Example(NamedTuple):
    text: str
    is_python: bool = False

    def matches(self, pattern):
        return re.search(pattern, self.text)

    @property
    def is_exempt(self):
        return any(map(self.matches, RULES["exempt"]))


def examples(markdown):
    """Every line of a shell block is a command. In a block of no language, those that look like one are."""
    for block in BLOCK.finditer(markdown):
        language, code = block["language"] or "", textwrap.dedent(block["fenced"] or block["indented"] or "")
        if language == "python":
            yield Example(code, is_python=True)
        elif language in ("sh", "bash", "shell", "console", ""):
            for line in code.replace("\\\n", "").splitlines():
                if language not in ("console", "") or line.startswith(("$ ", *PROGRAMS)):
                    bare = re.sub(NOT_TYPED, "", line)
                    yield from (Example(part.strip()) for part in bare.split("&&") if part.strip())


def check_options(text):
    """Raises unless `pix2code` has this command and these options."""
    command, words = main, shlex.split(text.split("|")[0])[1:]
    while isinstance(command, click.Group) and not words[0].startswith("-"):
        command = command.get_command(click.Context(command), words.pop(0))
        assert command, f"no such command: {text}"
    command.make_parser(click.Context(command)).parse_args(words)


class Reader:
    """Follows one page. `runs` holds a finished run for each recipe, since training is the slow part."""

    def __init__(self, folder, environment, runs, servers):
        self.folder, self.environment, self.runs, self.servers = folder, environment, runs, servers
        self.address = None

    def follow(self, example):
        if example.text.startswith("pix2code "):
            check_options(example.text)
        if example.is_exempt:
            return
        assert example.is_python or example.text.startswith(PROGRAMS), (
            f"neither run nor exempt; add it to tests/docs/examples.toml: {example.text}"
        )
        for name, maker in RULES["given"].items():
            is_input = example.matches(rf"(?<!--out )(?<!> )(?<![\w/.-]){re.escape(name)}(?![\w.-])")
            if is_input and not (self.folder / name).exists():
                self.command(maker)
        if example.is_python:
            (self.folder / "example.py").write_text(example.text, encoding="utf-8")
            self.shell("python example.py")
        else:
            self.command(example.text)

    def command(self, text):
        for pattern, options in RULES["cut"].items():
            if re.search(pattern, text):
                text = re.sub(r"( \| .*)?$", rf" {options}\g<0>", text, count=1)
        if text.startswith("pix2code train "):
            self.train(text)
        elif text.startswith("pix2code serve"):
            self.serve(text)
        elif text.startswith("curl "):
            assert self.address and DOCUMENTED_ADDRESS in text, f"not for the page's own server: {text}"
            self.shell(text.replace(DOCUMENTED_ADDRESS, self.address))
        else:
            self.shell(text)

    def train(self, text):
        recipe, out = text.split()[2], re.search(r"--out (\S+)", text)
        run = self.runs.get(recipe) or self.runs.get(RULES["shared"].get(recipe))
        if run is None:
            self.runs[recipe] = self.folder / self.shell(text).strip()
        elif out and not (self.folder / out[1]).exists():
            shutil.copytree(run, self.folder / out[1])

    def serve(self, text):
        command = ["bash", "-c", f"exec {text} --port 0"]
        options = {"cwd": self.folder, "env": self.environment, "encoding": "utf-8"}
        server = self.servers.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, **options))
        self.servers.callback(server.terminate)
        self.address = next(
            (m[0] for line in server.stderr if (m := re.search(r"http://[\d.:]+", line))), None
        )
        assert self.address, f"did not start: {text}"

    def shell(self, text):
        command = ["bash", "-e", "-o", "pipefail", "-c", text]
        options = {"cwd": self.folder, "env": self.environment, "encoding": "utf-8", "errors": "replace"}
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=900, **options)
        assert done.returncode == 0 and "Traceback" not in done.stderr, f"{text}\n{done.stderr}"
        return done.stdout


def pages():
    for path in [*sorted(ROOT.glob("docs/*.md")), ROOT / "README.md"]:
        if found := list(examples(read_text(path))):
            tools = any(one.matches(RULES["tools"]["pattern"]) for one in found if not one.is_exempt)
            yield pytest.param(found, id=path.name, marks=[pytest.mark.tools] if tools else [])


@pytest.fixture(scope="module")
def runs():
    return {}


@pytest.fixture
def reader(request, tmp_path, runs):
    programs, folder = tmp_path / "bin", tmp_path / "work"
    programs.mkdir()
    for name, words in {
        "python": [sys.executable],
        "pix2code": [sys.executable, str(Path(__file__).with_name("brief.py"))],
    }.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n', encoding="utf-8")
        (programs / name).chmod(0o755)
    for path in ("examples", "pix2code_tf/app/examples"):  # what a reader in a checkout finds
        shutil.copytree(ROOT / path, folder / path, ignore=shutil.ignore_patterns("node_modules"))
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "SHOTS": "pix2code_tf/app/examples",
    }
    if not request.node.get_closest_marker("tools"):
        environment[VARIABLE] = "this page needs Chromium; see [tools] in examples.toml"
    with ExitStack() as servers:
        yield Reader(folder, environment, runs, servers)


@pytest.mark.parametrize("page", list(pages()))
def test_the_examples_of_a_page_run(reader, page):
    for example in page:
        reader.follow(example)


def test_examples_are_found_in_every_kind_of_block():
    markdown = (
        "```sh\na && b \\\n c [--n 1]  # why\n```\n```toml\npython = 1\n```\n\n    pix2code d\n    e\n"
        "```console\n$ f\nits output\n```\n```python\ng()\n\n    pix2code = 1\n```\n"
    )
    texts = [example.text for example in examples(markdown)]
    assert texts == ["a", "b  c", "pix2code d", "f", "g()\n\n    pix2code = 1\n"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("make all", "neither run nor exempt"),
        ("pix2code compile missing.gui --to html", "missing.gui"),
        ("pix2code evaluate PUBLIC --modle ios", "No such option"),
    ],
)
def test_a_wrong_example_fails(reader, text, words):
    with pytest.raises((AssertionError, click.UsageError), match=words):
        reader.follow(Example(text))
