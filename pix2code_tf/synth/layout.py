"""A program as HTML in the built-in looks: the screen, its columns, rows and cards, with an id on each.

The engine mismeasures negative margins, and drops a flex box's gaps beside `auto` margins: use neither.
"""

import math
from collections.abc import Sequence

from pix2code_tf.dsl import Node, Program
from pix2code_tf.kits import Element
from pix2code_tf.kits.kit import CONTAINER_ROLES
from pix2code_tf.synth import bars, chrome, controls, leaves, sliders
from pix2code_tf.synth.colors import mix
from pix2code_tf.synth.page import COLUMN, Page
from pix2code_tf.synth.programs import FULL_SPAN

_TOGGLES = ("switch", "checkbox", "radio")
_ELASTIC = ("slider", "input", "select", "divider")  # as wide as they are told to be


def screen_html(page: Page, program: Program) -> str:
    """The whole page. It makes `page` taller where the program would not fit."""
    above, used = chrome.top(page)
    below, foot = chrome.bottom(page) if page.phone else ("", 0)
    margin = side_margin(page)
    room = page.width - 2 * margin
    roles = [page.kit.elements[node.kind].role for node in program.nodes]
    used += foot + bars.tab_bar_height(page) * ("tab-bar" in roles)
    if page.phone:
        _decide_density(page, program, page.height - used)
    gap = _gap(page)
    start = page.look.whole("stack.top", 0, 24) if page.phone else page.look.whole("page.top", 12, 48)
    parts = [above] + [f'<div style="height:{start}px"></div>'] * (roles[:1] != ["nav-bar"])
    used += start * (roles[:1] != ["nav-bar"])
    for node, role in zip(program.nodes, roles, strict=True):
        html = element_html(page, node, room)
        if role == "tab-bar":
            spacer = ['<div style="flex:1"></div>']
            follows = not page.look.chance("native", 0) and page.look.chance("tabs.follow", 0.05)
            parts += [html, *spacer] if follows else [*spacer, html]
        elif role == "nav-bar":
            parts.append(html)
            used += bars.nav_bar_height(page)
        else:
            after = 4 if role == "column" else gap
            parts.append(
                page.box(f"{'display:block;' * (role in CONTAINER_ROLES)}margin:0 {margin}px {after}px", html)
            )
            used += _height(page, node, room) + after
    if page.phone and "tab-bar" not in roles:
        parts.append('<div style="flex:1"></div>')
    parts.append(below if page.phone else chrome.page_footer(page, margin))
    if not page.phone and page.look.chance("page.fitted", 0.15):  # a capture of the whole page, however short
        page.height = max(round(page.width / 2.1), used + page.look.whole("page.rest", 0, 100))
    if not page.phone and not page.look.chance("native", 0):  # a tall window of nothing teaches little
        page.height = min(page.height, max(round(page.width * 0.75), used * 2))
    page.height = max(page.height, used)
    return page.document("".join(parts))


def side_margin(page: Page) -> int:
    look = page.look
    if page.phone:
        edge_to_edge = _row_style(page) in ("divided", "plain", "striped", "band")
        return look.whole("stack.margin", 0, 0) if edge_to_edge else look.whole("stack.margin", 8, 22)
    share = look.pick("container", {1: 5, 0.9: 1.5, 0.8: 1.5, 0.68: 1, 0.55: 0.7})
    return max(look.whole("page.margin", 10, 48), round((page.width - max(860, page.width * share)) / 2))


def element_html(
    page: Page, node: Node, room: float, tab: bars.DrawTab | None = None, whole: bool = False
) -> str:
    """An element at most `room` wide. With `whole`, a button or captioned control may take all of it."""
    element, key = page.kit.elements[node.kind], page.next_key()
    if node.children is None:
        if element.role == "tab" and tab:
            return tab(element, key)
        if element.role in _TOGGLES:
            return controls.toggle(page, element, key, room, whole)
        if element.role == "button":
            return leaves.button(page, element, key, room, whole and page.look.chance("button.wide", 0.2))
        return leaves.LEAVES[element.role](page, element, key, room)
    nodes = node.children

    def children(draw_tab: bars.DrawTab, each: float) -> list[str]:
        return [element_html(page, child, each, draw_tab) for child in nodes]

    if element.role == "tab-bar":
        return bars.tab_bar(page, key, len(nodes), children)
    if element.role == "nav-bar":
        return bars.nav_bar(page, key, len(nodes), children, (page.width - room) / 2)
    if element.role == "row":
        return (_grid_row if _holds_containers(node) else _list_row)(page, key, nodes, room)
    return (_card if element.role == "card" else _column)(page, key, nodes, room)


