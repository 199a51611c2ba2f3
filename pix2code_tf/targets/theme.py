"""A screen's colours, with those that the program leaves out filled in. Colours are `#rrggbb`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

TONES = {"secondary": "#5c636a", "success": "#198754", "warning": "#f59e0b", "danger": "#dc3545"}


def channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color[1:]))


def is_dark(color: str) -> bool:
    red, green, blue = channels(color)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 150


def ink(background: str) -> str:
    """A text colour that can be read on `background`."""
    return "#ffffff" if is_dark(background) else "#1c1c1e"


def mix(base: str, other: str, share: float) -> str:
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@dataclass(frozen=True)
class Theme:
    background: str
    color: str
    accent: str
    dark: bool
    given: bool  # if not, native targets leave the colours to the app's own theme

    @classmethod
    def from_look(cls, look: Mapping[str, Any]) -> "Theme":
        dark = look.get("dark", is_dark(look.get("background", "#ffffff")))
        background = look.get("background", "#121214" if dark else "#ffffff").lower()
        color = look.get("color", ink(background)).lower()
        accent = look.get("accent", "#5ea1ff" if dark else "#0b69e3").lower()
        given = not look.keys().isdisjoint(("background", "color", "accent", "dark"))
        return cls(background, color, accent, dark, given)

    @property
    def on_accent(self) -> str:
        return ink(self.accent)

    @property
    def surface(self) -> str:
        """Of cards and bars."""
        return mix(self.background, self.color, 0.05)

    @property
    def line(self) -> str:
        """Of borders, dividers and missing pictures."""
        return mix(self.background, self.color, 0.2)

    @property
    def muted(self) -> str:
        """Of tabs that are not selected."""
        return mix(self.background, self.color, 0.65)
