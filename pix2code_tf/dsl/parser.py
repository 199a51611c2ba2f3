"""Parse the paper's DSL, extended with quoted text, attributes and embedded pictures.

program := (directive | element)*
element := NAME [TEXT] [attributes] ["{" element* "}"] [","]
directive := "@screen" attributes | "@asset" TEXT TEXT
"""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pix2code_tf.dsl import look
from pix2code_tf.dsl.program import NAME, Node, Program
from pix2code_tf.errors import ProgramError
from pix2code_tf.files import read_text

MAX_ELEMENTS = 20_000
MAX_DEPTH = 40
MAX_NAME = 1000  # letters

_LEXEME = re.compile(
    rf"""(?P<newline>\r\n?|\n) | (?P<space>[^\S\r\n]+|\ufeff|\#[^\r\n]*) | (?P<name>{NAME})
    | (?P<text>"(?:[^"\\\r\n]++|\\.)*+") | (?P<number>-?[0-9]{{1,20}}(?:\.[0-9]+)?(?:e-?[0-9]+)?)
    | (?P<mark>[{{}}(),=]|@screen|@asset) | (?P<stray>.)""",
    re.VERBOSE,
)


class _Lexeme(NamedTuple):
    kind: str  # name, text, number, end, or the mark itself
    text: str
    line: int
    column: int

    def __str__(self) -> str:
        return "the end of the file" if self.kind == "end" else repr(self.text[:40])


def _scan(text: str, source: str) -> Iterator[_Lexeme]:
    line, line_start = 1, 0
    for match in _LEXEME.finditer(text):
        kind, column = str(match.lastgroup), match.start() - line_start + 1
        if kind == "newline":
            line, line_start = line + 1, match.end()
        elif kind == "stray":
            if match[0] == '"':
                raise ProgramError("this text has no closing quote on its line", source, line, column)
            hint = '; text goes between straight double quotes (")' if match[0] in "'\u201c\u201d" else ""
            raise ProgramError(f"unexpected character {match[0]!r}{hint}", source, line, column)
        elif kind != "space":
            yield _Lexeme(match[0] if kind == "mark" else kind, match[0], line, column)
    yield _Lexeme("end", "", line, len(text) - line_start + 1)


class _Parser:
    def __init__(self, text: str, source: str) -> None:
        self.source = source
        self.lexemes = _scan(text, source)
        self.next = next(self.lexemes)
        self.count = 0

    def error(self, message: str, at: _Lexeme) -> ProgramError:
        return ProgramError(message, self.source, at.line, at.column)

    def accept(self, kind: str) -> _Lexeme | None:
        if self.next.kind != kind:
            return None
        taken, self.next = self.next, next(self.lexemes, self.next)
        return taken

    def expect(self, kind: str, description: str) -> _Lexeme:
        taken = self.accept(kind)
        if taken is None:
            raise self.error(f"expected {description}, found {self.next}", self.next)
        return taken

    def value(self, lexeme: _Lexeme) -> Any:
        try:
            value = json.loads(lexeme.text, strict=False)
            str(value).encode()  # refuses half of a surrogate pair
        except ValueError:
            if lexeme.kind == "text":
                raise self.error(r"bad escape in this text; write a backslash as \\", lexeme) from None
            raise self.error(
                f"expected quoted text, a number, true or false, found {lexeme}", lexeme
            ) from None
        return value

    def attributes(self, known: Mapping[str, look.Value]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if not self.accept("("):
            return found
        while not self.accept(")"):
            name = self.expect("name", "an attribute or ')'")
            if name.text not in known:
                raise self.error(f"unknown attribute {name}; use one of: {', '.join(known)}", name)
            if name.text in found:
                raise self.error(f"{name} is set twice", name)
            self.expect("=", "'='")
            lexeme = self.expect(self.next.kind, "a value")
            found[name.text] = self.value(lexeme)
            if not known[name.text].accepts(found[name.text]):
                raise self.error(f"{name} must be {known[name.text].description}", lexeme)
            self.accept(",")
        return found

    def element(self, depth: int) -> Node:
        name = self.expect("name", "an element's name")
        self.count += 1
        if self.count > MAX_ELEMENTS:
            raise self.error(f"more than the limit of {MAX_ELEMENTS:,} elements", name)
        if depth > MAX_DEPTH:
            raise self.error(f"nested deeper than the limit of {MAX_DEPTH} levels", name)
        if len(name.text) > MAX_NAME:
            raise self.error(f"a name longer than the limit of {MAX_NAME:,} letters", name)
        quoted = self.accept("text")
        text = self.value(quoted) if quoted else None
        attributes = self.attributes(look.ELEMENT)
        children = None
        if brace := self.accept("{"):
            found = []
            while not self.accept("}"):
                if self.next.kind == "end":
                    raise self.error(f"the '{{' of {name} is never closed", brace)
                found.append(self.element(depth + 1))
            children = tuple(found)
        self.accept(",")
        return Node(name.text, children, text, attributes, place=(name.line, name.column))

    def asset(self) -> tuple[str, bytes]:
        name, data = self.expect("text", "a quoted name"), self.expect("text", "quoted base64 data")
        if not look.WORD.accepts(self.value(name)):
            raise self.error(f"an asset needs {look.WORD.description}", name)
        try:
            content = base64.b64decode(self.value(data), validate=True)
        except ValueError:
            content = b""
        if not content.startswith(b"\x89PNG\r\n\x1a\n"):
            raise self.error("an asset must be a PNG file in base64", data)
        return self.value(name), content

    def program(self) -> Program:
        nodes, screen, assets = [], {}, {}
        while self.next.kind != "end":
            if self.accept("@screen"):
                screen.update(self.attributes(look.SCREEN))
            elif directive := self.accept("@asset"):
                name, content = self.asset()
                if name in assets:
                    raise self.error(f"there are two assets named {name!r}", directive)
                assets[name] = content
            else:
                nodes.append(self.element(1))
        program = Program(tuple(nodes), screen.pop("kit", None), screen, assets, self.source)
        for node in program.walk():
            if "src" in node.look and node.look["src"] not in assets:
                raise ProgramError(f"no @asset is named {node.look['src']!r}", self.source, *node.place)
        return program


def parse(text: str, source: str = "<program>") -> Program:
    """The program in `text`. A `ProgramError` names `source`, the line and the column."""
    return _Parser(text, source).program()


def read_program(path: Path | str) -> Program:
    return parse(read_text(Path(path)), str(path))
