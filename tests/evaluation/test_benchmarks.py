from random import Random

import pytest
from click.testing import CliRunner
from PIL import Image

from benchmarks import accuracy
from benchmarks.heldout import restyle
from benchmarks.heldout.browser import HERE
from pix2code_tf.files import read_toml
from pix2code_tf.kits import load_kit
from pix2code_tf.synth.icons import icon_sets

RED, GREEN = "row { single { btn-red } }", "row { single { btn-green } }"


def test_accuracy_has_a_row_for_each_set_and_look(add_pair, fake_sampler, monkeypatch):
    monkeypatch.setattr(accuracy, "Sampler", fake_sampler)
    add_pair("web/frameworks/pico_1", RED, boxes=True)
    add_pair("web/frameworks/beer_2", RED, GREEN, boxes=True)
    add_pair("web/sketch/pencil_1", RED, GREEN)
    split = add_pair("web/foreign/photo_1", RED, warnings=["odd"])
    lines = CliRunner().invoke(accuracy.main, [str(split)], catch_exceptions=False).stdout.splitlines()
    assert {
        "| web | frameworks | 2 | 4.17% | 50.0% | 50.0% | 83.3% | 0.0% |",
        "| web | sketch | 1 | 0.00% | 100.0% |  |  | 0.0% |",
        "| web | foreign | 1 |  |  |  |  | 100.0% |",
        "| web | beer | 1 | 0.0% |",
        "| 0.9 to 1.0 | 2 | 95.0% | 50.0% |",
    } <= set(lines)


@pytest.mark.parametrize(
    ("color", "expected"), [("white", (0, 0, 0)), ((255, 0, 0), (255, 0, 0)), ((200, 240, 200), (15, 55, 15))]
)
def test_dark_web_pages_keep_their_hues(color, expected):
    assert (
        restyle.dark(Image.new("RGB", (1, 1), color), load_kit("web"), Random(0)).getpixel((0, 0)) == expected
    )


def test_a_taller_screen_keeps_its_tab_bar_at_the_bottom():
    image = Image.new("RGB", (10, 1000), "white")
    image.paste("blue", (0, 900, 10, 1000))
    taller = restyle.tall(image, load_kit("ios"), Random(0))
    assert 1200 <= taller.height <= 1250
    assert taller.crop((0, taller.height - 101, 10, taller.height)) == image.crop((0, 899, 10, 1000))


def test_the_splits_share_no_looks():
    def used(split):
        table = read_toml(HERE / f"{split}.toml")
        looks = [*table["frameworks"].values(), *table["sketch"].values()]
        sources = {pattern.split("/")[0] for pattern in table["pages"] + table["photos"]}
        return {look["css"][0] for look in looks} | {icons["set"] for icons in table["icons"]} | sources

    assert not used("dev") & used("test")


@pytest.mark.parametrize("split", ["dev", "test"])
def test_a_split_has_several_frameworks_for_each_device_and_no_icons_of_the_generator(split):
    table = read_toml(HERE / f"{split}.toml")
    for device in ("phone", "desktop"):
        assert sum(device in look for look in table["frameworks"].values()) >= 4
    assert not {icons["set"] for icons in table["icons"]} & set(icon_sets())
