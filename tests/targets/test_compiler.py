import subprocess
import sys
from dataclasses import replace

import pytest

from pix2code_tf.dsl import Box, Program, parse, read_program
from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.errors import Pix2CodeError, ProgramError
from pix2code_tf.kits import kit, load_kit
from pix2code_tf.targets import TARGETS, compile_program
from pix2code_tf.targets.icons import ICONS
from tests.targets.programs import EVERY_ROLE, named_programs, png

PAPER = "stack {\nrow {\nlabel, slider, label\n}\n}\nfooter {\nbtn-search, btn-more\n}\n"
CODE_TARGETS = TARGETS[1:]


def compiled(text, target):
    return compile_program(parse(text), target, kit=EVERY_ROLE).text


def test_a_papers_file_is_printed_as_it_was_written():
    assert compile_program(parse(PAPER), "gui").text == PAPER


def test_the_gui_target_loads_no_templates():
    script = (
        "import sys, pix2code_tf.cli.output, pix2code_tf.dsl as d, pix2code_tf.targets as t;"
        f"t.compile_program(d.parse({PAPER!r}), 'gui'); sys.exit('jinja2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_test_kit_has_every_role_and_every_icon_has_a_drawing():
    assert {e.role for e in EVERY_ROLE.elements.values()} == {*kit.CONTAINER_ROLES, *kit.LEAF_ROLES}
    assert set(ICONS) >= {*kit.ICONS, *ICON_NAMES}


def test_an_unknown_target_or_a_misplaced_element_is_refused():
    with pytest.raises(Pix2CodeError, match="use one of: gui, html"):
        compile_program(parse(PAPER), "vue")
    with pytest.raises(ProgramError, match="cannot stand here"):
        compile_program(parse("stack { img }"), "html")


@pytest.mark.parametrize("target", CODE_TARGETS)
def test_code_depends_only_on_what_the_gui_file_holds(target):
    for program in named_programs(EVERY_ROLE, 5).values():
        sampled = program.map(lambda node: replace(node, box=Box(1, 2, 30, 40)))
        saved = parse(compile_program(sampled, "gui", kit=EVERY_ROLE).text)
        assert compile_program(saved, target, kit=EVERY_ROLE) == compile_program(
            sampled, target, kit=EVERY_ROLE
        )


@pytest.mark.parametrize("target", CODE_TARGETS)
def test_empty_screens_and_containers_compile(target):
    assert compile_program(Program(()), target, kit=load_kit("web")).text
    assert compiled('top {} line (align="spread") {} panel {} box {} bottom {}', target)


@pytest.mark.parametrize("target", CODE_TARGETS)
def test_missing_text_gets_a_placeholder_and_empty_text_does_not(target):
    assert "Label 1" in compiled("label", target)
    assert "Label 1" not in compiled('label ""', target)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("html", ["#102030", "#ff0000", "font-size: 21px", 'value="25"', " checked", "color-scheme: dark"]),
        ("react", ["#102030", "#ff0000", "text-[21px]", "useState(0.25)", "useState(true)", '"dark"']),
        ("android-xml", ["#102030", "#ff0000", "21sp", 'progress="25"', 'checked="true"', 'Material"']),
        ("storyboard", ['red="0.0627"', 'red="1.0" green="0.0"', 'Size="21"', 'value="0.25"', 'on="YES"']),
        ("swiftui", ["red: 0.063", "red: 1, green: 0", "size: 21", "= 0.25", "= true", "(.dark)"]),
        ("compose", ["0xFF102030", "0xFFFF0000", "21.sp", "(0.25f)", "(true)", "darkColorScheme"]),
        ("flutter", ["0xFF102030", "0xFFFF0000", "fontSize: 21", "= 0.25", "= true", "Brightness.dark"]),
    ],
)
def test_the_look_reaches_the_code(target, expected):
    text = '@screen(background="#102030") label "A" (color="#ff0000", size=21) range (position=0.25) flip (on=true)'
    code = compiled(text, target)
    assert [part for part in expected if part not in code] == []


