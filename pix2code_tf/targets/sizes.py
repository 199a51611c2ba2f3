"""An element's own sizes and spacing: those that the program gives, or else the usual ones."""

from collections.abc import Mapping
from typing import Any

from pix2code_tf.kits.kit import CONTAINER_ROLES
from pix2code_tf.targets.view import CAPTION_GAP, FIELDS, GAP, PADDING, TOGGLES, Edges, View

STRETCHY = (*CONTAINER_ROLES, *FIELDS, "paragraph")


def measure(view: View, look: Mapping[str, Any], general: bool) -> None:
    width, height = (round(look.get(key, 0)) or None for key in ("width", "height"))
    if view.role == "icon" or (view.role == "image" and not general):
        side = 64 if view.role == "image" else 24
        view.width, view.height = width or height or side, height or width or side
    elif general and (view.role in ("image", "divider", *FIELDS) or (view.role in TOGGLES and not view.text)):
        view.width, view.height = width, height
    elif view.role == "divider":
        view.width, view.height = width, height or 1
    elif general or view.role in STRETCHY:
        view.width, view.min_height = width, height
    else:
        view.min_width, view.min_height = width, height
    if "radius" in look or view.measured:
        view.radius = round(look.get("radius", 0))
    elif view.border and view.role in ("button", "tab", "input", "select"):  # its outline must match its fill
        view.radius = 8
    if view.role in ("card", "sidebar"):
        space(view, look, PADDING)
    else:
        is_box = view.is_container and view.role != "tab-bar" and (view.background or view.border)
        space(view, look, GAP if is_box else 0)
    view.margin = Edges(top=round(look.get("margin-top", 0)), left=round(look.get("margin-left", 0)))
    view.place, view.cross = (
        look.get("place"),
        look.get("cross", "" if general and not view.measured else "center"),
    )
    if view.is_row:
        view.crowded = look.get("wrap", False) or look.get("inline", False)
    # It is reduced once its row is known.
    view.weight = max(round(look["grow"] * 100), 1) if look.get("grow") else 0


def space(view: View, look: Mapping[str, Any], usual_padding: int) -> None:
    usual_gap = 0 if view.measured or view.role == "tab-bar" else GAP
    view.gap = round(look.get("gap", usual_gap if view.is_container else CAPTION_GAP))
    usual = 0 if view.measured else usual_padding
    view.padding = Edges(*(round(look.get(f"pad-{side}", usual)) for side in Edges._fields))
