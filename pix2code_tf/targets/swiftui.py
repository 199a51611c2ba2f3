"""A SwiftUI view for iOS 17 or later, with its pictures in an asset catalog."""

from dataclasses import replace

from pix2code_tf.targets.asset_catalog import asset_catalog
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import backslashed, block, custom, indent, plain, present, template
from pix2code_tf.targets.theme import Theme, channels
from pix2code_tf.targets.view import GAP, Screen, State, View

_HEADINGS = {1: "largeTitle", 2: "title", 3: "title2", 4: "title3", 5: "headline", 6: "subheadline"}
_EDGES = {"start": "leading", "spread": "leading", "center": "center", "end": "trailing"}


def render(screen: Screen) -> Code:
    theme, footer = screen.theme, screen.footer
    body = _block("ScrollView", _view(screen.body, screen))
    body = _chain(body, theme.given and f".background({_color(theme.background)})")
    content = ""
    if footer and footer.is_plain_tab_bar:
        content, body = body, _tab_view(footer)
    elif footer:
        body = _chain(body, _block(".safeAreaInset(edge: .bottom)", _view(footer, screen)))
    if theme.given:
        scheme = f".preferredColorScheme(.{'dark' if theme.dark else 'light'})"
        body = _chain(
            body, f".foregroundStyle({_color(theme.color)})", f".tint({_color(theme.accent)})", scheme
        )
    source = template(
        "view.swift",
        name=pascal(screen.name),
        imports=dict.fromkeys(["import SwiftUI", *screen.imports]),
        states=list(map(_declaration, screen.states)),
        body=body,
        content=content,
    )
    return Code(f"{screen.stem}.swift", {f"{screen.stem}.swift": source} | asset_catalog(screen))


def _quote(text: str) -> str:
    return '"' + backslashed(text, '"', "\\u{{{:x}}}") + '"'


def _title(text: str) -> str:
    """A bare literal is a LocalizedStringKey, in which Markdown, links and % have a meaning."""
    is_plain = all(c.isalnum() or c in " ,!?'-/" for c in text.removesuffix(".").replace(". ", ""))
    return _quote(text) if is_plain else f"String({_quote(text)})"


def _text(text: str) -> str:
    return f"Text({_quote(text)})" if _title(text) == _quote(text) else f"Text(verbatim: {_quote(text)})"


def _color(color: str) -> str:
    red, green, blue = (round(channel / 255, 3) for channel in channels(color))
    return {"#ffffff": "Color.white", "#000000": "Color.black"}.get(
        color, f"Color(red: {red:g}, green: {green:g}, blue: {blue:g})"
    )


def _declaration(state: State) -> str:
    initial = _quote(state.initial) if isinstance(state.initial, str) else plain(state.initial)
    return f"@State private var {camel(state.name)} = {initial}"


def _block(head: str, *lines: str) -> str:
    return block(f"{head} {{", lines, "}", 4) if lines else f"{head} {{}}"


def _chain(view: str, *modifiers: object) -> str:
    """Modifiers line up with a closing brace, and are indented under a view of one line."""
    last = view.rpartition("\n")[2]
    depth = 0 if "\n" in view and not last.startswith(" ") else 4
    return "\n".join([view, *(indent(modifier, depth) for modifier in present(*modifiers))])


def _tab_view(bar: View) -> str:
    pages = []
    for tab in bar.children:
        assert tab.icon and bar.children[0].state
        is_shown = tab.index == bar.children[0].state.initial
        item = f'Label({_title(tab.text)}, systemImage: "{tab.icon.symbol}")'
        if not tab.text:
            item = f'Image(systemName: "{tab.icon.symbol}").accessibilityLabel({_title(tab.label)})'
        page = "content" if is_shown else _text(tab.label)
        pages.append(_chain(page, f".tabItem {{ {item} }}", f".tag({tab.index})"))
    return _block(f"TabView(selection: ${camel(bar.children[0].variable)})", *pages)


