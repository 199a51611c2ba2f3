"""Stand-ins for native form controls, which the engine draws wrongly or not at all.

`<input>` becomes `<p2c-input>` in the markup and in the kit's selectors alike, so the kit's CSS styles it.
Under that CSS lies controls.css, which imitates Chromium's own look.
"""

from bs4 import BeautifulSoup, Tag

TAGS = ("input", "select", "textarea", "progress")
PSEUDO_CLASSES = {
    "checked": "[checked]",
    "disabled": "[disabled]",
    "enabled": ":not([disabled])",
    "read-only": "[readonly]",
    "placeholder-shown": "[data-p2c-empty]",
}
PSEUDO_ELEMENTS = {
    "placeholder": " p2c-placeholder",
    "-webkit-input-placeholder": " p2c-placeholder",
    "-webkit-slider-runnable-track": " p2c-track",
    "-webkit-slider-thumb": " p2c-thumb",
    "-webkit-progress-bar": " p2c-track",
    "-webkit-progress-value": " p2c-level",
}
DARK = {"--p2c-ink": "#fff", "--p2c-field": "#3b3b3b", "--p2c-face": "#6b6b6b", "--p2c-tint": "#99c8ff"}

_TICK = '<svg viewBox="0 0 13 13" fill="none" stroke="currentColor" stroke-width="2"><path d="M3 7l2 2 5-6"/></svg>'


def replace_controls(soup: BeautifulSoup) -> None:
    for control in soup.find_all(TAGS):
        parts = BeautifulSoup(_parts(control), "html.parser")
        stand_in = soup.new_tag(
            f"p2c-{control.name}",
            attrs={name: " ".join(control.get_attribute_list(name)) for name in control.attrs},
        )
        if words := parts.find("p2c-words"):
            words.string = _shown(control)
            if not words.string:
                stand_in["data-p2c-empty"] = ""
                words.string = str(control.get("placeholder") or "\N{NO-BREAK SPACE}")
                words.wrap(soup.new_tag("p2c-placeholder"))
        stand_in.append(parts)
        control.replace_with(stand_in)


def _parts(control: Tag) -> str:
    kind = control.get("type", "text") if control.name == "input" else control.name
    if kind in ("checkbox", "radio"):
        return f"<p2c-mark>{_TICK * (kind == 'checkbox' and control.has_attr('checked'))}</p2c-mark>"
    if kind in ("range", "progress"):
        share = _share(control, 100 if kind == "range" else 1)
        thumb = f'<p2c-thumb style="left:{share}%;translate:-{share}% 0"></p2c-thumb>' * (kind == "range")
        return f'<p2c-track><p2c-level style="width:{share}%"></p2c-level>{thumb}</p2c-track>'
    lines = f' style="min-height:{_number(control, "rows", 2) * 1.4:.1f}em"' * (kind == "textarea")
    return (
        f"<p2c-line{lines}><p2c-words></p2c-words>{'<p2c-arrow></p2c-arrow>' * (kind == 'select')}</p2c-line>"
    )


def _shown(control: Tag) -> str:
    if control.name == "select":
        option = control.find("option", selected=True) or control.find("option")
        return option.get_text() if option else ""
    value = str(control.get("value", "")) if control.name == "input" else control.get_text()
    return "\N{BULLET}" * (len(value) + 2) if value and control.get("type") == "password" else value


def _share(control: Tag, usual_max: float) -> str:
    if control.get("value") == "{percent}":
        return "{percent}"
    low, high = _number(control, "min", 0), _number(control, "max", usual_max)
    share = (_number(control, "value", (low + high) / 2) - low) / (high - low or 1)
    return f"{min(1, max(0, share)) * 100:.0f}"


def _number(control: Tag, attribute: str, default: float) -> float:
    try:
        return float(str(control.get(attribute)))
    except ValueError:
        return default
