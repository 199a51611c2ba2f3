"""A kit's CSS, cut down to what its snippets use and adapted to the stand-ins for native controls.

The engine parses the result for every screen, and a design system's whole stylesheet takes longer than painting.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import tinycss2
from tinycss2.serializer import serialize_string_value

from pix2code_tf.synth.own.controls import DARK, PSEUDO_CLASSES, PSEUDO_ELEMENTS, TAGS
from pix2code_tf.synth.own.resources import Resources, is_remote, url_path

Tokens = Sequence[Any]

_VARIABLE = re.compile(r"var\(\s*(--[^\s,)]+)")
_GROUPS = ("media", "supports", "layer", "container", "property")
# No screen is drawn in these states. The engine lacks :has(), and would drop the selectors beside it too.
_NEVER = ("hover", "active", "focus", "focus-visible", "focus-within", "visited", "has")


@dataclass(frozen=True)
class _Rule:
    head: str  # the selectors or at-rule of a block; else a whole declaration or statement
    body: list["_Rule"] | None = None
    variable: str = ""  # the one that it sets


@dataclass
class _Reader:
    resources: Resources
    classes: Collection[str]
    markup: str
    fonts: list[tuple[str, Path]] = field(default_factory=list)

    def sheet(self, name: str, base: Path, importers: tuple[Path, ...] = ()) -> list[_Rule]:
        path, text = self.resources.stylesheet(name, base)
        if path in importers:
            return []
        return list(self.rules(tinycss2.parse_stylesheet(text, True, True), (*importers, path)))

    def rules(self, nodes: Tokens, paths: tuple[Path, ...]) -> Iterator[_Rule]:
        base = paths[-1].parent
        for node in nodes:
            keyword = node.lower_at_keyword if node.type == "at-rule" else ""
            if node.type == "declaration":
                yield from self.declaration(node, base)
            elif node.type == "qualified-rule":
                if selectors := [_adapted(s) for s in _split(node.prelude) if self.may_match(s)]:
                    yield _Rule(",".join(selectors), _unfloated(list(self.rules(_contents(node), paths))))
            elif keyword == "import":
                yield from self.imported(node.prelude, paths)
            elif keyword == "font-face":
                self.font_face(_contents(node), base)
            elif keyword in _GROUPS:
                head = f"@{keyword} {tinycss2.serialize(node.prelude)}"
                yield _Rule(head, None if node.content is None else list(self.rules(_contents(node), paths)))

    def declaration(self, node: Any, base: Path) -> Iterator[_Rule]:
        value = "".join(
            f'url("{serialize_string_value(self.resources.embed(url, base))}")'
            if (url := _url(token))
            else token.serialize()
            for token in node.value
        )
        if node.lower_name in ("appearance", "-webkit-appearance"):
            yield _Rule(f"--p2c-native:{'none' if value.strip() == 'none' else 'block'}")
        elif node.lower_name == "accent-color":
            yield _Rule(f"--p2c-accent:{value}")
        elif node.lower_name == "color-scheme":
            dark, schemes = [_Rule(f"{name}:{color}") for name, color in DARK.items()], value.split()
            if "dark" not in schemes:
                yield from (_Rule(f"{name}:initial") for name in DARK)
            else:
                yield from [_Rule("@media (prefers-color-scheme:dark)", dark)] if "light" in schemes else dark
        else:
            text = f"{node.name}:{value}{'!important' * node.important}"
            yield _Rule(text, variable=node.name if node.name.startswith("--") else "")

    def may_match(self, selector: Tokens) -> bool:
        for token in selector:
            if token.type == "[] block" and _attribute(token) not in self.markup:
                return False
        for before, token in pairwise(selector):
            name = token.name if token.type == "function" else token.value if token.type == "ident" else ""
            if before == "." and name not in self.classes:
                return False
            if before == ":" and (
                name in _NEVER or (name.startswith("-webkit") and name not in PSEUDO_ELEMENTS)
            ):
                return False
        return True

    def imported(self, prelude: Tokens, paths: tuple[Path, ...]) -> list[_Rule]:
        tokens = [token for token in prelude if token.type != "whitespace"]
        url = tokens and (tokens[0].value if tokens[0].type == "string" else _url(tokens[0]))
        if not url:
            return []
        if is_remote(url):
            self.resources.skipped.append(url)
            return []
        rules = self.sheet(url_path(url), paths[-1].parent, paths)
        conditions = [token.serialize() for token in tokens[1:]]
        if media := [text for text in conditions if not text.startswith(("layer", "supports("))]:
            rules = [_Rule(f"@media {' '.join(media)}", rules)]
        if conditions and conditions[0].startswith("layer"):
            rules = [_Rule(f"@layer {conditions[0].removeprefix('layer').strip('()')}", rules)]
        return rules

    def font_face(self, nodes: Tokens, base: Path) -> None:
        face = {node.lower_name: node.value for node in nodes if node.type == "declaration"}
        family = tinycss2.serialize(face.get("font-family", [])).strip(" \n'\"")
        urls = [url for token in face.get("src", []) if (url := _url(token))]
        usable = (url for url in urls if url_path(url).lower().endswith((".woff2", ".woff", ".ttf", ".otf")))
        ranges = [token for token in face.get("unicode-range", []) if token.type == "unicode-range"]
        # Web fonts come in many parts. Drawn words are Latin, and icon fonts lie in the private use area.
        needed = not ranges or any(
            r.start <= ord("a") <= r.end or 0xE000 <= r.start <= 0xF8FF for r in ranges
        )
        if needed and (path := next(filter(None, (self.resources.find(url, base) for url in usable)), None)):
            self.fonts.append((family, path))


def read_css(
    resources: Resources, names: Sequence[str], classes: Collection[str], markup: str
) -> tuple[str, list[tuple[str, Path]]]:
    """The rules of these files that can apply to `markup`, which has these classes; and their fonts, with families."""
    reader = _Reader(resources, classes, markup.lower())
    rules = [rule for name in names for rule in reader.sheet(name, resources.folder)]
    needs: dict[str, set[str]] = {"": set(_VARIABLE.findall(markup))}  # by variable; "" is all else
    for rule in _walk(rules):
        needs.setdefault(rule.variable, set()).update(_VARIABLE.findall(rule.head))
    used, waiting = {""}, [""]
    while waiting:
        fresh = needs.get(waiting.pop(), set()) - used
        used |= fresh
        waiting += fresh
    css = _write(rules, used).replace("</", "<\\/")
    return css, [(family, path) for family, path in reader.fonts if family in css + markup]


def _unfloated(body: list[_Rule]) -> list[_Rule]:
    """A float that a negative margin hangs beside its text leaves the flow; any other stands in the line."""
    text = ";".join(rule.head for rule in body if rule.body is None)
    if not re.search(r"(^|;)float:\s*(left|right|inline)", text):
        return body
    hanging = re.search(r"margin(-left|-inline-start)?:[^;]*-[\d.]", text)
    return [*body, _Rule("position:absolute" if hanging else "display:inline-block;vertical-align:top")]


def _walk(rules: Sequence[_Rule]) -> Iterator[_Rule]:
    for rule in rules:
        yield rule
        yield from _walk(rule.body or [])


def _write(rules: Sequence[_Rule], variables: Collection[str]) -> str:
    parts = []
    for rule in rules:
        if rule.body is None:
            parts.append(f"{rule.head};" * (rule.variable in variables))
        elif (body := _write(rule.body, variables)) or rule.head.startswith("@layer"):  # it sets their order
            parts.append(f"{rule.head}{{{body}}}")
    return "".join(parts)


def _contents(node: Any) -> Tokens:
    return tinycss2.parse_blocks_contents(node.content or [], True, True)


def _split(selectors: Tokens) -> list[Tokens]:
    return [list(tokens) for comma, tokens in groupby(selectors, lambda token: token == ",") if not comma]


def _attribute(block: Any) -> str:
    return next((token.lower_value for token in block.content if token.type == "ident"), "")


def _url(token: Any) -> str:
    if token.type == "function" and token.lower_name == "url":
        return next((argument.value for argument in token.arguments if argument.type == "string"), "")
    return token.value if token.type == "url" else ""


def _adapted(selector: Tokens) -> str:
    """The selector, with native controls, their states and their parts turned into the stand-ins'."""
    text = ""
    for token in selector:
        name = token.lower_value if token.type == "ident" else ""
        if token.type == "function":
            text += f"{token.name}({_adapted(token.arguments)})"
        elif name in PSEUDO_ELEMENTS and text.endswith("::"):
            text = text[:-2] + PSEUDO_ELEMENTS[name]
        elif name in PSEUDO_CLASSES and text.endswith(":"):
            text = text[:-1] + PSEUDO_CLASSES[name]
        elif name in TAGS and not text.endswith((".", ":")):
            text += f"p2c-{name}"
        else:
            text += token.serialize()
    return text
