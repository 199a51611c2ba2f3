"""Plain HTML for the elements that have no snippet, in a kit where others do."""

from pix2code_tf.dsl.grammar import ROOT
from pix2code_tf.kits import Element

_TONES = {
    "primary": "#0d6efd",
    "secondary": "#6c757d",
    "success": "#198754",
    "warning": "#e08600",
    "danger": "#dc3545",
}
_BAR = "display:flex;gap:24px;padding:12px 0;"
_CONTAINERS = {
    "column": "display:flex;flex-direction:column;gap:12px",
    "row": "display:flex;align-items:start;gap:16px;margin-bottom:16px",
    "card": "flex-grow:1;display:flex;flex-direction:column;gap:12px;padding:16px;border:1px solid #8888",
    "nav-bar": _BAR + "margin-bottom:16px;border-bottom:1px solid #8888",
    "tab-bar": _BAR + "justify-content:space-around;border-top:1px solid #8888",
}
_LEAVES = {
    "text": "<div>{text}</div>",
    "paragraph": "<p>{text}</p>",
    "link": '<div><a href="#">{text}</a></div>',
    "icon": '<div style="font-size:24px">{icon}</div>',
    "image": '<div><img src="{image}" width="128" height="96"></div>',
    "divider": '<hr style="min-width:40px;margin:8px 0">',
    "input": '<div><input {value|placeholder}="{value}"></div>',
    "select": "<div><select><option>{value}</option></select></div>",
    "slider": '<div><input type="range" value="{percent}"></div>',
}
_SWITCH = (
    '<button style="display:inline-flex;width:40px;padding:3px;border:0;border-radius:11px;'
    '{background:#999;justify-content:start|background:#0d6efd;justify-content:end}">'
    '<span style="width:16px;height:16px;border-radius:50%;background:#fff"></span></button>'
)


def plain_html(element: Element) -> str:
    role = element.role
    if element.name == ROOT:
        return "{children}"
    if element.children:
        span = f";flex:0 1 {element.span / 12:.1%}" * bool(element.span)
        return f'<div style="{_CONTAINERS[role]}{span}">{{children}}</div>'
    if role == "heading":
        return f"<h{element.level}>{{text}}</h{element.level}>"
    if role == "button":
        tone = f";border:0;color:#fff;background:{_TONES[element.tone]}" if element.tone else ""
        return f'<div><button style="padding:8px 16px{tone}">{{text}}</button></div>'
    if role == "tab":
        current = ";font-weight:700;border-bottom:3px solid" * element.selected
        return f'<div style="padding:4px 0{current}">{"{icon} " * bool(element.icon)}{{text}}</div>'
    if role in ("checkbox", "radio", "switch"):
        control = _SWITCH if role == "switch" else f'<input type="{role}" {{checked|}}>'
        return f"<div><label>{control}{' {text}' * element.caption}</label></div>"
    return _LEAVES[role]
