"""Check generated code with each platform's own tools, a whole batch to a call.

A checker reports each screen's problems, and the strings that the tool found in it.
"""

import json
import re
import shutil
import struct
import subprocess
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import tree_sitter_kotlin
import tree_sitter_swift
from playwright.sync_api import sync_playwright
from tree_sitter import Language, Parser

from pix2code_tf.files import write_file
from tests.targets.xcode import check_storyboard

HERE = Path(__file__).parent
FRAMEWORK = "/usr/share/android-framework-res/framework-res.apk"

# What a page that has been drawn says about itself
INSPECT = """async () => {
  const all = [...document.body.querySelectorAll("main, main *, main ~ *, main ~ * *")];
  const pictures = await Promise.allSettled([...document.images].map((image) => image.decode()));
  const ids = all.map((e) => e.id).filter(Boolean);
  const main = document.querySelector("main");
  const isNamed = (e) => e.ariaLabel || e.textContent || e.labels?.[0]?.textContent;
  return {
    problems: [
      !(main && main.offsetHeight && getComputedStyle(main).display === "flex") && "blank or unstyled",
      pictures.some((picture) => picture.status === "rejected") && "a picture is broken",
      new Set(ids).size < ids.length && "two elements share an id",
      all.some((e) => e.matches("label[for]") && !e.control) && "a label names no control",
      all.some((e) => e.matches("a, button, input, select, textarea") && !isNamed(e)) && "a control has no name",
      all.some((e) => e.matches("ul > :not(li), tr > :not(td, th), :not(ul) > li")) && "a list or table is malformed",
      all.some((e) => e.matches("script, style")) && "text became markup",
    ].filter(Boolean),
    strings: all.flatMap((e) => [e.textContent, ...[...e.attributes].map((a) => a.value)]),
  };
}"""


@dataclass
class Report:
    problems: list = field(default_factory=list)
    strings: list = field(default_factory=list)


def check(target, codes, folder):
    """A report on each of `codes`. `folder` must be empty."""
    write(codes, folder)
    return CHECKERS[target](codes, folder)


def write(codes, folder):
    """Write them into one folder, as --out does."""
    files = [pair for code in codes for pair in code.files.items()]
    assert len({name.casefold() for name, _ in files}) == len(files), "two screens share a file"
    for name, content in files:
        write_file(folder / name, content)


def tool(name, path=None):
    found = shutil.which(name, path=path)
    assert found, f"{name} is missing. docs/targets.md says how to install the checkers."
    return found


def run(folder, *command):
    """What the command printed if it failed, else nothing."""
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    return (done.stdout + done.stderr or "failed") if done.returncode else ""


def blamed(codes, output):
    """Reports for a failed run. A screen that the tool does not name is unchecked, which is no pass."""
    lines = output.splitlines()
    return [
        Report([line for line in lines if code.main in line] or [f"unchecked: {output[:600]}"])
        for code in codes
    ]


def drawn(steps):
    """Inspect a page in Chromium after each step. A console error or a request for anything remote is a problem."""
    reports, messages = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=tool("chromium"))
        page = browser.new_page(offline=True)
        page.on("console", lambda message: message.type == "error" and messages.append(message.text))
        page.on("pageerror", lambda error: messages.append(str(error)))
        for step in steps:
            step(page)
            reports.append(Report(**page.evaluate(INSPECT)))
            reports[-1].problems += messages
            messages.clear()
    return reports


def html(codes, folder):
    return drawn([lambda page, code=code: page.set_content(code.text) for code in codes])


def build_react(codes, folder):
    """Type-check and bundle the screens into index.html, where `show(n)` draws one. Returns any errors."""
    programs = HERE / "node_modules" / ".bin"
    tsc, esbuild, tailwind = (tool(name, programs) for name in ("tsc", "esbuild", "tailwindcss"))
    (folder / "node_modules").symlink_to(programs.parent)
    imports = "".join(f"import S{n} from {json.dumps('./' + code.main)};\n" for n, code in enumerate(codes))
    options = dict.fromkeys(
        ["strict", "noEmit", "noUnusedLocals", "skipLibCheck", "allowImportingTsExtensions"], True
    )
    options |= {"jsx": "react-jsx", "module": "preserve", "target": "es2022", "types": []}
    scaffold = {
        "tsconfig.json": json.dumps({"compilerOptions": options}),
        "pictures.d.ts": 'declare module "*.png" { const url: string; export default url; }',
        "entry.css": '@import "tailwindcss" source(none);\n@source "./*.tsx";\n',
        "index.html": '<!DOCTYPE html><meta charset="utf-8"><link rel="stylesheet" href="bundle.css">'
        '<div id="root"></div><script src="bundle.js"></script>',
        "entry.tsx": f"""{imports}import {{ flushSync }} from "react-dom";
            import {{ createRoot }} from "react-dom/client";
            const root = createRoot(document.getElementById("root")!);
            const screens = [{", ".join(f"<S{n} />" for n in range(len(codes)))}];
            Object.assign(window, {{ show: (n: number) => flushSync(() => root.render(screens[n])) }});""",
    }
    for name, content in scaffold.items():
        write_file(folder / name, content)
    return (
        run(folder, tsc)
        or run(folder, esbuild, "entry.tsx", "--bundle", "--loader:.png=dataurl", "--outfile=bundle.js")
        or run(folder, tailwind, "--input", "entry.css", "--output", "bundle.css")
    )


