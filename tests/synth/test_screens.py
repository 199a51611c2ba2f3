import colorsys
import random
from itertools import combinations

import numpy as np
import pytest

from pix2code_tf.dsl import parse, to_gui
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import builtin_kits, kit_from_table, load_kit
from pix2code_tf.kits.kit import LEAF_ROLES
from pix2code_tf.synth import assets, colors, contact_sheet, draw, draw_foreign, icons, screens
from pix2code_tf.synth.capture import Capture
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.page import Page

SIZE = (320, 320)
CLASSIC_KITS = [name for name, kit in builtin_kits().items() if not kit.is_general]


@pytest.fixture(scope="module", params=CLASSIC_KITS)
def drawn(request):
    kit = load_kit(request.param)
    return kit, [draw(kit, seed, held_out=seed % 5 == 0, size=SIZE) for seed in range(100)]


@pytest.fixture
def clean(monkeypatch):
    monkeypatch.setattr(screens, "capture", lambda image, scale, *_: Capture(image, scale))


def pixels(screen, node):
    return np.asarray(screen.image.crop([round(value) for value in node.box.corners]), dtype=int)


def test_labels_fit_the_grammar_and_survive_printing(drawn):
    kit, shots = drawn
    for screen in shots:
        kit.grammar.check(screen.program)
        assert parse(to_gui(screen.program)).nodes == screen.program.nodes
        assert screen.image.mode == "RGB" and not screen.foreign


def test_boxes_lie_in_the_image_and_leaves_do_not_overlap(drawn):
    for screen in drawn[1]:
        for node in screen.program.walk():
            left, top, right, bottom = node.box.corners
            assert 0 <= left < right <= screen.image.width + 1e-6
            assert 0 <= top < bottom <= screen.image.height + 1e-6
        for a, b in combinations([leaf.box for leaf in screen.program.leaves()], 2):
            both = a.union(b)
            assert min(a.w + b.w - both.w, a.h + b.h - both.h) <= 2 * screen.scale


def test_something_shows_at_every_leaf(drawn):
    for seed, screen in enumerate(drawn[1]):
        for leaf in screen.program.leaves():
            left, top, right, bottom = leaf.box.corners
            around = screen.image.crop((max(0, left - 2), max(0, top - 2), right + 2, bottom + 2))
            assert max(high - low for low, high in around.getextrema()) > 20, (seed, leaf)


def test_looks_vary_in_brightness_and_shape(drawn):
    dark = [np.median(screen.image.convert("L")) < 100 for screen in drawn[1]]
    assert 0.1 < np.mean(dark) < 0.5
    assert len({screen.image.size for screen in drawn[1]}) > 90


def test_a_given_size_bounds_the_pixels_drawn(drawn):
    areas = [screen.image.width * screen.image.height / (SIZE[0] * SIZE[1]) for screen in drawn[1]]
    assert 1.2**2 < np.median(areas) < 2**2


@pytest.mark.parametrize("function", [draw, draw_foreign])
def test_a_seed_always_draws_the_same_screen(function):
    kit = load_kit("android")
    first = [function(kit, seed, size=SIZE).image.tobytes() for seed in range(12)]
    again = [function(kit, seed, size=SIZE).image.tobytes() for seed in reversed(range(12))]
    assert first == again[::-1]
    assert len(set(first)) == 12


def test_captioned_controls_carry_their_text_and_state():
    kit = load_kit("android")
    page = Page(kit, Look(random.Random(0), False, {"sketch": False}), phone=True)
    check, slider = screens.draw_program(
        page, parse("stack { row { check, slider } }"), None
    ).program.leaves()
    assert check.text and check.look["on"] in (True, False)
    assert slider.text is None and 0 <= slider.look["position"] <= 1


def test_a_program_that_would_be_clipped_is_refused():
    page = Page(load_kit("ios"), Look(random.Random(0), False, {}), phone=True)
    assert screens.draw_program(page, parse("stack { row {" + " switch" * 20 + " } }"), SIZE) is None


def test_buttons_keep_the_hue_of_their_name(clean):
    hues = {"btn-green": (80, 175), "btn-orange": (18, 58), "btn-red": (-25, 15)}
    for seed in range(40):
        pins = {"sketch": False, "color.page": "#ffffff", "color.surface": "#f4f4f4", "dark": False}
        page = Page(load_kit("web"), Look(random.Random(seed), False, pins), phone=False)
        screen = screens.draw_program(page, parse(f"row {{ single {{ {', '.join(hues)} }} }}"), (600, 400))
        for leaf in screen.program.leaves():
            shades = pixels(screen, leaf).reshape(-1, 3)
            hue = colorsys.rgb_to_hsv(*shades[np.ptp(shades, axis=1).argmax()])[0] * 360
            assert hues[leaf.kind][0] < (hue + 60) % 360 - 60 < hues[leaf.kind][1], (seed, leaf.kind)


