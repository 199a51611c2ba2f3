"""A React function component in TypeScript, styled with Tailwind classes. It imports nothing but React."""

import json
import re

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.components import WORDS
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import backslashed, block, plain, present, template
from pix2code_tf.targets.view import GAP, Screen, State, View

_FONT_SIZES = {12: "xs", 14: "sm", 16: "base", 18: "lg", 20: "xl", 24: "2xl", 30: "3xl", 36: "4xl"}
_FIELD = "border border-(--line) px-3 py-2"
_SWITCH = (
    "h-7 w-12 shrink-0 cursor-pointer appearance-none rounded-full bg-(--line) p-0.5 before:block before:size-6 "
    "before:rounded-full before:bg-white before:shadow before:transition checked:bg-(--accent) "
    "checked:before:translate-x-5"
)
_CONTROL = "accent-(--accent)"


def render(screen: Screen) -> Code:
    files = {f"assets/{picture.name}.png": picture.png for picture in screen.pictures}
    drawn = screen.drawn()
    body = _container(screen.body, "main", screen, "flex-1")
    source = template(
        "component.tsx",
        screen=screen,
        name=pascal(screen.name),
        pictures=[(camel(picture.name), path) for picture, path in zip(screen.pictures, files, strict=True)],
        states=list(map(_declaration, screen.states)),
        icons=dict.fromkeys(view.icon for view in drawn if view.icon and not view.picture),
        switch=any(view.role == "switch" for view in drawn) and _SWITCH,
        body="\n".join(present(body, screen.footer and _view(screen.footer, screen))),
    )
    return Code(f"{screen.stem}.tsx", {f"{screen.stem}.tsx": source} | files)


def _quote(text: str) -> str:
    return '"' + backslashed(text, '"') + '"'


def _is_bare(text: str) -> bool:
    """Whether JSX keeps the text as it is: it decodes entities, and trims and joins white space."""
    return text.isprintable() and text == " ".join(text.split()) and not re.search(r'[{}<>&"\\]|^/[/*]', text)


def _child(text: str) -> str:
    return text if _is_bare(text) else f"{{{_quote(text)}}}"


def _string(text: str) -> str:
    return f'"{text}"' if _is_bare(text) else f"{{{_quote(text)}}}"


def _declaration(state: State) -> str:
    initial = _quote(state.initial) if isinstance(state.initial, str) else json.dumps(state.initial)
    return f"const [{camel(state.name)}, set{pascal(state.name)}] = useState({initial});"


def _view(view: View, screen: Screen, parent: str = "") -> str:
    if view.component:
        code = _custom(view, screen)
        return _tag("div", [_classes(view.slot)], [code]) if view.weight or view.fills else code
    text, name = present(_child(view.text)), f"aria-label={_string(view.label)}"
    unworded = "" if view.text else name
    match view.role:
        case "heading":
            size = "" if view.size else _font_size(view.font_size)
            classes = _classes(view, size, "leading-tight", view.bold is None and "font-semibold")
            return _tag(f"h{view.level}", [classes], text)
        case "text" if view.label_for and not view.label_for.component:
            return _tag("label", [f'htmlFor="{view.label_for.id}"', _classes(view)], text)
        case "text" | "paragraph":
            return _tag("span" if view.role == "text" else "p", [_classes(view)], text)
        case "link":
            return _tag("a", ['href="#"', unworded, _classes(view, "underline", _accented(view))], text)
        case "button":
            paint = present(not view.background and "bg-(--accent)", not view.color and "text-(--on-accent)")
            classes = _classes(view, view.icon and "flex gap-2", "px-3.5 py-1.5", _rounded(view), *paint)
            return _tag("button", ['type="button"', unworded, classes], _icon(view) + text)
        case "tab":
            return _tab(view, parent == "tab-bar", unworded)
        case "icon":
            picture = view.picture and [_tag("img", [f"src={{{camel(view.picture.name)}}}", 'alt=""'], [])]
            classes = _classes(view, "shrink-0 *:size-full", _accented(view))
            return _tag("button", ['type="button"', name, classes], picture or _icon(view))
        case "image" if view.picture:
            source = [f"src={{{camel(view.picture.name)}}}", f"alt={_string(view.label)}"]
            return _tag("img", [*source, _classes(view, "min-w-0", "object-cover")], [])
        case "image":
            classes = _classes(view, not view.background and "bg-(--line)")
            return _tag("div", ['role="img"', f"aria-label={_string(view.label or 'Image')}", classes], [])
        case "divider":
            return _tag(
                "hr", [_classes(view, "shrink-0 border-0", not view.background and "bg-(--line)")], []
            )
        case "input" | "select" | "slider":
            return _field(view)
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case "card":
            surface = not view.background and "bg-(--surface)"
            return _container(view, "section", screen, surface, view.radius is None and "rounded-xl")
        case "tab-bar":
            sticky = view is screen.footer and "sticky bottom-0"
            surface = not view.background and "bg-(--surface)"
            return _container(view, "nav", screen, sticky, "border-t border-(--line)", surface)
        case _:
            return _container(view, "nav" if view.role == "nav-bar" else "div", screen)


