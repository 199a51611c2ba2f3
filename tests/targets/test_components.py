import re
from pathlib import Path

import pytest

from pix2code_tf.dsl import parse
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import kit_from_table, load_kit
from pix2code_tf.targets import compile_program, load_components
from tests.targets import checkers
from tests.targets.programs import EVERY_ROLE, KITS, named_programs

EXAMPLE = load_components(Path(__file__).parents[2] / "examples" / "components.toml")


@pytest.fixture
def mapped(tmp_path):
    def run(toml, text, target, kit=EVERY_ROLE):
        (tmp_path / "map.toml").write_text(toml, encoding="utf-8")
        components = load_components(tmp_path / "map.toml")
        return compile_program(parse(text), target, kit=kit, components=components).text

    return run


def test_components_nest_and_a_name_wins_over_a_role():
    program = parse('row { double { btn-green "Buy", btn-red "Stop" } }')
    code = compile_program(program, "react", components=EXAMPLE).text
    lines = [line.strip() for line in code.splitlines()]
    start = lines.index("<Panel>")
    assert "col-span-6" in lines[start - 1]
    assert lines[start + 1 : start + 4] == [
        '<Button variant="primary">Buy</Button>',
        '<Button variant="danger">Stop</Button>',
        "</Panel>",
    ]
    assert code.count("import { Button }") == 1
    assert "Toggle" not in code


@pytest.mark.parametrize("target", ["html", "react", "swiftui", "compose", "flutter", "android-xml"])
@pytest.mark.parametrize("role", ["list", "table", "sidebar", "nav-bar", "tab-bar", "row"])
def test_a_container_of_the_ui_kit_can_be_replaced(mapped, target, role):
    text = 'sidebar { list { table { row { text "A" } } } } navbar { row { link "B" } } tabbar { link "C" }'
    code = mapped(f"[{target}]\n{role} = 'Mine({{{{children}}}})'", text, target, load_kit("ui"))
    assert code.count("Mine(") == 1  # a table keeps its own rows
    assert all(re.search(rf"\b{word}\b", code) for word in "ABC")


def test_state_is_declared_only_where_a_component_uses_it(mapped):
    code = compile_program(
        parse('stack { row { label "Wi-Fi", switch } }'), "swiftui", kit=load_kit("ios"), components=EXAMPLE
    )
    assert 'AcmeToggle("Wi-Fi", isOn: $wiFiEnabled)' in code.text
    assert "@State private var wiFiEnabled = false" in code.text
    assert "useState" not in mapped('[react]\nflip = "<Flip />"', "flip", "react")


@pytest.mark.parametrize(
    ("target", "code", "expected"),
    [
        ("react", "<B>{{text}}</B>", '<B>{"\\"$a\\" {{id}} <"}</B>'),
        ("react", '<B title="{{ text }}" />', '<B title={"\\"$a\\" {{id}} <"} />'),
        (
            "react",
            "<B sx={{ gap }} f={() => g({{text}})} />",
            '{{ gap }} f={() => g("\\"$a\\" {{id}} <")} />',
        ),
        ("compose", 'B("{{text}}")', 'B("\\"\\$a\\" {{id}} <")'),
        ("flutter", "B({{text}})", "B('\"\\$a\" {{id}} <')"),
        (
            "html",
            "<b>{{text}} {{ 6 * 7 }}{% if %}</b>",
            "<b>&quot;$a&quot; {{id}} &lt; {{ 6 * 7 }}{% if %}</b>",
        ),
    ],
)
def test_text_stays_text_and_snippets_are_not_evaluated(mapped, target, code, expected):
    assert expected in mapped(f"[{target}]\naction = '{code}'", 'action "\\"$a\\" {{id}} <"', target)


def test_a_kits_own_component_serves_unless_the_file_has_one(mapped):
    button = {
        "role": "button",
        "components": {"react": {"code": "<Own />", "imports": "import Own from 'o';"}},
    }
    kit = kit_from_table({"name": "own", "children": "go", "elements": {"go": button}}, "kit.toml")
    assert "import Own from 'o';" in mapped("", "go", "react", kit)
    assert "Own" not in mapped("[react]\ngo = '<Other />'", "go", "react", kit)


def test_a_key_that_is_an_element_does_not_also_match_as_a_role(mapped):
    button = {"role": "button"}
    table = {"name": "two", "children": "button other", "elements": {"button": button, "other": button}}
    assert (
        mapped("[react]\nbutton = '<Mine />'", "button other", "react", kit_from_table(table, "")).count(
            "Mine"
        )
        == 1
    )


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[raect.button]\ncode = 'x'", "did you mean 'react'"),
        ("[react.buton]\ncode = 'x'", "neither a role nor an element"),
        ("[react.button]\nimport = 'x'", "did you mean 'imports'"),
        ("[react.button]\nimports = []", "'code' is missing"),
        ("[react]\nbutton = 3", "'code' must be quoted text"),
        ("[react]\nbutton = '<B>{{txt}}</B>'", "unknown placeholder {{txt}}"),
        ("[react]\nbutton = '<B title={{txt}} />'", "did you mean {{text}}"),
        ("[react]\nbutton = '<B on={{state}} />'", "only these have {{state}}"),
        ("[react]\ncard = '<Card />'", "put {{children}} in the code"),
        ("[swiftui]\nbutton = 'B(\"Buy {{text}}\")'", "is a whole string"),
        ("[swiftui]\nswitch = 'B({{set_state}})'", "only react has"),
        ("[storyboard]\nbutton = '<button/>'", "needs id="),
        ("[react", "not valid TOML"),
    ],
)
def test_mistakes_are_explained(mapped, toml, message):
    with pytest.raises(Pix2CodeError, match=r"map\.toml") as caught:
        mapped(toml, "row {}", "react", load_kit("web"))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "target",
    ["swiftui", "compose", *(pytest.param(t, marks=pytest.mark.tools) for t in ("android-xml", "flutter"))],
)
def test_code_with_the_example_components_passes_its_checker(target, tmp_path):
    codes = [
        compile_program(program, target, kit=kit, name=stem, components=EXAMPLE)
        for kit in KITS.values()
        for stem, program in named_programs(kit, 4).items()
    ]
    codes.append(compile_program(parse("panel {}"), target, kit=EVERY_ROLE, components=EXAMPLE))
    assert any("Acme" in code.text for code in codes)
    assert not any(report.problems for report in checkers.check(target, codes, tmp_path))
