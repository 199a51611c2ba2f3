"""Buttons, fields and choices, and the forms that are made of them."""

from collections.abc import Callable

from pix2code_tf.synth.look import choose
from pix2code_tf.synth.ui import wording
from pix2code_tf.synth.ui.site import Site, grid, grow, row, stack

_WIDE = 'style="width:100%"'


def button(site: Site, form: str = "", attrs: str = "") -> str:
    form = form or choose(site.rng, {"button": 5, "button-other": 4, "button-small": 1})
    text = site.say("actions")
    if not attrs and form != "button-small" and site.maybe(0.07):
        attrs = 'style="height:auto;padding:.55em 1.1em;font-size:1.25em;line-height:1.4"'
    if site.maybe(0.2):
        icon = site.icon(size=site.rng.randint(14, 20))
        text = f"{icon} {text}" if site.maybe(0.8) else f"{text} {icon}"
    return site.part(form, text, tone=site.tone(0.5), attrs=attrs + " disabled" * site.maybe(0.04))


def icon_button(site: Site, name: str | None = None) -> str:
    if site.maybe(0.25):
        return site.part(site.rng.choice(("button-other", "button-small")), site.icon(name, 16))
    return f'<button class="u-bare">{site.icon(name)}</button>'


def actions(site: Site) -> str:
    parts = [button(site, "button"), site.some(0, 1, lambda: button(site, "button-other"))]
    parts.append(site.link(site.say("actions")) * site.maybe(0.25))
    side = site.look.pick("actions", ("flex-start", "flex-start", "flex-end", "space-between"))
    return row(*parts[:: -1 if side == "flex-end" else 1], css=f"justify-content:{side}", kind="wrap")


def button_group(site: Site) -> str:
    form, tone = site.rng.choice(("button", "button-other", "button-small")), site.tone(0.5)
    template = site.part(form, "{}", tone=tone)
    return site.part("group", items=site.some(2, 3, lambda: template.format(wording.phrase(site.look, 9, 1))))


def _content(site: Site) -> str:
    """The attributes of a one-line field."""
    rng = site.rng
    kind = choose(rng, {"text": 20, "password": 2, "date": 1, "time": 0.3})
    usual = site.look.pick("fields", ("empty", "placeholder", "placeholder", "value"))
    state = usual if site.maybe(0.7) else rng.choice(("empty", "placeholder", "value"))
    hint = rng.choice((wording.value(site.look), site.say("fields"), f"Enter {site.say('fields').lower()}"))
    content = {
        "empty": "",
        "placeholder": f'placeholder="{hint}"',
        "value": f'value="{wording.value(site.look)}"',
    }
    return f'type="{kind}" {content[state]} ' + choose(rng, {"": 18, "disabled": 1, "autofocus": 1})


def text_input(site: Site, css: str = "") -> str:
    return site.part("input", attrs=f'{_content(site)} style="{css}"')


def select(site: Site) -> str:
    text = site.rng.choice((site.say("options"), wording.value(site.look), "Select…", "Choose an option"))
    return site.part("select", text, attrs="disabled" * site.maybe(0.04))


def search(site: Site) -> str:
    hint = site.rng.choice(("Search", "Search…", f"Search {site.say('places').lower()}", ""))
    field = site.part("input", attrs=f'type="text" placeholder="{hint}"')
    if site.maybe(0.3):
        label = site.icon("search", 16) if site.maybe(0.5) else site.say("actions")
        return site.part(
            "joined", input=field, button=site.part(site.rng.choice(("button", "button-other")), label)
        )
    return _adorned(site, field, "search") if site.maybe(0.75) else field


def _adorned(site: Site, field: str, icon: str | None = None) -> str:
    side = "before" if site.maybe(0.65) else "after"
    return f'<div class="u-adorned {side}">{field}{site.icon(icon, site.rng.randint(15, 21))}</div>'


def _addon(site: Site) -> str:
    text = (
        site.icon(size=16)
        if site.maybe(0.5)
        else site.rng.choice(("@", "$", "£", "kg", ".00", "https://", "%"))
    )
    return site.part("addon", text, input=text_input(site))


def _textarea(site: Site) -> str:
    text = wording.sentence(site.look, 70) * site.maybe(0.3)
    hint = wording.sentence(site.look, 24) * site.maybe(0.5)
    return site.part("textarea", text, attrs=f'rows="{site.rng.randint(2, 6)}" placeholder="{hint}"')


def _split(site: Site) -> str:
    """Short fields in a row, as for a date or a code."""
    width, labelled = site.rng.randint(42, 84), site.maybe(0.6)

    def cell() -> str:
        value = str(site.rng.randint(0, 31)) * site.maybe(0.4)
        label = site.part("label", wording.phrase(site.look, 6, 1)) * labelled
        field = site.part("input", attrs=f'type="text" value="{value}" {_WIDE}')
        return f'<div style="width:{width}px">{label}{field}</div>'

    return row(site.some(2, 4, cell), css="align-items:end")


def slider(site: Site) -> str:
    return site.part("range", value=site.rng.randint(0, 100))


def choice(site: Site, kind: str, text: str = "", on: float = 0.4) -> str:
    attrs = "checked" * site.maybe(on) + " disabled" * site.maybe(0.05)
    return site.part(kind, text, attrs=attrs, tone=site.tone(0.8))


