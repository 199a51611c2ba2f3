"""One self-contained, responsive page: inline CSS and icons, pictures as data URIs, and no script."""

import base64
from dataclasses import replace

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.source import Attributes, block, custom_markup, entities, pairs, present, template
from pix2code_tf.targets.view import GAP, HEADING_SIZES, Screen, View


def render(screen: Screen) -> Code:
    drawn = screen.drawn()
    placed = [view.slot if view.component else view for view in screen.walk()]
    levels = {view.level for view in drawn if view.role == "heading"}
    body = _container(screen.body, "main")
    page = template(
        "page.html",
        screen=screen,
        theme=screen.theme,
        body="\n".join(present(body, screen.footer and _view(screen.footer))),
        used={view.role for view in drawn} | {name for view in placed for name in _layout(view)},
        spans=sorted({view.span for view in placed} - {0}),
        has_icons=any(view.icon for view in drawn),
        headings={n: size for n, size in HEADING_SIZES.items() if n in levels},
    )
    return Code(f"{screen.stem}.html", {f"{screen.stem}.html": page})


def _view(view: View) -> str:
    if view.component:
        code = custom_markup(view, "\n".join(map(_view, view.children)), str, src=_data_uri(view))
        return _nested("div", _look(view.slot), [code]) if view.weight or view.fills else code
    text = entities(view.text)
    named: dict[str, str | int | None] = {"id": view.id, "aria-label": view.label}
    unworded = None if view.text else view.label
    match view.role:
        case "heading":
            return _inline(f"h{view.level}", _look(view), text)
        case "text" if view.label_for and not view.label_for.component:
            return _inline("label", {"for": view.label_for.id} | _look(view), text)
        case "text":
            return _inline("span", _look(view), text)
        case "paragraph":
            return _inline("p", _look(view), text)
        case "link":
            return _inline("a", {"href": "#", "aria-label": unworded} | _look(view, "link"), text)
        case "button":
            return _pressable(
                "button", {"type": "button", "aria-label": unworded} | _look(view, "button"), view
            )
        case "tab":
            current = {"href": "#", "aria-current": view.on and "page", "aria-label": unworded}
            fill = view.paint.background or ("none" if view.on and view.paint.color else None)
            painted = replace(view, color=view.paint.color, background=fill)
            return _pressable("a", current | _look(painted, "tab"), view)
        case "icon":
            icon = _open("img", {"src": _data_uri(view), "alt": ""}) if view.picture else _icon(view)
            return _nested(
                "button", {"type": "button", "aria-label": view.label} | _look(view, "icon"), [icon]
            )
        case "image" if view.picture:
            return _open("img", _look(view, "image") | {"alt": view.label, "src": _data_uri(view)})
        case "image":
            return _inline(
                "div", {"role": "img", "aria-label": view.label or "Image"} | _look(view, "image"), ""
            )
        case "divider":
            return _open("hr", _look(view))
        case "input":
            content = {"placeholder": view.text or None, "value": view.value or None}
            return _open("input", {"type": "text"} | named | content | _look(view, "field"))
        case "select":
            option = _inline("option", {}, entities(view.value or view.text))
            return _nested("select", named | _look(view, "field"), [option])
        case "slider":
            percent = round(view.position * 100)
            return _open("input", {"type": "range", "value": percent, **named, **_look(view)})
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case _:
            return _container(
                view, {"nav-bar": "nav", "tab-bar": "nav", "card": "section"}.get(view.role, "div")
            )


def _container(view: View, name: str) -> str:
    return _nested(name, _look(view, view.role), list(map(_view, view.children)))


def _toggle(view: View) -> str:
    attributes: Attributes = {
        "type": "radio" if view.role == "radio" else "checkbox",
        "role": view.role == "switch" and "switch",
        "id": view.id,
        "name": view.role == "radio" and view.variable,
        "checked": view.on,
    }
    if not view.text:
        return _open("input", {**attributes, "aria-label": view.label, **_look(view)})
    parts = [_open("input", attributes), _inline("span", {}, entities(view.text))]
    return _nested("label", _look(view, "toggle"), parts[::-1] if view.caption_first else parts)


def _pressable(name: str, attributes: Attributes, view: View) -> str:
    text = entities(view.text)
    if not view.icon:
        return _inline(name, attributes, text)
    return _nested(name, attributes, present(_icon(view), text and _inline("span", {}, text)))


def _icon(view: View) -> str:
    assert view.icon
    return f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{view.icon.path}"/></svg>'


def _data_uri(view: View) -> str:
    return f"data:image/png;base64,{base64.b64encode(view.picture.png).decode()}" if view.picture else ""


def _layout(view: View) -> list[str]:
    return present(
        view.is_grid and "grid",
        view.align != "start" and view.align,
        view.span and f"span-{view.span}",
        view.crowded and "wrap",
        view.fills and "fill",
        view.weight == 1 and not view.span and view.role != "tab" and "grow",
    )


def _look(view: View, *classes: str) -> dict[str, str | None]:
    lengths = {
        "font-size": view.size,
        "width": view.width,
        "height": view.height,
        "min-width": view.min_width,
        "min-height": view.min_height,
        "border-radius": view.radius,
        "padding": view.padding if view.padding == GAP else None,
    }
    rules = present(
        view.color and f"color: {view.color}",
        view.background and f"background: {view.background}",
        view.border and f"border: 1px solid {view.border}",
        view.accent and f"--accent: {view.accent}",
        view.bold is not None and f"font-weight: {700 if view.bold else 400}",
        view.weight > 1 and not view.span and f"flex: {view.weight}",
        *(f"{name}: {length}px" for name, length in lengths.items() if length is not None),
    )
    return {"class": " ".join([*classes, *_layout(view)]) or None, "style": "; ".join(rules) or None}


def _open(name: str, attributes: Attributes) -> str:
    return f"<{' '.join([name, *pairs(attributes)])}>"


def _inline(name: str, attributes: Attributes, content: str) -> str:
    return f"{_open(name, attributes)}{content}</{name}>"


def _nested(name: str, attributes: Attributes, children: list[str]) -> str:
    return block(_open(name, attributes), children, f"</{name}>", 2)
