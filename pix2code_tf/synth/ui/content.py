"""Blocks of sites that tell or sell. Each takes the site and about how wide it may be."""

from collections.abc import Callable

from pix2code_tf.synth import pictures
from pix2code_tf.synth.colors import any_color, mix
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.ui import forms, wording
from pix2code_tf.synth.ui.blocks import across, badge, big, card
from pix2code_tf.synth.ui.site import Site, grid, grow, row, stack


def _paragraph(site: Site, letters: float) -> str:
    def run() -> str:
        marks = {"{}": 5, '<a href="#">{}</a>': 4, "<b>{}</b>": 1, "<i>{}</i>": 0.7, "<code>{}</code>": 0.5}
        inline = choose(site.rng, marks).format(wording.phrase(site.look).lower())
        return f"{wording.sentence(site.look, letters / 2)[:-1]} {inline}. "

    return f"<p>{site.some(1, 3, run)}</p>"


def article(site: Site, width: float) -> str:
    def bullets() -> str:
        tag, linked = site.rng.choice(("ul", "ul", "ol")), site.maybe(0.4)
        form = '<li><a href="#">{}</a></li>' if linked else "<li>{}</li>"
        items = site.some(2, 4, lambda: form.format(wording.sentence(site.look, 34)))
        return f'<{tag} style="margin:0">{items}</{tag}>'

    quote = "margin:0;padding:.5em 1em;border-left:5px solid var(--fill)"
    parts: dict[Callable[[], str], float] = {
        lambda: _paragraph(site, min(150, width / 4)): 4,
        lambda: site.heading(site.rng.randint(3, 5)) + _paragraph(site, 80): 2,
        bullets: 2,
        lambda: f'<blockquote style="{quote}">{wording.sentence(site.look, 90)}</blockquote>': 0.7,
        lambda: site.photo(f"width:100%;height:{site.rng.randint(80, 180)}px"): 0.7,
        lambda: "<hr>": 1,
    }
    title = site.heading(site.rng.randint(1, 3), wording.phrase(site.look, 40, 6))
    return stack(
        title, _paragraph(site, 110), *(choose(site.rng, parts)() for _ in range(site.rng.randint(1, 3)))
    )


def pricing(site: Site, width: float) -> str:
    columns, centred, count = across(width, 230), site.maybe(0.5), site.rng.randint(3, 5)

    def plan() -> str:
        css = "justify-content:center" * centred
        perks = (row(site.icon("check", 16), wording.phrase(site.look, 22), css=css) for _ in range(count))
        cost = big(site, wording.price(site.rng), 1.8, 3.2) + ' <span class="u-muted">/ month</span>'
        buy = forms.button(site, site.rng.choice(("button", "button-other")), 'style="width:100%"')
        title = site.heading(4, wording.phrase(site.look, 12, 1))
        return card(
            site, stack(title, cost, stack(*perks, kind="tight"), buy, css="text-align:center" * centred), 0
        )

    return grid([plan() for _ in range(columns)], columns)


def products(site: Site, width: float) -> str:
    columns, height, boxed = (
        across(width, site.rng.randint(170, 260), 5),
        site.rng.randint(80, 170),
        site.maybe(0.6),
    )
    stars = site.icon("star", 15) * 5 * site.maybe(0.3)

    def one() -> str:
        buy = row(f"<b>{wording.price(site.rng)}</b>", forms.button(site, "button-small"), kind="spread wrap")
        photo = site.photo(f"width:100%;height:{height}px;border-radius:var(--radius)")
        body = stack(
            photo, site.heading(5), stars or site.muted(wording.sentence(site.look, 36)), buy, kind="tight"
        )
        return card(site, body, 0) if boxed else body

    return grid([one() for _ in range(columns)], columns)


def features(site: Site, width: float) -> str:
    columns, people = across(width, 220), site.maybe(0.35)

    def one() -> str:
        if people:
            pair = row(forms.button(site, "button"), forms.button(site, "button-other"), kind="wrap")
            return card(
                site, stack(site.avatar(72), site.heading(5, wording.name(site.rng)), badge(site), pair), 0
            )
        text = site.muted(wording.sentence(site.look, 70))
        return stack(site.tile(44), site.heading(4), text, site.link(site.say("actions")), kind="tight")

    return grid([one() for _ in range(columns)], columns)


def hero(site: Site, width: float) -> str:
    rng = site.rng
    shade = mix(any_color(rng), "#000000", 0.45)
    grounds = (
        f"linear-gradient(#0007,#0007),{pictures.photo_css(rng)}",
        f"linear-gradient(120deg,{shade},#223)",
        shade,
    )
    ground = rng.choice(grounds) * site.maybe(0.6)
    size = rng.randint(26, 38) if width < 600 else rng.randint(34, 64)
    title = f'<h1 class="u-h1" style="font-size:{size}px">{wording.phrase(site.look, 36, 6)}</h1>'
    centred = site.maybe(0.5)
    call = row(
        forms.button(site, "button"), forms.button(site), css="justify-content:center" * centred, kind="wrap"
    )
    lead = f'<p style="font-size:1.2em">{wording.sentence(site.look, 80)}</p>'
    body = stack(title, lead, call, css="text-align:center" * centred)
    if not centred and width > 700:
        body = grid([body, site.photo("width:100%;height:220px;border-radius:var(--radius)")], 2)
    css = f"background:{ground};padding:28px;border-radius:var(--radius)" if ground else "padding:16px 0"
    return f'<section class="{"u-inverse" * bool(ground)}" style="{css}">{body}</section>'


def notice(site: Site, width: float) -> str:
    """Framed boxes that are no field and no button: a summary of errors, a banner or a place to drop files."""
    look, tone, edge = site.look, site.own_tone(), site.rng.randint(2, 5)
    form = site.rng.choice(("summary", "banner", "drop"))
    if form == "summary":
        links = (f"<b>{site.link(wording.sentence(look, 34))}</b>" for _ in range(site.rng.randint(1, 3)))
        css = f"border:{edge}px solid var(--tone);--link:var(--tone)"
        return stack(site.heading(4), *links, css=f"padding:16px;{css}", kind=f"tight {tone}")
    if form == "banner":
        body = (site.heading(site.rng.randint(1, 3)), wording.sentence(look, 40))
        return stack(
            *body, css="padding:24px;text-align:center;background:var(--tone)", kind=f"u-inverse {tone}"
        )
    parts = (
        site.icon("upload", 32),
        site.muted(wording.sentence(look, 40)),
        forms.button(site, "button-other"),
    )
    return stack(*parts, css="padding:16px;text-align:center;border:2px dashed var(--fill)", kind="tight")


def accordion(site: Site, width: float) -> str:
    arrow, framed = site.icon(site.rng.choice(("chevron-down", "add", "chevron-right"))), site.maybe(0.5)

    def section(is_open: bool) -> str:
        title = row(grow(site.heading(5, wording.sentence(site.look, 30))), arrow)
        return site.part("item", stack(title, _paragraph(site, 70) * is_open, kind="tight"))

    html = site.part("list", items="".join(section(index == 0) for index in range(site.rng.randint(2, 4))))
    return card(site, html, 0) if framed else html