def choices(site: Site, kind: str = "") -> str:
    kind = kind or choose(site.rng, {"checkbox": 4, "radio": 4, "switch": 2})
    form = choose(site.rng, {"stack": 6, "inline": 2.5, "hinted": 1.5, "boxed": 1})
    on, options = site.rng.choice((0, 0.3, 0.5)), []
    for _ in range(site.rng.randint(2, 3 if form == "inline" else 5)):
        hint = site.muted(wording.sentence(site.look, 36)) * (form == "hinted")
        option = choice(site, kind, site.say("options") + hint, on)
        options.append(f'<div class="u-option">{option}</div>' if form == "boxed" else option)
    if form == "inline":
        return row(*options, css="column-gap:20px", kind="wrap")
    return stack(*options, css=f"gap:{site.look.whole('choices.gap', 3, 12)}px")


_CONTROLS: dict[Callable[[Site], str], float] = {
    text_input: 8,
    lambda site: text_input(site, f"max-width:{site.rng.randint(90, 280)}px"): 1.5,
    lambda site: _adorned(site, text_input(site)): 1.5,
    lambda site: site.part("joined", input=text_input(site), button=button(site, "button-other")): 0.7,
    lambda site: site.part("file"): 0.4,
    select: 6,
    _addon: 1.5,
    _textarea: 1.5,
    _split: 0.7,
    slider: 1,
    choices: 6,
}


def field(site: Site, width: float, control: Callable[[Site], str] | None = None) -> str:
    """A control with its label, and perhaps a hint or an error."""
    look = site.look
    control, name = control or choose(site.rng, _CONTROLS), site.say("fields")
    place = look.pick("labels", {"above": 12, "beside": 2.5, "floating": 2, "none": 1})
    if control is text_input and place == "floating":
        return site.part(
            "floating", name, attrs=f'type="text" value="{wording.value(look) * site.maybe(0.7)}"'
        )
    html, note = control(site), ""
    if control is text_input and site.maybe(0.12):
        html = site.part("invalid", attrs=_content(site))
        note = f'<div class="u-error">{wording.sentence(look, 30)}</div>'
    elif site.maybe(0.25):
        note = site.muted(wording.sentence(look, 44))
    parts = (note, html) if look.chance("hints.above", 0.3) else (html, note)
    html = stack(*parts, css="gap:4px")
    label = site.part("label", name + " *" * site.maybe(0.1))
    if place == "beside" and width > 420:
        return grid([label, html], "1fr minmax(0,2.6fr)", "align-items:baseline")
    return html if place == "none" else label + html


def form(site: Site, width: float) -> str:
    def line() -> str:
        columns = site.rng.randint(1, max(1, min(3, int(width // 230))))
        return grid([field(site, width / columns) for _ in range(columns)], columns)

    return stack(*(line() for _ in range(site.rng.randint(2, 5))), actions(site))


def sign_in(site: Site, width: float) -> str:
    look = site.look
    centre = "text-align:center" * look.chance("sign-in.centred", 0.6)
    title = stack(
        site.heading(site.rng.randint(2, 4)), site.muted(wording.sentence(look, 36)), css=centre, kind="tight"
    )
    control = site.rng.choice((text_input, text_input, _addon, lambda site: _adorned(site, text_input(site))))
    fields = [field(site, min(width, 400), control) for _ in range(site.rng.randint(2, 4))]
    extras = row(
        choice(site, "checkbox", site.say("options")), site.link(wording.phrase(look, 18)), kind="spread"
    )
    submit = button(site, "button", _WIDE * site.maybe(0.75))
    others = ""
    if site.maybe(0.5):
        rule = row(grow("<hr>"), site.muted(site.rng.choice(("or", "OR", "or continue with"))), grow("<hr>"))
        others = stack(
            rule, grid([button(site, "button-other", _WIDE) for _ in range(2)], site.rng.randint(1, 2))
        )
    footer = f'<div style="{centre}">{wording.sentence(look, 22)} {site.link(site.say("actions"))}</div>'
    return stack(title, *fields, extras, submit, others, footer)


def question(site: Site, width: float) -> str:
    """One thing to answer, as public services ask it."""
    answer = choices(site, site.rng.choice(("radio", "checkbox"))) if site.maybe(0.6) else field(site, width)
    title = site.heading(site.rng.randint(1, 4), wording.sentence(site.look, 26).rstrip(".") + "?")
    return stack(title, site.muted(wording.sentence(site.look, 60)), answer, button(site, "button"))


def toolbar(site: Site, width: float) -> str:
    def sized(html: str) -> str:
        return f'<div style="width:{site.rng.randint(110, 240)}px">{html}</div>'

    makers: dict[Callable[[], str], float] = {
        lambda: button(site): 6,
        lambda: sized(search(site)): 1.5,
        lambda: sized(select(site)): 2,
        lambda: icon_button(site): 1.5,
        lambda: button_group(site): 1,
        lambda: choice(site, site.rng.choice(("checkbox", "switch")), site.say("states")): 1,
    }
    return row(site.some(2, max(3, int(width // 120)), lambda: choose(site.rng, makers)()), kind="wrap")


def buttons(site: Site, width: float) -> str:
    """Rows of buttons of one form each, as in a style guide or a set of filters."""

    def line(form: str) -> str:
        return row(site.some(2, max(3, int(width // 110)), lambda: button(site, form)), kind="wrap")

    return stack(*map(line, site.rng.sample(("button", "button-other", "button-small"), 2)))
