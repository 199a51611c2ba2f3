"""A Flutter widget in Material 3, for Flutter 3.35 or later, in `lib/` with its pictures in `assets/`."""

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.flutter_look import (
    asset_of,
    call,
    color_of,
    in_box,
    insets,
    list_of,
    quote,
    radius_of,
    shape_of,
    side_of,
    style_of,
    text_of,
)
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import custom, plain, present, template
from pix2code_tf.targets.theme import Theme
from pix2code_tf.targets.view import Screen, State, View

_TYPES = {bool: "bool", int: "int", float: "double", str: "String"}


def render(screen: Screen) -> Code:
    body = call("SafeArea", child=call("SingleChildScrollView", child=_view(screen.body, frozenset())))
    footer = screen.footer and _view(screen.footer, frozenset())
    if screen.footer and not screen.footer.is_plain_tab_bar:
        footer = call("BottomAppBar", child=footer)
    tree = call("Scaffold", body=body, bottomNavigationBar=footer)
    source = template(
        "widget.dart",
        name=pascal(screen.name),
        imports=dict.fromkeys(["import 'package:flutter/material.dart';", *screen.imports]),
        states=list(map(_declaration, screen.states)),
        theme=_theme(screen.theme) if screen.theme.given else "",
        body=call("Theme", data="theme", child=tree) if screen.theme.given else tree,
        has_pictures=bool(screen.pictures),
    )
    pictures = {f"assets/{picture.name}.png": picture.png for picture in screen.pictures}
    return Code(f"lib/{screen.name}.dart", {f"lib/{screen.name}.dart": source} | pictures)


def _declaration(state: State) -> str:
    initial = quote(state.initial) if isinstance(state.initial, str) else plain(state.initial)
    return f"{_TYPES[type(state.initial)]} _{camel(state.name)} = {initial};"


def _setter(view: View, value: str = "value") -> str:
    return f"(value) => setState(() => _{camel(view.variable)} = {value})"


def _theme(theme: Theme) -> str:
    scheme = call(
        "ColorScheme.fromSeed",
        seedColor=color_of(theme.accent),
        brightness=theme.dark and "Brightness.dark",
        primary=color_of(theme.accent),
        onPrimary=color_of(theme.on_accent),
        surface=color_of(theme.background),
        onSurface=color_of(theme.color),
        surfaceContainer=color_of(theme.surface),
        surfaceContainerHighest=color_of(theme.surface),
    )
    return call("ThemeData", colorScheme=scheme)


def _view(view: View, grouped: frozenset[str]) -> str:
    """`grouped` names the radio groups that an ancestor has opened."""
    if view.role == "spacer":
        return call("const Spacer", flex=view.weight > 1 and view.weight)
    if view.component:
        children = ",\n".join(_view(child, grouped) for child in view.children) or "const SizedBox.shrink()"
        code = custom(view, children, quote, state=f"_{camel(view.variable)}", src=asset_of(view))
    else:
        radio = _radio_to_group(view, grouped)
        grouped |= {radio.variable} if radio else set()
        code = in_box(view, _container(view, grouped) if view.is_container else _leaf(view))
        if radio:
            group = {"groupValue": f"_{camel(radio.variable)}", "onChanged": _setter(radio, "value!")}
            code = call("RadioGroup<int>", **group, child=code)
    if view.margin:
        code = call("Padding", padding=insets(view.margin), child=code)
    if view.weight:
        return call("Expanded", flex=view.weight > 1 and view.weight, child=code)
    return call("Flexible", child=code) if view.shrinks else code


def _radio_to_group(view: View, grouped: frozenset[str]) -> View | None:
    """A radio button that needs a RadioGroup here: it is `view`, or its group is the only one below."""
    radios = [other for other in view.walk() if other.role == "radio" and not other.component]
    names = {radio.variable for radio in radios}
    return radios[0] if len(names) == 1 and not names <= grouped else None


def _icon(view: View) -> str | None:
    return view.icon and f"const Icon(Icons.{view.icon.material})"


def _named(view: View, code: str, unless_worded: bool = True) -> str:
    return code if view.text and unless_worded else call("Semantics", label=quote(view.label), child=code)


