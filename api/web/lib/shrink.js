// A camera's file is several megabytes, and the reader uses a fraction of its pixels. On a hall's
// Wi-Fi the upload is most of the wait, so a photo is shrunk before it is sent.

/** The long side, in pixels, that the server reads: of one fold with its card, and of a table. */
export const LONG_SIDES = { fold: 2000, table: 2800 };
const QUALITY = 0.9;
const SMALL_ENOUGH_BYTES = 600_000;

/**
 * The photo as an upright JPEG of at most `longSide` pixels a side. A small file stays as it is,
 * and so does one that the browser cannot open: the server reads it, or says what is wrong.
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
 * Draw a picture of this size on `canvas`, within `longSide`, and encode it.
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
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
}