def react(codes, folder):
    if errors := build_react(codes, folder):
        return blamed(codes, errors)

    def show(page, number):
        if not number:
            page.goto((folder / "index.html").as_uri())
        page.evaluate("(n) => show(n)", number)

    reports = drawn([lambda page, n=n: show(page, n) for n in range(len(codes))])
    css = (folder / "bundle.css").read_text(encoding="utf-8")
    known = {name.replace("\\", "") for name in re.findall(r"\.((?:\\.|[\w-])+)", css)}
    for code, report in zip(codes, reports, strict=True):
        used = {name for names in re.findall(r'className="([^"]*)"', code.text) for name in names.split()}
        report.problems += [f"Tailwind has no class {name}" for name in sorted(used - known)]
    return reports


def android_xml(codes, folder):
    aapt2 = tool("aapt2")
    write_file(
        folder / "AndroidManifest.xml", '<manifest package="com.example.app"><application/></manifest>'
    )
    link = ["link", "-I", FRAMEWORK, "--manifest", "AndroidManifest.xml", "--min-sdk-version", "28"]
    errors = run(folder, aapt2, "compile", "--no-crunch", "--dir", "res", "-o", "res.zip")
    if errors := errors or run(folder, aapt2, *link, "-o", "app.apk", "res.zip"):
        return blamed(codes, errors)
    with zipfile.ZipFile(folder / "app.apk") as apk:
        arrays = string_pool(apk.read("resources.arsc")[12:])
        return [Report(strings=string_pool(apk.read(code.main)[8:]) + arrays) for code in codes]


def string_pool(chunk):
    """The strings of a ResStringPool chunk, as a device reads them."""
    count, _, flags, start = struct.unpack_from("<4I", chunk, 8)
    strings = []
    for offset in struct.unpack_from(f"<{count}I", chunk, 28):
        at = start + offset
        if flags & 0x100:  # two lengths, then UTF-8 in which surrogate pairs may be spelled out
            at += 2 if chunk[at] & 0x80 else 1
            wide = chunk[at] >> 7
            size = (chunk[at] & 0x7F) << 8 | chunk[at + 1] if wide else chunk[at]
            text = chunk[at + 1 + wide :][:size].decode(errors="surrogatepass")
            strings.append(text.encode("utf-16", "surrogatepass").decode("utf-16"))
        else:
            strings.append(chunk[at + 2 :][: 2 * struct.unpack_from("<H", chunk, at)[0]].decode("utf-16-le"))
    return strings


def flutter(codes, folder):
    dart = tool("dart")
    if errors := run(folder, dart, "format", "--output=none", "lib"):
        return blamed(codes, errors)
    # Dart itself reads the literals back. As constants, they cannot interpolate.
    lists = ",\n".join("[" + ", ".join(re.findall(r"'(?:[^'\\\n]|\\.)*'", code.text)) + "]" for code in codes)
    main = f"void main() => File('strings.json').writeAsStringSync(jsonEncode(const [{lists}]));"
    write_file(folder / "strings.dart", f"import 'dart:convert';\nimport 'dart:io';\n{main}")
    if errors := run(folder, dart, "strings.dart"):
        return blamed(codes, errors)
    return [Report(strings=strings) for strings in json.loads((folder / "strings.json").read_bytes())]


def parsed(language, literal, codes):
    parser, reports = Parser(Language(language)), []
    for code in codes:
        report, nodes = Report(), [parser.parse(code.files[code.main]).root_node]
        if nodes[0].has_error:
            report.problems.append("does not parse")
        for node in nodes:
            nodes += node.children
            if node.is_error or node.is_missing or "interpolat" in node.type:
                report.problems.append(f"line {node.start_point.row + 1}: {node.type}")
            elif node.type == literal:
                report.strings.append(unescaped(node.text.decode()[1:-1]))
        reports.append(report)
    return reports


def unescaped(inside):
    """A Swift or Kotlin literal's value. An escape that neither language has is a KeyError."""
    simple = {"n": "\n", "t": "\t", '"': '"', "\\": "\\", "$": "$"}
    escape = r"\\(?:u\{(\w+)\}|u(\w{4})|(.))"
    return re.sub(escape, lambda m: simple[m[3]] if m[3] else chr(int(m[1] or m[2], 16)), inside)


CHECKERS = {
    "html": html,
    "storyboard": lambda codes, folder: [Report(*check_storyboard(code)) for code in codes],
    "android-xml": android_xml,
    "swiftui": lambda codes, folder: parsed(tree_sitter_swift.language(), "line_string_literal", codes),
    "compose": lambda codes, folder: parsed(tree_sitter_kotlin.language(), "string_literal", codes),
    "react": react,
    "flutter": flutter,
}