def _picture(view: View) -> str:
    image = call(
        "Image.asset",
        asset_of(view),
        width="double.infinity" if view.fills else view.width,
        height=view.height,
        fit="BoxFit.cover",
        semanticLabel=view.role == "image" and view.label and quote(view.label),
    )
    return call("ClipRRect", borderRadius=radius_of(view), child=image) if view.radius else image


def _leaf(view: View) -> str:
    state = f"_{camel(view.variable)}"
    match view.role:
        case "heading":
            return call("Semantics", header="true", child=text_of(view))
        case "link" if view.measured:  # a TextButton would be at least 48 points high
            link = call("InkWell", onTap="() {}", child=text_of(view))
            return call("Semantics", link="true", label=not view.text and quote(view.label), child=link)
        case "link":
            return _named(view, call("TextButton", onPressed="() {}", child=text_of(view)))
        case "button":
            style = call(
                "FilledButton.styleFrom",
                backgroundColor="Colors.transparent" if view.is_clear else color_of(view.background),
                iconColor=view.icon and color_of(view.color),
                side=side_of(view),
                shape=shape_of(view),
            )
            content = {"icon": _icon(view), "label": text_of(view)} if view.icon else {"child": text_of(view)}
            name = "FilledButton.icon" if view.icon else "FilledButton"
            return _named(
                view, call(name, onPressed="() {}", style=not style.endswith("()") and style, **content)
            )
        case "tab":
            on, off = (color_of(paint.color) or "null" for paint in (view.chosen, view.idle))
            ink = (view.chosen.color or view.idle.color) and f"{state} == {view.index} ? {on} : {off}"
            chip = call(
                "ChoiceChip",
                avatar=_icon(view),
                label=text_of(view),
                showCheckmark="false",
                selected=f"{state} == {view.index}",
                onSelected=f"(_) => setState(() => {state} = {view.index})",
                side=side_of(view),
                shape=shape_of(view),
                backgroundColor=color_of(view.idle.background),
                selectedColor=color_of(view.chosen.background),
                labelStyle=ink and call("TextStyle", color=ink),
            )
            return _named(view, chip)
        case "icon":
            icon = _picture(view) if view.picture else _icon(view)
            look = {"iconSize": view.glyph[1] != 24 and view.glyph[1], "color": color_of(view.color)}
            if view.measured:
                size = f"const BoxConstraints.tightFor(width: {view.width}, height: {view.height})"
                target = "IconButton.styleFrom(tapTargetSize: MaterialTapTargetSize.shrinkWrap)"
                look |= {"padding": "EdgeInsets.zero", "constraints": size, "style": target}
            return call("IconButton", onPressed="() {}", tooltip=quote(view.label), **look, icon=icon)
        case "image" if view.picture:
            return _picture(view)
        case "image":
            grey = not view.background and call(
                "BoxDecoration", color="Colors.black12", borderRadius=radius_of(view)
            )
            box = call(
                "Container",
                width="double.infinity" if view.fills else view.width,
                height=view.height,
                decoration=grey,
            )
            return call("Semantics", image="true", label=quote(view.label or "Image"), child=box)
        case "divider" if view.is_upright:
            return call(
                "SizedBox", height=view.height, child=call("VerticalDivider", color=color_of(view.background))
            )
        case "divider":
            sizes = {"height": view.measured and view.height, "thickness": view.height != 1 and view.height}
            return call("Divider", **sizes, color=color_of(view.background))
        case "input":
            change = _setter(view)
            field = call(
                "TextFormField",
                initialValue=state,
                onChanged=change,
                maxLines=view.lines > 1 and view.lines,
                style=style_of(view),
                decoration=_outline(view),
            )
            return _named(view, field, unless_worded=view.label == view.text)
        case "select":
            choice = quote(view.value or view.text)
            items = f"const {list_of([call('DropdownMenuItem', value=choice, child=f'Text({choice})')])}"
            look = {"isExpanded": "true", "style": view.color and style_of(view), "items": items}
            menu = call("DropdownButton<String>", value=state, onChanged=_setter(view, "value!"), **look)
            return _named(view, menu, unless_worded=False)
        case "slider":
            slider = call("Slider", value=state, onChanged=_setter(view), activeColor=color_of(view.accent))
            return _named(view, slider, unless_worded=False)
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case _:
            return text_of(view)


