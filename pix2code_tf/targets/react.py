"""A React function component in TypeScript, styled with Tailwind classes."""

import json
import re

from pix2code_tf.targets import jsx, tailwind, web
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.components import WORDS
from pix2code_tf.targets.icons import Icon
from pix2code_tf.targets.jsx import quote, string, tag
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import plain, present, template
from pix2code_tf.targets.view import Screen, State, View

_SWITCH = (
    "inline-flex shrink-0 cursor-pointer appearance-none rounded-full bg-(--line) p-0.5 before:relative "
    "before:left-0 before:aspect-square before:h-full before:rounded-full before:bg-white before:shadow "
    "before:transition-all checked:bg-(--accent) checked:before:left-full checked:before:-translate-x-full"
)
_CONTROL = "accent-(--accent)"


def render(screen: Screen) -> Code:
    files = {f"assets/{picture.name}.png": picture.png for picture in screen.pictures}
    page = _Page(screen)
    body = page.container(screen.body, "main", "flex-1")
    source = template(
        "component.tsx",
        screen=screen,
        web=web,
        name=pascal(screen.name),
        pictures=[(camel(picture.name), path) for picture, path in zip(screen.pictures, files, strict=True)],
        states=list(map(_declaration, screen.states)),
        icons={_icon_name(icon): icon for icon in screen.icons},
        switch=any(view.role == "switch" for view in screen.drawn()) and _SWITCH,
        body="\n".join(present(body, screen.footer and page.view(screen.footer))),
    )
    return Code(f"{screen.stem}.tsx", {f"{screen.stem}.tsx": source} | files)


def _declaration(state: State) -> str:
    initial = quote(state.initial) if isinstance(state.initial, str) else json.dumps(state.initial)
    return f"const [{camel(state.name)}, set{pascal(state.name)}] = useState({initial});"


def _icon_name(icon: Icon) -> str:
    """lucide-react has each icon under this name too, which keeps `Image` and `File` from hiding the DOM's."""
    return pascal(icon.lucide.replace("-", "_")) + "Icon"


