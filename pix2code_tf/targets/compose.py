"""A Jetpack Compose screen in Material 3, with its pictures as drawable resources."""

import re
from dataclasses import replace

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import backslashed, block, custom, indent, listed, plain, present, template
from pix2code_tf.targets.theme import mix
from pix2code_tf.targets.view import GAP, Screen, State, View

_PACKAGES = {
    "foundation": "BorderStroke Image background border horizontalScroll rememberScrollState verticalScroll",
    "foundation.layout": "Arrangement Box Column Row Spacer fillMaxSize fillMaxWidth heightIn padding "
    "size width widthIn",
    "foundation.selection": "selectable toggleable",
    "foundation.shape": "RoundedCornerShape",
    "material.icons": "Icons",
    "material3": "Button ButtonDefaults Card CardDefaults Checkbox CheckboxDefaults DropdownMenu DropdownMenuItem "
    "FilterChip FilterChipDefaults HorizontalDivider Icon IconButton MaterialTheme NavigationBar NavigationBarItem "
    "OutlinedButton OutlinedTextField RadioButton RadioButtonDefaults Scaffold Slider SliderDefaults Switch "
    "SwitchDefaults Text TextButton VerticalDivider darkColorScheme lightColorScheme",
    "runtime": "Composable mutableFloatStateOf mutableIntStateOf mutableStateOf remember",
    "runtime.saveable": "rememberSaveable",
    "ui": "Alignment Modifier",
    "ui.draw": "clip",
    "ui.graphics": "Color",
    "ui.layout": "ContentScale",
    "ui.res": "painterResource",
    "ui.semantics": "Role heading semantics",
    "ui.text": "TextStyle",
    "ui.text.font": "FontWeight",
    "ui.tooling.preview": "Preview",
}
# Names that are neither called nor followed by a dot, each with a pattern that shows it in use
_IMPORTS = [
    (r"\d\.dp\b", "ui.unit.dp"),
    (r"\d\.sp\b", "ui.unit.sp"),
    (r"\{ contentDescription =", "ui.semantics.contentDescription"),
    (" by remember", "runtime.getValue"),
    (" by remember", "runtime.setValue"),
]
_HEADINGS = ("headlineLarge", "headlineMedium", "titleLarge", "titleMedium", "titleSmall", "labelLarge")


def render(screen: Screen) -> Code:
    theme = screen.theme
    scroll = [".fillMaxSize()", ".padding(innerPadding)", ".verticalScroll(rememberScrollState())"]
    bar = screen.footer and f"bottomBar = {_lambda(_view(screen.footer))}"
    scaffold = _call("Scaffold", "modifier = modifier", bar)
    body = block(f"{scaffold} {{ innerPadding ->", [_container(screen.body, scroll)], "}", 4)
    if theme.given:
        colors = {"primary": theme.accent, "onPrimary": theme.on_accent, "background": theme.background}
        colors |= {"onBackground": theme.color, "surface": theme.background, "onSurface": theme.color}
        colors |= {"surfaceContainer": theme.surface, "surfaceContainerHighest": theme.surface}
        # Tab bars, chips and slider tracks use these, which would otherwise keep Material's purple.
        colors |= {"secondary": theme.accent, "secondaryContainer": mix(theme.background, theme.accent, 0.2)}
        colors |= {"onSecondaryContainer": theme.accent, "onSurfaceVariant": theme.muted}
        scheme = _call(
            f"{'dark' if theme.dark else 'light'}ColorScheme", *(_paint(*c) for c in colors.items())
        )
        body = f"val colors = {scheme}\n" + _with("MaterialTheme(colorScheme = colors)", body)
    code = template(
        "screen.kt",
        name=pascal(screen.name),
        states=list(map(_declaration, screen.states)),
        body=body,
        has_select=any(view.role == "select" for view in screen.drawn()),
    ).decode()
    source = "\n".join(["package com.example.app", "", *_imports(code, screen), "", code])
    pictures = {f"res/drawable-nodpi/{picture.name}.png": picture.png for picture in screen.pictures}
    return Code(f"{screen.stem}.kt", {f"{screen.stem}.kt": source.encode()} | pictures)


