import numpy as np
import pytest

from pix2code_tf.dsl import Box
from pix2code_tf.sampling.lines import Line
from pix2code_tf.sampling.ocr import Transcript
from pix2code_tf.sampling.words import join, mend


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ([], ""),
        ([" one  two ", "three"], "one two three"),
        (["Turn on Wi-", "Fi"], "Turn on Wi-Fi"),
        (["Tea -", "or coffee"], "Tea - or coffee"),
        (["通知和声音", "设置"], "通知和声音设置"),
        (["cafe\u0301"], "café"),
    ],
)
def test_wrapped_lines_are_joined_as_they_were_typed(lines, text):
    assert join(lines) == text


def test_right_to_left_text_is_put_in_reading_order():
    first, second = "مرحبا", "بالعالم"
    assert join([f"{second[::-1]} Wi-Fi 25 {first[::-1]}"]) == f"{first} Wi-Fi 25 {second}"


def line_of(*marks):
    """A line whose marks, given by their corners, are solid."""
    corners = np.array(marks)
    ink = np.zeros(corners[:, :1:-1].max(axis=0) + 1, "float32")
    for left, top, right, bottom in marks:
        ink[top:bottom, left:right] = 1
    return Line(Box(0, 0, *ink.shape[::-1]), ink, corners, (0, 0, 0), (255, 255, 255))


@pytest.mark.parametrize(
    ("first_width", "read", "text"),
    [
        (1, "1 agree", "I agree"),
        (1, "1agree", "I agree"),
        (5, "1 item", "1 item"),
        (5, "Ul and APl", "UI and API"),
    ],
)
def test_a_bare_stroke_is_a_capital_i_where_it_must_be(first_width, read, text):
    line = line_of((1, 1, 1 + first_width, 13), (12, 4, 18, 13))
    mended = mend(Transcript(read, (1.0,) * len(read), False, (0.5,) * len(read)), line)
    assert (mended.text, len(mended.places)) == (text, len(text))


def test_a_password_keeps_its_dots():
    line = line_of(*((x, 1, x + 5, 6) for x in range(1, 48, 8)))
    assert mend(Transcript("", (), True), line).text == "••••••"
