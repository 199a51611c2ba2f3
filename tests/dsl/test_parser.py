import pytest
from hypothesis import given
from hypothesis import strategies as st

from pix2code_tf.dsl import Node, Program, parse, read_program, to_gui
from pix2code_tf.dsl.parser import MAX_DEPTH, MAX_ELEMENTS
from pix2code_tf.errors import Pix2CodeError, ProgramError

PAPER = "stack {\nrow {\nlabel, switch\n}\n}\nfooter {\nbtn-more, btn-search\n}\n"

names = st.sampled_from(["row", "label", "btn-add", "x_1"])
texts = st.none() | st.text(max_size=12)
looks = st.fixed_dictionaries(
    {}, optional={"on": st.booleans(), "position": st.floats(0, 1), "value": st.text(max_size=5)}
)
nodes = st.recursive(
    st.builds(Node, names, st.none(), texts, looks),
    lambda children: st.builds(Node, names, st.lists(children, max_size=3).map(tuple), texts, looks),
    max_leaves=8,
)


def test_a_file_in_the_papers_layout_prints_as_it_was_written():
    assert to_gui(parse(PAPER)) == PAPER


@given(st.lists(nodes, max_size=3), st.sampled_from(["", "  "]))
def test_any_program_parses_back_from_its_text(tree, indent):
    program = Program(tuple(tree), "ios", {"dark": True}, {"a": b"\x89PNG\r\n\x1a\n123"})
    assert parse(to_gui(program, indent)) == program


@given(st.text('row{},"\\()=@scren1.-e#\n ', max_size=30))
def test_any_text_parses_or_names_a_place(text):
    try:
        program = parse(text)
    except ProgramError as error:
        assert error.line >= 1 and error.column >= 1
    else:
        assert parse(to_gui(program)) == program


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stack {\n  row {\n}", "a.gui:1:7: the '{' of 'stack' is never closed"),
        ("stack {}\n}", "a.gui:2:1: expected an element's name, found '}'"),
        ('row {\r\n label "Wi-Fi\r\n}', "a.gui:2:8: this text has no closing quote"),
        ("label \u201cHi\u201d", "a.gui:1:7: .* straight double quotes"),
        ('label "C:\\Users"', "a.gui:1:7: bad escape"),
        ('label "\\ud800"', "a.gui:1:7: bad escape"),
        ('label (color="red;}")', "a.gui:1:14: 'color' must be a colour"),
        ("label (colour=1)", "a.gui:1:8: unknown attribute"),
        ("label (size=", "a.gui:1:13: expected quoted text, a number"),
        ('img (src="a")', "a.gui:1:1: no @asset"),
        ('@asset "../a" "AAAA"', "a.gui:1:8: an asset needs a name"),
        ("row {" * (MAX_DEPTH + 1), "nested deeper than the limit"),
        ("a " * (MAX_ELEMENTS + 1), "more than the limit"),
        ("b" * 1001, "a.gui:1:1: a name longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_syntax_error_names_the_line_the_column_and_the_cause(text, message):
    with pytest.raises(ProgramError, match=message):
        parse(text, "a.gui")


def test_a_bom_crlf_tabs_blank_lines_and_comments_change_nothing(tmp_path):
    path = tmp_path / "a.gui"
    path.write_bytes(("\ufeff# settings\n" + PAPER).replace("\n", " \r\n\r\n\t").encode())
    assert read_program(path) == parse(PAPER)


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "a.gui").write_bytes(PAPER.encode("utf-16"))
    with pytest.raises(Pix2CodeError, match="Save it as UTF-8"):
        read_program(tmp_path / "a.gui")
