"""Screens that a kit cannot express, made of the same looks, bars and parts as its own."""

from collections.abc import Callable

from pix2code_tf.dsl import Node
from pix2code_tf.kits import Element
from pix2code_tf.synth import bars, chrome, controls, leaves, words
from pix2code_tf.synth.colors import any_color, ink_on, mix
from pix2code_tf.synth.layout import element_html, side_margin
from pix2code_tf.synth.page import CENTER, COLUMN, ROUND, Page, square
from pix2code_tf.synth.plots import chart, street_map

Scene = Callable[[Page, float, float], str]  # from the width and height that it may fill


def foreign_html(page: Page) -> str:
    rng = page.rng
    roles = {element.role for element in page.kit.elements.values()}
    scenes = [scene for scene, needs in _SCENES if not needs or not set(needs.split()) <= roles]
    above, used = chrome.top(page)
    below, foot = chrome.bottom(page) if page.phone else ("", 0)
    margin = max(12, side_margin(page))
    width, height = page.width - 2 * margin, page.height - used - foot
    bar = _bar(page, width) if rng.random() < 0.55 else ""
    above, below = (above, bar + below) if page.phone else (above + bar, below)
    height -= 70 * bool(bar)
    side = _sidebar(page) if not page.phone and rng.random() < 0.3 else ""
    width -= 224 * bool(side)
    if rng.random() < 0.25:
        content = "".join(scene(page, width, height / 2) for scene in rng.sample(scenes, 2))
    else:
        content = rng.choice(scenes)(page, width, height)
    body = side + _stack(content, 14, f"width:{width}px")
    css = f"flex:1 1 0;min-height:0;overflow:hidden;gap:24px;padding:12px {margin}px"
    return page.document(above + page.box(css, body) + below)


def _bar(page: Page, width: float) -> str:
    """The kit's own bar where it has one for this device, so that a bar alone proves nothing."""
    role, rng = "tab-bar" if page.phone else "nav-bar", page.rng
    count = rng.randint(2, 5)
    for element in page.kit.elements.values():
        if element.role == role:
            kinds = [kind for kind in page.kit.grammar.rules[element.name].kinds if kind in page.kit.leaves]
            idle = [kind for kind in kinds if not page.kit.elements[kind].selected]
            if idle:
                tabs = rng.choices(idle, k=count - 1)
                tabs.insert(rng.randrange(count), rng.choice([k for k in kinds if k not in idle] or idle))
                return element_html(page, Node(element.name, tuple(map(Node, tabs))), width)

    def children(tab: bars.DrawTab, room: float) -> list[str]:
        return [tab(Element("", "tab", selected=index == 0), page.next_key()) for index in range(count)]

    if page.phone:
        return bars.tab_bar(page, "", count, children)
    return bars.nav_bar(page, "", count, children, (page.width - width) / 2)


def _stack(inner: str, gap: float = 8, css: str = "") -> str:
    return f'<div style="{COLUMN}gap:{gap}px;{css}">{inner}</div>'


def _line(inner: str, gap: float = 12, css: str = "") -> str:
    return f'<div style="align-items:center;gap:{gap}px;{css}">{inner}</div>'


def _leaf(page: Page, role: str, room: float) -> str:
    element = Element("", role, caption=True, level=3)
    return leaves.LEAVES[role](page, element, page.next_key(), room)


def _button(page: Page, room: float, wide: bool) -> str:
    tone = "" if page.phone else page.rng.choice(("primary", "primary", "success", "danger"))
    return _line(leaves.button(page, Element("", "button", tone=tone), page.next_key(), room, wide))


def _words(page: Page, room: float, scale: float = 1, weight: int = 0, color: str = "") -> str:
    size = page.size * scale
    return page.text(words.phrase(page.look, page.letters(room, size), 4), color, size, weight)


def _prose(page: Page, room: float, lines: float, color: str = "") -> str:
    per_line = page.letters(room)
    return page.text(words.prose(page.look, per_line * lines, per_line), color, css="line-height:1.45")


def _panel(page: Page, inner: str, css: str = "") -> str:
    line = page.colors.line * page.look.chance("panel.outlined", 0.5)
    fill = page.colors.surface * (not line or page.look.chance("panel.filled", 0.5))
    return page.box(f"{COLUMN}gap:10px;padding:14px;{css}", inner, fill=fill, line=line, radius=page.radius)