def _imports(code: str, screen: Screen) -> list[str]:
    """The team's own, and those of Compose that the code uses and the team's do not stand in for."""
    code = re.sub(r'"(?:[^"\\\n]|\\.)*+"', '""', code)
    called = set(re.findall(r"\b\w++(?=[(.\n]| \{)", code))
    used = {
        f"{package}.{name}" for package, names in _PACKAGES.items() for name in called & set(names.split())
    }
    used |= {name for pattern, name in _IMPORTS if re.search(pattern, code)}
    used |= {f"material.icons.filled.{icon}" for icon in re.findall(r"Icons\.Default\.(\w+)", code)}
    own = {re.split(r"[. ]", line)[-1] for line in screen.imports}
    lines = {f"import androidx.compose.{name}" for name in used if name.rpartition(".")[2] not in own}
    return sorted(lines | set(screen.imports))


def _quote(text: str) -> str:
    return '"' + backslashed(text, '"$') + '"'


def _color(color: str) -> str:
    return f"Color(0xFF{color[1:].upper()})"


def _paint(parameter: str, color: str | None) -> str:
    return f"{parameter} = {_color(color)}" if color else ""


def _colors(factory: str, **colors: str | None) -> str:
    given = present(*(_paint(*pair) for pair in colors.items()))
    return f"colors = {_call(factory, *given)}" if given else ""


def _declaration(state: State) -> str:
    value = state.initial
    holder = {int: "mutableIntStateOf", float: "mutableFloatStateOf"}.get(type(value), "mutableStateOf")
    initial = _quote(value) if isinstance(value, str) else plain(value) + "f" * isinstance(value, float)
    return f"var {camel(state.name)} by rememberSaveable {{ {holder}({initial}) }}"


def _call(name: str, *arguments: object) -> str:
    return listed(f"{name}(", present(*arguments), ")", 4)


def _with(call: str, *content: str) -> str:
    return block(f"{call.removesuffix('()')} {{", content, "}", 4)


def _lambda(code: str) -> str:
    return block("{", [code], "}", 4) if "\n" in code else f"{{ {code} }}"


def _modifier(view: View, *own: object, outer: list[str] | None = None) -> str:
    plain_box = view.role not in ("button", "tab", "card", "divider") and not view.is_plain_tab_bar
    size = view.width and view.height and f".size({view.width}.dp, {view.height}.dp)"
    steps = present(
        *(outer or present(view.fills and view.role != "divider" and ".fillMaxWidth()")),
        view.weight and f".weight({view.weight}f)",
        view.shrinks and ".weight(1f, fill = false)",
        size or (view.width and f".width({view.width}.dp)"),
        view.min_width and f".widthIn(min = {view.min_width}.dp)",
        view.min_height and f".heightIn(min = {view.min_height}.dp)",
        plain_box and view.radius and view.role != "input" and f".clip(RoundedCornerShape({view.radius}.dp))",
        plain_box and view.background and f".background({_color(view.background)})",
        plain_box and view.border and f".border({_stroke(view)}, RoundedCornerShape({view.radius or 0}.dp))",
        view.padding.top and view.role != "card" and f".padding({view.padding.top}.dp)",
        *own,
    )
    if len("".join(steps)) > 50 and len(steps) > 1:
        return "modifier = Modifier\n" + indent("\n".join(steps), 4)
    return f"modifier = Modifier{''.join(steps)}" if steps else ""


def _described(view: View) -> str:
    return f".semantics {{ contentDescription = {_quote(view.label)} }}"


def _font(view: View) -> list[str]:
    weight = view.bold is not None and f"fontWeight = FontWeight.{'Bold' if view.bold else 'Normal'}"
    return present(_paint("color", view.color), view.size and f"fontSize = {view.size}.sp", weight)


def _text(view: View, *arguments: object) -> str:
    return _call("Text", _quote(view.text), *arguments, *_font(view))


