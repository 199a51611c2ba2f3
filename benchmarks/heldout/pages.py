"""Draw programs in Chromium, in the looks of a split's TOML file: CSS frameworks and sketches."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from jinja2 import Environment, Template
from markupsafe import Markup
from PIL import Image

from benchmarks.heldout import words
from benchmarks.heldout.browser import DISPLAYS, HERE, MODULES, Browser
from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text, read_toml
from pix2code_tf.kits import Kit

Table = Mapping[str, Any]

ATTEMPTS = 40
DARK_SHARE = 0.35
_BASE = read_toml(HERE / "base.toml")


@cache
def _template(source: str) -> Template:
    return Environment(autoescape=True).from_string(source)


@cache
def _icon_set(name: str) -> Table:
    return json.loads(read_text(MODULES / "@iconify-json" / name / "icons.json"))


def _icon(icons: Table, meaning: str) -> Markup:
    family = _icon_set(icons["set"])
    icon = family | family["icons"][icons[meaning]]
    return Markup(f'<svg class="x-icon" viewBox="0 0 {icon["width"]} {icon["height"]}">{icon["body"]}</svg>')


@cache
def matching(*patterns: str) -> list[str]:
    """The files of the npm packages that match any of `patterns`."""
    return sorted(path.relative_to(MODULES).as_posix() for one in patterns for path in MODULES.glob(one))


def _body(program: Program, kit: Kit, look: Table, split: Table, dark: bool, rng: Random) -> str:
    snippets = _BASE["sketch"] if "rough" in look else _BASE[kit.device] | look[kit.device]
    icons = rng.choice(split["icons"])
    # A snippet's `pick(a, b)` gives one answer for the whole page, so that its elements match.
    shared = {"pick": cache(lambda *options: rng.choice(options)), "dark": dark, "kit": kit.name}

    def render(snippet: str, **values: Any) -> Markup:
        return Markup(_template(snippet).render(shared | values).strip())

    def draw(node: Node, alone: bool) -> Markup:
        element, children = kit.elements[node.kind], node.children or ()
        values = {
            "e": element,
            "text": node.text or "",
            "on": node.look.get("on", element.selected),
            "checked": "checked" if node.look.get("on") else "",
            "percent": round(100 * node.look.get("position", 0)),
            "icon": element.icon and _icon(icons, element.icon),
            "photo": rng.choice(matching(*split["photos"])),
            "children": Markup(" ").join(draw(child, len(children) == 1) for child in children),
        }
        if element.role == "switch" and element.caption and shared["pick"]("caption first", None):
            control = render(snippets["switch"], **values | {"text": ""})
            html = render(snippets["caption-first"], control=control, alone=alone, **values)
        else:
            html = render(snippets[element.role], **values)
        if "x-element" in snippets[element.role]:  # the snippet says which of its tags shows
            return Markup(str(html).replace("x-element", "data-element", 1))
        return Markup(re.sub(r"^<\w+", r"\g<0> data-element", str(html)))

    children = Markup("").join(draw(node, False) for node in program.nodes)
    theme = render(snippets.get("theme", ""))
    return render(snippets["screen"], children=children, theme=theme, title=rng.choice(words.WORDS["titles"]))


def _draw(
    browser: Browser, program: Program, kit: Kit, look: Table, split: Table, dark: bool, rng: Random
) -> tuple[Image.Image, Program]:
    """Try words and displays until nothing is clipped."""
    for _ in range(ATTEMPTS):
        filled = words.fill(program, kit, rng)
        width, height, density = rng.choice(DISPLAYS[kit.device])
        browser.resize(width, height, density)
        needed = browser.page.evaluate("html => lay(html)", _body(filled, kit, look, split, dark, rng))
        if needed > height:
            if kit.device == "phone":
                continue
            browser.resize(width, needed, density)  # a capture of the full page
        if found := browser.page.evaluate("measure()"):
            break
    else:
        raise Pix2CodeError(f"{program.source}: does not fit any display in {look['css']}")
    if "rough" in look:
        browser.page.evaluate("style => sketch(style)", look["rough"] | {"seed": rng.randrange(1, 2**30)})
    measured = iter(found)

    def place(node: Node) -> Node:
        box, text = next(measured)  # the text as shown: a framework may set it in capitals
        return replace(node, box=Box(*(v * density for v in box)), text=(text or None) if node.text else None)

    return browser.screenshot(), filled.map(place)


def draw_all(
    browser: Browser, programs: Mapping[str, Program], kit: Kit, split: Table, group: str
) -> Iterator[tuple[str, Image.Image, Program]]:
    """Each program once, named `LOOK_NAME`. The looks of `split[group]` take turns."""
    looks = {name: look for name, look in split[group].items() if kit.device in look or "rough" in look}
    for turn, (look_name, look) in enumerate(looks.items()):
        names = list(programs)[turn :: len(looks)]
        darks = round(len(names) * DARK_SHARE) if look.get("dark") else 0
        for dark, chosen in ((True, names[:darks]), (False, names[darks:])):
            if chosen:
                _load(browser, look, kit, dark)
            for name in chosen:
                rng = Random(f"{group} {name}")
                yield f"{look_name}_{name}", *_draw(browser, programs[name], kit, look, split, dark, rng)


def _load(browser: Browser, look: Table, kit: Kit, dark: bool) -> None:
    theme = {**look, **(look["dark"] if dark else {})}
    browser.show(_template(_BASE["page"]).render(theme, device=kit.device))
    browser.page.add_script_tag(path=HERE / "page.js")
    if "rough" in look:
        browser.page.add_script_tag(path=MODULES / "roughjs/bundled/rough.js")
