import asyncio
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.sampling.finds import KINDS
from pix2code_tf.synth.ui import draw_page
from pix2code_tf.synth.ui.frameworks import VARIABLE
from pix2code_tf.synth.ui.native import native_pins
from pix2code_tf.synth.ui.pages import page_html, paint

pytestmark = pytest.mark.tools


@pytest.fixture(autouse=True)
def no_frameworks(monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)


def test_pages_are_programs_of_the_kit_and_show_every_kind_within_their_pictures():
    shots = [draw_page(seed, scale=1.0) for seed in range(24)]
    for shot in shots:
        load_kit("ui").grammar.check(shot.program)
        for left, top, right, bottom in (find.box.corners for find in shot.labels.finds):
            assert -1 <= left < right <= shot.image.width + 1 and -1 <= top < bottom <= shot.image.height + 1
    assert {find.kind for shot in shots for find in shot.labels.finds if find.score} == set(KINDS)


def test_a_seed_gives_the_same_page_on_any_thread_and_leaves_asyncio_free():
    first = draw_page(5, scale=1.0)
    with ThreadPoolExecutor(1) as pool:
        again = pool.submit(draw_page, 5, scale=1.0).result()
    assert (again.image.tobytes(), again.labels) == (first.image.tobytes(), first.labels)
    assert asyncio.run(asyncio.sleep(0, "free")) == "free"


def test_a_capture_moves_the_labels_with_the_pixels():
    shots = (draw_page(seed) for seed in range(30))
    seed, shot = next((seed, shot) for seed, shot in enumerate(shots) if shot.labels.scale % 0.25)
    first, *_, last = (find.box for find in shot.labels.finds if find.kind == "text")
    start, *_, end = (find.box for find in draw_page(seed, scale=1.0).labels.finds if find.kind == "text")
    assert (last.y - first.y) / shot.labels.scale == pytest.approx(end.y - start.y, rel=0.03)


def test_a_keyboard_is_one_system_find_without_text():
    pins = native_pins(random.Random(0), held_out=False) | {"keyboard": True}
    finds = paint(page_html(0, pins=pins), 1).labels.finds
    keyboard = max((find.box for find in finds if find.kind == "system"), key=lambda box: box.h)
    assert keyboard.h > 180
    assert [find.kind for find in finds if find.box.y >= keyboard.y] == ["system"]


def test_synth_writes_pairs_with_their_finds_and_a_sheet(pix2code, tmp_path):
    pix2code("synth", "ui", "--count", 2, "--out", tmp_path / "out", "--sheet", tmp_path / "sheet.png")
    pairs, problems = find_pairs(tmp_path / "out")
    assert len(pairs) == 2 and not problems
    for pair in pairs:
        assert any(find.kind == "text" and find.score for find in pair.page(load_kit("ui")).finds)
    assert Image.open(tmp_path / "sheet.png").format == "PNG"


def test_a_general_kit_with_its_own_css_is_refused(pix2code, tmp_path):
    folder = shutil.copytree(load_kit("ui").folder, tmp_path / "mine")
    (folder / "mine.css").touch()
    (folder / "kit.toml").write_bytes(b'css = ["mine.css"]\n' + (folder / "kit.toml").read_bytes())
    for command in (("kit", "check", folder), ("synth", folder, "--out", tmp_path / "out")):
        assert 'device = "any"' in pix2code(*command, check=False).stderr
    assert not (tmp_path / "out").exists()