def _holds_containers(node: Node) -> bool:
    return any(child.children is not None for child in node.children or ())


def _row_style(page: Page) -> str:
    styles = {"filled": 3, "outlined": 2, "divided": 4, "group": 2.5, "plain": 1.5, "band": 1, "striped": 0.4}
    return page.look.pick(
        "rows", {"outlined": 5, "divided": 3, "plain": 2, "group": 1} if page.sketch else styles
    )


def _gap(page: Page) -> int:
    if not page.phone:
        return page.look.whole("card.gap", 8, 36)
    return page.look.whole("row.gap", 5, 14) if _row_style(page) in ("filled", "outlined", "plain") else 0


def _decide_density(page: Page, program: Program, room: float) -> None:
    """Long lists get lower rows and smaller pictures, as they would from a designer."""
    rows = sum(page.kit.elements[node.kind].role == "row" for node in program.walk())
    highest = min(84, max(40, (room - 20) / max(rows, 1) - _gap(page)))
    page.look.between("row.height", max(32, highest - 44), highest)
    page.look.between("image.size", 30, highest - 8)
    page.look.between("row.pad_y", 4, max(4, min(14, (highest - 34) / 2)))


def _column(page: Page, key: str, nodes: Sequence[Node], room: float) -> str:
    style, colors = _row_style(page) if page.phone else "plain", page.colors
    inner = [element_html(page, node, room) for node in nodes]
    # Rows stretch across a column; a leaf gets a line of its own, so that its box stays tight.
    inner = [
        page.box("", html) if node.children is None else html for node, html in zip(nodes, inner, strict=True)
    ]
    if style == "striped":
        inner = [page.box(COLUMN, html, fill=colors.surface * (i % 2 == 0)) for i, html in enumerate(inner)]
    rule = ""
    if style in ("divided", "group", "band"):
        rule = f"margin-left:{page.look.pick('rows.indent', (0, 0, 16))}px"
        rules = [page.rule(css=rule) if i or style == "band" else "" for i in range(len(inner))]
        inner = [line + html for line, html in zip(rules, inner, strict=True)]
        inner += [page.rule()] if style != "group" else []
    return page.box(
        f"{COLUMN}width:{room:.1f}px;gap:{_gap(page)}px",
        "".join(inner),
        fill=colors.surface * (style in ("group", "band")),
        line=colors.line * (style == "group" and page.look.chance("rows.framed", 0.35)),
        radius=page.radius * (style == "group"),
        key=key,
    )


def _least_width(page: Page, element: Element) -> float:
    word = 3.5 * page.size
    if element.role in _TOGGLES:
        return controls.control_size(page, element.role)[0] + (word * 0.8 + 10) * element.caption
    widths = {
        "icon": leaves.icon_size(page),
        "image": leaves.image_height(page),
        "button": word + 14,
        "slider": 76,
    }
    return widths.get(element.role, word)


