"""A Flutter widget in Material 3, for Flutter 3.35 or later, in `lib/` with its pictures in `assets/`."""

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import backslashed, block, custom, listed, plain, present, template
from pix2code_tf.targets.theme import Theme
from pix2code_tf.targets.view import GAP, Screen, State, View

_TYPES = {bool: "bool", int: "int", float: "double", str: "String"}


def render(screen: Screen) -> Code:
    body = _call("SafeArea", child=_call("SingleChildScrollView", child=_view(screen.body, frozenset())))
    footer = screen.footer and _view(screen.footer, frozenset())
    if screen.footer and not screen.footer.is_plain_tab_bar:
        footer = _call("BottomAppBar", child=footer)
    tree = _call("Scaffold", body=body, bottomNavigationBar=footer)
    source = template(
        "widget.dart",
        name=pascal(screen.name),
        imports=dict.fromkeys(["import 'package:flutter/material.dart';", *screen.imports]),
        states=list(map(_declaration, screen.states)),
        theme=_theme(screen.theme) if screen.theme.given else "",
        body=_call("Theme", data="theme", child=tree) if screen.theme.given else tree,
        has_pictures=bool(screen.pictures),
    )
    pictures = {f"assets/{picture.name}.png": picture.png for picture in screen.pictures}
    return Code(f"lib/{screen.name}.dart", {f"lib/{screen.name}.dart": source} | pictures)


def _quote(text: str) -> str:
    return "'" + backslashed(text, "'$") + "'"


def _color(color: str | None) -> str | None:
    return color and f"const Color(0xFF{color[1:].upper()})"


def _call(name: str, /, *positional: str, **named: object) -> str:
    arguments = [*positional, *(f"{key}: {value}" for key, value in named.items() if value)]
    return listed(f"{name}(", arguments, ")", 2)


def _list(items: list[str]) -> str:
    return block("[", [f"{item}," for item in items], "]", 2) if items else "const []"


def _declaration(state: State) -> str:
    initial = _quote(state.initial) if isinstance(state.initial, str) else plain(state.initial)
    return f"{_TYPES[type(state.initial)]} _{camel(state.name)} = {initial};"


def _setter(view: View, value: str = "value") -> str:
    return f"(value) => setState(() => _{camel(view.variable)} = {value})"


def _theme(theme: Theme) -> str:
    scheme = _call(
        "ColorScheme.fromSeed",
        seedColor=_color(theme.accent),
        brightness=theme.dark and "Brightness.dark",
        primary=_color(theme.accent),
        onPrimary=_color(theme.on_accent),
        surface=_color(theme.background),
        onSurface=_color(theme.color),
        surfaceContainer=_color(theme.surface),
        surfaceContainerHighest=_color(theme.surface),
    )
    return _call("ThemeData", colorScheme=scheme)


def _view(view: View, grouped: frozenset[str]) -> str:
    """`grouped` names the radio groups that an ancestor has opened."""
    if view.component:
        children = ",\n".join(_view(child, grouped) for child in view.children) or "const SizedBox.shrink()"
        source = _quote(f"assets/{view.picture.name}.png" if view.picture else "")
        code = custom(view, children, _quote, state=f"_{camel(view.variable)}", src=source)
    else:
        radio = _radio_to_group(view, grouped)
        grouped |= {radio.variable} if radio else set()
        code = _boxed(view, _container(view, grouped) if view.is_container else _leaf(view))
        if radio:
            group = {"groupValue": f"_{camel(radio.variable)}", "onChanged": _setter(radio, "value!")}
            code = _call("RadioGroup<int>", **group, child=code)
    if view.weight:
        return _call("Expanded", flex=view.weight > 1 and view.weight, child=code)
    return _call("Flexible", child=code) if view.shrinks else code


def _radio_to_group(view: View, grouped: frozenset[str]) -> View | None:
    """A radio button that needs a RadioGroup here: it is `view`, or its group is the only one below."""
    radios = [other for other in view.walk() if other.role == "radio" and not other.component]
    names = {radio.variable for radio in radios}
    return radios[0] if len(names) == 1 and not names <= grouped else None


