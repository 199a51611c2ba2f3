"""What targets share to print source code: indentation, tags, calls, string literals and file templates."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pix2code_tf.targets.components import WORDS
from pix2code_tf.targets.view import View

Attributes = Mapping[str, str | float | bool | None]

# Characters that would end a line, reorder it on screen, or not show at all
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    character: f"&#{ord(character)};" for character in "\t\n\r\u2028\u2029"
}


def present(*parts: Any) -> list[str]:
    """The parts that are not empty, so that a list can hold `condition and text`."""
    return [part for part in parts if part]


def indent(text: str, width: int) -> str:
    return re.sub("(?m)^(?=.)", " " * width, text)


def block(opening: str, lines: Iterable[str], closing: str, width: int) -> str:
    return "\n".join([opening, *(indent(line, width) for line in lines), closing])


def listed(opening: str, items: Iterable[str], closing: str, width: int, trailing: str = ",") -> str:
    """Items with commas between them: on one line if that is short, else a line each."""
    items = list(items)
    line = opening + ", ".join(items) + closing
    if not items or (len(line) <= 64 and "\n" not in line):
        return line
    return block(opening, [",\n".join(items) + trailing], closing, width)


def backslashed(text: str, special: str, unicode: str = "\\u{:04x}") -> str:
    """The inside of a string literal in which `special` characters need a backslash."""
    escapes = {"\n": "\\n", "\t": "\\t"} | {character: "\\" + character for character in "\\" + special}
    return _INVISIBLE.sub(lambda match: unicode.format(ord(match[0])), text.translate(str.maketrans(escapes)))


def entities(text: str) -> str:
    """Text for XML or HTML. Neither can hold most control characters, which become U+FFFD."""
    return _NOT_IN_XML.sub("\ufffd", text).translate(str.maketrans(_ENTITIES))


def pairs(attributes: Attributes) -> list[str]:
    """Markup attributes, escaped. True gives the bare name; None and False give nothing."""
    return [
        name if value is True else f'{name}="{entities(str(value))}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    ]


def plain(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def custom(view: View, children: str, quote: Callable[[str], str], **spelled: str) -> str:
    """The view as its component. `spelled` holds this target's `state`, `src` and so on."""
    assert view.component
    values = {name: quote(getattr(view, name)) for name in WORDS}
    values |= {"children": children, "id": view.id, "index": str(view.index)} | spelled
    return view.component.fill(lambda name, before: values[name])


def custom_markup(view: View, children: str, escape: Callable[[str], str], **spelled: str) -> str:
    """Markup has no variables, so `state` is the value that the control starts with."""
    shared = view.role in ("radio", "tab")
    state = plain(view.state.initial if view.state and not shared else view.on)

    def quote(text: str) -> str:
        return entities(escape(text)).replace("'", "&#39;")

    return custom(view, children, quote, state=quote(state), **spelled)


def template(name: str, /, **values: Any) -> bytes:
    """One of the files in `templates`, filled in. Callers escape what they pass."""
    return _environment().get_template(f"{name}.jinja").render(values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"indent": indent, "entities": entities}
    return environment
