// The page's state, and what each control does to it.

import * as api from "./api.js";
import * as editor from "./editor.js";
import { $, create, showCode, showScreenshot } from "./panels.js";
import * as store from "./store.js";

const TYPING_PAUSE_MS = 150;
const MOST_LISTED = 5;
const TITLES = {
  ui: "General UI", ios: "iOS", android: "Android", web: "Web",
  gui: ".gui program", html: "HTML", storyboard: "Storyboard",
  "android-xml": "Android XML", swiftui: "SwiftUI", compose: "Jetpack Compose", react: "React", flutter: "Flutter",
};

const options = await api.options();
// A screen is {image, name, result, text}, where `text` is in the editor.
// `replaced` is the last corrected screen that another took the place of.
// `model` is the one last chosen from the menu. An example's own model does not count as a choice.
const state = { screen: null, replaced: null, model: null, target: "html" };
// Answers can arrive out of order, so only the newest request of each kind counts.
const newest = { sample: 0, compile: 0 };
let typing;

const title = (name) => TITLES[name] ?? name;
const isCorrected = (screen) => Boolean(screen) && screen.text !== editor.editable(screen.result.program);
const chosenModel = () => (options.models.includes(state.model) ? state.model : options.default_model);
const say = (message) => ($("status").textContent = message);
const fail = (error) => ($("failure").textContent = error.message);
const remember = () => store.save(state).catch(fail);

function source() {
  const { text, result, name } = state.screen;
  return { program: editor.withAssets(text, result.program), model: result.model, name };
}

async function open(file, model = chosenModel()) {
  const name = file.name.replace(/\.[^.]*$/, "");
  if (file.size > options.max_body_bytes) {
    throw new Error(`${file.name}: larger than the limit of ${options.max_body_bytes >> 20} MB. Scale it down.`);
  }
  await read(new Blob([await file.arrayBuffer()]), name, model); // a copy, which outlives the file on disk
}

async function read(image, name, model) {
  const turn = ++newest.sample;
  say(`Reading ${name}…`);
  document.querySelector("main").ariaBusy = true;
  const result = await api.sample(image, model).catch((error) => error);
  if (turn !== newest.sample) return;
  if (result instanceof Error) {
    draw();
    throw result;
  }
  replaceScreen({ image, name, result, text: editor.editable(result.program) });
}

function replaceScreen(screen) {
  newest.sample++;
  if (isCorrected(state.screen)) state.replaced = state.screen;
  else if (state.replaced === screen) state.replaced = null;
  state.screen = screen;
  remember();
  draw();
}

function draw() {
  const { screen } = state;
  document.querySelector("main").ariaBusy = false;
  $("welcome").hidden = Boolean(screen);
  $("work").hidden = $("close").hidden = !screen;
  $("restore").hidden = !state.replaced;
  $("warnings").replaceChildren(...(screen?.result.warnings ?? []).map((text) => create("p", { className: "notice" }, text)));
  $("model").value = options.models.includes(screen?.result.model) ? screen.result.model : chosenModel();
  $("unplaced").textContent = "";
  if (!screen) return say("");
  const { model, confidence } = screen.result;
  say(`${screen.name}: read by the ${title(model)} model, with ${Math.floor(100 * confidence)}% confidence.`);
  showScreenshot(screen.image, screen.result);
  editor.show(screen.text);
  compile();
}

async function compile() {
  if (!state.screen) return;
  const [turn, request] = [++newest.compile, { ...source(), target: state.target }];
  const compiled = await api.compile(request).catch((error) => error);
  if (turn !== newest.compile) return;
  const error = compiled instanceof Error ? compiled : null;
  editor.mark(error, request.program);
  $("work").classList.toggle("stale", Boolean(error));
  for (const id of ["copy", "download", "save"]) $(id).disabled = Boolean(error);
  $("reset").disabled = !isCorrected(state.screen);
  if (error) return;
  showCode(compiled);
  $("download").textContent = compiled.files.length > 1 ? "Download zip" : "Download";
}

function edit() {
  state.screen.text = $("program").value;
  $("unplaced").textContent = ""; // its line numbers no longer hold
  remember();
  newest.compile++;
  clearTimeout(typing);
  typing = setTimeout(compile, TYPING_PAUSE_MS);
}

function switchModel() {
  state.model = $("model").value;
  remember();
  return state.screen && read(state.screen.image, state.screen.name, state.model);
}

function switchTarget() {
  state.target = $("target").value;
  remember();
  compile();
}

async function copy() {
  const compiling = api.compile({ ...source(), target: state.target });
  // Safari lets a page write to the clipboard only during the click, so it gets a promise of the text.
  const text = compiling.then(({ code }) => new Blob([code], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  const { files } = await compiling;
  say(`Copied ${files[0]}.${files.length > 1 ? " It needs other files, which the download has." : ""}`);
}

async function download() {
  const file = await api.download({ ...source(), target: state.target });
  const link = create("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function savePair() {
  const { folder, name, boxes, unplaced } = await api.savePair(state.screen.image, source());
  say(`Saved ${name} in ${folder}, ${boxes ? "with" : "without"} its boxes.`);
  const places = unplaced.slice(0, MOST_LISTED).map(({ kind, line }) => `${kind} on line ${line}`);
  if (unplaced.length > MOST_LISTED) places.push(`${unplaced.length - MOST_LISTED} more`);
  const outcome = boxes ? "The pair teaches only the other elements." : "Training will work out this pair's boxes.";
  $("unplaced").textContent = places.length ? `No box is known for what you added: ${places.join(", ")}. ${outcome}` : "";
}

/** Runs `action` on an event, and shows its failure if it has one. */
function on(element, type, action) {
  element.addEventListener(type, async (event) => {
    $("failure").textContent = "";
    try {
      await action(event);
    } catch (error) {
      fail(error);
    }
  });
}

function receive(event, { files: [file] }) {
  if (!file) return;
  event.preventDefault();
  return open(file);
}

function exampleButton(name) {
  const picture = create("img", { src: `examples/${name}.png`, alt: "" });
  const button = create("button", { type: "button" }, picture, `${title(name)} example`);
  on(button, "click", async () => {
    await open(await api.example(name), name);
    $("target").focus({ preventScroll: true }); // the button has gone, and the focus with it
  });
  return button;
}

for (const name of options.models) $("model").add(new Option(title(name), name));
for (const name of options.targets) $("target").add(new Option(title(name), name));
$("examples").append(...options.examples.map(exampleButton));
Object.assign(state, await store.load().catch((error) => void fail(error)));
$("target").value = state.target;
draw();

on($("choose"), "click", () => $("file").click());
on($("file"), "change", (event) => receive(event, event.target)?.finally(() => (event.target.value = "")));
on(document, "paste", (event) => receive(event, event.clipboardData));
on(document, "drop", (event) => receive(event, event.dataTransfer));
on($("model"), "change", switchModel);
on($("target"), "change", switchTarget);
on($("program"), "input", edit);
on($("reset"), "click", () => replaceScreen({ ...state.screen, text: editor.editable(state.screen.result.program) }));
on($("close"), "click", () => replaceScreen(null));
on($("restore"), "click", () => replaceScreen(state.replaced));
on($("copy"), "click", copy);
on($("download"), "click", download);
on($("save"), "click", savePair);
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
for (const type of ["dragleave", "drop"]) {
  document.addEventListener(type, () => document.body.classList.remove("dragging"));
}
