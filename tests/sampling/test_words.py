import pytest

from pix2code_tf.sampling.words import join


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