def _grid(cells: list[str], columns: int, gap: float) -> str:
    css = f"display:grid;grid-template-columns:repeat({columns},1fr);gap:{gap}px"
    return f'<div style="{css}">{"".join(cells)}</div>'


def _sidebar(page: Page) -> str:
    items = (
        _line(page.icon("", 20, page.colors.muted) + _words(page, 130)) for _ in range(page.rng.randint(4, 9))
    )
    return _panel(page, "".join(items), "width:200px;gap:22px")


def _form(page: Page, width: float, height: float) -> str:
    rng, room = page.rng, min(width - 30, page.rng.uniform(320, 700))
    captioned = rng.random() < 0.6
    parts = [_leaf(page, "heading", room)] * (rng.random() < 0.8)
    for _ in range(rng.choice((2, 2, 3, 4, 6))):
        field = _leaf(page, rng.choice(("input", "input", "input", "select")), room)
        parts.append(_stack((_words(page, 140, 0.9) if captioned else "") + field, 5))
    if rng.random() < 0.4:
        parts.append(controls.toggle(page, Element("", "checkbox", caption=True), page.next_key(), room))
    parts.append(_button(page, room, rng.random() < 0.7))
    if rng.random() < 0.5:
        parts.append(_leaf(page, "link", room))
    form = _stack("".join(parts), rng.randint(10, 22))
    justify = rng.choice(("center", "center", "flex-start"))
    css = f"justify-content:{justify};margin-top:{height * rng.uniform(0, 0.2):.0f}px"
    return _line(_panel(page, form) if rng.random() < 0.4 else form, css=css)


def _chat(page: Page, width: float, height: float) -> str:
    rng, colors, bubbles = page.rng, page.colors, []
    for _ in range(rng.randint(3, max(3, int(height / 70)))):
        mine = rng.random() < 0.5
        fill = colors.accent if mine else mix(colors.surface, colors.fill, 0.6)
        text = _prose(page, min(width * 0.65, 480), rng.uniform(0.3, 2.4), ink_on(fill))
        css = f"padding:9px 13px;align-self:flex-{'end' if mine else 'start'}"
        bubbles.append(page.box(css, text, fill=fill, radius=page.radius + 6))
    entry = _line(_leaf(page, "input", width - 44) + page.icon("", 26, colors.accent))
    return _stack(_stack("".join(bubbles), 10, "flex-grow:1") + entry, 10, f"min-height:{height - 30:.0f}px")


def _feed(page: Page, width: float, height: float) -> str:
    rng, room, posts = page.rng, min(width - 30, 600), []
    for _ in range(3):
        post = _line(
            leaves.picture(page, 38, 38, ROUND) + _stack(_words(page, 150, 1, 600) + _words(page, 90, 0.8), 2)
        )
        post += _prose(page, room, rng.uniform(0.8, 3))
        if rng.random() < 0.7:
            post += leaves.picture(page, room, room * rng.uniform(0.4, 0.9), page.radius)
        post += _line("".join(page.icon("", 20, page.colors.muted) for _ in range(3)), 28)
        posts.append(_panel(page, post))
    return _stack("".join(posts), 12, "align-items:center")


def _inbox(page: Page, width: float, height: float) -> str:
    rng, rows = page.rng, []
    pictured = rng.random() < 0.6
    for _ in range(rng.randint(4, max(4, min(12, int(height / 70))))):
        lead = leaves.picture(page, 42, 42, ROUND) if pictured else page.icon("", 26, page.colors.accent)
        text = _words(page, width / 2, 1, 600) + _prose(
            page, width - 130, rng.uniform(0.7, 1.5), page.colors.muted
        )
        when = page.text(words.number(rng), size=page.size * 0.8, css="align-self:flex-start")
        rows.append(_line(lead + _stack(text, 2, "flex-grow:1") + when) + page.rule())
    return _stack("".join(rows), 9)


def _table(page: Page, width: float, height: float) -> str:
    rng, rows = page.rng, []
    columns = rng.randint(4, 5) if page.phone else rng.randint(4, 8)
    numeric = [index > 0 and rng.random() < 0.5 for index in range(columns)]
    striped, pad = rng.random() < 0.5, rng.randint(4, 12)
    for index in range(rng.randint(5, max(5, min(14, int(height / 40))))):
        cells = "".join(
            page.box(
                "flex:1 1 0",
                page.text(words.number(rng), size=page.size * 0.85)
                if index and number
                else _words(page, width / columns - 10, 0.85, 0 if index else 700),
            )
            for number in numeric
        )
        fill = page.colors.surface * (striped and index % 2 == 0)
        rows.append(page.box(f"padding:{pad}px 6px", cells, fill=fill) + ("" if striped else page.rule()))
    return _stack("".join(rows), 0)


