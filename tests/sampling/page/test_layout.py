import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pix2code_tf.browser import Browser
from pix2code_tf.dsl import Box
from pix2code_tf.sampling.finds import KINDS
from pix2code_tf.targets import compile_program

LOGIN = "card{heading column{text input} row{checkbox text} button row{text link}}"


@pytest.mark.parametrize("scale", [1, 2])
def test_a_login_form_has_its_structure_labels_and_look(login, outline, scale):
    program = login(scale).read()
    assert outline(program) == LOGIN
    heading, email, field, checkbox, remember, button, *_ = program.leaves()
    assert (email.look["for"], remember.look["for"]) == (field.look["id"], checkbox.look["id"])
    assert checkbox.look["on"] and checkbox.box == pytest.approx(
        [v * scale for v in (294, 200, 18, 18)], abs=1
    )
    assert (button.look["background"], button.look["color"], button.look["height"]) == (
        "#1a73e8",
        "#ffffff",
        40,
    )
    assert heading.look["size"] == pytest.approx(26, abs=2)
    card = program.nodes[0].look
    assert (card["background"], card["border"], card["place"]) == ("#ffffff", "#d0d4da", "center")
    assert (card["width"], card["radius"]) == pytest.approx((360, 8), abs=2)
    assert (program.look["background"], program.look["width"]) == ("#f0f2f5", 900)


@pytest.mark.parametrize("seed", range(3))
def test_boxes_that_are_a_little_off_change_nothing(login, outline, seed):
    page, rng = login(), random.Random(seed)
    exact = page.read()
    page.finds = [
        replace(find, box=Box.from_corners(*(side + rng.uniform(-2, 2) for side in find.box.corners)))
        for find in page.finds
    ]
    program = page.read()
    assert program.plain() == exact.plain()


def test_without_text_the_nesting_is_the_same_and_there_is_no_look(login, outline):
    program = login().arrange()
    assert outline(program) == LOGIN
    assert all(node.box and not node.look and not node.text for node in program.walk())


def test_arranging_loads_no_text_model():
    code = (
        "import sys, numpy; from pix2code_tf.sampling.page import arrange\n"
        "arrange(numpy.zeros((9, 9, 3), 'uint8'), [], 1); print({'onnxruntime', 'rapidocr'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_dashboard_has_its_bars_cards_and_table(dashboard, outline):
    cards, rows = " ".join(["card{text heading}"] * 3), " ".join(["row{text text text}"] * 5)
    content = f"column{{row{{{cards}}} card{{table{{{rows}}}}}}}"
    expected = f"navbar{{link link}} row{{sidebar{{link link link link}} {content}}}"
    assert outline(dashboard.read()) == expected


def test_settings_are_read_by_rows_and_end_in_a_tab_bar(new_page, outline):
    page = new_page(390, 400)
    for row, name in enumerate(["Airplane mode", "Bluetooth", "Hotspot"]):
        page.text(16, 112 + 48 * row, name)
        page.shape(324, 108 + 48 * row, 50, 28, "switch", "#34c759", radius=14)
    for column, name in enumerate(["Home", "Search", "Account"]):
        page.shape(54 + 130 * column, 344, 22, 22, "icon", "gray")
        page.text(48 + 130 * column, 372, name, size=11)
    rows, tabs = " ".join(["row{text switch}"] * 3), " ".join(["column{icon text}"] * 3)
    assert outline(page.read()) == f"list{{{rows}}} tabbar{{{tabs}}}"


def test_features_side_by_side_are_read_by_columns(new_page):
    page = new_page(900, 220)
    features = [("Fast", "Done in a second"), ("Private", "Nothing is sent"), ("Small", "Only a few files")]
    for column, (title, detail) in enumerate(features):
        page.text(40 + 290 * column, 100, title, "heading", 24)
        page.text(40 + 290 * column, 140, detail)
    assert [leaf.text for leaf in page.read().leaves()] == [text for feature in features for text in feature]


@pytest.mark.tools
def test_redrawn_text_lands_where_it_was_and_fits_a_phone(dashboard):
    program = dashboard.read()
    html = compile_program(program, "html").text
    with Browser() as browser:
        drawn = {block.text: block.box for block in browser.shoot(html, 1200, 620).blocks}
        browser.show(html, 390, 844)
        assert browser.page.evaluate("document.documentElement.scrollWidth") == 390
    for leaf in program.leaves():
        assert drawn[leaf.text][:2] == pytest.approx(leaf.box[:2], abs=5), leaf.text


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (800, 600)])
def test_an_empty_page_gives_an_empty_program(new_page, size):
    page = new_page(*size)
    assert page.read().nodes == page.arrange().nodes == ()


