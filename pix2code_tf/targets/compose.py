"""A Jetpack Compose screen in Material 3, with its pictures as drawable resources."""

from dataclasses import replace

from pix2code_tf.targets.code import Code
from pix2code_tf.targets.compose_look import (
    call,
    colors_of,
    described,
    font_of,
    holding,
    imports_of,
    lambda_of,
    modifier_of,
    outline_of,
    paint_of,
    quote,
    shape_of,
)
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import block, custom, plain, present, template
from pix2code_tf.targets.theme import mix
from pix2code_tf.targets.view import Screen, State, View

_HEADINGS = ("headlineLarge", "headlineMedium", "titleLarge", "titleMedium", "titleSmall", "labelLarge")
_CROSS = {"center": "CenterVertically", "end": "Bottom"}


def render(screen: Screen) -> Code:
    theme, drawn = screen.theme, screen.drawn()
    icons = {view.icon for view in drawn if view.icon and not view.picture and view.role != "select"}
    scroll = [".fillMaxSize()", ".padding(innerPadding)", ".verticalScroll(rememberScrollState())"]
    bar = screen.footer and f"bottomBar = {lambda_of(_view(screen.footer))}"
    scaffold = call("Scaffold", "modifier = modifier", bar)
    body = block(f"{scaffold} {{ innerPadding ->", [_container(screen.body, scroll)], "}", 4)
    if theme.given:
        colors = {"primary": theme.accent, "onPrimary": theme.on_accent, "background": theme.background}
        colors |= {"onBackground": theme.color, "surface": theme.background, "onSurface": theme.color}
        colors |= {"surfaceContainer": theme.surface, "surfaceContainerHighest": theme.surface}
        # Tab bars, chips and slider tracks use these, which would otherwise keep Material's purple.
        colors |= {"secondary": theme.accent, "secondaryContainer": mix(theme.background, theme.accent, 0.2)}
        colors |= {"onSecondaryContainer": theme.accent, "onSurfaceVariant": theme.muted}
        scheme = call(
            f"{'dark' if theme.dark else 'light'}ColorScheme", *(paint_of(*c) for c in colors.items())
        )
        body = f"val colors = {scheme}\n" + holding("MaterialTheme(colorScheme = colors)", body)
    code = template(
        "screen.kt",
        name=pascal(screen.name),
        states=list(map(_declaration, screen.states)),
        body=body,
        has_select=any(view.role == "select" for view in drawn),
        has_flow=any(view.wraps for view in drawn),
        has_icons=bool(icons),
        extended=sorted(pascal(icon.material) for icon in icons if not icon.core),
    ).decode()
    source = "\n".join(["package com.example.app", "", *imports_of(code, screen), "", code])
    pictures = {f"res/drawable-nodpi/{picture.name}.png": picture.png for picture in screen.pictures}
    return Code(f"{screen.stem}.kt", {f"{screen.stem}.kt": source.encode()} | pictures)


def _declaration(state: State) -> str:
    value = state.initial
    holder = {int: "mutableIntStateOf", float: "mutableFloatStateOf"}.get(type(value), "mutableStateOf")
    initial = quote(value) if isinstance(value, str) else plain(value) + "f" * isinstance(value, float)
    return f"var {camel(state.name)} by rememberSaveable {{ {holder}({initial}) }}"


def _text(view: View, *arguments: object) -> str:
    leading = view.leading or (view.measured and round(view.font_size * 1.2))
    lines = [
        view.text_align and f"textAlign = TextAlign.{view.text_align.title()}",
        leading and f"lineHeight = {leading}.sp",
    ]
    return call(
        "Text", _runs(view) if view.children else quote(view.text), *arguments, *font_of(view), *lines
    )


def _runs(paragraph: View) -> str:
    parts = []
    for space, run in paragraph.runs:
        own = [argument for argument in font_of(run) if argument not in font_of(paragraph)]
        if own:
            parts += present(space and 'append(" ")')
            parts.append(f"withStyle({call('SpanStyle', *own)}) {{ append({quote(run.text)}) }}")
        else:
            parts.append(f"append({quote(space + run.text)})")
    return holding("buildAnnotatedString", *parts)