def _boxed(view: View, code: str) -> str:
    """`code` with the size, padding and background that its own widget does not take."""
    painted = view.role in ("button", "tab", "card", "divider", "input") or view.is_plain_tab_bar
    background = None if painted else _color(view.background)
    border = not painted and view.border and _call("Border.all", color=_color(view.border))
    padding = view.padding.top and view.role != "card" and f"const EdgeInsets.all({view.padding.top})"
    width: int | str | None = None if view.role in ("image", "icon") else view.width
    if view.fills and (view.role in ("card", "column") or background or border):
        width = "double.infinity"
    least = (view.min_width or view.min_height) and _call(
        "const BoxConstraints", minWidth=view.min_width, minHeight=view.min_height
    )
    if background or border or least or (width and padding):
        decoration = (border or (background and view.radius)) and _call(
            "BoxDecoration", color=background, border=border, borderRadius=_radius(view)
        )
        color = not decoration and background
        return _call(
            "Container",
            width=width,
            constraints=least,
            padding=padding,
            color=color,
            decoration=decoration,
            child=code,
        )
    if padding:
        return _call("Padding", padding=padding, child=code)
    return _call("SizedBox", width=width, child=code) if width else code


def _radius(view: View) -> str:
    return "" if view.radius is None else f"BorderRadius.circular({view.radius})"


def _shape(view: View) -> str:
    side = view.role == "card" and _side(view)  # a card has no `side` of its own
    radius = _radius(view) or (side and f"BorderRadius.circular({GAP})")
    return _call("RoundedRectangleBorder", side=side, borderRadius=radius) if radius else ""


def _side(view: View) -> str | None:
    return view.border and f"const BorderSide(color: Color(0xFF{view.border[1:].upper()}))"


def _style(view: View) -> str:
    is_heading = view.role == "heading"
    style = _call(
        "const TextStyle",
        color=(_color(view.color) or "").removeprefix("const "),
        fontSize=(view.size or is_heading) and view.font_size,
        fontWeight=(view.bold or (is_heading and view.bold is None)) and "FontWeight.bold",
    )
    return "" if style.endswith("()") else style


def _text(view: View) -> str:
    return _call("const Text", _quote(view.text), style=_style(view).removeprefix("const "))


def _icon(view: View) -> str | None:
    return view.icon and f"const Icon(Icons.{view.icon.material})"


def _named(view: View, code: str, unless_worded: bool = True) -> str:
    return code if view.text and unless_worded else _call("Semantics", label=_quote(view.label), child=code)


def _picture(view: View) -> str:
    assert view.picture
    image = _call(
        "Image.asset",
        _quote(f"assets/{view.picture.name}.png"),
        width=view.width,
        height=view.height,
        fit="BoxFit.cover",
        semanticLabel=view.role == "image" and view.label and _quote(view.label),
    )
    return _call("ClipRRect", borderRadius=_radius(view), child=image) if view.radius else image


def _leaf(view: View) -> str:
    state = f"_{camel(view.variable)}"
    match view.role:
        case "heading":
            return _call("Semantics", header="true", child=_text(view))
        case "link":
            return _named(view, _call("TextButton", onPressed="() {}", child=_text(view)))
        case "button":
            style = _call(
                "FilledButton.styleFrom",
                backgroundColor=_color(view.background),
                side=_side(view),
                shape=_shape(view),
            )
            content = {"icon": _icon(view), "label": _text(view)} if view.icon else {"child": _text(view)}
            name = "FilledButton.icon" if view.icon else "FilledButton"
            return _named(
                view, _call(name, onPressed="() {}", style=not style.endswith("()") and style, **content)
            )
        case "tab":
            on, off = (_color(paint.color) or "null" for paint in (view.chosen, view.idle))
            ink = (view.chosen.color or view.idle.color) and f"{state} == {view.index} ? {on} : {off}"
            chip = _call(
                "ChoiceChip",
                avatar=_icon(view),
                label=_text(view),
                showCheckmark="false",
                selected=f"{state} == {view.index}",
                onSelected=f"(_) => setState(() => {state} = {view.index})",
                side=_side(view),
                shape=_shape(view),
                backgroundColor=_color(view.idle.background),
                selectedColor=_color(view.chosen.background),
                labelStyle=ink and _call("TextStyle", color=ink),
            )
            return _named(view, chip)
        case "icon":
            icon = _picture(view) if view.picture else _icon(view)
            look = {"iconSize": view.height != 24 and view.height, "color": _color(view.color)}
            return _call("IconButton", onPressed="() {}", tooltip=_quote(view.label), **look, icon=icon)
        case "image" if view.picture:
            return _picture(view)
        case "image":
            grey = not view.background and _call(
                "BoxDecoration", color="Colors.black12", borderRadius=_radius(view)
            )
            box = _call("Container", width=view.width, height=view.height, decoration=grey)
            return _call("Semantics", image="true", label=_quote(view.label or "Image"), child=box)
        case "divider" if view.is_upright:
            return _call(
                "SizedBox", height=view.height, child=_call("VerticalDivider", color=_color(view.background))
            )
        case "divider":
            return _call("Divider", thickness=view.height != 1 and view.height, color=_color(view.background))
        case "input":
            change = _setter(view)
            field = _call(
                "TextFormField",
                initialValue=state,
                onChanged=change,
                style=_style(view),
                decoration=_outline(view),
            )
            return _named(view, field)
        case "select":
            choice = _quote(view.value or view.text)
            items = f"const {_list([_call('DropdownMenuItem', value=choice, child=f'Text({choice})')])}"
            look = {"isExpanded": "true", "style": view.color and _style(view), "items": items}
            menu = _call("DropdownButton<String>", value=state, onChanged=_setter(view, "value!"), **look)
            return _named(view, menu, unless_worded=False)
        case "slider":
            slider = _call("Slider", value=state, onChanged=_setter(view), activeColor=_color(view.accent))
            return _named(view, slider, unless_worded=False)
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case _:
            return _text(view)


