"""The packages that hold pages, and each page's HTML with local files in place of remote ones."""

import json
import re
import shutil
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_text, read_toml

HERE = Path(__file__).parent
SOURCES = read_toml(HERE / "sources.toml")
VERSIONS = json.loads(read_text(HERE / "package.json"))["dependencies"]
LOADING_TAG = re.compile(
    r"""<link\b[^>]*href=["']([^"']+)[^>]*>|<script\b[^>]*src=["']([^"']+)[^>]*>\s*</script>"""
)
COMPOSED_PAGES, EXAMPLES_A_PAGE = 60, 6


@dataclass(frozen=True)
class Source:
    """A table of sources.toml."""

    package: str
    author: str
    licence: str
    pages: list[str]
    count: int
    skip: str = "^$"
    frame: str = ""
    site: str = ""
    widths: list[int] | None = None


@dataclass(frozen=True)
class Page:
    name: str
    html: str
    folder: Path  # that its relative URLs start from

    @property
    def fields(self) -> int:
        return len(re.findall(r"<(?:input|select|textarea)\b", self.html))


def sources(split: str) -> list[Source]:
    return [Source(**table) for table in SOURCES[split]]


def unpack(package: str, cache: Path) -> Path:
    """The folder of a package, which is fetched the first time. None of its install scripts run."""
    version = VERSIONS[package]
    spec = version.removeprefix("npm:") if version.startswith("npm:") else f"{package}@{version}"
    folder = cache.resolve() / re.sub(r"[@/]", "-", spec.lstrip("@"))
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as work:
        npm = shutil.which("npm")
        command = ["pack", "--silent", "--ignore-scripts", spec]
        if not npm or subprocess.run([npm, *command], cwd=work, stdout=subprocess.DEVNULL).returncode:
            raise Pix2CodeError(f"`npm pack {spec}` failed. Check that npm is installed and online.")
        with tarfile.open(next(Path(work).glob("*.tgz"))) as archive:
            archive.extractall(work, filter="data")
        next(path for path in Path(work).iterdir() if path.is_dir()).rename(folder)
    return folder


def read_pages(source: Source, cache: Path) -> list[Page]:
    root = unpack(source.package, cache)
    names = sorted(
        {
            path.relative_to(root).as_posix()
            for pattern in source.pages
            for path in root.glob(pattern)
            if path.name[0] != "."
        }
    )
    # Old templates are not all UTF-8.
    texts = {
        name: (root / name).read_text("utf-8-sig", "replace")
        for name in names
        if not re.search(source.skip, name)
    }
    if not source.frame:
        return [_page(root / name, text, root / source.site) for name, text in texts.items()]
    # A component is drawn first, so that those with many examples do not crowd out the rest.
    components: dict[Path, list[str]] = {}
    for name, text in texts.items():
        examples = re.findall(r"```html.*?\n(.*?)```", text, re.DOTALL) if name.endswith(".md") else [text]
        if short := [example for example in examples if len(example) < 60_000]:
            components.setdefault(Path(name).parent, []).extend(short)
    rng = Random(source.package)
    bodies = [
        "\n".join(rng.choice(examples) for examples in rng.sample(list(components.values()), EXAMPLES_A_PAGE))
        for _ in range(COMPOSED_PAGES)
    ]
    frame = f"<!doctype html><head>{source.frame}"
    return [Page(f"examples-{at}", frame.replace("{}", body), root) for at, body in enumerate(bodies)]


def _page(path: Path, html: str, site: Path) -> Page:
    base = re.search(r'<base href="([^"]*)"', html)
    html = re.sub(r'\b(href|src)="/(?!/)', lambda start: f'{start[1]}="{site.as_uri()}/', html)
    return Page(path.stem, html, (path.parent / (base[1] if base else "")).resolve())


def offline_copy(page: Page, cache: Path, head: str) -> Path:
    """Write the page with `head` added, and stand-ins for its remote or missing scripts and stylesheets."""

    def stand_in(tag: re.Match[str]) -> str:
        address = tag[1] or tag[2]
        if address.startswith("file:") or (page.folder / address.partition("?")[0].lstrip("/")).is_file():
            return tag[0]
        for pattern, file in SOURCES["stand_ins"].items():
            if re.search(pattern, address):
                package, *names = file.split()
                new = (
                    '<script src="{}"></script>'
                    if file.endswith(".js")
                    else '<link rel="stylesheet" href="{}">'
                )
                return "".join(new.format((unpack(package, cache) / name).as_uri()) for name in names)
        return ""

    html = re.sub(r"<base [^>]*>", "", LOADING_TAG.sub(stand_in, page.html))
    path = page.folder / ".offline.html"
    path.write_text("\ufeff" + re.sub(r"<head\b[^>]*>", lambda tag: tag[0] + head, html, count=1), "utf-8")
    return path
