// The example's page: choose a model and a screenshot, and see the program and its boxes.

import { loadLiteRt } from "@litertjs/core";
import { loadModel, sample } from "./pix2code.js";

const [form, status, canvas, output] = ["form", "[role=status]", "canvas", "pre"].map((s) => document.querySelector(s));
const models = {};
let shown = Promise.resolve(); // choices take turns, so that a slow earlier one cannot replace the last

async function show(name, file) {
  models[name] ??= await loadModel(`../../saved_models/${name}`);
  const { gui, elements, familiar, confidence } = await sample(models[name], file);
  const bitmap = await createImageBitmap(file);
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  const context = canvas.getContext("2d");
  context.drawImage(bitmap, 0, 0);
  Object.assign(context, { strokeStyle: "#e11d74", lineWidth: Math.max(bitmap.width, bitmap.height) / 500 });
  for (const { box } of elements) if (box) context.strokeRect(...box);
  output.textContent = gui;
  status.textContent = `Confidence ${Math.round(100 * confidence)}%.`;
  if (familiar < 0.5) status.append(` This does not look like a screen that the ${name} kit can express.`);
}

await loadLiteRt("node_modules/@litertjs/core/wasm/");
form.screenshot.disabled = false;
status.textContent = "Choose a screenshot.";
form.addEventListener("change", () => {
  const [name, file] = [form.model.value, form.screenshot.files[0]];
  if (!file) return;
  shown = shown.then(() => show(name, file)).catch((error) => (status.textContent = `${file.name}: ${error.message}`));
});
