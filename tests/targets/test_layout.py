"""The `ui` kit's layout, as Chromium draws the two web targets."""

import pytest
from playwright.sync_api import sync_playwright

from pix2code_tf.kits import load_kit
from pix2code_tf.targets import compile_program
from tests.targets import checkers
from tests.targets.programs import UI_SCREENS, named_programs

pytestmark = pytest.mark.tools

PROGRAMS = UI_SCREENS | named_programs(load_kit("ui"), 12)
# What the attributes in ui/measured.gui add up to: x, y, width, height
BOXES = {
    "nav": (0, 0, 1280, 56),
    "nav > div": (992, 12, 240, 32),
    "aside": (0, 56, 240, 744),
    "aside a": (52, 129, 168, 20),
    "h1": (280, 88, 960, 36),
    "section >> nth=0": (280, 148, 356, 100),
    "section >> nth=1": (660, 148, 356, 100),
    "h2": (296, 192, 339, 30),
    "[role=img]": (1040, 148, 200, 100),
    "thead tr": (280, 272, 960, 40),
    "td >> nth=2": (896, 327.6, 200, 16.8),
    "td button": (1136, 322, 80, 28),
    "#email_input": (604, 436, 312, 36),
    "textarea": (604, 480, 312, 72),
    "#send_a_copy_checkbox": (604, 564, 16, 16),
    "[aria-label=Delete]": (880, 592, 36, 36),
    "[aria-label=Delete] svg": (889, 601, 18, 18),
    "section >> nth=2": (580, 384, 360, 352),
}


@pytest.fixture(scope="module", params=["html", "react"])
def draw(request, tmp_path_factory):
    folder, target = tmp_path_factory.mktemp("layout"), request.param
    codes = [compile_program(p, target, kit=load_kit("ui"), name=stem) for stem, p in PROGRAMS.items()]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=checkers.tool("chromium")).new_page()
        if target == "react":
            checkers.write(codes, folder)
            assert checkers.build_react(codes, folder) == ""
            page.goto((folder / "index.html").as_uri())

        def show(stem, width):
            number = list(PROGRAMS).index(stem)
            page.set_viewport_size({"width": width, "height": 800})
            if target == "react":
                page.evaluate("(n) => show(n)", number)
            else:
                page.set_content(codes[number].text)
            return page

        yield show


def box(page, selector):
    found = page.locator(selector).bounding_box()
    return tuple(found[key] for key in ("x", "y", "width", "height"))


def test_a_measured_screen_is_drawn_where_its_attributes_say(draw):
    page = draw("measured", 1280)
    assert {name: box(page, name) for name in BOXES} == {
        name: pytest.approx(expected, abs=0.1) for name, expected in BOXES.items()
    }


@pytest.mark.parametrize("stem", UI_SCREENS)
def test_on_a_phone_the_sidebar_goes_above_and_fields_stay_usable(draw, stem):
    page = draw(stem, 360)
    _, top, width, height = box(page, "aside")
    assert width > 300 and top + height <= box(page, "h1")[1]
    assert box(page, "#email_input")[2] > 250


def test_no_screen_scrolls_sideways_on_a_phone(draw):
    widths = {stem: draw(stem, 360).evaluate("document.documentElement.scrollWidth") for stem in PROGRAMS}
    assert widths == dict.fromkeys(PROGRAMS, 360)


def test_a_label_leads_to_its_control(draw):
    page = draw("measured", 1280)
    page.get_by_text("Send a copy").click()
    assert not page.get_by_role("checkbox", name="Send a copy").is_checked()
    assert page.get_by_role("columnheader").count() == 4
    assert page.get_by_label("Email").get_attribute("placeholder") == "you@example.com"