def _view(view: View, screen: Screen, row: View | None = None) -> str:
    if view.component:
        children = "\n".join(_view(child, screen) for child in view.children)
        source = _quote(view.picture.name if view.picture else "")
        return custom(view, children, _title, state=camel(view.variable), src=source)
    code = _container(view, screen) if view.is_container else _leaf(view, screen, row)
    is_filled = view.role in ("button", "tab")  # these paint their own background
    fill = view.background and not is_filled and _color(view.background)
    surface = {"card": ".fill.quaternary", "tab-bar": ".bar"}.get(view.role)
    radius = GAP if view.role == "card" and view.radius is None else view.radius
    outline = view.border and f"RoundedRectangle(cornerRadius: {radius or 0}).stroke({_color(view.border)})"
    return _chain(
        code,
        is_filled and outline and f".overlay {{ {outline} }}",
        view.size and f".font(.system(size: {view.size}))",
        (view.bold or (view.role == "heading" and view.bold is None)) and ".bold()",
        view.color and f".foregroundStyle({_color(view.color)})",
        view.accent and not is_filled and f".tint({_color(view.accent)})",
        view.padding.top and f".padding({view.padding.top})",
        *_frames(view, screen, row),
        (fill or surface) and f".background({fill or surface})",
        radius and not is_filled and f".clipShape(RoundedRectangle(cornerRadius: {radius}))",
        view.picture and not radius and ".clipped()",
        not is_filled and outline and f".overlay {{ {outline} }}",
    )


