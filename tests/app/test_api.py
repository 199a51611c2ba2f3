import base64
import html
import io
import re
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest

from pix2code_tf.app.api import EXAMPLES
from pix2code_tf.app.service import Service
from pix2code_tf.data.pages import PageFolder
from pix2code_tf.dsl import parse
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.sampling.config import find_model
from pix2code_tf.targets import TARGETS, compile_program

PROGRAM = 'stack {\nrow {\nlabel "<script>alert(1)</script> & é", switch\n}\n}\n'


def save(client, screenshot, program, name="Screen", model="ios"):
    image = base64.b64encode(screenshot).decode()
    return client.post("/api/pairs", json={"image": image, "program": program, "model": model, "name": name})


def saved_pair(answer):
    assert answer.status_code == 201, answer.text
    found, problems = find_pairs(Path(answer.json()["folder"]))
    assert not problems
    return next(pair for pair in found if pair.gui.stem == answer.json()["name"])


def test_sample_answers_as_python_does(client, screenshot, result):
    answer = client.post("/api/sample?model=ios&to=swiftui", content=screenshot).json()
    more = {"size": list(result.size), "program": result.code("gui"), "code": result.code("swiftui")}
    assert answer | {"image": ""} == result.to_json() | more


def test_each_model_has_an_example_that_it_reads_without_a_warning(client):
    options = client.get("/api/options").json()
    assert options["examples"] == options["models"] == ["ui", "android", "ios", "web"]
    for model in options["examples"]:
        image = client.get(f"/examples/{model}.png").content
        answer = client.post(f"/api/sample?text=false&model={model}", content=image).json()
        assert (answer["model"], answer["warnings"]) == (model, [])
        assert not any(element["text"] for element in answer["elements"])


def test_the_general_model_is_the_default(client):
    answer = client.post("/api/sample?to=react", content=(EXAMPLES / "ui.png").read_bytes()).json()
    assert answer["model"] == client.get("/api/options").json()["default_model"] == "ui"
    assert "Save changes" in answer["code"]


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/api/sample", {"content": b""}, "empty"),
        ("/api/sample", {"content": b"%PDF-1.7"}, "PDF"),
        ("/api/sample", {"files": {"file": b"image"}}, "--data-binary"),
        ("/api/sample?text=perhaps", {}, "query.text"),
        (f"/api/sample?model={find_model('ios')}", {}, "unknown model"),
        ("/api/compile", {"json": {}}, "body.program"),
        ("/api/compile", {"json": {"program": "header {}", "target": "cobol"}}, "unknown target"),
        ("/api/compile", {"json": {"program": PROGRAM, "to": "react"}}, "body.to"),
        ("/api/pairs", {"json": {"image": "a", "program": PROGRAM, "model": "ios"}}, "body.image"),
        ("/api/pairs", {"json": {"image": "abcd", "program": PROGRAM, "model": "ios"}}, "not an image"),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" not in value else "",
)
def test_a_bad_request_is_explained(client, path, body, words):
    answer = client.post(path, **body)
    assert answer.is_client_error
    assert words in answer.json()["error"]


def test_a_mistake_in_a_program_has_its_line_and_column(client):
    answer = client.post("/api/compile", json={"program": "stack {\n  rwo { }\n}", "model": "ios"})
    assert answer.status_code == 422
    assert answer.json() == {"error": "unknown element 'rwo'; did you mean 'row'?", "line": 2, "column": 3}


@pytest.mark.parametrize("target", TARGETS)
def test_highlighting_keeps_the_code_and_keeps_text_as_text(client, target):
    answer = client.post("/api/compile", json={"program": PROGRAM, "target": target, "model": "ios"}).json()
    assert answer["code"] == compile_program(parse(PROGRAM), target, kit=load_kit("ios")).text
    text, spans = re.subn(r'<span class="[\w -]+">|</span>', "", answer["highlighted"])
    assert spans
    assert "<" not in text
    assert html.unescape(text) == answer["code"]