def _dashboard(page: Page, width: float, height: float) -> str:
    rng = page.rng
    across = 2 if page.phone else rng.randint(3, 4)
    figures = [
        _panel(
            page,
            _words(page, width / across - 40, 0.85) + page.text(words.number(rng), "", page.size * 1.9, 700),
        )
        for _ in range(across)
    ]
    columns = 1 if page.phone else rng.randint(1, 3)
    room, tall = (width + 14) / columns - 46, rng.uniform(120, 260)
    charts = [
        _panel(page, _words(page, room, 1, 600) + chart(page, room, tall))
        for _ in range(columns * rng.randint(1, 2))
    ]
    return _grid(figures, across, 14) * (rng.random() < 0.7) + _grid(charts, columns, 14)


def _calendar(page: Page, width: float, height: float) -> str:
    rng, colors = page.rng, page.colors
    tall, ruled, first = min(width / 7, height / 6.5), rng.random() < 0.5, rng.randrange(5)
    cells = [page.box(f"{CENTER}height:26px", page.text(day, colors.muted)) for day in "MTWTFSS"]
    for day in range(1 - first, 36 - first):
        fill = colors.accent * (rng.random() < 0.07)
        text = page.text(str(day), fill and ink_on(fill)) if 0 < day < 32 else ""
        css = f"height:{tall:.0f}px;" + ("padding:4px" if ruled else CENTER)
        cells.append(page.box(css, text, fill=fill, line=colors.line * ruled, radius=0 if ruled else ROUND))
    return _leaf(page, "heading", width) + _grid(cells, 7, 0)


def _keys(page: Page, rows: list[str], width: float, tall: float, radius: float) -> str:
    side, fill = width / max(map(len, rows)) - 5, page.colors.fill
    css = f"{CENTER}width:{side:.0f}px;height:{tall:.0f}px"
    keys = (
        "".join(page.box(css, page.text(c, "", tall * 0.42), fill=fill, radius=radius) for c in row)
        for row in rows
    )
    return _stack("".join(_line(row, 5) for row in keys), 8, "align-items:center")


def _keyboard(page: Page, width: float, height: float) -> str:
    note = _leaf(page, "input", width) + _prose(page, width, page.rng.uniform(0.5, 5))
    keys = _keys(page, ["qwertyuiop", "asdfghjkl", "zxcvbnm"], width, 42 if page.phone else 70, 5)
    return _stack(
        _stack(note, 14) + keys, 14, f"min-height:{height - 40:.0f}px;justify-content:space-between"
    )


def _keypad(page: Page, width: float, height: float) -> str:
    rows = page.rng.choice((["123", "456", "789", "*0#"], ["C()/", "789x", "456-", "123+", "%0.="]))
    shown = page.text(words.number(page.rng), size=52, css="align-self:center;margin:24px")
    return shown + _keys(
        page, rows, min(width, 360), page.rng.uniform(62, 82), page.rng.choice((4, 14, ROUND))
    )


def _gallery(page: Page, width: float, height: float) -> str:
    columns, gap = (
        page.rng.randint(2, 3) if page.phone else page.rng.randint(3, 6),
        page.rng.choice((2, 8, 16)),
    )
    side = (width + gap) / columns - gap
    even = all(element.role != "image" for element in page.kit.elements.values()) and page.rng.random() < 0.6
    stacks = []
    for _ in range(columns):  # even rows of pictures are what a kit with images expresses, so it gets masonry
        heights = [side * (1 if even else page.rng.uniform(0.7, 1.7)) for _ in range(int(height / side) + 1)]
        stacks.append(_stack("".join(leaves.picture(page, side, h, page.radius) for h in heights), gap))
    return _grid(stacks, columns, gap)


def _shop(page: Page, width: float, height: float) -> str:
    columns = 2 if page.phone else page.rng.randint(3, 5)
    room, shape = (width + 14) / columns - 44, page.rng.uniform(0.7, 1.1)
    cards = [
        _panel(
            page,
            leaves.picture(page, room, room * shape)
            + _words(page, room)
            + page.text(words.number(page.rng), weight=700),
        )
        for _ in range(columns * page.rng.randint(2, 3))
    ]
    return _grid(cards, columns, 14)