def _frames(view: View, screen: Screen, row: View | None) -> list[str]:
    width = None
    if (view.weight or view.fills) and view.role not in ("slider", "input", "divider"):
        width = ".infinity"
    if row and view.span and (row.slack or len({child.span for child in row.children}) > 1):
        width = str(screen.width * view.span // 12)  # stacks have no weights, but they share out by maximum
    edge = "center" if view.role == "tab" else _EDGES[view.align]
    bounds = present(
        view.min_width and f"minWidth: {view.min_width}",
        width and f"maxWidth: {width}",
        view.min_height and f"minHeight: {view.min_height}",
        width and edge != "center" and f"alignment: .{edge}",
    )
    size = present(view.width and f"width: {view.width}", view.height and f"height: {view.height}")
    return [f".frame({', '.join(arguments)})" for arguments in (size, bounds) if arguments]


def _container(view: View, screen: Screen) -> str:
    if toggle := _setting(view):
        return _view(toggle, screen, view)
    children = [_view(child, screen, view if view.is_row else None) for child in view.children]
    if not view.is_row:
        return _block(f"VStack(alignment: .{_EDGES[view.align]}, spacing: {GAP})", *children)
    if view.align == "spread" and not view.has_weights and children:
        children = ["\nSpacer()\n".join(children)]
    stack = _block(f"HStack({'alignment: .top, ' if view.is_grid else ''}spacing: {GAP})", *children)
    return _block("ScrollView(.horizontal, showsIndicators: false)", stack) if view.overflows else stack


def _setting(row: View) -> View | None:
    """A label on the left and its switch on the right are one Toggle."""
    if row.align != "spread" or [child.role for child in row.children] != ["text", "switch"]:
        return None
    label, switch = row.children
    if label.label_for is not switch or label.component or switch.component or label.background:
        return None
    return replace(
        switch, text=label.text, color=label.color, size=label.size, bold=label.bold, align="spread"
    )


def _leaf(view: View, screen: Screen, row: View | None) -> str:
    state = camel(view.variable)
    named = not view.text and view.label and f".accessibilityLabel({_title(view.label)})"
    match view.role:
        case "heading":
            font = not view.size and f".font(.{_HEADINGS[view.level]})"
            return _chain(_text(view.text), font, ".accessibilityAddTraits(.isHeader)")
        case "link":
            link = f"Button({_title(view.text)}) {{}}"
            return _chain(link, _tinted(view), ".accessibilityAddTraits(.isLink)", named)
        case "button":
            text = (
                screen.theme.given
                and not view.color
                and f".foregroundStyle({_color(screen.theme.on_accent)})"
            )
            return _chain(
                _button(view, ""), *_filled(view, view.background and _color(view.background)), text, named
            )
        case "tab":
            return _chain(_tab(view, screen.theme, stacked=bool(row and row.role == "tab-bar")), named)
        case "icon":
            assert view.icon
            image = (
                f'Image("{view.picture.name}")'
                if view.picture
                else f'Image(systemName: "{view.icon.symbol}")'
            )
            button = _block("Button {} label:", _chain(image, ".resizable()", ".scaledToFit()"))
            return _chain(button, _tinted(view), f".accessibilityLabel({_title(view.label)})")
        case "image" if view.picture:
            label = (
                f".accessibilityLabel({_title(view.label)})" if view.label else ".accessibilityHidden(true)"
            )
            return _chain(f'Image("{view.picture.name}")', ".resizable()", ".scaledToFill()", label)
        case "image":
            label = f".accessibilityLabel({_title(view.label or 'Image')})"
            return _chain("Rectangle()", f".fill({'.clear' if view.background else '.quaternary'})", label)
        case "divider":
            return "Divider()"
        case "input":
            field = f"TextField({_title(view.text)}, text: ${state})"
            return _chain(field, ".textFieldStyle(.roundedBorder)", named)
        case "select":
            choice = view.value or view.text
            return _block(
                f"Picker({_title(view.label)}, selection: ${state})", f"{_text(choice)}.tag({_quote(choice)})"
            )
        case "slider":
            return _chain(f"Slider(value: ${state})", f".accessibilityLabel({_title(view.label)})")
        case "switch":
            toggle = f"Toggle({_title(view.text or view.label)}, isOn: ${state})"
            hugs = view.text and view.align != "spread" and not view.shrinks  # else it takes the whole row
            return _chain(toggle, not view.text and ".labelsHidden()", hugs and ".fixedSize()")
        case "checkbox":  # iOS has neither checkboxes nor radio buttons
            return _choice(view, f"{state}.toggle()", f"{state}", "checkmark.square.fill", "square")
        case "radio":
            chosen = f"{state} == {view.index}"
            return _choice(view, f"{state} = {view.index}", chosen, "circle.inset.filled", "circle")
        case _:
            return _text(view.text)


def _tinted(view: View) -> str:
    return "" if view.color else ".foregroundStyle(.tint)"


def _button(view: View, action: str) -> str:
    symbol = f', systemImage: "{view.icon.symbol}"' if view.icon else ""
    return f"Button({_title(view.text)}{symbol}) {{{action and f' {action} '}}}"


def _filled(view: View, tint: str | None) -> list[str]:
    return present(
        ".buttonStyle(.borderedProminent)",
        view.radius is not None and f".buttonBorderShape(.roundedRectangle(radius: {view.radius}))",
        tint and f".tint({tint})",
    )


def _tab(view: View, theme: Theme, stacked: bool) -> str:
    state = camel(view.variable)
    chosen = f"{state} == {view.index}"
    accent = _color(theme.accent) if theme.given else "Color.accentColor"
    is_pill = not stacked and not view.chosen.color

    def either(on: str | None, usual_on: str, off: str | None, usual_off: str) -> str:
        return f"{chosen} ? {_color(on) if on else usual_on} : {_color(off) if off else usual_off}"

    fill = either(
        view.chosen.background, accent if is_pill else "Color.clear", view.idle.background, "Color.clear"
    )
    ink = either(
        view.chosen.color, _color(theme.on_accent) if is_pill else accent, view.idle.color, "Color.secondary"
    )
    return _chain(
        _button(view, f"{state} = {view.index}"),
        *_filled(view, fill),
        f".foregroundStyle({ink})",
        f".accessibilityAddTraits({chosen} ? .isSelected : [])",
    )


def _choice(view: View, action: str, chosen: str, on: str, off: str) -> str:
    label = _chain(f'Image(systemName: {chosen} ? "{on}" : "{off}")', ".foregroundStyle(.tint)")
    if view.text:
        parts = present(_text(view.text), view.align == "spread" and "Spacer()", label)
        label = _block("HStack", *(parts if view.caption_first else parts[::-1]))
    return _chain(
        _block(_block("Button", action) + " label:", label),
        ".buttonStyle(.plain)",
        f".accessibilityLabel({_title(view.label)})",
        f".accessibilityAddTraits({chosen} ? .isSelected : [])",
    )
