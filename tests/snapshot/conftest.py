import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from pix2code_tf.cli import main

BODIES = {
    "sum": "int {a} = 0; for (int {b} : values) {a} += {b}; return {a};",
    "greet": 'String {a} = "hello"; System.out.println({a} + {b}); return 0;',
    "größe": "if ({a} == null) throw new Missing(); return {a}.size() - {b};",
}
TINY = """format = 1
[view]
lines = 12
columns = 48
[model]
network = "{network}"
size = 64
embedding = 8
units = 16
contexts = 20
[training]
steps = {steps}
batch = 8
learning_rate = 0.02
checkpoint_every = 20
"""


@pytest.fixture(scope="session")
def snapshot():
    """Runs `pix2code snapshot` in this process, so that TensorFlow loads only once."""

    def run(*arguments, status=0, command="snapshot"):
        result = CliRunner().invoke(main, [command, *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("data"), random.Random(0)
    for split, count in (("train", 12), ("test", 4)):
        for label, body in BODIES.items():
            (folder / split / label).mkdir(parents=True)
            for number in range(count):
                a, b = ("".join(names.choices("abcdefgh", k=names.randint(2, 5))) for _ in "ab")
                code = f"int run(int[] values) {{ {body.format(a=a, b=b)} }}"
                (folder / split / label / f"{number}.java").write_text(code, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    def recipe(network, steps=40):
        path = tmp_path_factory.mktemp("recipe") / f"{network}.toml"
        path.write_text(TINY.format(network=network, steps=steps), encoding="utf-8")
        return path

    return recipe


@pytest.fixture(scope="session")
def run(snapshot, data, tiny, tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "cells"
    return Path(snapshot("train", data, "--recipe", tiny("cells"), "--out", out).stdout.strip())