def _shape(view: View) -> str:
    return "" if view.radius is None else f"shape = RoundedCornerShape({view.radius}.dp)"


def _stroke(view: View) -> str:
    return f"BorderStroke(1.dp, {_color(view.border)})" if view.border else ""


def _outline(view: View) -> list[str]:
    return [_shape(view), _stroke(view) and f"border = {_stroke(view)}"]


def _icon(view: View, *arguments: object) -> str:
    assert view.icon
    label = "null" if view.text and view.role != "icon" else _quote(view.label)
    return _call(
        "Icon", f"Icons.Default.{pascal(view.icon.material)}", f"contentDescription = {label}", *arguments
    )


def _image(view: View, *arguments: object) -> str:
    assert view.picture
    label = f"contentDescription = {_quote(view.label) if view.label else 'null'}"
    return _call("Image", f"painter = painterResource(R.drawable.{view.picture.name})", label, *arguments)


def _view(view: View) -> str:
    state = camel(view.variable)
    if view.component:
        source = f"R.drawable.{view.picture.name}" if view.picture else "0"
        code = custom(view, "\n".join(map(_view, view.children)), _quote, state=state, src=source)
        return _with(f"Box(Modifier.weight({view.weight}f))", code) if view.weight else code
    unworded = not view.text and _described(view)
    match view.role:
        case "heading":
            style = f"style = MaterialTheme.typography.{_HEADINGS[view.level - 1]}"
            return _text(view, _modifier(view, ".semantics { heading() }"), style)
        case "text" | "paragraph":
            return _text(view, _modifier(view))
        case "link":
            return _with(_call("TextButton", "onClick = {}", _modifier(view, unworded)), _text(view))
        case "button":
            colors = _colors("ButtonDefaults.buttonColors", containerColor=view.background)
            modifier = _modifier(view, not view.icon and unworded)
            button = _call("Button", "onClick = {}", modifier, *_outline(view), colors)
            gap = view.icon and view.text and "Spacer(Modifier.width(8.dp))"
            return _with(button, *present(view.icon and _icon(view), gap, _text(view)))
        case "tab":
            colors = _colors(
                "FilterChipDefaults.filterChipColors",
                containerColor=view.idle.background,
                labelColor=view.idle.color,
                selectedContainerColor=view.chosen.background,
                selectedLabelColor=view.chosen.color,
            )
            icon = view.icon and f"leadingIcon = {_lambda(_icon(view))}"
            label = f"label = {_lambda(_text(view))}"
            return _call("FilterChip", *_chosen(view), label, _modifier(view), icon, *_outline(view), colors)
        case "icon":
            tint = _paint("tint", view.color) or "tint = MaterialTheme.colorScheme.primary"
            size = f"modifier = Modifier.size({view.width}.dp, {view.height}.dp)"
            content = _image(view, size) if view.picture else _icon(view, size, tint)
            place = replace(view.slot, background=view.background, radius=view.radius)
            return _with(_call("IconButton", "onClick = {}", _modifier(place)), content)
        case "image" if view.picture:
            return _image(view, _modifier(view), "contentScale = ContentScale.Crop")
        case "image":
            grey = not view.background and ".background(MaterialTheme.colorScheme.outlineVariant)"
            return _call("Box", _modifier(view, grey, view.label and _described(view)))
        case "divider":
            name = "VerticalDivider" if view.is_upright else "HorizontalDivider"
            return _call(name, _modifier(view), _paint("color", view.background))
        case "input":
            return _call(
                "OutlinedTextField",
                f"value = {state}",
                f"onValueChange = {{ {state} = it }}",
                _modifier(view, unworded),
                _font(view) and f"textStyle = {_call('TextStyle', *_font(view))}",
                view.text and f"label = {{ Text({_quote(view.text)}) }}",
                "singleLine = true",
                _shape(view),
            )
        case "select":
            options = f"options = listOf({_quote(view.value or view.text)})"
            change = f"onValueChange = {{ {state} = it }}"
            return _call("Dropdown", f"value = {state}", options, change, _modifier(view, _described(view)))
        case "slider":
            colors = _colors("SliderDefaults.colors", thumbColor=view.accent, activeTrackColor=view.accent)
            change = f"onValueChange = {{ {state} = it }}"
            return _call("Slider", f"value = {state}", change, _modifier(view, _described(view)), colors)
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case _:
            return _navigation_bar(view) if view.is_plain_tab_bar else _container(view)


