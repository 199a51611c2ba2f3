"""A SwiftUI view for iOS 17 or later, with its pictures in an asset catalog."""

from dataclasses import replace

from pix2code_tf.targets.asset_catalog import asset_catalog
from pix2code_tf.targets.code import Code
from pix2code_tf.targets.names import camel, pascal
from pix2code_tf.targets.source import block, custom, plain, present, template
from pix2code_tf.targets.swiftui_look import (
    EDGES,
    braced,
    chain,
    color_of,
    frames_of,
    padding_of,
    quote,
    run_type,
    text_of,
    title_of,
    type_of,
)
from pix2code_tf.targets.theme import Theme
from pix2code_tf.targets.view import Edges, Screen, State, View

_HEADINGS = {1: "largeTitle", 2: "title", 3: "title2", 4: "title3", 5: "headline", 6: "subheadline"}
_BEZEL = Edges(7, 12, 7, 12)  # what a prominent button adds around its label
_CROSS = {"start": "top", "stretch": "top", "end": "bottom"}


def render(screen: Screen) -> Code:
    theme, footer = screen.theme, screen.footer
    body = braced("ScrollView", _view(screen.body, screen))
    body = chain(body, theme.given and f".background({color_of(theme.background)})")
    content = ""
    if footer and footer.is_plain_tab_bar:
        content, body = body, _tab_view(footer)
    elif footer:
        body = chain(body, braced(".safeAreaInset(edge: .bottom)", _view(footer, screen)))
    if theme.given:
        scheme = f".preferredColorScheme(.{'dark' if theme.dark else 'light'})"
        body = chain(
            body, f".foregroundStyle({color_of(theme.color)})", f".tint({color_of(theme.accent)})", scheme
        )
    source = template(
        "view.swift",
        name=pascal(screen.name),
        imports=dict.fromkeys(["import SwiftUI", *screen.imports]),
        states=list(map(_declaration, screen.states)),
        body=body,
        content=content,
        has_flow=any(view.wraps for view in screen.drawn()),
    )
    return Code(f"{screen.stem}.swift", {f"{screen.stem}.swift": source} | asset_catalog(screen))


def _declaration(state: State) -> str:
    initial = quote(state.initial) if isinstance(state.initial, str) else plain(state.initial)
    return f"@State private var {camel(state.name)} = {initial}"


def _tab_view(bar: View) -> str:
    pages = []
    for tab in bar.children:
        assert tab.icon and bar.children[0].state
        is_shown = tab.index == bar.children[0].state.initial
        item = f'Label({title_of(tab.text)}, systemImage: "{tab.icon.symbol}")'
        if not tab.text:
            item = f'Image(systemName: "{tab.icon.symbol}").accessibilityLabel({title_of(tab.label)})'
        page = "content" if is_shown else text_of(tab.label)
        pages.append(chain(page, f".tabItem {{ {item} }}", f".tag({tab.index})"))
    return braced(f"TabView(selection: ${camel(bar.children[0].variable)})", *pages)


def _view(view: View, screen: Screen, row: View | None = None) -> str:
    if view.component:
        children = "\n".join(_view(child, screen) for child in view.children)
        source = quote(view.picture.name if view.picture else "")
        code = custom(view, children, title_of, state=camel(view.variable), src=source)
        return chain(braced("Group", code), *padding_of(view.margin)) if view.margin else code
    if view.role == "spacer":
        return (
            "Spacer(minLength: 0)" if view.weight == 1 else chain("Spacer()", *frames_of(view, screen, row))
        )
    code = _container(view, screen) if view.is_container else _leaf(view, screen, row)
    is_filled = view.role in ("button", "tab")  # these paint their own background
    surface = view.has_surface and (".bar" if view.role == "tab-bar" else ".fill.quaternary")
    fill = color_of(view.background) if view.background and not is_filled else surface
    radius, backdrop = view.surface_radius, view.is_container and view.picture
    outline = view.border and f"RoundedRectangle(cornerRadius: {radius or 0}).stroke({color_of(view.border)})"
    return chain(
        code,
        is_filled and outline and f".overlay {{ {outline} }}",
        *type_of(view),
        view.accent and not is_filled and f".tint({color_of(view.accent)})",
        *padding_of(view.padding),
        *frames_of(view, screen, row),
        backdrop and f'.background {{ Image("{backdrop.name}").resizable().scaledToFill() }}',
        fill and f".background({fill})",
        radius and not is_filled and f".clipShape(RoundedRectangle(cornerRadius: {radius}))",
        view.picture and not radius and ".clipped()",
        not is_filled and outline and f".overlay {{ {outline} }}",
        view.shadow and ".shadow(color: .black.opacity(0.2), radius: 2, y: 1)",
        *padding_of(view.margin),
    )


