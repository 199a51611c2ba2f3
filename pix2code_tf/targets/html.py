"""One self-contained, responsive page: inline CSS and icons, pictures as data URIs, and no script."""

from dataclasses import replace

from pix2code_tf.encoding import data_uri
from pix2code_tf.targets import web
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.source import Attributes, block, custom_markup, entities, pairs, present, template
from pix2code_tf.targets.view import CAPTION_GAP, GAP, HEADING_SIZES, PADDING, TOGGLES, Edges, Screen, View


def render(screen: Screen) -> Code:
    page, drawn = _Page(screen), screen.drawn()
    levels = {view.level for view in drawn if view.role == "heading"}
    body = "\n".join(present(page.view(screen.body, "main"), screen.footer and page.view(screen.footer)))
    source = template(
        "page.html",
        screen=screen,
        theme=screen.theme,
        measured=screen.body.measured,
        web=web,
        body=body,
        used={view.role for view in drawn} | page.classes,
        spans=sorted({view.span for view in screen.walk()} - {0}),
        folds=sorted({view.folds_below for view in drawn} - {0}),
        headings={n: size for n, size in HEADING_SIZES.items() if n in levels},
    )
    return Code(f"{screen.stem}.html", {f"{screen.stem}.html": source})


class _Page:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.classes: set[str] = set()  # the style sheet has rules for only these

    def view(self, view: View, tag: str = "") -> str:
        """`tag` replaces the usual element of a text or container."""
        if view.component:
            code = custom_markup(view, "\n".join(map(self.view, view.children)), str, src=_picture_uri(view))
            return _nested("div", self.look(view.slot), [code]) if view.needs_slot else code
        if view.is_container:
            return self.container(view, tag)
        unworded = None if view.text else view.label
        link: dict[str, str | bool | None] = {
            "href": "#",
            "aria-current": view.on and "page",
            "aria-label": unworded,
        }
        match view.role:
            case "heading" | "text" | "paragraph":
                name = tag or web.text_tag(view, self.screen.general)
                tied = {"for": view.label_for.id} if view.label_for and name == "label" else {}
                return _inline(name, tied | self.look(view), self.words(view))
            case "link":
                return _inline("a", link | self.look(view, "link"), entities(view.text))
            case "button":
                button = {"type": "button", "aria-label": unworded}
                return _pressable("button", button | self.look(view, "button"), view)
            case "tab":
                fill = view.paint.background or ("none" if view.on and view.paint.color else None)
                painted = replace(view, color=view.paint.color, background=fill)
                return _pressable("a", link | self.look(painted, "tab"), view)
            case "icon":
                icon = _open("img", {"src": _picture_uri(view), "alt": ""}) if view.picture else _icon(view)
                button = {"type": "button", "aria-label": view.label}
                return _nested("button", button | self.look(view, "icon"), [icon])
            case "image" if view.picture:
                return _open("img", self.look(view, "image") | {"alt": view.label, "src": _picture_uri(view)})
            case "image":
                named = {"role": "img", "aria-label": view.label or "Image"}
                return _inline("div", named | self.look(view, "image"), "")
            case "divider":
                return _open("hr", self.look(view))
            case "slider":
                values: Attributes = {"type": "range", "value": round(view.position * 100)}
                return _open("input", {**values, "id": view.id, "aria-label": view.label, **self.look(view)})
            case "input" | "select":
                return self.field(view)
            case _:
                return self.toggle(view)

    def words(self, view: View) -> str:
        parts = []
        for space, run in view.runs:
            run = web.bare_run(run, view)
            is_plain = run.role == "text" and not (run.label_for or self.look(run)["style"])
            parts.append(space + (entities(run.text) if is_plain else self.view(run)))
        return "".join(parts) or entities(view.text)

    def container(self, view: View, tag: str) -> str:
        if view.tracks:
            sections = [
                _nested(part, {}, [self.table_row(row, cell) for row in rows])
                for part, cell, rows in web.table_parts(view)
            ]
            return _nested("table", self.look(view, "table"), sections)
        if view.role == "list":
            children = [self.view(web.as_item(child, view), "li") for child in view.children]
        else:
            children = list(map(self.view, view.children))
        return _nested(tag or web.container_tag(view), self.look(view, view.role), children)

    def table_row(self, row: View, cell_tag: str) -> str:
        cells = [self.view(web.as_item(cell, row), cell_tag) for cell in row.children]
        return _nested("tr", self.look(replace(row, fills=False)), cells)

    def field(self, view: View) -> str:
        attributes = {
            "id": view.id,
            "aria-label": view.label,
            **({} if view.icon else self.look(view, "field")),
        }
        hint = {"placeholder": view.text or None}
        if view.role == "select":
            field = _nested("select", attributes, [_inline("option", {}, entities(view.value or view.text))])
        elif view.lines > 1:
            value = "\n" * view.value.startswith("\n") + view.value  # a parser drops the first line end
            field = _inline("textarea", {**attributes, "rows": view.lines, **hint}, entities(value))
        else:
            field = _open("input", {"type": "text", **attributes, **hint, "value": view.value or None})
        return (
            _nested("div", self.look(view, "field", "with-icon"), [_icon(view), field])
            if view.icon
            else field
        )

    def toggle(self, view: View) -> str:
        attributes: Attributes = {
            "type": "radio" if view.role == "radio" else "checkbox",
            "role": view.role == "switch" and "switch",
            "id": view.id,
            "name": view.role == "radio" and view.variable,
            "checked": view.on,
        }
        if not view.text:
            bare = web.bare_toggle(view, self.screen.general)
            return _open("input", {**attributes, "aria-label": view.label, **self.look(bare)})
        parts = [_open("input", attributes), _inline("span", {}, entities(view.text))]
        return _nested("label", self.look(view, "toggle"), parts[::-1] if view.caption_first else parts)

    def look(self, view: View, *own: str) -> dict[str, str | None]:
        classes = present(
            *own,
            view.is_grid and "grid",
            view.align != "start" and view.align,
            view.span and f"span-{view.span}",
            view.crowded and view.is_row and "wrap",
            view.folds_below and f"wrap-below-{view.folds_below}",
            view.fills and "fill",
            view.weight and not view.span and view.role != "tab" and "grow",
            self.screen.general and view.role == "image" and view.is_rigid and "rigid",
            view.font,
            view.shadow and "shadow",
        )
        self.classes.update(classes)
        rules = {**_type(view), **_surface(view), **self.box(view)}
        style = "; ".join(f"{name}: {value}" for name, value in rules.items() if value)
        return {"class": " ".join(classes) or None, "style": style or None}

    def box(self, view: View) -> dict[str, object]:
        has_ratio = web.keeps_ratio(view, self.screen.general)
        is_padded = not view.measured and (view.role in ("card", "sidebar") or view is self.screen.body)
        usual_gap = GAP * (not view.measured and view.role != "tab-bar") if view.is_container else CAPTION_GAP
        has_gap = view.is_container or view.icon or view.role in TOGGLES
        top, right, bottom, left = view.padding
        padding = f"{top}px {web.across(right)} {bottom}px {web.across(left)}"
        basis = "auto" if view.width else "0%"
        return {
            "flex": view.weight
            and not view.span
            and (view.weight > 1 or view.width)
            and f"{view.weight} 1 {basis}",
            "width": _px(view.width),
            "height": not has_ratio and _px(view.height),
            "aspect-ratio": has_ratio and f"{view.width} / {view.height}",
            "min-width": _px(view.min_width),
            "max-width": view.margin.left and f"calc(100% - {web.across(view.margin.left)})",
            "min-height": _px(view.min_height),
            "margin-top": _px(view.margin.top),
            "margin-left": view.margin.left and web.across(view.margin.left),
            "padding": view.padding != Edges.all(PADDING * is_padded)
            and (f"{top}px" if view.padding.is_even and top <= PADDING else padding),
            "gap": has_gap
            and view.gap != usual_gap
            and (web.across(view.gap) if view.is_row else f"{view.gap}px"),
            "align-items": view.is_row and view.cross != "center" and view.cross,
            "align-self": view.place,
            "--columns": web.tracks(view),
        }


