import random
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from pix2code_tf.dsl import parse, read_program
from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.kits import builtin_kits
from pix2code_tf.synth.programs import random_program
from pix2code_tf.targets import compile_program
from tests.targets import checkers
from tests.targets.programs import EVERY_ROLE, KITS, TRAPS, UI_SCREENS, awkward_text, named_programs

ACCOUNT = read_program(EVERY_ROLE.folder / "account.gui")
ALL_ICONS = {"icons": parse(" ".join(f'icon (icon="{name}")' for name in ICON_NAMES))}
PIP_ONLY = ("storyboard", "swiftui", "compose")
TARGETS = [t if t in PIP_ONLY else pytest.param(t, marks=pytest.mark.tools) for t in checkers.CHECKERS]
# The only characters of the traps that a format cannot hold
REPLACED = {"html": "\x00\x01\x1b\uffff", "storyboard": "\x00\x01\x1b\uffff", "android-xml": "\x00"}

# Each way to break a screen's code: what to replace, and with what
DAMAGE = {
    "html": ('for="email_input"', 'for="nothing"'),
    "storyboard": ("<switch ", '<switch checked="YES" '),
    "android-xml": ("android:checked", "android:ticked"),
    "swiftui": ("some View {", "some View {("),
    "compose": ("Scaffold(", "Scaffold(("),
    "react": ("event.target.checked", "event.target.value"),
    "flutter": ("Scaffold(", "Scaffold(("),
}


def with_awkward_texts(count):
    """The screen with every role, in which all words are traps: each alone at first, then mixed."""
    rng, alone = random.Random(5), list(TRAPS)
    for _ in range(count):
        texts = []

        def reword(node, texts=texts):
            if node.text is None and "value" not in node.look:
                return node
            texts.append(alone.pop() if alone else awkward_text(rng))
            if "value" in node.look:
                return replace(node, look={**node.look, "value": texts[-1]})
            return replace(node, text=texts[-1])

        yield ACCOUNT.map(reword), texts


@pytest.fixture(scope="module", params=TARGETS)
def checked(request, tmp_path_factory):
    """One run of a target's tools: (target, reports on generated programs, reports with their awkward texts)."""
    target = request.param
    codes = [
        compile_program(program, target, kit=kit, name=stem)
        for kit in KITS.values()
        for stem, program in named_programs(kit, 8 if kit.is_general else 4).items()
    ]
    codes += [
        compile_program(program, target, name=stem) for stem, program in (UI_SCREENS | ALL_ICONS).items()
    ]
    programs, texts = zip(*with_awkward_texts(10), strict=True)
    worded = [compile_program(p, target, kit=EVERY_ROLE, name=f"words {n}") for n, p in enumerate(programs)]
    reports = checkers.check(target, codes + worded, tmp_path_factory.mktemp(target))
    return target, reports[: len(codes)], list(zip(reports[len(codes) :], texts, strict=True))


def test_generated_programs_of_every_kit_pass_the_platforms_checker(checked):
    _, reports, _ = checked
    assert [problem for report in reports for problem in report.problems] == []


def test_text_stays_text(checked):
    target, _, worded = checked
    replaced = str.maketrans(dict.fromkeys(REPLACED.get(target, ""), "\ufffd"))
    for report, texts in worded:
        assert report.problems == []
        assert [text for text in texts if text.translate(replaced) not in report.strings] == []


@pytest.mark.parametrize("target", TARGETS)
def test_the_checker_fails_broken_code(target, tmp_path):
    code = compile_program(ACCOUNT, target, kit=EVERY_ROLE)
    broken = replace(code, files=code.files | {code.main: code.text.replace(*DAMAGE[target]).encode()})
    assert checkers.check(target, [broken], tmp_path)[0].problems


@pytest.mark.tools
@pytest.mark.parametrize("target", ["html", "react"])
def test_a_page_fits_a_phone_and_its_controls_work(target, tmp_path):
    code = compile_program(ACCOUNT, target, kit=EVERY_ROLE, name="index")
    (tmp_path / code.main).write_bytes(code.files[code.main])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=checkers.tool("chromium"))
        page = browser.new_page(viewport={"width": 320, "height": 640})
        if target == "react":
            assert checkers.build_react([code], tmp_path) == ""
        page.goto((tmp_path / "index.html").as_uri())
        page.evaluate("window.show?.(0)")

        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.get_by_role("slider", name="Volume").bounding_box()["width"] > 100
        page.get_by_text("Wi-Fi").click()
        assert not page.get_by_role("switch", name="Wi-Fi").is_checked()
        page.get_by_role("radio", name="Daily").click()
        assert [radio.is_checked() for radio in page.get_by_role("radio").all()] == [True, False]
        page.get_by_label("Email").fill("a@example.org")
        assert page.get_by_label("Email").input_value() == "a@example.org"


@pytest.mark.tools
def test_no_page_of_a_built_in_kit_scrolls_sideways_on_a_phone():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=checkers.tool("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 640})
        for kit in builtin_kits().values():
            for seed in range(8):
                page.set_content(
                    compile_program(random_program(kit, random.Random(seed)), "html", kit=kit).text
                )
                assert page.evaluate("document.documentElement.scrollWidth") == 360, (kit.name, seed)