def _list_row(page: Page, key: str, nodes: Sequence[Node], room: float) -> str:
    look, colors, style = page.look, page.colors, _row_style(page) if page.phone else "plain"
    elements = [page.kit.elements[node.kind] for node in nodes]
    pad = look.whole("row.pad", 10, 20) * page.phone + page.rng.randint(0, look.whole("row.nudge", 0, 0))
    gap = look.whole("row.spacing", 8, 26)
    if not look.chance("native", 0) and len(nodes) > 1 and any(element.caption for element in elements):
        gap = max(gap, 22)  # a caption is nearer to its own control than to any other
    # Neighbouring texts stand further apart than words do.
    apart = [i > 0 and e.role == "text" and _ends_in_text(elements[i - 1]) for i, e in enumerate(elements)]
    least = [_least_width(page, element) for element in elements]
    inner = room - 2 * pad - 2 - 18 * sum(apart)
    if not any(element.caption for element in elements):
        gap = max(6, min(gap, int((inner - sum(least)) / max(1, len(nodes) - 1))))
    inner -= gap * (len(nodes) - 1)
    grows = [
        look.pick("row.elastic", (2, 5, 30))
        if e.role in _ELASTIC
        else 1
        if e.has_text
        else 0.3 * (e.role in ("image", "icon"))
        for e in elements
    ]
    spare = inner - sum(least)
    if spare < 0:
        grows = [float(e.has_text or e.role in ("image", *_ELASTIC)) for e in elements]
    rooms = [width + spare * grow / (sum(grows) or 1) for width, grow in zip(least, grows, strict=True)]
    justify = look.pick(
        "row.justify", {"flex-start": 4, "space-between": 3, "last": 3, "center": 0.3, "space-around": 0.4}
    )
    parts = []
    for index, (node, element, width) in enumerate(zip(nodes, elements, rooms, strict=True)):
        if element.role == "slider":
            share = look.between("slider.share", 0.35, 0.9)
            if look.chance("native", 0) and [e.role for e in elements] == ["text", "slider", "text"]:
                width = min(room * share, inner - 8 * page.size * (page.size / 17) ** 2 - 10)
            elif not look.chance("row.stretch", 0.7):
                width = min(width, room * share)
        css = "margin-left:18px;" * apart[index] + "flex:1;" * (len(nodes) == 1 and element.caption)
        if (
            justify == "last"
            and 0 < index == len(nodes) - 1
            and element.role != "image"
            and elements[0].role != "image"
        ):
            css += "flex-grow:1;justify-content:flex-end;"
        html = element_html(page, node, width, whole=len(nodes) == 1)
        parts.append(page.box(css, html) if css else html)
    content = (
        f"align-items:center;gap:{gap}px;justify-content:{'flex-start' if justify == 'last' else justify}"
    )
    html = "".join(parts)
    if look.chance("row.top", 0.08):
        content, html = "align-items:flex-start", page.box(f"flex:1;{content}", html)
    height, pad_y = look.whole("row.height", 36, 60), look.whole("row.pad_y", 4, 10)
    return page.box(
        f"min-height:{height}px;padding:{pad_y}px {pad}px;{content}",
        html,
        fill=colors.surface
        * (style == "filled" or (style == "outlined" and look.chance("rows.filled", 0.5))),
        line=colors.line * (style == "outlined"),
        radius=page.radius,
        shadow=page.shadow() * (style == "filled"),
        key=key,
    )


def _ends_in_text(element: Element) -> bool:
    return element.role == "text" or element.caption


def _widths(page: Page, nodes: Sequence[Node], room: float) -> list[float]:
    spans = [page.kit.elements[node.kind].span or FULL_SPAN / len(nodes) for node in nodes]
    gap = page.look.whole("card.gap", 8, 36)
    return [(room + gap) * span / max(FULL_SPAN, sum(spans)) - gap for span in spans]


def _grid_row(page: Page, key: str, nodes: Sequence[Node], room: float) -> str:
    widths = _widths(page, nodes, room)
    level = page.look.chance("card.level", 0.7)
    cells: list[str] = []
    for node, width in zip(nodes, widths, strict=True):
        page.has_neighbour = len(cells) < len(nodes) - 1
        html = element_html(page, node, width)
        is_card = page.kit.elements[node.kind].role == "card"
        cells.append(
            html if is_card else page.box(f"{COLUMN}width:{width:.1f}px;align-items:flex-start", html)
        )
    css = f"gap:{page.look.whole('card.gap', 12, 34)}px;" + "align-items:flex-start" * (not level)
    return page.box(css, "".join(cells), key=key)


def _card_metrics(page: Page) -> tuple[int, int]:
    return page.look.whole("card.pad", 10, 28), page.look.whole("card.spacing", 5, 22)


