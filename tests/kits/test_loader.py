import pytest

from pix2code_tf.dsl import parse
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import builtin_kits, kit_for, kit_from_table, load_kit

KIT = """
name = "mine"
children = "box+"
[elements.box]
role = "card"
children = "title cta?"
[elements.title]
role = "heading"
[elements.cta]
role = "button"
"""


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("stack { row { img } }", "ios"),
        ("stack { row { radio } }", "android"),
        ("row { single { text } }", "web"),
        ("row { text }", "ui"),
        ("row { switch, radio }", "ui"),
        ("card { heading, input }", "ui"),
    ],
)
def test_the_kit_is_inferred_where_only_one_fits(text, name):
    assert kit_for(parse(text)).name == name


@pytest.mark.parametrize(
    ("text", "message"),
    [("card { heding }", "did you mean 'heading'"), ("stack { row { lable } }", "did you mean 'label'")],
)
def test_a_program_that_fits_no_kit_is_explained_by_the_closest(text, message):
    with pytest.raises(Pix2CodeError, match=message):
        kit_for(parse(text))


def test_a_program_that_fits_two_kits_needs_one_named():
    text = "stack { row { label, switch } }"
    with pytest.raises(Pix2CodeError, match="fits the kits android and ios; choose one with --kit"):
        kit_for(parse(text))
    assert kit_for(parse(f'@screen (kit="ios") {text}')).name == "ios"


@pytest.mark.parametrize("kit", builtin_kits().values(), ids=builtin_kits())
def test_the_copy_that_a_model_carries_has_the_same_grammar_and_roles(kit):
    copy = kit_from_table(kit.portable(), "config")
    assert copy.grammar == kit.grammar
    assert [e.role for e in copy.elements.values()] == [e.role for e in kit.elements.values()]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'role = "heading"',
            'rol = "heading"',
            r"\[elements.title\]: unknown setting 'rol'; did you mean 'role'",
        ),
        ('"heading"', '"headline"', "'role' must be one of"),
        ("cta?", "cta? more", r"there is no \[elements.more\]"),
        ("cta?", "", "'cta' can never appear"),
        ("cta?", "cta? box", "without end"),
        ("cta?", "cta? title", "names an element twice"),
        ('"title cta?"', '"title cta?"\npatterns = ["cta"]', "the pattern 'cta' does not fit"),
        ("name =", "format = 2\nname =", "format 2 is newer"),
        ("name =", "name", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_kit_is_explained(tmp_path, old, new, message):
    (tmp_path / "kit.toml").write_text(KIT.replace(old, new), encoding="utf-8")
    with pytest.raises(Pix2CodeError, match=message):
        load_kit(tmp_path)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda n: " ".join(f"e{other}?" for other in range(42)), "limit of 1,000 slots"),
        (lambda n: f"e{n + 1} e{n + 2}", "limit of 1,000 tokens"),  # its least program has 10**8 elements
    ],
)
def test_a_grammar_that_is_too_large_to_search_is_refused(rule, message):
    elements = {
        f"e{n}": {"role": "row", "children": rule(n)} if n < 40 else {"role": "text"} for n in range(42)
    }
    with pytest.raises(Pix2CodeError, match=message):
        kit_from_table({"name": "large", "children": "e0", "elements": elements}, "kit.toml")