@pytest.mark.parametrize("seed", range(12))
def test_any_finds_give_a_valid_program(login, seed):
    page, rng = login(), random.Random(seed)
    for _ in range(30):
        size = rng.choice([0, 1, 8, 30, 200, 900]) * rng.random(), rng.choice([1, 8, 30, 300]) * rng.random()
        page.find(
            rng.choice(KINDS[:-2]), rng.uniform(-20, 900), rng.uniform(-20, 420), *size, score=rng.random()
        )
    for program in (page.read(), page.arrange()):
        assert compile_program(program, "html").text and program.leaves()


def test_panels_nested_beyond_the_limit_of_the_language_keep_their_text(new_page):
    page = new_page(900, 900)
    for level in range(50):
        page.shape(
            8 * level, 8 * level, 900 - 16 * level, 900 - 16 * level, fill=("white", "#d0d8e0")[level % 2]
        )
    page.text(420, 440, "Centre")
    assert [leaf.text for leaf in page.read().leaves()] == ["Centre"]


def test_a_long_page_comes_out_whole_in_time_that_grows_with_its_area(new_page):
    def seconds(rows):
        page = new_page(1280, 30 * rows + 20)
        for row in range(rows):
            for column in range(5):
                page.text(20 + 250 * column, 10 + 30 * row, "Order")
        start = time.process_time()
        assert [leaf.text for leaf in page.read().leaves()] == ["Order"] * 5 * rows
        return time.process_time() - start

    assert seconds(400) < 16 * seconds(50)


def test_one_reader_serves_several_threads(login, dashboard):
    pages = [login(), dashboard, login(2)]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda page: page.read(), pages)) == [page.read() for page in pages]


@pytest.mark.parametrize("pieces", [[(55, 540)], [(22, 200)], [(22, 200), (330, 280)]])
def test_a_wide_field_is_snapped_to_its_drawn_ends(new_page, outline, pieces):
    page = new_page(700, 80)
    page.shape(20, 20, 600, 36, fill="white", outline="#909090")
    for x, width in pieces:
        page.find("input", x, 21, width, 34)
    page.text(30, 28, "Harbour Road")
    program = page.read()
    assert (outline(program), program.nodes[0].look["value"]) == ("input", "Harbour Road")
    assert program.nodes[0].box == pytest.approx((20, 20, 600, 36), abs=1)


def test_an_empty_outlined_box_is_a_field_even_if_it_was_not_found(new_page, outline):
    page = new_page(500, 200)
    page.text(20, 16, "Message")
    page.shape(20, 42, 400, 120, fill="white", outline="#909090", radius=4)
    program = page.read()
    assert outline(program) == "text input"
    assert program.nodes[1].look["id"] == "message" and program.nodes[1].look["lines"] > 2


def test_labels_before_their_fields_are_read_with_them(new_page, outline):
    page = new_page(700, 260)
    for row, (label, height) in enumerate([("Name", 44), ("Company", 44), ("Message", 90)]):
        page.text(20, 26 + 64 * row, label, size=13)
        page.shape(160, 20 + 64 * row, 500, height, "input", "white", "#909090")
    program = page.read()
    assert outline(program) == " ".join(["row{text input}"] * 3)
    assert [row.children[1].look["id"] for row in program.nodes] == ["name", "company", "message"]