def _launcher(page: Page, width: float, height: float) -> str:
    columns, cells = 4 if page.phone else 8, []
    for _ in range(page.rng.randint(10, 24)):
        fill = any_color(page.rng)
        tile = page.box(
            square(56) + CENTER, page.icon("", 30, ink_on(fill)), fill=fill, radius=page.radius * 2
        )
        cells.append(_stack(tile + _words(page, 64, 0.7), 5, "align-items:center"))
    return _grid(cells, columns, 18)


def _map(page: Page, width: float, height: float) -> str:
    search = page.box(
        "position:absolute;left:12px;top:12px",
        _leaf(page, "input", min(width - 24, 360)),
        fill=page.colors.page,
    )
    return page.box("", street_map(page, width, height) + search)


def _article(page: Page, width: float, height: float) -> str:
    rng, room = page.rng, min(width, page.rng.uniform(600, 900))
    parts = [_prose(page, room, rng.uniform(5, 9)) for _ in range(rng.randint(2, 4))]
    if rng.random() < 0.6:
        parts.insert(rng.randrange(2), leaves.picture(page, room, room * rng.uniform(0.3, 0.55)))
    return _stack(_words(page, room, 1.9, 700) + "".join(parts), 16, "align-self:center")


def _code(page: Page, width: float, height: float) -> str:
    rng, lines, depth = page.rng, [], 0
    ground = rng.choice(("#000000", "#1e1e2a", page.colors.surface))
    inks = [ink_on(ground), *(mix(any_color(rng), ink_on(ground), 0.3) for _ in range(rng.choice((0, 3))))]
    for _ in range(min(28, int(height / 22))):
        depth = max(0, min(4, depth + rng.randint(-1, 1)))
        calls = (
            words.phrase(page.look, 18, 3).lower() + rng.choice(("();", " =", " {", ":", ""))
            for _ in range(rng.randint(1, 3))
        )
        lines.append(
            _line(
                "".join(page.text(call, rng.choice(inks), 13) for call in calls),
                7,
                f"margin-left:{depth * 22}px",
            )
        )
    css = f"{COLUMN}gap:5px;padding:12px;font-family:Inconsolata;min-height:{height - 30:.0f}px"
    return page.box(css, "".join(lines), fill=ground)


def _hero(page: Page, width: float, height: float) -> str:
    rng = page.rng
    beside = not page.phone and rng.random() < 0.6
    room = width / 2 - 20 if beside else width
    text = _words(page, room, rng.uniform(1.6, 2.2 if page.phone else 4), 700) + _prose(
        page, min(room, 560), 1.7
    )
    pitch = _stack(
        text + _button(page, min(room, 340), page.phone),
        18,
        f"width:{room:.0f}px;" + "align-items:center" * (not beside),
    )
    parts = [leaves.picture(page, room, height * rng.uniform(0.35, 0.65), page.radius), pitch]
    rng.shuffle(parts)
    return (_line if beside else _stack)("".join(parts), 32)


def _player(page: Page, width: float, height: float) -> str:
    side = min(width * 0.85, height * 0.55)
    keys = _line("".join(page.icon("", size, page.colors.ink) for size in (24, 32, 54, 32, 24)), 22)
    cover = leaves.picture(page, side if page.phone else side * 1.78, side, page.radius)
    return _stack(
        cover + _words(page, side, 1.4, 700) + _leaf(page, "slider", side) + keys, 22, "align-items:center"
    )


def _empty(page: Page, width: float, height: float) -> str:
    mark = page.icon("", page.rng.uniform(50, 120), page.colors.muted)
    text = _words(page, width, 1.3, 600) + _prose(page, min(width, 400), 1.3, page.colors.muted)
    return _stack(
        mark + text * (page.rng.random() < 0.7), 14, f"{CENTER}text-align:center;height:{height * 0.8:.0f}px"
    )


# Each scene, with the roles that would let a kit express it; none if no kit can.
_SCENES: list[tuple[Scene, str]] = [
    *[(_form, "input")] * 3,
    *[(_dashboard, "")] * 2,
    (_feed, "card image paragraph icon"),
    (_inbox, "image paragraph text"),
    (_shop, "card image"),
    (_article, "heading paragraph image"),
    (_hero, "heading paragraph image button"),
    (_empty, "icon heading paragraph"),
    *(
        (scene, "")
        for scene in (_chat, _table, _calendar, _keyboard, _keypad, _gallery, _launcher, _map, _code, _player)
    ),
]