def _icon(view: View, *arguments: object) -> str:
    assert view.icon
    is_named = view.role == "icon" or not (view.text or view.role == "input")
    name = f"Icons.{'AutoMirrored.Filled' if view.icon.mirrored else 'Default'}.{pascal(view.icon.material)}"
    return call("Icon", name, f"contentDescription = {quote(view.label) if is_named else 'null'}", *arguments)


def _image(view: View, *arguments: object) -> str:
    assert view.picture
    label = f"contentDescription = {quote(view.label) if view.label else 'null'}"
    return call("Image", f"painter = painterResource(R.drawable.{view.picture.name})", label, *arguments)


def _view(view: View) -> str:
    state = camel(view.variable)
    if view.component:
        source = f"R.drawable.{view.picture.name}" if view.picture else "0"
        code = custom(view, "\n".join(map(_view, view.children)), quote, state=state, src=source)
        return holding(call("Box", modifier_of(view.slot)), code) if view.weight or view.margin else code
    unworded = not view.text and described(view)
    match view.role:
        case "heading":
            style = f"style = MaterialTheme.typography.{_HEADINGS[view.level - 1]}"
            return _text(view, modifier_of(view, ".semantics { heading() }"), style)
        case "text" | "paragraph":
            return _text(view, modifier_of(view))
        case "spacer":
            return f"Spacer(Modifier.weight({view.weight}f))"
        case "link" if view.measured:  # a TextButton would be at least 48 points high
            return _text(view, modifier_of(view, ".clickable {}", unworded))
        case "link":
            return holding(call("TextButton", "onClick = {}", modifier_of(view, unworded)), _text(view))
        case "button":
            paint = {"containerColor": view.background, "contentColor": view.icon and view.color}
            colors = colors_of("ButtonDefaults.buttonColors", **paint)
            if view.is_clear:
                colors = f"colors = {call('ButtonDefaults.textButtonColors', paint_of('contentColor', view.color))}"
            modifier = modifier_of(view, not view.icon and unworded)
            button = call("Button", "onClick = {}", modifier, *outline_of(view), colors)
            gap = view.icon and view.text and "Spacer(Modifier.width(8.dp))"
            return holding(button, *present(view.icon and _icon(view), gap, _text(view)))
        case "tab":
            colors = colors_of(
                "FilterChipDefaults.filterChipColors",
                containerColor=view.idle.background,
                labelColor=view.idle.color,
                selectedContainerColor=view.chosen.background,
                selectedLabelColor=view.chosen.color,
            )
            icon = view.icon and f"leadingIcon = {lambda_of(_icon(view))}"
            label = f"label = {lambda_of(_text(view))}"
            return call(
                "FilterChip", *_chosen(view), label, modifier_of(view), icon, *outline_of(view), colors
            )
        case "icon":
            tint = paint_of("tint", view.color) or (
                view.accented and "tint = MaterialTheme.colorScheme.primary"
            )
            size = "modifier = Modifier.size({}.dp, {}.dp)".format(*view.glyph)
            content = _image(view, size) if view.picture else _icon(view, size, tint)
            place = view if view.measured else replace(view, width=None, height=None, shrinks=False)
            return holding(call("IconButton", "onClick = {}", modifier_of(place)), content)
        case "image" if view.picture:
            return _image(view, modifier_of(view), "contentScale = ContentScale.Crop")
        case "image":
            grey = not view.background and ".background(MaterialTheme.colorScheme.outlineVariant)"
            return call("Box", modifier_of(view, grey, view.label and described(view)))
        case "divider":
            name = "VerticalDivider" if view.is_upright else "HorizontalDivider"
            return call(name, modifier_of(view), paint_of("color", view.background))
        case "input":
            return _field(view)
        case "select":
            view = replace(view, border=None, radius=None)  # its button has an outline
            options = f"options = listOf({quote(view.value or view.text)})"
            change = f"onValueChange = {{ {state} = it }}"
            return call("Dropdown", f"value = {state}", options, change, modifier_of(view, described(view)))
        case "slider":
            colors = colors_of("SliderDefaults.colors", thumbColor=view.accent, activeTrackColor=view.accent)
            change = f"onValueChange = {{ {state} = it }}"
            return call("Slider", f"value = {state}", change, modifier_of(view, described(view)), colors)
        case "switch" | "checkbox" | "radio":
            return _toggle(view)
        case _:
            return _navigation_bar(view) if view.is_plain_tab_bar else _container(view)