def _outline(view: View) -> str:
    return _call(
        "InputDecoration",
        labelText=view.text and _quote(view.text),
        filled=view.background and "true",
        fillColor=_color(view.background),
        border=_call("OutlineInputBorder", borderRadius=_radius(view)),
    )


def _toggle(view: View) -> str:
    state, accent = f"_{camel(view.variable)}", _color(view.accent)
    if view.role == "switch":
        control = _call("Switch", value=state, onChanged=_setter(view), activeTrackColor=accent)
    elif view.role == "checkbox":
        control = _call("Checkbox", value=state, onChanged=_setter(view, "value!"), activeColor=accent)
    else:
        control = _call("Radio<int>", value=str(view.index), activeColor=accent)
    if not view.text:
        return _named(view, control)
    caption = _text(view)
    if view.weight or view.fills or view.shrinks:
        caption = _call("Flexible" if view.shrinks else "Expanded", child=caption)
    parts = [caption, control] if view.caption_first else [control, caption]
    row = _call(
        "Row", mainAxisSize="MainAxisSize.min", spacing=view.role == "switch" and 8, children=_list(parts)
    )
    return _call("MergeSemantics", child=row)


def _navigation_bar(bar: View) -> str:
    tabs = [_call("NavigationDestination", icon=_icon(tab), label=_quote(tab.label)) for tab in bar.children]
    return _call(
        "NavigationBar",
        selectedIndex=f"_{camel(bar.children[0].variable)}",
        onDestinationSelected=_setter(bar.children[0]),
        backgroundColor=_color(bar.background),
        labelBehavior=not any(tab.text for tab in bar.children)
        and "NavigationDestinationLabelBehavior.alwaysHide",
        destinations=f"const {_list([tab.replace('icon: const ', 'icon: ', 1) for tab in tabs])}",
    )


def _container(view: View, grouped: frozenset[str]) -> str:
    if view.is_plain_tab_bar:
        return _navigation_bar(view)
    slack = view.slack and f"const Spacer(flex: {view.slack})"
    children = _list(present(*(_view(child, grouped) for child in view.children), slack))
    if view.overflows:
        centered = "WrapCrossAlignment.center"
        return _call("Wrap", spacing=GAP, runSpacing=GAP, crossAxisAlignment=centered, children=children)
    if view.is_row:
        align = {"center": "center", "end": "end", "spread": "spaceBetween"}.get(view.align)
        top = view.is_grid and "CrossAxisAlignment.start"
        across = align and f"MainAxisAlignment.{align}"
        return _call("Row", mainAxisAlignment=across, crossAxisAlignment=top, spacing=GAP, children=children)
    column = _call(
        "Column", crossAxisAlignment=f"CrossAxisAlignment.{view.align}", spacing=GAP, children=children
    )
    if view.role != "card":
        return column
    padded = _call("Padding", padding=f"const EdgeInsets.all({view.padding.top})", child=column)
    look = {"color": _color(view.background), "shape": _shape(view)}
    return _call("Card.filled", margin="EdgeInsets.zero", **look, child=padded)