def test_a_download_is_a_zip_when_there_are_pictures(client, result):
    answer = client.post("/api/download", json={"program": result.code("gui"), "target": "react"})
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == compile_program(result.program, "react").files
    assert any(name.endswith(".png") for name in files)


def test_a_name_cannot_change_the_path_or_the_header(client):
    source = {"program": PROGRAM, "target": "gui", "model": "ios", "name": '../é"\r\nX: 1'}
    answer = client.post("/api/download", json=source)
    assert unquote(answer.headers["content-disposition"]) == "attachment; filename*=UTF-8''_é___X_ 1.gui"
    assert answer.text == PROGRAM


def test_a_pair_keeps_its_boxes_when_only_text_was_corrected(client, screenshot, result):
    corrected = re.sub(r'label "[^"]*"', 'label "Corrected"', result.code("gui"), count=1)
    program = saved_pair(save(client, screenshot, corrected)).program(result.kit)
    assert "Corrected" in [node.text for node in program.leaves()]
    assert [e["box"] for e in program.elements()] == [e["box"] for e in result.program.elements()]


def test_a_pair_of_a_small_kit_has_no_boxes_when_an_element_was_added(client, screenshot, result):
    corrected = result.code("gui").replace("stack {", "stack { row { switch }", 1)
    answer = save(client, screenshot, corrected)
    assert (answer.json()["boxes"], answer.json()["unplaced"]) == (False, [{"kind": "switch", "line": 2}])
    assert saved_pair(answer).boxes is None
    assert saved_pair(answer).program(result.kit) == parse(corrected)


def test_a_corrected_page_can_be_trained_on_even_with_an_added_element(client):
    image = (EXAMPLES / "ui.png").read_bytes()
    read = client.post("/api/sample", content=image).json()
    corrected = re.sub(r'\w+ "Workspace"', 'link "Workspace"', read["program"]) + "slider\n"
    answer = save(client, image, corrected, model="ui")
    assert answer.json()["unplaced"] == [{"kind": "slider", "line": corrected.count("\n")}]
    pair, kit = saved_pair(answer), load_kit("ui")
    boxes = [list(leaf.box) for leaf in pair.program(kit).leaves()]
    assert boxes == [*(e["box"] for e in read["elements"] if e["kind"] in kit.leaves), [0, 0, 0, 0]]
    folder = PageFolder(pair.gui.parent, kit)
    labels = folder.labels[folder.pairs.index(pair)]
    assert labels.scale == 2
    assert (
        min((find for find in labels.finds if find.score), key=lambda find: sum(find.box[:2])).kind == "link"
    )


def test_pairs_of_one_name_are_all_kept_inside_the_folder(client, screenshot, pairs):
    first, second = (saved_pair(save(client, screenshot, PROGRAM, "../../a.b")) for _ in range(2))
    assert first != second
    assert first.gui.parent == second.gui.parent == pairs / "ios"


def test_a_program_outside_the_grammar_is_not_saved(client, screenshot, pairs):
    assert save(client, screenshot, "switch", "refused").status_code == 422
    assert not list(pairs.rglob("refused*"))


def test_the_api_is_described_without_a_cdn(client):
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404
    assert "/api/sample" in client.get("/openapi.json").json()["paths"]


def test_a_model_given_by_its_folder_is_the_default(screenshot, tmp_path):
    folder = str(find_model("web"))
    service = Service([folder], tmp_path)
    assert list(service.kits) == [folder, "ui", "android", "ios", "web"]
    assert service.sample(screenshot, model=None, text=False, target=None).model == folder


def test_a_taken_port_is_explained(pix2code):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in pix2code("serve", "--port", taken.getsockname()[1], check=False).stderr


def test_a_bad_model_stops_it_before_it_serves(pix2code, tmp_path):
    assert "not a model" in pix2code("serve", "--port", 0, "--model", tmp_path, check=False).stderr


def test_sixteen_clients_each_get_their_own_answer(pytestconfig):
    benchmark = [sys.executable, "benchmarks/serve.py", "--requests", "48", "--screens", "6", "--no-text"]
    run = subprocess.run(benchmark, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8")
    assert "right 48, wrong 0, lost 0" in run.stdout, run.stderr
