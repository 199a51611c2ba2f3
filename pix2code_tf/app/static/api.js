// Calls to the server. A failure throws an Error with the server's message, and its line and column if it has them.

async function call(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Start `pix2code serve` again.");
  });
  if (response.ok) return response;
  const { error, ...place } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), place);
}

function post(path, body) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

export async function options() {
  return (await call("api/options")).json();
}

export async function example(name) {
  return new File([await (await call(`examples/${name}.png`)).blob()], `${name}.png`);
}

export async function sample(image, model) {
  return (await call(`api/sample?${new URLSearchParams({ model })}`, { method: "POST", body: image })).json();
}

export async function compile(source) {
  return (await post("api/compile", source)).json();
}

export async function download(source) {
  const response = await post("api/download", source);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return new File([await response.blob()], name);
}

export async function savePair(image, source) {
  const reader = new FileReader();
  reader.readAsDataURL(image);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return (await post("api/pairs", { ...source, image: reader.result.split(",")[1] })).json();
}