def _container(view: View, name: str, screen: Screen, *extra: str | bool) -> str:
    if view.is_grid:
        layout = "grid grid-cols-12" if screen.phone else "flex flex-col sm:grid sm:grid-cols-12"
    elif view.is_row:
        justify = {"start": "", "spread": "justify-between"}.get(view.align, f"justify-{view.align}")
        tall = screen.phone and view.role == "row" and not view.min_height and "min-h-11"
        layout = " ".join(present("flex items-center", view.crowded and "flex-wrap", justify, tall))
    else:
        layout = f"flex flex-col items-{view.align}" + (
            f" text-{view.align}" if view.align != "start" else ""
        )
    classes = _classes(view, layout, view.role != "tab-bar" and _length("gap", GAP), *extra)
    return _tag(name, [classes], [_view(child, screen, view.role) for child in view.children], inline=False)


def _tab(view: View, stacked: bool, label: str) -> str:
    chosen, idle = view.chosen, view.idle
    is_pill = not stacked and not chosen.color
    fill = (
        f"[{chosen.background}]"
        if chosen.background
        else "(--accent)"
        if is_pill
        else idle.background and "transparent"
    )
    ink = f"[{chosen.color}]" if chosen.color else "(--on-accent)" if is_pill else "(--accent)"
    look = [
        *(
            ["min-h-13 flex-col gap-0.5 wrap-anywhere", not view.size and "text-xs"]
            if stacked
            else ["gap-1.5 px-3.5 py-1.5", _rounded(view)]
        ),
        idle.background and f"bg-[{idle.background}]",
        f"text-[{idle.color}]" if idle.color else "text-(--muted)",
        fill and f"aria-[current]:bg-{fill}",
        f"aria-[current]:text-{ink}",
    ]
    attributes = [
        'type="button"',
        label,
        f'aria-current={{{camel(view.variable)} === {view.index} ? "page" : undefined}}',
        f"onClick={{() => set{pascal(view.variable)}({view.index})}}",
        _classes(view, "flex items-center justify-center", *look),
    ]
    return _tag("button", attributes, _icon(view) + present(_child(view.text)))


def _field(view: View) -> str:
    read = "valueAsNumber" if view.role == "slider" else "value"
    bound = [
        f'id="{view.id}"',
        f"aria-label={_string(view.label)}",
        f"value={{{camel(view.variable)}}}",
        f"onChange={{(event) => set{pascal(view.variable)}(event.target.{read})}}",
    ]
    if view.role == "slider":
        return _tag("input", ['type="range"', "max={1}", "step={0.01}", *bound, _classes(view, _CONTROL)], [])
    bound.append(_classes(view, _FIELD, _rounded(view)))
    if view.role == "select":
        return _tag(
            "select", bound, [_tag("option", [], present(_child(view.value or view.text)))], inline=False
        )
    return _tag("input", ['type="text"', view.text and f"placeholder={_string(view.text)}", *bound], [])


