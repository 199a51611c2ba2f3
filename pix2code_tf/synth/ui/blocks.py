"""Blocks of apps and dashboards. Each takes the site and about how wide it may be."""

from collections.abc import Callable
from functools import partial

from pix2code_tf.synth import plots
from pix2code_tf.synth.look import choose
from pix2code_tf.synth.ui import forms, wording
from pix2code_tf.synth.ui.site import Site, grid, grow, row, stack


def card(site: Site, body: str, titled: float = 0.6) -> str:
    if not site.maybe(titled):
        return site.part("card", body=body)
    tools: dict[Callable[[], str], float] = {
        str: 5,
        lambda: forms.button(site, "button-small"): 1.5,
        lambda: site.some(1, 2, lambda: forms.icon_button(site)): 2,
        lambda: site.link(site.say("actions")): 1,
        lambda: badge(site): 1,
    }
    title = row(grow(site.heading(5)), choose(site.rng, tools)())
    return site.part("panel", title=title, body=body)


def across(width: float, each: float, most: int = 4) -> int:
    return max(1, min(most, int(width // each)))


def badge(site: Site) -> str:
    return site.part("badge", site.say("states") if site.maybe(0.7) else wording.figure(site.rng))


def _progress(site: Site) -> str:
    return site.part("progress", value=site.rng.randint(5, 100))


def _status(site: Site) -> str:
    return f'<span class="u-dot {site.own_tone()}"></span> {site.say("states")}'


def _person(site: Site) -> str:
    detail = wording.email(site.rng) if site.maybe(0.5) else wording.phrase(site.look)
    name = f'<div style="font-weight:600">{wording.name(site.rng)}</div>'
    return row(site.avatar(), f"<div>{name}{site.muted(detail)}</div>")


def big(site: Site, text: str, low: float, high: float) -> str:
    size, weight = site.look.between(f"big.{high}", low, high), site.look.pick("big.weight", (400, 600, 700))
    return f'<span style="font-size:{size}em;font-weight:{weight};line-height:1.2">{text}</span>'


def _chart(site: Site, width: float, height: float) -> str:
    svg = plots.chart(site.page, width, height)
    return f'<div data-kind="image" style="display:flex;width:fit-content">{svg}</div>'


def stats(site: Site, width: float) -> str:
    columns, form = across(width, 170), site.rng.choice(("tile", "progress", "change", "spark", "solid"))

    def one() -> str:
        label = f'<div class="{site.look.pick("stat", ("u-caps", "u-muted"))}">{wording.phrase(site.look, 16)}</div>'
        figure = big(site, wording.figure(site.rng), 1.2, 2.2)
        if form == "solid":
            css = "background:var(--tone);padding:var(--pad);border-radius:var(--radius)"
            inner = row(grow(figure + label), site.icon(size=site.rng.randint(28, 56)))
            return f'<div class="u-inverse {site.own_tone()}" style="{css}">{inner}</div>'
        if form == "tile":
            return card(site, row(site.tile(site.look.whole("stat.tile", 34, 56)), grow(label + figure)), 0)
        more = _chart(site, width / columns - 70, 36) if form == "spark" else _progress(site)
        return card(site, stack(label, figure, badge(site) if form == "change" else more, kind="tight"), 0)

    return grid([one() for _ in range(columns)], columns)


def chart(site: Site, width: float) -> str:
    height = site.rng.randint(90, 190)
    ticks = row(*(site.muted(wording.figure(site.rng)) for _ in range(across(width, 100, 9))), kind="spread")
    legend = row(site.some(0, 3, lambda: f"<span>{_status(site)}</span>"), kind="wrap")
    return stack(_chart(site, width - 50, height), ticks, legend, kind="tight")


def meters(site: Site, width: float) -> str:
    def one() -> str:
        caption = row(
            f"<span>{wording.phrase(site.look)}</span>", site.muted(wording.figure(site.rng)), kind="spread"
        )
        return caption + (forms.slider(site) if sliders else _progress(site))

    sliders = site.maybe(0.4)
    return stack(*(one() for _ in range(site.rng.randint(2, 4))))


def table(site: Site, width: float) -> str:
    rng = site.rng
    cells: list[Callable[[], str]] = [
        *(
            partial(make, rng)
            for make in (wording.name, wording.date, wording.price, wording.figure, wording.email)
        ),
        *(partial(make, site) for make in (badge, _status, _progress)),
        lambda: site.link(wording.phrase(site.look, 18)),
        lambda: wording.phrase(site.look, 20),
        lambda: row(site.avatar(26), wording.name(rng, 1)),
    ]
    columns = rng.sample(cells, max(1, across(width, 150, 7) - 1))
    tools: dict[Callable[[], str], float] = {
        lambda: forms.button(site, "button-small"): 4,
        lambda: row(forms.icon_button(site, "edit"), forms.icon_button(site, "delete")): 2,
        lambda: site.link(site.say("actions")): 1,
        lambda: forms.choice(site, "switch"): 0.5,
        lambda: wording.figure(rng): 3,
    }
    columns.append(choose(rng, tools))
    titles = [site.say("columns") for _ in columns]
    if site.maybe(0.45):
        columns.insert(0, lambda: forms.choice(site, "checkbox", on=0.2))
        titles.insert(0, columns[0]())
    body = site.some(3, 7, lambda: "<tr>" + "".join(f"<td>{cell()}</td>" for cell in columns) + "</tr>")
    rows = f"<thead><tr>{''.join(f'<th>{title}</th>' for title in titles)}</tr></thead><tbody>{body}</tbody>"
    html = f'<div style="overflow:hidden">{site.part("table", rows=rows)}</div>'
    return stack(forms.toolbar(site, width / 2) * site.maybe(0.4), html, pager(site, width) * site.maybe(0.4))


def pager(site: Site, width: float) -> str:
    current, numbers = site.rng.randint(1, 3), range(1, across(width, 90, 6) + 1)
    items = "".join(site.part("page-on" if number == current else "page", str(number)) for number in numbers)
    ends = site.rng.choice(
        (("Previous", "Next"), ("«", "»"), (site.icon("chevron-left", 16), site.icon("chevron-right", 16)))
    )
    return site.part("pager", items=site.part("page", ends[0]) + items + site.part("page", ends[1]))


def tabs(site: Site, width: float) -> str:
    count = site.rng.randint(2, max(2, across(width, 130, 6)))
    current = site.rng.choice((0, 0, 1))
    items = (site.part("tab-on" if index == current else "tab", site.say("places")) for index in range(count))
    return site.part("tabs", items="".join(items))


def crumbs(site: Site) -> str:
    return site.part("crumbs", items=site.some(2, 3, lambda: site.part("crumb", site.say("places"))))


def listing(site: Site, width: float) -> str:
    """Rows that are alike: people, settings, tasks, a summary or links."""
    look = site.look
    leads: list[Callable[[], str]] = [
        lambda: _person(site),
        lambda: site.say("settings") + site.muted(wording.sentence(look, 40)),
        lambda: row(site.icon(), site.say("places")),
        lambda: forms.choice(site, "checkbox", wording.phrase(look)),
        lambda: grid([f"<b>{site.say('fields')}</b>", wording.value(look)], 2),
        lambda: site.link(wording.phrase(look, 36, 5)) + site.muted(wording.date(site.rng)),
    ]
    ends: list[Callable[[], str]] = [
        *[lambda: forms.choice(site, "switch", on=0.5)] * 2,
        lambda: forms.button(site, "button-small"),
        lambda: badge(site),
        lambda: site.link(site.say("actions")),
        lambda: site.muted(wording.date(site.rng)),
        partial(
            site.icon, site.rng.choice(("chevron-right", "more", "more-vertical", "chevron-down", "star"))
        ),
    ]
    lead, end = site.rng.choice(leads), site.rng.choice(ends)
    return site.part("list", items=site.some(3, 6, lambda: site.part("item", row(grow(lead()), end()))))


def alerts(site: Site, width: float) -> str:
    def one() -> str:
        text = f"<b>{wording.phrase(site.look, 14)}!</b> " * site.maybe(0.4) + wording.sentence(site.look, 50)
        close = forms.icon_button(site, "close") * site.maybe(0.4)
        return site.part("alert", row(site.icon() * site.maybe(0.4), grow(text), close))

    return stack(*(one() for _ in range(site.rng.randint(1, 3))))


def chips(site: Site, width: float) -> str:
    return stack(
        row(site.some(3, 8, lambda: badge(site)), kind="wrap"), row(site.some(3, 7, site.icon), kind="wrap")
    )


def chat(site: Site, width: float) -> str:
    def message() -> str:
        mine = site.maybe(0.45)
        bubble = f'<div class="u-bubble {"mine" * mine}">{wording.sentence(site.look, site.rng.randint(8, 70))}</div>'
        return row("" if mine else site.avatar(30), bubble)

    send = forms.icon_button(site, "send") if site.maybe(0.5) else forms.button(site, "button")
    return stack(*(message() for _ in range(site.rng.randint(3, 5))), row(grow(forms.text_input(site)), send))


def calendar(site: Site, width: float) -> str:
    today = site.rng.randint(1, 28)
    disc = '<span class="u-tile solid accent" style="width:1.8em;height:1.8em;border-radius:50%">{}</span>'
    days = [
        *map(site.muted, "MTWTFSS"),
        *((disc if day == today else "{}").format(day) for day in range(1, 29)),
    ]
    arrows = (forms.icon_button(site, "chevron-left"), forms.icon_button(site, "chevron-right"))
    title = row(arrows[0], f"<b>{wording.date(site.rng)}</b>", arrows[1], kind="spread")
    return stack(title, grid(days, 7, "gap:6px;text-align:center"))


def menu(site: Site, width: float) -> str:
    """An open drop-down menu under its button."""
    items = (row(site.icon(size=16), site.say("actions")) for _ in range(site.rng.randint(3, 5)))
    box = f'<div class="u-card u-body" style="width:200px;box-shadow:0 6px 18px #0003">{stack(*items)}</div>'
    return stack(
        site.part("button-other", f"{site.say('actions')} {site.icon('chevron-down', 14)}"), box, kind="tight"
    )


def steps(site: Site, width: float) -> str:
    """Numbered discs, which must not pass for radio buttons."""
    side, current = site.rng.randint(20, 36), site.rng.randint(1, 3)

    def step(number: int) -> str:
        tone = "solid accent" if number <= current else "gray"
        disc = f'<span class="u-tile {tone}" style="width:{side}px;height:{side}px;border-radius:50%">{number}</span>'
        return row(disc, wording.phrase(site.look, 12, 2))

    return row(grow("<hr>").join(map(step, range(1, max(2, across(width, 170, 5)) + 1))))
