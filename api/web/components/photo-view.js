// A photo, zoomed to the fold, with the cells that the reader found drawn on it.

import { api, form } from "../lib/api.js";
import { fill, h, percent, s } from "../lib/dom.js";
import { inWords, tr } from "../lib/words.js";
import { entryPicture } from "./pictures.js";

const FRAME_RATIO = 3 / 2;
// The fold takes this share of the frame, which leaves its edges and any hand in sight.
const FOLD_SHARE = 0.76;

/**
 * `photo` is a Blob or an address, and `grid` a reading's. `marks` gives a class for each cell,
 * row by row. With `oncell(position, cell)` the cells take taps. `card` outlines the fold's card.
 */
export function photoView({ carpet, photo, grid = [], marks = [], oncell, card }) {
  const cells = grid.flat();
  const image = h("img", { alt: tr("The photo of the fold") });
  const outlines = cells.map((cell, position) =>
    s("polygon", {
      points: cell.corners_xy.join(" "),
      class: cell.sure ? marks[position] : "unsure",
      onclick: oncell && (() => oncell(position, cell)),
    }),
  );
  const drawing = s(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    card && s("polygon.card", { points: card.join(" ") }),
    outlines,
  );
  const corners = [...cells.flatMap((cell) => cell.corners_xy), ...(card ?? [])];
  const middle = middleOf(cells.flatMap((cell) => cell.corners_xy));
  const tags = cells.map(
    (cell, position) => (cell.sure || oncell) && cellTag(carpet, cell, position, middle, oncell),
  );
  const layer = h("div.photo-layer", { hidden: true }, image, drawing, tags);
  const frame = h("div.photo-frame", layer);
  loadPhoto(image, photo).then(
    () => {
      Object.assign(layer.style, placement(image.naturalWidth / image.naturalHeight, corners));
      layer.hidden = false;
    },
    () => fill(frame, h("p.photo-missing", tr("This photo cannot be shown."))),
  );
  return frame;
}

function middleOf(points) {
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

/** What the reader saw, near the cell's outermost corner, so that the cell stays in sight. */
function cellTag(carpet, cell, position, faceMiddle, oncell) {
  const outward = ([x, y]) => Math.hypot(x - faceMiddle[0], y - faceMiddle[1]);
  const corner = cell.corners_xy.reduce((best, next) =>
    outward(next) > outward(best) ? next : best,
  );
  const [left, top] = middleOf([corner, corner, corner, middleOf(cell.corners_xy)]).map(percent);
  const [icon] = cell.candidates;
  const picture = cell.sure ? entryPicture(carpet, icon) : h("span.cell-question", "?");
  if (!oncell) return h("span.cell-tag", { style: { left, top } }, picture);
  const label = tr("Cell {number}: {name}. Change it", {
    number: position + 1,
    name: cell.sure ? inWords(icon) : tr("unsure"),
  });
  const onclick = () => oncell(position, cell);
  return h(
    "button.cell-tag",
    { style: { left, top }, type: "button", "aria-label": label, onclick },
    picture,
  );
}

/** Show a Blob or an address in `image`. The server converts what the browser cannot show. */
export async function loadPhoto(image, photo) {
  if (typeof photo === "string") return show(image, photo);
  const address = URL.createObjectURL(photo);
  try {
    await show(image, address);
  } catch {
    await show(image, (await api.post("/v1/preview", form({ photo }))).picture);
  } finally {
    URL.revokeObjectURL(address);
  }
}

function show(image, src) {
  return new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
}

/** The photo's box, in shares of the frame, that centers the corners or else shows all of it. */
function placement(photoRatio, corners) {
  const heightPerWidth = FRAME_RATIO / photoRatio;
  let width = Math.min(1, 1 / heightPerWidth);
  let middle = [0.5, 0.5];
  if (corners.length) {
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const span = (values) => Math.max(0.1, Math.max(...values) - Math.min(...values));
    width = Math.max(width, FOLD_SHARE / Math.max(span(xs), span(ys) * heightPerWidth));
    middle = [xs, ys].map((values) => (Math.max(...values) + Math.min(...values)) / 2);
  }
  const height = width * heightPerWidth;
  const offset = (size, at) =>
    size <= 1 ? (1 - size) / 2 : Math.min(0, Math.max(1 - size, 0.5 - at * size));
  const box = { width, height, left: offset(width, middle[0]), top: offset(height, middle[1]) };
  return Object.fromEntries(Object.entries(box).map(([name, share]) => [name, percent(share)]));
}
