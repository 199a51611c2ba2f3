// From an image file to the network's input, with the arithmetic that Python uses (Pillow's).
// A picture is {data, width, height}, with three bytes a pixel, row by row.

/** The picture in a file or blob: upright, in sRGB, with transparent parts on white. */
export async function decode(file) {
  const bitmap = await createImageBitmap(file);
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const rgba = context.getImageData(0, 0, width, height).data;
  return draw(width, height, (x, y, channel) => rgba[(y * width + x) * 4 + channel]);
}

/** A canvas could scale too, but its filter differs between browsers and can drop thin lines. */
export function stretch(picture, width, height) {
  const blockWidth = Math.max(1, Math.floor(picture.width / width));
  const blockHeight = Math.max(1, Math.floor(picture.height / height));
  const small = averageBlocks(picture, blockWidth, blockHeight);
  const columns = bilinearTaps(picture.width / blockWidth, width);
  const rows = bilinearTaps(picture.height / blockHeight, height);
  const across = (old) => draw(width, old.height, (x, y, channel) => blend(columns[x], (i) => at(old, i, y, channel)));
  const down = (old) => draw(old.width, height, (x, y, channel) => blend(rows[y], (i) => at(old, x, i, channel)));
  // Each pass rounds, so their order can move a value by one. This is the order that Pillow 13 takes.
  return small.height - height > 2 * (small.width - width) ? across(down(small)) : down(across(small));
}

function averageBlocks(picture, blockWidth, blockHeight) {
  const width = Math.ceil(picture.width / blockWidth);
  const height = Math.ceil(picture.height / blockHeight);
  return draw(width, height, (x, y, channel) => {
    let sum = 0;
    let count = 0;
    for (let row = y * blockHeight; row < Math.min((y + 1) * blockHeight, picture.height); row++) {
      for (let column = x * blockWidth; column < Math.min((x + 1) * blockWidth, picture.width); column++) {
        sum += at(picture, column, row, channel);
        count++;
      }
    }
    return Math.floor(((sum + (count >> 1)) * Math.floor(2 ** 24 / count)) / 2 ** 24); // a fixed-point mean
  });
}

/** For each new pixel, the old ones that it blends. `length` is fractional where the last block was cut. */
function bilinearTaps(length, newLength) {
  const scale = Math.fround(length) / newLength;
  const radius = Math.max(1, scale);
  return Array.from({ length: newLength }, (_, index) => {
    const centre = (index + 0.5) * scale;
    const first = Math.max(0, Math.round(centre - radius));
    const end = Math.min(Math.ceil(length), Math.round(centre + radius));
    const weights = Array.from({ length: end - first }, (_, i) => 1 - Math.abs(first + i + 0.5 - centre) / radius);
    const total = weights.reduce((sum, weight) => sum + weight);
    return { first, weights: weights.map((weight) => Math.round((weight / total) * 2 ** 22) / 2 ** 22) };
  });
}

function blend({ first, weights }, value) {
  return Math.round(weights.reduce((sum, weight, i) => sum + weight * value(first + i), 0));
}

function at(picture, x, y, channel) {
  return picture.data[(y * picture.width + x) * 3 + channel];
}

function draw(width, height, value) {
  const data = new Uint8Array(width * height * 3);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < 3; channel++) data[i++] = value(x, y, channel);
    }
  }
  return { data, width, height };
}
