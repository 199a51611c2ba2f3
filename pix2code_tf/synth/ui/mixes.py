"""Which blocks each kind of page is made of."""

from collections.abc import Callable

from pix2code_tf.synth.look import choose
from pix2code_tf.synth.ui import blocks, content, forms
from pix2code_tf.synth.ui.site import Site, stack

Block = Callable[[Site, float], str]

# What a page may open with, across all its columns
OPENINGS: dict[str, tuple[Block, ...]] = {
    "dashboard": (blocks.stats, blocks.stats, blocks.table),
    "landing": (content.pricing, content.products, content.features, content.hero),
}
# Blocks that bring their own cards, or need none
_UNBOXED: tuple[Block, ...] = (
    blocks.stats,
    content.pricing,
    content.products,
    content.features,
    content.hero,
    blocks.menu,
)
# How often any page uses each block, and where each kind of page differs
_COMMON: dict[Block, float] = {
    **{forms.form: 2, forms.toolbar: 1, forms.buttons: 0.7, forms.question: 0.5, forms.sign_in: 0.3},
    **{blocks.listing: 1, blocks.alerts: 0.6, blocks.chips: 0.4, blocks.meters: 0.4, blocks.table: 0.5},
    **{blocks.chat: 0.3, blocks.calendar: 0.15, blocks.menu: 0.2, blocks.steps: 0.2},
    **{content.article: 0.5, content.notice: 0.4, content.accordion: 0.3},
}
_MIXES: dict[str, dict[Block, float]] = {
    "dashboard": {blocks.stats: 3, blocks.chart: 3, blocks.table: 4, blocks.listing: 3},
    "forms": {forms.form: 14, blocks.listing: 2},
    "service": {forms.question: 6, forms.form: 5, content.article: 3, blocks.listing: 2, content.notice: 1.5},
    "landing": {content.hero: 3, content.pricing: 3, content.features: 2, content.products: 3},
    "sign-in": {forms.sign_in: 14, content.hero: 1},
}


def block(site: Site, width: float, kind: str, boxed: bool) -> str:
    make = choose(site.rng, _COMMON | _MIXES[kind])
    if make in _UNBOXED:
        return make(site, width)
    html = make(site, width - 44 * boxed)
    if site.maybe(0.12):
        html = stack(blocks.tabs(site, width - 44), html)
    return blocks.card(site, html, 0 if make is forms.sign_in else 0.65) if boxed else html
