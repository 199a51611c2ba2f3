import json
from pathlib import Path
from string import Formatter

import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.synth.ui import frameworks
from pix2code_tf.synth.ui.pages import page_html

TABLES = frameworks.tables()
REAL = {name: table for name, table in TABLES.items() if "css" in table}


def sheets(table):
    themes = f"{table.get('light', 'light')} {table.get('dark', '')}".split()
    return {path.format(theme=theme) for path in table["css"] for theme in themes}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    for path in set().union(*map(sheets, REAL.values())):
        (tmp_path / "node_modules" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "node_modules" / path).touch()
    monkeypatch.setenv(frameworks.VARIABLE, str(tmp_path))


def test_package_json_lists_exactly_the_packages_in_use():
    listed = json.loads(Path(frameworks.__file__).with_name("package.json").read_bytes())["dependencies"]
    paths = [path.split("/") for table in REAL.values() for path in sheets(table)]
    assert {"/".join(path[: 1 + path[0].startswith("@")]) for path in paths} == set(listed)


@pytest.mark.parametrize("name", TABLES)
def test_markup_has_the_slots_that_the_generator_fills(name):
    def slots(markup):
        choices = [markup] if isinstance(markup, str) else markup
        optional = {None, "tone", "id", "smaller"}
        return {frozenset({part[1] for part in Formatter().parse(one)} - optional) for one in choices}

    for component, own in TABLES["own"].items():
        assert slots(TABLES[name][component]) == slots(own), component


def test_about_half_of_the_pages_use_a_framework_and_held_out_ones_have_their_own(installed):
    pages = [page_html(seed).html for seed in range(80)]
    assert 25 < sum("node_modules" in html for html in pages) < 50
    assert not any("spectre" in html for html in pages)
    held_out = [page_html(seed, held_out=True).html for seed in range(12)]
    assert {"spectre" in html for html in held_out if "node_modules" in html} == {True}


def test_without_the_variable_no_page_needs_a_framework(monkeypatch):
    monkeypatch.delenv(frameworks.VARIABLE, raising=False)
    assert not any("node_modules" in page_html(seed).html for seed in range(20))


def test_a_folder_without_the_frameworks_is_named_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv(frameworks.VARIABLE, str(tmp_path))
    with pytest.raises(Pix2CodeError, match="npm install"):
        page_html(0)