def _chosen(view: View) -> list[str]:
    state = camel(view.variable)
    return [f"selected = {state} == {view.index}", f"onClick = {{ {state} = {view.index} }}"]


def _toggle(view: View) -> str:
    state = camel(view.variable)
    name, part, role = {
        "switch": ("Switch", "checkedTrackColor", "Switch"),
        "checkbox": ("Checkbox", "checkedColor", "Checkbox"),
        "radio": ("RadioButton", "selectedColor", "RadioButton"),
    }[view.role]
    colors = _colors(f"{name}Defaults.colors", **{part: view.accent})
    is_radio = view.role == "radio"
    value, change = (
        _chosen(view) if is_radio else (f"checked = {state}", f"onCheckedChange = {{ {state} = it }}")
    )
    if not view.text:
        return _call(name, value, change, _modifier(view, _described(view)), colors)
    # The whole row is the control, so that its caption is read out and can be tapped.
    if is_radio:
        action = f".selectable({value}, role = Role.{role}) {{ {state} = {view.index} }}"
    else:
        action = f".toggleable(value = {state}, role = Role.{role}) {{ {state} = it }}"
    # A weight lets a long caption wrap, and leaves room for the control after it.
    room = "modifier = Modifier.weight(1f)" if view.weight or view.fills else ""
    if view.shrinks and view.caption_first:
        room = "modifier = Modifier.weight(1f, fill = false)"
    parts = [_call(name, value, f"{change.partition(' ')[0]} = null", colors), _text(view, room)]
    layout = [
        "horizontalArrangement = Arrangement.spacedBy(8.dp)",
        "verticalAlignment = Alignment.CenterVertically",
    ]
    return _with(
        _call("Row", _modifier(view, action), *layout), *(parts[::-1] if view.caption_first else parts)
    )


def _navigation_bar(bar: View) -> str:
    items = [
        _call(
            "NavigationBarItem",
            *_chosen(tab),
            f"icon = {_lambda(_icon(tab))}",
            tab.text and f"label = {_lambda(_text(tab))}",
        )
        for tab in bar.children
    ]
    return _with(_call("NavigationBar", _modifier(bar), _paint("containerColor", bar.background)), *items)


def _container(view: View, outer: list[str] | None = None) -> str:
    children = list(map(_view, view.children))
    gap = f"Arrangement.spacedBy({GAP}.dp)"
    edge = {"center": "Alignment.CenterHorizontally", "end": "Alignment.End"}.get(view.align)
    if view.is_row:
        across = f"Arrangement.spacedBy({GAP}.dp, {edge})" if edge else gap
        across = "Arrangement.SpaceBetween" if view.align == "spread" and not view.has_weights else across
        row = _call(
            "Row",
            _modifier(view, view.overflows and ".horizontalScroll(rememberScrollState())"),
            f"horizontalArrangement = {across}",
            not view.is_grid and "verticalAlignment = Alignment.CenterVertically",
        )
        return _with(row, *children, *present(view.slack and f"Spacer(Modifier.weight({view.slack}f))"))
    layout = [f"verticalArrangement = {gap}", edge and f"horizontalAlignment = {edge}"]
    if view.role != "card":
        return _with(_call("Column", _modifier(view, outer=outer), *layout), *children)
    column = _call("Column", f"modifier = Modifier.fillMaxWidth().padding({view.padding.top}.dp)", *layout)
    colors = _colors("CardDefaults.cardColors", containerColor=view.background)
    return _with(_call("Card", _modifier(view), *_outline(view), colors), _with(column, *children))
