// A camera's file is several megabytes, and the reader uses a fraction of its pixels. On a hall's
// Wi-Fi the upload is most of the wait, so a photo is shrunk before it is sent.

/** The long side, in pixels, that the server reads: of one fold with its card, and of a table. */
export const LONG_SIDES = { fold: 2000, table: 2800 };
const QUALITY = 0.9;
const SMALL_ENOUGH_BYTES = 600_000;
const PROBE_SIDE = 16;
const PROBE_COLOR = [200, 40, 120, 255];
// Of 255, on average. JPEG, and the faint noise that other browsers add, stay far below it.
const MOST_DIFFERENCE = 16;

/** Canvases whose pictures were seen to come out whole. @type {WeakSet<HTMLCanvasElement>} */
const trusted = new WeakSet();

/**
 * The photo as an upright JPEG of at most `longSide` pixels a side. A small file stays as it is,
 * and so does one that the browser cannot open or scrambles: the server reads it, or says why not.
 *
 * @param {Blob} photo
 * @param {number} [longSide]
 * @returns {Promise<Blob>}
 */
export async function shrunk(photo, longSide = LONG_SIDES.fold) {
  if (photo.size <= SMALL_ENOUGH_BYTES) return photo;
  const canvas = document.createElement("canvas");
  const image = new Image();
  image.src = URL.createObjectURL(photo);
  try {
    await image.decode();
    const small = await jpegOf(image, [image.naturalWidth, image.naturalHeight], longSide, canvas);
    return small && small.size < photo.size ? small : photo;
  } catch {
    return photo;
  } finally {
    URL.revokeObjectURL(image.src);
    // Safari holds a canvas's memory until it is emptied.
    canvas.width = canvas.height = 0;
  }
}

/**
 * Draw a picture of this size on `canvas`, within `longSide`, and encode it. Null if the
 * browser gives no true picture of a canvas.
 *
 * @param {CanvasImageSource} picture
 * @param {[number, number]} size
 * @param {number} longSide
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob | null>}
 */
export async function jpegOf(picture, size, longSide, canvas) {
  const scale = Math.min(1, longSide / Math.max(...size));
  const [width, height] = [Math.round(size[0] * scale), Math.round(size[1] * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return null;
  // Clear parts lie on white, as they do for the server.
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  /** @type {Blob | null} */
  const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
  if (!jpeg || trusted.has(canvas)) return jpeg;
  if (!(await shows(jpeg, canvas).catch(() => false))) return null;
  trusted.add(canvas);
  return jpeg;
}

/**
 * Whether the file shows what the canvas does. Firefox's guard against fingerprinting hands out
 * stripes instead, also to this check, which therefore reads a known color along with the two.
 *
 * @param {Blob} jpeg
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<boolean>}
 */
async function shows(jpeg, canvas) {
  const side = PROBE_SIDE;
  const probe = Object.assign(document.createElement("canvas"), { width: side, height: 3 * side });
  const context = probe.getContext("2d");
  if (!context) return false;
  context.fillStyle = `rgb(${PROBE_COLOR.slice(0, 3).join(",")})`;
  context.fillRect(0, 0, side, side);
  context.imageSmoothingQuality = "high";
  context.drawImage(canvas, 0, side, side, side);
  const image = new Image();
  image.src = URL.createObjectURL(jpeg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  context.drawImage(image, 0, 2 * side, side, side);
  const { data } = context.getImageData(0, 0, side, 3 * side);
  const count = data.length / 3;
  let [offColor, apart] = [0, 0];
  for (let i = 0; i < count; i++) {
    offColor += Math.abs(data[i] - PROBE_COLOR[i % 4]);
    apart += Math.abs(data[count + i] - data[2 * count + i]);
  }
  return Math.max(offColor, apart) / count < MOST_DIFFERENCE;
}