def _field(view: View) -> str:
    state, is_labelled = camel(view.variable), view.label == view.text
    fills = dict.fromkeys(("focusedContainerColor", "unfocusedContainerColor"), view.background)
    return call(
        "OutlinedTextField",
        f"value = {state}",
        f"onValueChange = {{ {state} = it }}",
        modifier_of(view, not is_labelled and described(view)),
        font_of(view) and f"textStyle = {call('TextStyle', *font_of(view))}",
        view.text and f"{'label' if is_labelled else 'placeholder'} = {{ Text({quote(view.text)}) }}",
        view.icon and f"leadingIcon = {lambda_of(_icon(view))}",
        f"minLines = {view.lines}" if view.lines > 1 else "singleLine = true",
        shape_of(view),
        colors_of("OutlinedTextFieldDefaults.colors", **fills, unfocusedBorderColor=view.border),
    )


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
    colors = colors_of(f"{name}Defaults.colors", **{part: view.accent})
    is_radio = view.role == "radio"
    value, change = (
        _chosen(view) if is_radio else (f"checked = {state}", f"onCheckedChange = {{ {state} = it }}")
    )
    if not view.text:
        return call(name, value, change, modifier_of(view, described(view)), colors)
    # The whole row is the control, so that its caption is read out and can be tapped.
    if is_radio:
        action = f".selectable({value}, role = Role.{role}) {{ {state} = {view.index} }}"
    else:
        action = f".toggleable(value = {state}, role = Role.{role}) {{ {state} = it }}"
    # A weight lets a long caption wrap, and leaves room for the control after it.
    room = "modifier = Modifier.weight(1f)" if view.weight or view.fills else ""
    if view.shrinks and view.caption_first:
        room = "modifier = Modifier.weight(1f, fill = false)"
    parts = [call(name, value, f"{change.partition(' ')[0]} = null", colors), _text(view, room)]
    layout = [
        f"horizontalArrangement = Arrangement.spacedBy({view.gap}.dp)",
        "verticalAlignment = Alignment.CenterVertically",
    ]
    return holding(
        call("Row", modifier_of(view, action), *layout), *(parts[::-1] if view.caption_first else parts)
    )


def _navigation_bar(bar: View) -> str:
    items = [
        call(
            "NavigationBarItem",
            *_chosen(tab),
            f"icon = {lambda_of(_icon(tab))}",
            tab.text and f"label = {lambda_of(_text(tab))}",
        )
        for tab in bar.children
    ]
    return holding(
        call("NavigationBar", modifier_of(bar), paint_of("containerColor", bar.background)), *items
    )


def _container(view: View, outer: list[str] | None = None) -> str:
    children = list(map(_view, view.children))
    gap = f"Arrangement.spacedBy({view.gap}.dp)"
    edge = {"center": "Alignment.CenterHorizontally", "end": "Alignment.End"}.get(view.align)
    if view.is_row:
        across = f"Arrangement.spacedBy({view.gap}.dp, {edge})" if edge else gap
        across = "Arrangement.SpaceBetween" if view.align == "spread" and not view.has_weights else across
        cross = (
            not view.is_grid
            and view.cross in _CROSS
            and f"verticalAlignment = Alignment.{_CROSS[view.cross]}"
        )
        lines = f"Arrangement.spacedBy({view.gap}.dp, Alignment.{_CROSS.get(view.cross, 'Top')})"
        scroll = view.overflows and ".horizontalScroll(rememberScrollState())"
        row = call(
            "FlowRow" if view.wraps else "Row",
            modifier_of(view, view.cross == "stretch" and ".height(IntrinsicSize.Min)", scroll),
            (view.gap or view.align != "start") and f"horizontalArrangement = {across}",
            f"verticalArrangement = {lines}" if view.wraps else cross,
        )
        return holding(row, *children, *present(view.slack and f"Spacer(Modifier.weight({view.slack}f))"))
    layout = [view.gap and f"verticalArrangement = {gap}", edge and f"horizontalAlignment = {edge}"]
    if view.role != "card":
        return holding(call("Column", modifier_of(view, outer=outer), *layout), *children)
    column = call("Column", modifier_of(View("column", fills=not view.hugs, padding=view.padding)), *layout)
    colors = colors_of("CardDefaults.cardColors", containerColor=view.background)
    return holding(call("Card", modifier_of(view), *outline_of(view), colors), holding(column, *children))
