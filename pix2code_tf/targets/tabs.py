"""Recognise the tabs of a tab bar that a program spells out as icons and words."""

from collections import Counter
from dataclasses import replace

from pix2code_tf.targets.view import CAPTION_GAP, TEXTS, Edges, View


def make_tabs(bar: View) -> None:
    """If each child of the bar is an icon, a word, or one of each, make them tabs that share its width."""
    found = [_tab(child) for child in bar.children]
    tabs = [tab for tab in found if tab]
    if bar.component or not tabs or len(tabs) < len(found):
        return
    colors = Counter(tab.color for tab in tabs)
    if not any(tab.on for tab in tabs):  # the current one stands out
        min(tabs, key=lambda tab: colors[tab.color]).on = True
    bar.children, bar.align, bar.crowded, bar.cross = tabs, "start", False, "center"
    bar.gap, bar.padding, bar.min_height = 0, Edges(), None


def _tab(item: View) -> View | None:
    parts = list(item.walk())
    leaves = [part for part in parts if not part.is_container]
    icons = [leaf for leaf in leaves if leaf.icon]
    words = [leaf for leaf in leaves if leaf.text]
    if any(part.component or part.picture or part.label_for for part in parts):
        return None
    if not leaves or len(icons) > 1 or len(words) > 1:
        return None
    if any(leaf.role not in (*TEXTS, "icon", "button") for leaf in leaves):
        return None
    shown = (words or leaves)[0]
    tab = View("tab", text=shown.text, icon=icons[0].icon if icons else None, weight=1, gap=CAPTION_GAP)
    return replace(tab, color=shown.color, size=shown.size if words else None, on=any(p.on for p in parts))