def _type(view: View) -> dict[str, object]:
    is_button = view.role == "button"
    return {
        "color": view.color,
        "--accent": view.accent,
        "--hint": view.hint_color,
        "font-size": view.role != "icon" and _px(view.size),
        "font-weight": view.bold is not None and (700 if view.bold else 400),
        "line-height": _px(view.leading),
        "text-align": view.text_align,
        "justify-content": is_button and view.text_align,
        "text-decoration": view.underline is not None and ("underline" if view.underline else "none"),
        "--glyph": view.role == "icon" and (view.background or view.border) and _px(view.glyph[0]),
    }


def _surface(view: View) -> dict[str, object]:
    has_backdrop = view.is_container and view.picture
    return {
        "background": view.background,
        "background-image": has_backdrop and f"url({_picture_uri(view)})",
        "background-size": has_backdrop and "cover",
        "background-position": has_backdrop and "center",
        "border": view.border and f"1px solid {view.border}",
        "border-bottom": view.rule and f"1px solid {view.rule}",
        "border-radius": (view.radius or (view.radius == 0 and not view.measured)) and f"{view.radius}px",
        "overflow": (web.clips(view) or (view.role == "icon" and view.radius)) and "clip",
    }


def _px(points: int | None) -> str:
    return f"{points}px" if points else ""


def _pressable(name: str, attributes: Attributes, view: View) -> str:
    text = entities(view.text)
    if not view.icon:
        return _inline(name, attributes, text)
    return _nested(name, attributes, present(_icon(view), text and _inline("span", {}, text)))


def _icon(view: View) -> str:
    assert view.icon
    name, path = view.icon.lucide, view.icon.outline
    return f'<svg class="lucide-{name}" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>'


def _picture_uri(view: View) -> str:
    return data_uri(view.picture.png, "image/png") if view.picture else ""


def _open(name: str, attributes: Attributes) -> str:
    return f"<{' '.join([name, *pairs(attributes)])}>"


def _inline(name: str, attributes: Attributes, content: str) -> str:
    return f"{_open(name, attributes)}{content}</{name}>"


def _nested(name: str, attributes: Attributes, children: list[str]) -> str:
    return block(_open(name, attributes), children, f"</{name}>", 2)
