"""Print the markup of components that run in a browser, as lines for a kit.toml.

python grab_markup.py http://localhost:6006/iframe.html?id=button--primary "#storybook-root > *"
"""

import json
import shutil

import click
from playwright.sync_api import Error, sync_playwright

# The first words of each match become {text}, and what only scripts and screen readers need is dropped.
SNIPPETS = """matches => matches.map(match => {
    const copy = match.cloneNode(true);
    const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
    let first = true;
    while (walker.nextNode()) {
        const text = walker.currentNode;
        if (text.parentElement.closest("svg") || !text.data.trim()) continue;
        const inField = text.parentElement.closest("select, textarea");
        text.data = inField ? "{value}" : first ? "{text}" : "{words}";
        first &&= Boolean(inField);
    }
    for (const tag of [copy, ...copy.querySelectorAll("*")]) {
        for (const name of ["id", "for", "name", "tabindex", "aria-labelledby", "aria-describedby", "srcset"])
            tag.removeAttribute(name);
        if (tag.matches("img")) tag.setAttribute("src", "{image}");
        if (tag.placeholder) tag.placeholder = "{value}";
    }
    return copy.outerHTML;
})"""


@click.command(help=__doc__)
@click.argument("url")
@click.argument("selector")
def main(url: str, selector: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        try:
            page.goto(url)
            page.wait_for_selector(
                selector, state="attached", timeout=10_000
            )  # scripts may yet have to draw it
        except Error as error:
            raise click.ClickException(error.message.splitlines()[0]) from None
        snippets = dict.fromkeys(page.locator(selector).evaluate_all(SNIPPETS))
    click.echo("html = [\n" + "".join(f"  {json.dumps(s, ensure_ascii=False)},\n" for s in snippets) + "]")


if __name__ == "__main__":
    main()
