"""Check a table of settings from a kit, a recipe or a model against the values that each setting takes."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from pix2code_tf.dsl.look import Value
from pix2code_tf.errors import Pix2CodeError

TABLE = Value("a table", lambda v: isinstance(v, dict))


def one_of(choices: Collection[str]) -> Value:
    return Value(f"one of: {', '.join(choices)}", lambda v: isinstance(v, str) and v in choices)


def whole_number(low: int, high: int) -> Value:
    return Value(f"a whole number from {low} to {high}", lambda v: type(v) is int and low <= v <= high)


def check_settings(
    table: Mapping[str, Any], known: Mapping[str, Value], place: str, required: Collection[str] = ()
) -> None:
    for name, value in table.items():
        if name not in known:
            close = get_close_matches(name, known, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(known)}"
            raise Pix2CodeError(f"{place}: unknown setting {name!r}; {hint}")
        if not known[name].accepts(value):
            raise Pix2CodeError(f"{place}: {name!r} must be {known[name].description}, not {value!r:.60}")
    for name in required:
        if name not in table:
            raise Pix2CodeError(f"{place}: {name!r} is missing; it must be {known[name].description}")


def check_format(found: Any, newest: int, place: str) -> None:
    if isinstance(found, int) and found > newest:
        raise Pix2CodeError(
            f"{place}: format {found} is newer than this pix2code reads ({newest}). Upgrade it."
        )