@pytest.mark.parametrize("style", ["dot", "knob", "ring", "bar", "block", "capsule", "eye", "sunk"])
def test_a_slider_shows_its_thumb_at_its_position(clean, style):
    pins = {"sketch": False, "slider": style, "slider.track": 2, "slider.trough": 0.3, "slider.ticks": 0}
    pins |= {"slider.thumb": 28, "slider.centred": False, "dark": True, "rows": "plain"}
    for seed in range(5):
        page = Page(load_kit("ios"), Look(random.Random(seed), False, pins), phone=True)
        screen = screens.draw_program(page, parse("stack { row { slider } }"), None)
        [slider] = screen.program.leaves()
        above_track = pixels(screen, slider)[round(6 * screen.scale)]
        [inked] = np.nonzero(np.abs(above_track - list(colors.channels(page.colors.page))).max(axis=1) > 30)
        assert abs(inked.max() - slider.look["position"] * slider.box.w) < 45 * screen.scale, seed


def test_a_long_word_may_leave_its_card_but_its_box_does_not(clean):
    program, spills = parse("row {" + " quadruple { text }" * 4 + " }"), 0
    pins = {"sketch": False, "paragraph.long_words": True, "paragraph.letters": 90, "card.center": False}
    for seed in range(12):
        page = Page(load_kit("web"), Look(random.Random(seed), False, pins), phone=False)
        if screen := screens.draw_program(page, program, SIZE):
            for card in screen.program.nodes[0].children:
                [text] = card.children
                assert text.box.corners[2] <= card.box.corners[2]
                spills += max(map(len, text.text.split())) > page.letters(card.box.w / screen.scale) * 1.1
    assert spills


def test_held_out_looks_share_no_font_or_icon_set_with_training():
    def used(held_out):
        found = set()
        for seed in range(150):
            page = Page(load_kit("ios"), Look(random.Random(seed), held_out, {}), phone=True)
            page.icon("search", 24, "#000000")
            found |= {page.font, page.look.once("icons", str)}
        return found

    assert not used(True) & used(False)


def test_every_font_is_really_registered():
    families = {*assets.FONTS, *assets.HANDWRITING, *assets.HELD_OUT_FONTS, *assets.HELD_OUT_HANDWRITING}
    assert len({assets.letter_width(family) for family in families}) == len(families)


def test_every_listed_icon_is_in_its_set():
    for name, table in icons.icon_sets().items():
        for meaning in ("search", "contact", "download", "more", "home", "dashboard", "notifications"):
            found = " ".join(icons.variants(name, meaning))
            if "like" not in table:  # a second style of a set may lack some
                assert all(icon in found for icon in table.get(meaning, "").split()), (name, meaning)


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_every_role_has_a_built_in_look(device):
    leaves = "|".join(LEAF_ROLES)
    elements = {role: {"role": role} for role in LEAF_ROLES}
    elements |= {
        role: {"role": role, "children": f"({leaves})+", "count": [1, 3]} for role in ("row", "card")
    }
    kit = kit_from_table(
        {"name": "all", "device": device, "children": "(row|card)+", "elements": elements}, "test"
    )
    seen = {node.kind for seed in range(40) for node in draw(kit, seed, size=SIZE).program.walk()}
    assert seen == set(elements)


def test_a_kit_that_cannot_fit_says_what_to_change():
    elements = {"row": {"role": "row", "children": "s+", "count": [40, 40]}, "s": {"role": "switch"}}
    kit = kit_from_table({"name": "wide", "device": "phone", "children": "row", "elements": elements}, "test")
    with pytest.raises(Pix2CodeError, match="Lower 'count'"):
        draw(kit, 0)


@pytest.mark.parametrize("name", CLASSIC_KITS)
def test_foreign_screens_have_no_program_and_come_in_both_orientations(name):
    shots = [draw_foreign(load_kit(name), seed, held_out=seed % 4 == 0, size=SIZE) for seed in range(80)]
    assert all(screen.foreign and not screen.program.nodes for screen in shots)
    assert {screen.image.width > screen.image.height for screen in shots} == {True, False}


def test_a_contact_sheet_outlines_boxes_on_request(drawn):
    plain, outlined = (contact_sheet(drawn[1][:3], boxes) for boxes in (False, True))
    assert plain.size == outlined.size and plain.tobytes() != outlined.tobytes()