def _outline(view: View) -> str:
    words = {"labelText" if view.label == view.text else "hintText": view.text and quote(view.text)}
    outline = view.border and call(
        "OutlineInputBorder", borderSide=side_of(view), borderRadius=radius_of(view)
    )
    return call(
        "InputDecoration",
        **words,
        prefixIcon=_icon(view),
        isDense=view.measured and "true",
        filled=view.background and "true",
        fillColor=color_of(view.background),
        border=call("OutlineInputBorder", borderRadius=radius_of(view)),
        enabledBorder=outline,
    )


def _toggle(view: View) -> str:
    state, accent = f"_{camel(view.variable)}", color_of(view.accent)
    if view.role == "switch":
        control = call("Switch", value=state, onChanged=_setter(view), activeTrackColor=accent)
    elif view.role == "checkbox":
        control = call("Checkbox", value=state, onChanged=_setter(view, "value!"), activeColor=accent)
    else:
        control = call("Radio<int>", value=str(view.index), activeColor=accent)
    if not view.text:
        return _named(view, control)
    caption = text_of(view)
    if view.weight or view.fills or view.shrinks:
        caption = call("Flexible" if view.shrinks else "Expanded", child=caption)
    parts = [caption, control] if view.caption_first else [control, caption]
    row = call(
        "Row", mainAxisSize="MainAxisSize.min", spacing=view.role == "switch" and 8, children=list_of(parts)
    )
    return call("MergeSemantics", child=row)


def _navigation_bar(bar: View) -> str:
    tabs = [call("NavigationDestination", icon=_icon(tab), label=quote(tab.label)) for tab in bar.children]
    return call(
        "NavigationBar",
        selectedIndex=f"_{camel(bar.children[0].variable)}",
        onDestinationSelected=_setter(bar.children[0]),
        backgroundColor=color_of(bar.background),
        labelBehavior=not any(tab.text for tab in bar.children)
        and "NavigationDestinationLabelBehavior.alwaysHide",
        destinations=f"const {list_of([tab.replace('icon: const ', 'icon: ', 1) for tab in tabs])}",
    )


def _container(view: View, grouped: frozenset[str]) -> str:
    if view.is_plain_tab_bar:
        return _navigation_bar(view)
    if view.scrolls:
        content = _view(view.children[0], grouped)
        return call("SingleChildScrollView", scrollDirection="Axis.horizontal", child=content)
    slack = view.slack and f"const Spacer(flex: {view.slack})"
    children = list_of(present(*(_view(child, grouped) for child in view.children), slack))
    align = {"center": "center", "end": "end", "spread": "spaceBetween"}.get(view.align)
    cross = "start" if view.is_grid else view.cross
    if view.wraps or view.overflows:
        return call(
            "Wrap",
            alignment=align and f"WrapAlignment.{align}",
            spacing=view.gap,
            runAlignment=view.min_height and cross in ("center", "end") and f"WrapAlignment.{cross}",
            runSpacing=view.gap,
            crossAxisAlignment=f"WrapCrossAlignment.{'start' if cross == 'stretch' else cross}",
            children=children,
        )
    if view.is_row:
        row = call(
            "Row",
            mainAxisSize=view.hugs and "MainAxisSize.min",
            mainAxisAlignment=align and f"MainAxisAlignment.{align}",
            crossAxisAlignment=cross != "center" and f"CrossAxisAlignment.{cross}",
            spacing=view.gap,
            children=children,
        )
        return call("IntrinsicHeight", child=row) if cross == "stretch" else row
    column = call(
        "Column", crossAxisAlignment=f"CrossAxisAlignment.{view.align}", spacing=view.gap, children=children
    )
    if view.role != "card":
        return column
    padded = call("Padding", padding=insets(view.padding), child=column) if view.padding else column
    look = {"color": color_of(view.background), "elevation": view.shadow and 2, "shape": shape_of(view)}
    return call("Card.filled", margin="EdgeInsets.zero", **look, child=padded)
