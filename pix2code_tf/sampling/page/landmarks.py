"""Name a page's navigation bar, sidebars and tab bar by where they lie and what they hold."""

from pix2code_tf.sampling.page.parts import FIELDS, PHONE, Part


def name_landmarks(page: Part) -> None:
    width, height = page.box[2:]
    has_navbar = False

    def visit(parent: Part) -> None:
        nonlocal has_navbar
        for part in parent.children or ():
            if not part.children or part.lines or part.kind in ("table", "card"):
                continue
            is_bar = part.kind == "row" and part.box.h < 110 and part.box.w > 0.55 * width
            if is_bar and not has_navbar and part.top < 70 and _leads_somewhere(part):
                part.kind, has_navbar = "navbar", True
            elif is_bar and width < PHONE and part.bottom > height - 50 and _holds_tabs(part):
                part.kind = "tabbar"
            elif parent.kind == "row" and width >= PHONE and _is_sidebar(part, parent, page):
                part.kind = "sidebar"
            else:
                visit(part)

    visit(page)


def _leads_somewhere(bar: Part) -> bool:
    kinds = [part.kind for part in bar.walk()]
    return bool({"link", "icon"} & set(kinds)) or (bar.edged and not set(FIELDS) & set(kinds))


def _holds_tabs(bar: Part) -> bool:
    tabs = bar.children or []
    return 3 <= len(tabs) <= 6 and all(any(p.kind in ("icon", "image") for p in tab.walk()) for tab in tabs)


def _is_sidebar(part: Part, row: Part, page: Part) -> bool:
    at_side = part.left <= row.left + 40 or part.right >= row.right - 40
    narrow = part.kind != "row" and part.box.w < min(0.3 * row.box.w, 360) and row.box.w > 0.7 * page.box.w
    tall = row.box.h > min(0.6 * page.box.h, 500) and part.top < 250
    return at_side and narrow and tall and sum(p.kind in ("link", "icon", "text") for p in part.walk()) >= 4
