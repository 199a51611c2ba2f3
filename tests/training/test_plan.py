import shutil

import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.recipes import load_recipe, shipped_recipes
from pix2code_tf.sampling.config import find_model, load_config
from pix2code_tf.training.plan import make_plan


@pytest.mark.parametrize("name", shipped_recipes())
def test_every_shipped_recipe_loads(name):
    assert load_recipe(name).name == name


def test_a_kits_folder_with_a_built_in_name_is_used_only_when_written_as_a_path(tmp_path, monkeypatch):
    shutil.copytree(load_kit("ios").folder, tmp_path / "web")
    monkeypatch.chdir(tmp_path)
    assert make_plan("./web").kit.name == "ios"
    assert make_plan("web").kit.name == "web"


def test_fine_tuning_keeps_the_models_widths_and_on_the_same_device_its_size():
    ios = load_config(find_model("ios")).architecture
    same, other = (make_plan(name, start="ios").recipe.model for name in ("android", "web"))
    assert (same.widths, same.size) == (ios.widths, ios.size)
    assert (other.widths, other.size) == (ios.widths, load_recipe("web").model.size)


def test_fine_tuning_takes_a_larger_size_from_the_recipe(tmp_path):
    (tmp_path / "large.toml").write_text('format = 1\nkit = "ios"\n[model]\nsize = [320, 640]')
    assert make_plan(tmp_path / "large.toml", start="ios").recipe.model.size == (320, 640)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[training]\nstep = 3", r"\[training\]: unknown setting 'step'; did you mean 'steps'"),
        ("[model]\nsize = [100, 100]", "multiples of 32"),
        ("format = 2", "format 2 is newer"),
        ('kit = "ui"', "does not suit the ui kit"),
        ("", "Give one with --kit"),
    ],
)
def test_a_mistake_in_a_recipe_is_explained(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(Pix2CodeError, match=message):
        make_plan(tmp_path / "mine.toml")


def test_a_recipe_names_only_a_kit_in_its_own_folder(tmp_path):
    recipe = tmp_path / "theirs/recipe.toml"
    for folder in ("kit", "theirs/kit"):
        shutil.copytree(load_kit("ios").folder, tmp_path / folder)
    recipe.write_text('kit = "kit"', encoding="utf-8")
    assert make_plan(recipe).kit.folder == recipe.parent / "kit"
    recipe.write_text('kit = "../kit"', encoding="utf-8")
    with pytest.raises(Pix2CodeError, match="not in the recipe's folder"):
        make_plan(recipe)
    assert make_plan(recipe, kit=tmp_path / "kit").kit.name == "ios"
