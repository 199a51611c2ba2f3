"""Each icon that a kit can name, as each platform knows it."""

from typing import NamedTuple


class Icon(NamedTuple):
    title: str
    symbol: str  # SF Symbols
    material: str
    path: str  # SVG path data, to be stroked in a square of 24


def _circle(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y:g}a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0"


UNKNOWN = Icon("Action", "circle", "circle", _circle(12, 12, 8))
ICONS = {
    "add": Icon("Add", "plus.circle", "add_circle_outline", _circle(12, 12, 9.5) + "M12 7.5v9M7.5 12h9"),
    "contact": Icon("Contacts", "person.crop.circle", "person", _circle(12, 8, 4) + "M4 21a8 6 0 0 1 16 0"),
    "dashboard": Icon(
        "Dashboard", "square.grid.2x2", "dashboard", "M4 4h6v8H4zM14 4h6v4h-6zM4 16h6v4H4zM14 12h6v8h-6z"
    ),
    "download": Icon("Downloads", "square.and.arrow.down", "download", "M12 3v12M8 11l4 4l4 -4M4 16v4h16v-4"),
    "home": Icon("Home", "house", "home", "M4 11l8 -7l8 7v9h-5v-6H9v6H4z"),
    "more": Icon("More", "ellipsis", "more_horiz", "".join(_circle(x, 12, 1) for x in (5, 12, 19))),
    "notifications": Icon(
        "Notifications", "bell", "notifications", "M4 17l2 -3v-4a6 6 0 0 1 12 0v4l2 3zM10 20.5h4"
    ),
    "search": Icon("Search", "magnifyingglass", "search", _circle(10.5, 10.5, 6.5) + "M15.5 15.5l5 5"),
}
