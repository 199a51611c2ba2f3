"""Check a storyboard against the structure of files that Xcode wrote, and its references against each other."""

import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

STRUCTURE = tomllib.loads((Path(__file__).parent / "xcode.toml").read_text(encoding="utf-8"))


def check_storyboard(code):
    """Its problems, and every string in it."""
    root = ElementTree.fromstring(code.files[code.main])
    problems = [problem for element in root.iter() for problem in _structure(element)]
    ids = [element.get("id") for element in root.iter() if "id" in element.attrib]
    if len(set(ids)) < len(ids) or not all(re.fullmatch(r"\w{3}-\w\w-\w{3}", name) for name in ids):
        problems.append("ids are repeated or malformed")
    if root.get("initialViewController") != root.find(".//viewController").get("id"):
        problems.append("no initial view controller")
    for owner in root.iterfind(".//constraints/.."):
        inside = {element.get("id") for element in owner.iter()} | {None}
        for pin in owner.find("constraints"):
            if not {pin.get("firstItem"), pin.get("secondItem")} <= inside:
                problems.append(f"constraint {pin.get('id')} reaches outside the view that holds it")
    images = {image.get("name"): image for image in root.iterfind("resources/image")}
    problems += [
        f"{e.get('image')} is not listed"
        for e in root.iterfind(".//*[@image]")
        if e.get("image") not in images
    ]
    for name, image in images.items():
        if not image.get("catalog") and f"Assets.xcassets/{name}.imageset/{name}.png" not in code.files:
            problems.append(f"{name} is not in the asset catalog")
    return problems, [value for element in root.iter() for value in element.attrib.values()]


def _structure(element):
    if element.tag not in STRUCTURE:
        yield f"Xcode writes no <{element.tag}>"
        return
    facts = STRUCTURE[element.tag]
    shared = STRUCTURE["any-view"] if element.tag in STRUCTURE["subviews"]["children"].split() else {}

    def known(fact):
        return f"{facts.get(fact, '')} {shared.get(fact, '')}".split()

    yield from (f"<{element.tag}> lacks {name}" for name in known("always") if name not in element.attrib)
    for name, value in element.attrib.items():
        choices = STRUCTURE["choices"].get(name)
        if name not in known("attributes") or (choices and value not in choices.split()):
            yield f"Xcode writes no {name}={value!r} on <{element.tag}>"
    for child in element:
        if ":".join(filter(None, [child.tag, child.get("key")])) not in known("children"):
            yield f"Xcode writes no <{child.tag} key={child.get('key')!r}> in <{element.tag}>"
