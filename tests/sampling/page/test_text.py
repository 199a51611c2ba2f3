import numpy as np
import pytest


def texts(program):
    return [leaf.text for leaf in program.leaves() if leaf.text]


def test_a_line_that_was_found_in_two_pieces_is_read_as_one(new_page):
    page = new_page(400, 60)
    end = page.text(20, 20, "Notifications are turned off", kind=None)
    page.find("text", 22, 19, 60, 19)
    page.find("link", 80, 21, end - 83, 19)
    assert texts(page.read()) == ["Notifications are turned off"]


def test_cells_that_were_found_as_one_line_are_parted(new_page):
    page = new_page(400, 60)
    page.text(20, 20, "Madrid", kind=None)
    end = page.text(110, 20, "Spain", kind=None)
    page.find("text", 20, 20, end - 20, 19)
    assert texts(page.read()) == ["Madrid", "Spain"]


def test_a_line_that_was_found_twice_is_kept_once(new_page):
    page = new_page(300, 60)
    end = page.text(20, 20, "Monthly report")
    page.find("heading", 18, 21, end - 17, 20, score=0.4)
    assert [(leaf.kind, leaf.text) for leaf in page.read().leaves()] == [("text", "Monthly report")]


def test_wrapped_lines_make_a_paragraph_and_menu_items_do_not(new_page):
    page = new_page(500, 220)
    page.text(20, 20, "Every plan comes with backups, which are")
    page.text(20, 44, "kept for thirty days.")
    for row, item in enumerate(["Profile", "Billing", "Security"]):
        page.text(20, 100 + 24 * row, item)
    program = page.read()
    paragraph = "Every plan comes with backups, which are kept for thirty days."
    assert texts(program) == [paragraph, "Profile", "Billing", "Security"]
    assert program.leaves()[0].look["leading"] == pytest.approx(24, abs=1)


def test_a_link_stays_in_the_order_of_its_paragraph(new_page, outline):
    page = new_page(500, 100)
    end = page.text(20, 20, "By going on you accept the")
    end = page.text(end + 5, 20, "terms of use", "link", color="#1a73e8")
    page.text(end + 5, 20, "and")
    page.text(20, 42, "agree to get our mail.")
    program = page.read()
    assert outline(program) == "row{text link text}"
    assert program.nodes[0].look["inline"]
    assert texts(program) == ["By going on you accept the", "terms of use", "and agree to get our mail."]


@pytest.mark.parametrize(("ink", "ground", "size"), [("#d4d4d4", "white", 14), ("#e0e0e0", "#181818", 11)])
def test_faint_and_small_text_is_read(new_page, ink, ground, size):
    page = new_page(300, 50, ground)
    page.text(20, 15, "Last seen on Monday", size=size, color=ink)
    assert texts(page.read()) == ["Last seen on Monday"]


def test_missed_text_is_kept_but_a_photo_gives_none(new_page, outline):
    page = new_page(400, 260)
    page.text(20, 20, "Nobody found this", kind=None)
    page.photo(20, 60, 300, 180)
    page.text(40, 100, "Shop sign", kind=None, color="white")
    program = page.read()
    assert (outline(program), texts(program)) == ("text image", ["Nobody found this"])
    assert program.assets[program.leaves()[1].look["src"]].startswith(b"\x89PNG")


@pytest.mark.parametrize("kind", ["image", None])
def test_text_on_a_backdrop_stays_text(new_page, kind):
    page = new_page(600, 400)
    page.photo(0, 0, 600, 240, kind)
    page.text(60, 90, "Travel further", "heading", 36, "white")
    page.text(60, 300, "Our offers")
    hero, below = page.read().nodes
    assert "src" in hero.look
    assert [node.text for node in (*hero.children, below)] == ["Travel further", "Our offers"]


def test_a_status_bar_is_not_content(new_page):
    page = new_page(390, 200)
    page.text(30, 12, "9:41")
    page.text(300, 12, "Carrier", kind=None)
    page.shape(200, 14, 16, 12, "icon", "black")
    page.find("system", 0, 0, 390, 120)  # it reaches too far
    page.text(16, 70, "Settings", "heading", 28)
    assert [leaf.text for leaf in page.read().leaves()] == ["Settings"]


def test_a_battery_marks_a_status_bar_that_has_no_clock(new_page):
    page = new_page(390, 200)
    page.text(30, 12, "Carrier")
    page.shape(330, 14, 14, 11, "icon", "black")
    page.shape(350, 14, 24, 11, "icon", "black")
    page.text(16, 70, "Settings", "heading", 28)
    assert [leaf.text for leaf in page.read().leaves()] == ["Settings"]


def test_a_sites_small_header_is_no_status_bar(new_page):
    page = new_page(390, 200)
    page.text(16, 12, "Help")
    page.text(300, 12, "SIGN UP")
    assert [leaf.text for leaf in page.read().leaves()] == ["Help", "SIGN UP"]


def test_a_keyboard_that_was_found_in_part_reaches_the_foot(new_page):
    page = new_page(390, 700)
    page.text(16, 70, "New message", "heading", 24)
    page.find("system", 10, 440, 370, 160)
    page.text(170, 645, "space")
    assert [leaf.text for leaf in page.read().leaves()] == ["New message"]


def test_fields_hold_values_and_placeholders(new_page):
    page = new_page(400, 260)
    for y, height in ((20, 36), (70, 36), (120, 110)):
        page.shape(20, y, 300, height, "input", "white", "#909090")
    page.text(30, 28, "Maria Okafor")
    page.text(30, 78, "Your city", color="#a0a0a0")
    page.text(30, 128, "Please ring twice")
    name, city, note = leaves = page.read().leaves()
    assert [leaf.look["value"] for leaf in leaves] == ["Maria Okafor", "Your city", "Please ring twice"]
    assert ("hint" in name.look, "hint" in city.look) == (False, True)
    assert note.look["lines"] > 2 and "lines" not in name.look
    assert not any(leaf.text for leaf in leaves)


def test_a_button_takes_its_icon_and_one_with_no_text_is_an_icon(new_page):
    page = new_page(400, 80)
    page.shape(20, 20, 130, 40, "button", "#1a73e8")
    page.shape(36, 33, 14, 14, "icon", "white", icon="download")
    page.text(60, 30, "Export", color="white")
    page.shape(180, 20, 40, 40, "button", "#1a73e8")
    page.shape(193, 33, 14, 14, "icon", "white", icon="add")
    button, icon = page.read().leaves()
    assert (button.kind, button.text, button.look["icon"]) == ("button", "Export", "download")
    assert (icon.kind, icon.look["icon"], icon.look["background"]) == ("icon", "add", "#1a73e8")


def test_unreadable_text_gets_a_warning(new_page):
    page = new_page(300, 60)
    rng = np.random.default_rng(0)
    for x in range(20, 200, 12):
        page.draw.line([(x + rng.integers(9), 22 + rng.integers(16)) for _ in range(6)], "black")
    page.find("text", 20, 20, 180, 19)
    page.read()
    assert "--ocr-model" in page.warnings[0]


def test_a_status_bar_and_a_keyboard_are_left_out_even_if_they_were_not_found(new_page):
    page = new_page(390, 700)
    page.text(30, 12, "9:41")
    page.text(320, 12, "87%")
    page.text(16, 70, "New message", "heading", 24)
    for row, keys in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm"]):
        for column, key in enumerate(keys):
            page.text(14 + 19 * row + 38 * column, 480 + 54 * row, key, size=22)
    page.text(170, 645, "space")
    assert [leaf.text for leaf in page.read().leaves()] == ["New message"]
