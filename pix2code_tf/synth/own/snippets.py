"""Check an element's HTML snippets, expand their choices, and mark the parts that make its box."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from pix2code_tf.dsl.grammar import ROOT
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Element
from pix2code_tf.synth.own.controls import replace_controls
from pix2code_tf.synth.own.plain import plain_html
from pix2code_tf.synth.own.resources import Resources

PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
PLACEHOLDERS = ("text", "children", "value", "words", "number", "percent", "image", "icon", "id")
MAX_VARIANTS = 256
MAX_SNIPPET_LETTERS = 100_000

_BRACES = re.compile(r"\{((?:[^{}]|\{\w+\})+)\}")
_ICON = '<svg style="width:1.2em;height:1.2em" viewBox="0 0 24 24">{icon}</svg>'
_FIELDS = ("input", "select", "textarea", "progress")
_PARTS = {  # by role, the tags whose extent is the element's box
    "button": ("button", "a", "input"),
    "icon": ("button", "svg", "img"),
    "image": ("img", "svg"),
    "divider": ("hr",),
    "tab": ("svg", "img"),
    **dict.fromkeys(("input", "select", "checkbox", "radio"), _FIELDS),
    "switch": (*_FIELDS, "button"),
    "slider": ("progress", 'input[type="range"]'),
}


@dataclass(frozen=True)
class Snippet:
    """One look of an element. Its top tags carry `data-p2c-of`, and the parts of its box `data-p2c`."""

    source: str
    browser: str  # with native controls
    engine: str  # with their stand-ins
    classes: frozenset[str]


def read_snippets(element: Element, resources: Resources, place: str) -> list[list[Snippet]]:
    """For each of the element's snippets, every way to make its choices."""
    sources = element.html or (plain_html(element),)
    return [
        [_snippet(element, html, resources, place) for html in _expand(source, place)] for source in sources
    ]


def _expand(source: str, place: str) -> Iterator[str]:
    if len(source) > MAX_SNIPPET_LETTERS:
        raise Pix2CodeError(
            f"{place}: a snippet is longer than the limit of {MAX_SNIPPET_LETTERS:,} characters"
        )
    if double := re.search(r"\{\{(\w+)\}\}", source):
        raise Pix2CodeError(f"{place}: in 'html', write {{{double[1]}}} with single braces")
    options = [
        [piece] if index % 2 == 0 else piece.split("|") if "|" in piece else [f"{{{piece}}}"]
        for index, piece in enumerate(_BRACES.split(source))
    ]
    if math.prod(map(len, options)) > MAX_VARIANTS:
        raise Pix2CodeError(
            f"{place}: a snippet's choices make over {MAX_VARIANTS} looks. Split it into several."
        )
    return map("".join, product(*options))


def _snippet(element: Element, html: str, resources: Resources, place: str) -> Snippet:
    _check_placeholders(element, PLACEHOLDER.findall(html), place)
    soup = BeautifulSoup(f"<p2c-snippet>{html.replace('{icon}', _ICON)}</p2c-snippet>", "html.parser")
    if tag := soup.find(("script", "style", "link", "iframe")):
        raise Pix2CodeError(
            f"{place}: remove <{tag.name}> from 'html'. Nothing is run or fetched, and CSS goes in the 'css' files."
        )
    holder = soup.find_all()[0]
    for image in soup.find_all("img", src=True):
        image["src"] = resources.embed(str(image["src"]), resources.folder)
    for string in soup.find_all(string=re.compile(r"\{(text|words|value|number)\}")):
        if type(string) is NavigableString and not string.find_parent(("select", "textarea", "svg")):
            before, words, after = string.partition(string.strip())  # the engine trims spaces inside a tag
            string.replace_with(before, soup.new_tag("p2c-words", string=words), after)
    if element.name != ROOT:
        _mark(element, holder, place)
    holder.unwrap()
    classes = frozenset(
        name for tag in soup.find_all(class_=True) for name in tag.get_attribute_list("class")
    )
    browser = str(soup)
    replace_controls(soup)
    return Snippet(html, browser, str(soup), classes)


def _check_placeholders(element: Element, names: list[str], place: str) -> None:
    for name in names:
        if name not in PLACEHOLDERS:
            close = get_close_matches(name, PLACEHOLDERS, 1)
            known = ", ".join(f"{{{known}}}" for known in close or PLACEHOLDERS)
            hint = f"did you mean {known}?" if close else f"use one of: {known}"
            raise Pix2CodeError(f"{place}: unknown placeholder {{{name}}} in 'html'; {hint}")
    if element.children and names.count("children") != 1:
        raise Pix2CodeError(f"{place}: each snippet in 'html' needs {{children}} once, where its children go")
    if not element.children and "children" in names:
        raise Pix2CodeError(
            f"{place}: the role {element.role!r} holds no {{children}}. Give it a container's role."
        )
    if "text" in names and not element.has_text:
        remedy = (
            "Set caption = true."
            if element.role in ("checkbox", "radio", "switch")
            else "Use {value} or {words}."
        )
        raise Pix2CodeError(f"{place}: the role {element.role!r} has no {{text}} of its own. {remedy}")


def _mark(element: Element, holder: Tag, place: str) -> None:
    tops = holder.find_all(recursive=False)
    if not tops and element.children:
        raise Pix2CodeError(f"{place}: put {{children}} inside a tag, such as <div>{{children}}</div>")
    for top in tops:
        top["data-p2c-of"] = "{p2c-key}"
    for index, part in enumerate(holder.select("[data-box]") or _parts(element, holder, tops)):
        part["data-p2c"] = "{p2c-key}"
        part["id"] = part.get("id") or f"{{p2c-key}}-{index}"


def _parts(element: Element, holder: Tag, tops: list[Tag]) -> list[Tag]:
    if element.role in ("row", "column"):  # as a rule they paint nothing, so their box is their children's
        return []
    if element.children:
        inner = holder.find(string=re.compile(r"\{children\}"))
        return [inner.parent] if inner and inner.parent and inner.parent is not holder else tops
    tags = holder.select(",".join(_PARTS[element.role])) if element.role in _PARTS else []
    if element.role == "button" or not element.has_text:
        return tags + holder.select("label") * (element.role in ("checkbox", "radio", "switch")) or tops
    return tags + holder.select("p2c-words") or tops