def _toggle(view: View) -> str:
    state, setter = camel(view.variable), f"set{pascal(view.variable)}"
    if view.role == "radio":
        attributes = ['type="radio"', f'name="{state}"', f"checked={{{state} === {view.index}}}"]
        attributes.append(f"onChange={{() => {setter}({view.index})}}")
    else:
        attributes = [f"checked={{{state}}}", f"onChange={{(event) => {setter}(event.target.checked)}}"]
    name, box = ("Switch", "") if view.role == "switch" else ("input", f"size-5 shrink-0 {_CONTROL}")
    if view.role == "checkbox":
        attributes.insert(0, 'type="checkbox"')
    if not view.text:
        named = [f'id="{view.id}"', f"aria-label={_string(view.label)}"]
        return _tag(name, [*named, *attributes, _classes(view, box)], [])
    parts = [_tag(name, [*attributes, box and f'className="{box}"'], []), _child(view.text)]
    classes = _classes(view, "flex items-center gap-2", view.align == "spread" and "justify-between")
    return _tag("label", [classes], parts[::-1] if view.caption_first else parts)


def _custom(view: View, screen: Screen) -> str:
    assert view.component
    expressions = {name: _quote(getattr(view, name)) for name in WORDS} | {
        "id": _quote(view.id),
        "index": plain(view.index),
        "src": camel(view.picture.name) if view.picture else "undefined",
        "state": camel(view.variable),
        "set_state": f"set{pascal(view.variable)}",
    }

    def spell(name: str, before: str) -> str:
        if name == "children":
            return "\n".join(_view(child, screen, view.role) for child in view.children)
        in_script = before.count("{") > before.count("}") and not re.search(r"[^=]>\s*$", before)
        if in_script:
            return expressions[name]
        if name in (*WORDS, "id"):
            return (_string if before.endswith("=") else _child)(getattr(view, name))
        return f"{{{expressions[name]}}}"

    return view.component.fill(spell)


def _icon(view: View) -> list[str]:
    return [f"<{view.icon.title}Icon />"] if view.icon else []


def _accented(view: View) -> str:
    return "" if view.color else "text-(--accent)"


def _rounded(view: View) -> str:
    return "rounded-lg" if view.radius is None else ""


def _font_size(size: int) -> str:
    return f"text-{_FONT_SIZES.get(size, f'[{size}px]')}"


def _length(utility: str, points: int | None) -> str:
    if not points:
        return ""
    return f"{utility}-{points // 4}" if points % 4 == 0 else f"{utility}-[{points}px]"


def _classes(view: View, *own: object) -> str:
    classes = present(
        *own,
        view.span and f"col-span-{view.span}",
        view.weight and not view.span and f"flex-{view.weight}",
        view.weight and not view.min_width and "min-w-0",
        view.fills and "w-full",
        _length("w", view.width),
        view.width and view.role != "icon" and "max-w-full",
        _length("h", view.height),
        _length("min-w", view.min_width),
        _length("min-h", view.min_height),
        _length("p", view.padding.top),
        view.radius and f"rounded-[{view.radius}px]",
        view.background and f"bg-[{view.background}]",
        view.border and f"border border-[{view.border}]",
        view.color and f"text-[{view.color}]",
        view.accent and f"[--accent:{view.accent}]",
        view.size and _font_size(view.size),
        view.bold and "font-bold",
        view.text != " ".join(view.text.split()) and "whitespace-pre-wrap",
    )
    return f'className="{" ".join(dict.fromkeys(classes))}"' if classes else ""


def _tag(name: str, attributes: list[str], children: list[str], inline: bool = True) -> str:
    attributes = present(*attributes)
    end = ">" if children else "/>"
    opening = " ".join([f"<{name}", *attributes]) + (end if children else f" {end}")
    if len(opening) > 88 and len(attributes) > 1:
        opening = block(f"<{name}", attributes, end, 2)
    if not children:
        return opening
    line = f"{opening}{children[0]}</{name}>"
    if inline and len(children) == 1 and len(line) <= 88 and "\n" not in line:
        return line
    return block(opening, children, f"</{name}>", 2)
