// A screenshot to a program, from a model's TFLite file and config.json alone. See docs/on-device.md.
// Call `loadLiteRt` once before `loadModel`.

import { loadAndCompile, Tensor } from "@litertjs/core";
import { decode, stretch } from "./pixels.js";

const FORMAT = 1;
const [START, END, CLOSE] = [1, 2, 3]; // their numbers in every vocabulary
const PUNCTUATION = ["{", ",", "\n"]; // only the paper's network writes these

/** `folder` is the URL of a model's folder. */
export async function loadModel(folder) {
  const response = await fetch(`${folder}/config.json`);
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const config = await response.json();
  if (config.format !== FORMAT) throw new Error(`${response.url} has format ${config.format}, not ${FORMAT}`);
  return { config, network: await loadAndCompile(`${folder}/model.tflite`, { accelerator: "wasm" }) };
}

/** Reads an image file or blob. Boxes are [x, y, width, height] in pixels of the upright image. */
export async function sample({ config, network }, file) {
  const picture = await decode(file);
  const { width, height } = config.preprocessing;
  const encoded = await run(network.signatures.encode, { image: stretch(picture, width, height).data });
  const steps = await search(network.signatures.step, encoded, config);
  const nodes = toTree(steps, config, picture);
  const elements = nodes.flatMap(walk);
  const familiar = elements.some((node) => !node.children) ? encoded.familiar[0] : 0;
  return {
    tokens: steps.map(({ token }) => token),
    firstScores: [...steps[0].scores],
    gui: toText(nodes),
    elements: elements.map(({ kind, corners }) => ({ kind, box: corners && toBox(corners) })),
    familiar,
    confidence: familiar * calibrate(steps, config.calibration),
  };
}

/** Typed arrays in and out. Tensors live in WebAssembly memory, which is not garbage-collected. */
async function run(signature, arrays) {
  const inputs = signature.getInputDetails().map(({ name, shape }) => new Tensor(arrays[name], shape));
  const outputs = await signature.run(inputs);
  const named = signature.getOutputDetails().map(({ name }, i) => [name, outputs[i].toTypedArray()]);
  for (const tensor of [...inputs, ...outputs]) tensor.delete();
  return Object.fromEntries(named);
}

/** Greedy search: at each step, the likeliest token that the grammar allows. */
async function search(step, { context, state }, { grammar, max_tokens, vocabulary, containers }) {
  const leaf = vocabulary.findLastIndex((kind) => !containers.includes(kind));
  const steps = [];
  const stack = [0];
  let token = START;
  while (stack.length) {
    const { scores, boxes, next_state } = await run(step, { context, state, token: Int32Array.of(token) });
    if (!vocabulary.includes("{") && boxes.subarray(4 * leaf, 4 * leaf + 4).every((edge) => edge === 0)) {
      for (let element = CLOSE + 1; element < scores.length; element++) scores[element] -= 1000; // nothing is left to read
      boxes.fill(0);
    }
    const top = stack.pop();
    const allowed = [...scores.keys()].filter((candidate) => grammar.moves[top][candidate] !== null);
    const best = allowed.reduce((a, b) => (scores[b] > scores[a] ? b : a));
    token = steps.length < max_tokens ? best : grammar.finish[top];
    stack.push(...grammar.moves[top][token]);
    steps.push({ token, scores, corners: [...boxes.subarray(4 * token, 4 * token + 4)] });
    state = next_state;
  }
  return steps;
}

function toTree(steps, { vocabulary, containers }, { width, height }) {
  const open = [{ children: [] }];
  for (const step of steps) {
    const kind = vocabulary[step.token];
    if (step.token === CLOSE) {
      const container = open.pop();
      container.corners &&= cover([container, ...container.children]);
    } else if (step.token !== END && !PUNCTUATION.includes(kind)) {
      const corners = step.corners.map((value, i) => Math.min(1, Math.max(0, value)) * (i % 2 ? height : width));
      const node = { kind, corners: corners[2] > corners[0] && corners[3] > corners[1] ? corners : null };
      open.at(-1).children.push(node);
      if (containers.includes(kind)) open.push(Object.assign(node, { children: [] }));
    }
  }
  return open[0].children;
}

function cover(nodes) {
  const all = nodes.map((node) => node.corners).filter(Boolean);
  return [Math.min, Math.min, Math.max, Math.max].map((pick, i) => pick(...all.map((corners) => corners[i])));
}

function toBox([left, top, right, bottom]) {
  return [left, top, right - left, bottom - top].map(Math.round);
}

function walk(node) {
  return [node, ...(node.children ?? []).flatMap(walk)];
}

/** A line for each brace; neighbouring leaves share a line. */
function toText(nodes) {
  const texts = nodes.map(({ kind, children }, i) => {
    if (children) return `${kind} {\n${toText(children)}}\n`;
    return kind + (nodes[i + 1] && !nodes[i + 1].children ? ", " : "\n");
  });
  return texts.join("");
}

function calibrate(steps, [slope, intercept]) {
  const score = Math.min(-1e-5, steps.reduce((sum, { token, scores }) => sum + scores[token], 0));
  const logit = score - Math.log(-Math.expm1(score));
  return 1 / (1 + Math.exp(-(slope * logit + intercept)));
}