def _container(view: View, screen: Screen) -> str:
    if toggle := _setting(view):
        return _view(toggle, screen)
    children = [_view(child, screen, view if view.is_row else None) for child in view.children]
    if not view.is_row:
        return braced(f"VStack(alignment: .{EDGES[view.align]}, spacing: {view.gap})", *children)
    if view.wraps:
        return braced(f"Flow(spacing: {view.gap}{', centered: true' * (view.cross == 'center')})", *children)
    if view.align == "spread" and not view.has_weights and children:
        children = ["\nSpacer()\n".join(children)]
    edge = "top" if view.is_grid else _CROSS.get(view.cross)
    stack = braced(f"HStack({f'alignment: .{edge}, ' if edge else ''}spacing: {view.gap})", *children)
    stack = chain(stack, view.cross == "stretch" and ".fixedSize(horizontal: false, vertical: true)")
    return braced("ScrollView(.horizontal, showsIndicators: false)", stack) if view.overflows else stack


def _setting(row: View) -> View | None:
    """A label on the left and its switch on the right are one Toggle."""
    if row.align != "spread" or [child.role for child in row.children] != ["text", "switch"]:
        return None
    label, switch = row.children
    if label.label_for is not switch or label.component or switch.component or label.background:
        return None
    look = {name: getattr(label, name) for name in ("text", "color", "size", "bold", "font")}
    return replace(switch, align="spread", margin=Edges(), **look)


def _leaf(view: View, screen: Screen, row: View | None) -> str:
    state = camel(view.variable)
    named = not view.text and view.label and f".accessibilityLabel({title_of(view.label)})"
    match view.role:
        case "heading":
            font = not view.size and f".font(.{_HEADINGS[view.level]})"
            return chain(text_of(view.text), font, ".accessibilityAddTraits(.isHeader)")
        case "link":
            link = f"Button({title_of(view.text)}) {{}}"
            return chain(link, _tinted(view), ".accessibilityAddTraits(.isLink)", named)
        case "button":
            text = (
                screen.theme.given
                and not view.color
                and f".foregroundStyle({color_of(screen.theme.on_accent)})"
            )
            has_size = view.is_sized or view.min_width or view.min_height
            fill = "Color.clear" if view.is_clear else view.background and color_of(view.background)
            button = _sized_button(view) if screen.general and has_size else _button(view, "")
            return chain(button, *_filled(view, fill), text, named)
        case "tab":
            return chain(_tab(view, screen.theme, stacked=bool(row and row.role == "tab-bar")), named)
        case "icon":
            assert view.icon
            image = (
                f'Image("{view.picture.name}")'
                if view.picture
                else f'Image(systemName: "{view.icon.symbol}")'
            )
            glyph = view.glyph != (view.width, view.height) and ".frame(width: {}, height: {})".format(
                *view.glyph
            )
            button = braced("Button {} label:", chain(image, ".resizable()", ".scaledToFit()", glyph))
            return chain(
                button,
                _tinted(view) if view.accented else ".buttonStyle(.plain)",
                f".accessibilityLabel({title_of(view.label)})",
            )
        case "image" if view.picture:
            label = (
                f".accessibilityLabel({title_of(view.label)})" if view.label else ".accessibilityHidden(true)"
            )
            return chain(f'Image("{view.picture.name}")', ".resizable()", ".scaledToFill()", label)
        case "image":
            label = f".accessibilityLabel({title_of(view.label or 'Image')})"
            return chain("Rectangle()", f".fill({'.clear' if view.background else '.quaternary'})", label)
        case "divider":
            return "Divider()"
        case "paragraph" if view.children:
            runs = (text_of(space + run.text) + "".join(run_type(run, view)) for space, run in view.runs)
            return block("(", ["\n+ ".join(runs)], ")", 4)
        case "input":
            return _field(view)
        case "select":
            choice = view.value or view.text
            return braced(
                f"Picker({title_of(view.label)}, selection: ${state})",
                f"{text_of(choice)}.tag({quote(choice)})",
            )
        case "slider":
            return chain(f"Slider(value: ${state})", f".accessibilityLabel({title_of(view.label)})")
        case "switch":
            toggle = f"Toggle({title_of(view.text or view.label)}, isOn: ${state})"
            hugs = view.text and view.align != "spread" and not view.shrinks  # else it takes the whole row
            return chain(toggle, not view.text and ".labelsHidden()", hugs and ".fixedSize()")
        case "checkbox":  # iOS has neither checkboxes nor radio buttons
            return _choice(view, f"{state}.toggle()", f"{state}", "checkmark.square.fill", "square")
        case "radio":
            chosen = f"{state} == {view.index}"
            return _choice(view, f"{state} = {view.index}", chosen, "circle.inset.filled", "circle")
        case _:
            return text_of(view.text)