@pytest.mark.parametrize(
    ("target", "main", "picture"),
    [
        ("storyboard", "1 Login.storyboard", "Assets.xcassets/{0}.imageset/{0}.png"),
        ("swiftui", "1 Login.swift", "Assets.xcassets/{0}.imageset/{0}.png"),
        ("android-xml", "res/layout/screen_1_login.xml", "res/drawable-nodpi/{0}.png"),
        ("compose", "1 Login.kt", "res/drawable-nodpi/{0}.png"),
        ("react", "1 Login.tsx", "assets/{0}.png"),
        ("flutter", "lib/screen_1_login.dart", "assets/{0}.png"),
    ],
)
def test_pictures_lie_where_the_platform_looks_for_them(target, main, picture):
    program = parse("photo").map(lambda node: replace(node, look={"src": "Logo"}))
    program = replace(program, assets={"Logo": png("red"), "unused": png("blue")})
    code = compile_program(program, target, kit=EVERY_ROLE, name="1 Login")
    assert code.main == main
    assert "screen_1_login_image_1" in code.text
    pictures = {name: content for name, content in code.files.items() if name.endswith(".png")}
    assert pictures == {picture.format("screen_1_login_image_1"): png("red")}


@pytest.mark.parametrize("text", ["**bold**", "100%", "example.com", "[a](b)", "a_b_"])
def test_swiftui_reads_no_markdown_in_text(text):
    code = compiled(f'label "{text}" action "{text}"', "swiftui")
    assert f'Text(verbatim: "{text}")' in code
    assert f'Button(String("{text}"))' in code


def test_compose_imports_what_the_code_uses_and_not_what_its_text_says():
    code = compiled('label "Slider(Icons.Default.Home) 3.sp"', "compose")
    imports = {line.rpartition(".")[2] for line in code.splitlines() if line.startswith("import")}
    assert {"Text", "Column", "Modifier", "Composable", "dp"} <= imports
    assert not imports & {"Slider", "Icons", "Home", "sp", "getValue"}


def test_an_android_layout_without_pictures_or_selects_is_one_file():
    assert len(compile_program(parse(PAPER), "android-xml").files) == 1
    account = read_program(EVERY_ROLE.folder / "account.gui")
    assert len(compile_program(account, "android-xml", kit=EVERY_ROLE).files) == 2


@pytest.mark.parametrize("target", [target for target in CODE_TARGETS if target != "storyboard"])
@pytest.mark.parametrize(
    "element", ['action "A" {}', 'top {{ tab "A" {} }}', "panel {} {{}}", "line {} {{}}"]
)
def test_a_border_reaches_the_code(target, element):
    code = compiled(element.format('(border="#336699")'), target).lower()
    assert ("red: 0.2, green: 0.4" if target == "swiftui" else "336699") in code


@pytest.mark.parametrize(
    ("target", "control"),
    [
        ("html", "<input"),
        ("react", "<input"),
        ("swiftui", "Image("),
        ("compose", "Checkbox("),
        ("flutter", "Checkbox("),
    ],
)
@pytest.mark.parametrize(("align", "caption_first"), [("start", False), ("end", True), ("spread", True)])
def test_a_caption_keeps_its_side(target, control, align, caption_first):
    code = compiled(f'check "NEWS" (align="{align}")', target)
    assert (code.index("NEWS") < code.index(control)) == caption_first


def test_flutter_lets_a_caption_wrap_and_keeps_flexibles_directly_in_rows():
    code = "".join(
        compiled('line { radio "A long caption" (on=true), radio "B" (on=true) }', "flutter").split()
    )
    assert "Flexible(child:constText('Alongcaption'))" in code
    assert code.count("Flexible(") == 2


def test_compose_tab_bars_take_the_screens_accent():
    assert "onSecondaryContainer = Color(0xFF336699)" in compiled(
        '@screen(accent="#336699") label', "compose"
    )