def _card(page: Page, key: str, nodes: Sequence[Node], room: float) -> str:
    look, colors = page.look, page.colors
    styles = {"filled": 4, "outlined": 3, "both": 3, "topped": 0.4, "sided": 0.3, "bare": 0.6}
    style = look.pick("cards", {"outlined": 1} if page.sketch else styles)
    pad, gap = _card_metrics(page)
    centred = look.chance("card.center", 0.18)
    roles = [page.kit.elements[node.kind].role for node in nodes]
    parts = [element_html(page, node, room - 2 * pad - 2, whole=True) for node in nodes]
    bleed = (
        f"width:{room - 2:.0f}px;align-self:center;padding:{gap}px {pad}px;"
        + "justify-content:center;" * centred
    )
    top = bottom = pad
    for index, role in enumerate(roles):
        if index and role == roles[index - 1] == "paragraph":
            parts[index] = page.box(f"margin-top:{page.size:.0f}px", parts[index])
    if (
        len(roles) > 1
        and roles[0] == "heading"
        and style in ("outlined", "both")
        and look.chance("card.band", 0.25)
    ):
        wash = mix(colors.surface, colors.fill, 0.5) * (not page.sketch and look.chance("card.washed", 0.6))
        under = page.rule(css="position:absolute;left:0;right:0;bottom:0")
        parts[0], top = page.box(bleed, parts[0] + under, fill=wash), 0
    if len(roles) > 1 and roles[-1] == "button":
        end = "justify-content:flex-end;" * look.chance("card.end", 0.1)
        sinks = "flex-grow:1;align-items:flex-end;" * look.chance("card.sinks", 0.4)
        if style in ("outlined", "both") and look.chance("card.foot", 0.15):
            over = page.rule(css="position:absolute;left:0;right:0;top:0")
            foot = page.box(bleed + end, parts[-1] + over)
            parts[-1], bottom = page.box("flex-grow:1;align-items:flex-end;align-self:center", foot), 0
        elif end or sinks:
            parts[-1] = page.box(sinks + (f"{end}align-self:stretch" if end else ""), parts[-1])
    if style in ("topped", "sided"):
        edge = "right:0;height:4px" if style == "topped" else "bottom:0;width:4px"
        parts.append(page.box(f"position:absolute;left:0;top:0;{edge}", fill=colors.accent))
    shadow = page.shadow() * (style != "bare")
    flush = shadow and not colors.dark and look.chance("card.flush", 0.4)  # only the shadow shows it
    return page.box(
        f"{COLUMN}width:{room:.1f}px;padding:{top}px {pad}px {bottom}px;gap:{gap}px;align-items:"
        + ("center;text-align:center" if centred else "flex-start"),
        "".join(parts),
        fill=colors.page if flush else colors.surface * (style not in ("outlined", "bare")),
        line=colors.line * (style in ("outlined", "both")),
        thick=look.pick("card.line", (1, 1, 1, 2)),
        radius=page.radius,
        shadow=shadow,
        key=key,
    )


def _height(page: Page, node: Node, room: float) -> int:
    """An element's height, foreseen so that one layout pass is usually enough."""
    element, nodes = page.kit.elements[node.kind], node.children or ()
    if element.role == "row" and _holds_containers(node):
        return max(
            _height(page, child, width)
            for child, width in zip(nodes, _widths(page, nodes, room), strict=True)
        )
    if element.role == "row":
        tallest = max((_height(page, child, room) for child in nodes), default=0)
        return max(
            page.look.whole("row.height", 36, 60), tallest + 2 * page.look.whole("row.pad_y", 4, 10) + 2
        )
    if element.role in ("column", "card"):
        pad, gap = _card_metrics(page) if element.role == "card" else (0, _gap(page) or 1)
        return (
            2 * pad
            + (4 if page.phone else 14)
            + sum(_height(page, child, room - 2 * pad) + gap for child in nodes)
            - gap
        )
    if element.role == "paragraph":
        lines = math.ceil(leaves.paragraph_letters(page, room) / max(4, page.letters(room) - 3))
        return round(lines * page.size * page.look.between("paragraph.leading", 1.2, 1.65))
    if element.role in _TOGGLES:
        return max(controls.control_size(page, element.role)[1], round(page.size * 1.2))
    if element.role == "heading":
        return round(leaves.heading_size(page, element.level) * 1.2)
    heights = {"image": leaves.image_height, "icon": leaves.icon_size, "slider": sliders.slider_height}
    heights |= dict.fromkeys(("button", "input", "select"), leaves.button_height)
    return heights[element.role](page) if element.role in heights else round(page.size * 1.2)