def _field(view: View) -> str:
    is_long = view.lines > 1
    field = chain(
        f"TextField({title_of(view.text)}, text: ${camel(view.variable)}{', axis: .vertical' * is_long})",
        is_long and f".lineLimit({view.lines}, reservesSpace: true)",
        not (view.measured or view.border) and ".textFieldStyle(.roundedBorder)",
        view.label != view.text and f".accessibilityLabel({title_of(view.label)})",
    )
    if not view.icon:
        return field
    return braced(
        "HStack", chain(f'Image(systemName: "{view.icon.symbol}")', ".accessibilityHidden(true)"), field
    )


def _sized_button(view: View) -> str:
    """A button's fill follows its label, so that is what has to stretch."""
    label = (
        f'Label({title_of(view.text)}, systemImage: "{view.icon.symbol}")'
        if view.icon
        else text_of(view.text)
    )
    bounds = present(
        view.min_width and f"minWidth: {max(view.min_width - _BEZEL.across, 0)}",
        view.is_sized and "maxWidth: .infinity",
        view.min_height and f"minHeight: {max(view.min_height - _BEZEL.top - _BEZEL.bottom, 0)}",
    )
    return braced("Button {} label:", chain(label, f".frame({', '.join(bounds)})"))


def _tinted(view: View) -> str:
    return "" if view.color else ".foregroundStyle(.tint)"


def _button(view: View, action: str) -> str:
    symbol = f', systemImage: "{view.icon.symbol}"' if view.icon else ""
    return f"Button({title_of(view.text)}{symbol}) {{{action and f' {action} '}}}"


def _filled(view: View, tint: str | None) -> list[str]:
    return present(
        ".buttonStyle(.borderedProminent)",
        view.radius is not None and f".buttonBorderShape(.roundedRectangle(radius: {view.radius}))",
        tint and f".tint({tint})",
    )


def _tab(view: View, theme: Theme, stacked: bool) -> str:
    state = camel(view.variable)
    chosen = f"{state} == {view.index}"
    accent = color_of(theme.accent) if theme.given else "Color.accentColor"
    is_pill = not stacked and not view.chosen.color

    def either(on: str | None, usual_on: str, off: str | None, usual_off: str) -> str:
        return f"{chosen} ? {color_of(on) if on else usual_on} : {color_of(off) if off else usual_off}"

    fill = either(
        view.chosen.background, accent if is_pill else "Color.clear", view.idle.background, "Color.clear"
    )
    ink = either(
        view.chosen.color,
        color_of(theme.on_accent) if is_pill else accent,
        view.idle.color,
        "Color.secondary",
    )
    return chain(
        _button(view, f"{state} = {view.index}"),
        *_filled(view, fill),
        f".foregroundStyle({ink})",
        f".accessibilityAddTraits({chosen} ? .isSelected : [])",
    )


def _choice(view: View, action: str, chosen: str, on: str, off: str) -> str:
    label = chain(f'Image(systemName: {chosen} ? "{on}" : "{off}")', ".foregroundStyle(.tint)")
    if view.text:
        parts = present(text_of(view.text), view.align == "spread" and "Spacer()", label)
        label = braced("HStack", *(parts if view.caption_first else parts[::-1]))
    return chain(
        braced(braced("Button", action) + " label:", label),
        ".buttonStyle(.plain)",
        f".accessibilityLabel({title_of(view.label)})",
        f".accessibilityAddTraits({chosen} ? .isSelected : [])",
    )
