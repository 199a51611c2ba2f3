from dataclasses import replace

import click
import pytest

from benchmarks.speed.bench import CLI, PYTHON, Bench
from benchmarks.speed.inputs import Inputs, write_recipe
from benchmarks.speed.timing import Timed, cli, python
from pix2code_tf.recipes import load_recipe


def test_a_process_is_timed_with_its_peak_memory():
    result = python("-c", "import time; held = b'x' * 80_000_000; time.sleep(0.3); del held; print('done')")
    assert result.seconds > 0.3
    assert 80 < result.megabytes < 160
    assert result.output.strip() == "done"


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(click.ClickException, match=r"gone\.gui"):
        cli("compile", "gone.gui", "--to", "html")


@pytest.mark.parametrize(("full", "interfaces"), [(False, [CLI]), (True, [CLI, PYTHON])])
def test_a_row_compares_the_usual_size_with_ten_times_that(tmp_path, capsys, full, interfaces):
    measures = dict.fromkeys((CLI, PYTHON), lambda size: Timed(1 + size, 50))
    Bench(Inputs(tmp_path), tmp_path, full=full).rows("work", 3, "files", measures, slow=True)
    assert capsys.readouterr().out.splitlines() == [
        f"| work | {interface} | files: 3 | 4.00 s | 50 MB | 31.00 s | 50 MB | 7.8x |"
        for interface in interfaces
    ]


def test_a_cut_recipe_differs_from_the_shipped_one_only_in_length(tmp_path):
    shipped = load_recipe("web")
    assert load_recipe(write_recipe(tmp_path / "web.toml", "web", 20, 8, 5)) == replace(
        shipped,
        data=replace(shipped.data, validation_screens=8),
        training=replace(shipped.training, steps=20, checkpoint_every=5),
    )