class _Page:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def classes(self, view: View, *own: object) -> str:
        return tailwind.class_name(view, self.screen, *own)

    def view(self, view: View, name: str = "", in_bar: bool = False) -> str:
        """`name` replaces the usual element of a text or container."""
        if view.component:
            code = self.custom(view)
            return tag("div", [self.classes(view.slot)], [code]) if view.needs_slot else code
        if view.is_container:
            return self.container(view, name)
        label = f"aria-label={string(view.label)}"
        unworded = "" if view.text else label
        match view.role:
            case "heading" | "text" | "paragraph":
                return self.text(view, name or web.text_tag(view, self.screen.general))
            case "link":
                classes = self.classes(view, view.underline is None and "underline", _accented(view))
                current = 'aria-current="page"' * view.on
                return tag("a", ['href="#"', current, unworded, classes], _words(view))
            case "button":
                return tag(
                    "button", ['type="button"', unworded, self.button(view)], self.icon(view) + _words(view)
                )
            case "tab":
                return self.tab(view, in_bar, unworded)
            case "icon":
                picture = view.picture and [tag("img", [f"src={{{camel(view.picture.name)}}}", 'alt=""'], [])]
                is_inset = not picture and (view.background or view.border)
                size = (
                    f"grid place-items-center *:{tailwind.length('size', view.glyph[0])}"
                    if is_inset
                    else "*:size-full"
                )
                classes = self.classes(
                    view, "shrink-0", size, view.radius and "overflow-clip", _accented(view)
                )
                return tag("button", ['type="button"', label, classes], picture or self.icon(view))
            case "image" if view.picture:
                source = [f"src={{{camel(view.picture.name)}}}", f"alt={string(view.label)}"]
                return tag("img", [*source, self.classes(view, "min-w-0", "object-cover")], [])
            case "image":
                classes = self.classes(view, not view.background and "bg-(--line)")
                return tag("div", ['role="img"', f"aria-label={string(view.label or 'Image')}", classes], [])
            case "divider":
                paint = present(not view.height and "h-auto", not view.background and "bg-(--line)")
                return tag("hr", [self.classes(view, "shrink-0 border-0", *paint)], [])
            case "input" | "select" | "slider":
                return self.field(view)
            case _:
                return self.toggle(view)

    def text(self, view: View, name: str) -> str:
        look = []
        if view.role == "heading":
            tight = not (view.measured or view.leading) and "leading-tight"
            look = [not view.size and tailwind.font_size(view), tight, view.bold is None and "font-semibold"]
        if name == "th" and not view.text_align:
            look.append("text-start")
        tied = f'htmlFor="{view.label_for.id}"' if view.label_for and name == "label" else ""
        parts = []
        for space, run in view.runs:
            run = web.bare_run(run, view)
            parts += present(space and '{" "}', self.view(run))
        return tag(name, [tied, self.classes(view, *look)], parts or _words(view))

    def button(self, view: View) -> str:
        is_flex = view.icon or self.screen.general
        layout = is_flex and f"flex items-center justify-{view.text_align or 'center'}"
        usual = (
            []
            if view.measured
            else [
                not view.padding and f"px-3.5 py-{2 if self.screen.general else 1.5}",
                not view.background and "bg-(--accent)",
                not view.color and "text-(--on-accent)",
            ]
        )
        return self.classes(view, layout, view.icon and tailwind.gap(view), _rounded(view), *usual)

    def container(self, view: View, name: str = "", *extra: object) -> str:
        own = [
            *tailwind.flow(view, self.screen),
            *extra,
            view.radius is None and view.surface_radius and "rounded-xl",
        ]
        if view.role == "tab-bar":
            is_footer = view is self.screen.footer
            own += [is_footer and "sticky bottom-0", not view.measured and "border-t border-(--line)"]
            own.append(is_footer and view.measured and not view.background and "bg-(--background)")
        if view.tracks:
            name = "table"
            own.append(f"overflow-x-auto [--columns:{tailwind.arbitrary(web.tracks(view))}]")
            children = [
                tag(part, ['className="contents"'], [self.table_row(row, cell) for row in rows], inline=False)
                for part, cell, rows in web.table_parts(view)
            ]
        elif view.role == "list":
            children = [self.view(web.as_item(child, view), "li") for child in view.children]
        else:
            children = [self.view(child, in_bar=view.role == "tab-bar") for child in view.children]
        attributes = [self.classes(view, *own), _backdrop(view)]
        return tag(name or web.container_tag(view), attributes, children, inline=False)

    def table_row(self, row: View, cell_name: str) -> str:
        cells = [self.view(web.as_item(cell, row), cell_name) for cell in row.children]
        classes = self.classes(row, f"grid w-full grid-cols-(--columns) items-{row.cross}", tailwind.gap(row))
        return tag("tr", [classes, _backdrop(row)], cells, inline=False)

    def tab(self, view: View, stacked: bool, label: str) -> str:
        chosen, idle = view.chosen, view.idle
        is_pill = not stacked and not chosen.color
        usual_fill = "(--accent)" if is_pill else idle.background and "transparent"
        fill = f"[{chosen.background}]" if chosen.background else usual_fill
        ink = f"[{chosen.color}]" if chosen.color else "(--on-accent)" if is_pill else "(--accent)"
        look = [
            *(
                ["min-h-13 flex-col gap-0.5 wrap-anywhere", not view.size and "text-xs"]
                if stacked
                else ["gap-1.5", not view.padding and "px-3.5 py-1.5", _rounded(view)]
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
            self.classes(view, "flex items-center justify-center", *look),
        ]
        return tag("button", attributes, self.icon(view) + _words(view))

    def field(self, view: View) -> str:
        read = "valueAsNumber" if view.role == "slider" else "value"
        bound = [
            f'id="{view.id}"',
            f"aria-label={string(view.label)}",
            f"value={{{camel(view.variable)}}}",
            f"onChange={{(event) => set{pascal(view.variable)}(event.target.{read})}}",
        ]
        if view.role == "slider":
            return tag(
                "input", ['type="range"', "max={1}", "step={0.01}", *bound, self.classes(view, _CONTROL)], []
            )
        usual = [not view.border and "border border-(--line)", not view.padding and "px-3 py-2"]
        frame = [] if view.measured else [*usual, _rounded(view)]
        hint = view.hint_color and f"placeholder:text-[{view.hint_color}]"
        inner = " ".join(present("w-full min-w-0 flex-1 outline-none [text-align:inherit]", hint))
        bound.append(f'className="{inner}"' if view.icon else self.classes(view, *frame, hint))
        placeholder = view.text and f"placeholder={string(view.text)}"
        if view.role == "select":
            option = tag("option", [], present(jsx.child(view.value or view.text)))
            field = tag("select", bound, [option], inline=False)
        elif view.lines > 1:
            field = tag("textarea", [f"rows={{{view.lines}}}", placeholder, *bound], [])
        else:
            field = tag("input", ['type="text"', placeholder, *bound], [])
        if not view.icon:
            return field
        focus = "outline-(--accent) focus-within:outline-2"
        classes = self.classes(view, "flex items-center", tailwind.gap(view), focus, *frame)
        return tag("div", [classes], [*self.icon(view), field])

    def toggle(self, view: View) -> str:
        state, setter = camel(view.variable), f"set{pascal(view.variable)}"
        if view.role == "radio":
            attributes = ['type="radio"', f'name="{state}"', f"checked={{{state} === {view.index}}}"]
            attributes.append(f"onChange={{() => {setter}({view.index})}}")
        else:
            attributes = [f"checked={{{state}}}", f"onChange={{(event) => {setter}(event.target.checked)}}"]
        if view.role == "checkbox":
            attributes.insert(0, 'type="checkbox"')
        name, box = ("Switch", "") if view.role == "switch" else ("input", f"shrink-0 {_CONTROL}")
        width, height = web.toggle_size(view.role, view.measured)
        sizes = present(
            (view.text or not view.width) and f"w-[{width}]", not view.height and f"h-[{height}]", box
        )
        attributes.insert(0, f'id="{view.id}"')
        if not view.text:
            classes = self.classes(web.bare_toggle(view, self.screen.general), *sizes)
            return tag(name, [*attributes, f"aria-label={string(view.label)}", classes], [])
        parts = [tag(name, [*attributes, f'className="{" ".join(sizes)}"'], []), jsx.child(view.text)]
        spread = view.align == "spread" and "justify-between"
        classes = self.classes(view, "flex items-center", tailwind.gap(view), spread)
        return tag("label", [classes], parts[::-1] if view.caption_first else parts)

    def icon(self, view: View) -> list[str]:
        if not view.icon:
            return []
        is_small = view.role in ("input", "select") or (view.measured and view.role != "icon")
        look = present(is_small and "size-[1.15em] shrink-0", view.hint_color and f"text-[{view.hint_color}]")
        return [tag(_icon_name(view.icon), [f'className="{" ".join(look)}"' * bool(look)], [])]

    def custom(self, view: View) -> str:
        assert view.component
        expressions = {name: quote(getattr(view, name)) for name in WORDS} | {
            "id": quote(view.id),
            "index": plain(view.index),
            "src": camel(view.picture.name) if view.picture else "undefined",
            "state": camel(view.variable),
            "set_state": f"set{pascal(view.variable)}",
        }

        def spell(name: str, before: str) -> str:
            if name == "children":
                return "\n".join(self.view(child, in_bar=view.role == "tab-bar") for child in view.children)
            in_script = before.count("{") > before.count("}") and not re.search(r"[^=]>\s*$", before)
            if in_script:
                return expressions[name]
            if name in (*WORDS, "id"):
                return (string if before.endswith("=") else jsx.child)(getattr(view, name))
            return f"{{{expressions[name]}}}"

        return view.component.fill(spell)


def _words(view: View) -> list[str]:
    return present(jsx.child(view.text))


def _backdrop(view: View) -> str:
    return f"style={{{{ backgroundImage: `url(${{{camel(view.picture.name)}}})` }}}}" if view.picture else ""


def _accented(view: View) -> str:
    return "text-(--accent)" if view.accented and not view.color else ""


def _rounded(view: View) -> str:
    return "rounded-lg" if view.radius is None else ""
