// A photo of a table with each fold's verdict drawn on it, and the same folds as a list.

import { fill, h, percent, s, useStyles } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { loadPhoto } from "./photo-view.js";
import { outcome, verdictTitle } from "./verdict.js";

/** @typedef {import("./attempt.js").Verdict} Fold */
/** @typedef {[number, number]} Point */

// The frame shows the folds and their cards, with this share of the photo around them.
const MARGIN = 0.06;

useStyles(import.meta.url, "../styles/table.css");

/** Whether all that a fold lacks is the name of its card. @param {Fold} fold */
export function lacksCard(fold) {
  return fold.verdict === "retake" && Boolean(fold.reading?.shape_certain) && !fold.card;
}

/** "Match", "Needs 1 Djinn", "No match", "Which card?" or "Look closer". @param {Fold} fold */
export function foldTitle(fold) {
  if (outcome(fold) !== "retake") return verdictTitle(fold);
  return lacksCard(fold) ? tr("Which card?") : tr("Look closer");
}

/** The fold's cells in the table's photo, though a closer photo has since decided it.
 * @param {Fold} fold @returns {Point[][]} */
function outlinesOf(fold) {
  const { reading, card_corners_xy: card } = fold.on_table ?? fold;
  /** @type {{corners_xy: Point[]}[]} */
  const cells = reading?.grid.flat() ?? [];
  return [...cells.map((cell) => cell.corners_xy), ...(card ? [card] : [])];
}

/**
 * @param {{photo: Blob | string, folds: Fold[], label?: (fold: Fold, index: number) => unknown,
 *   onfold?: (fold: Fold, index: number) => unknown}} table
 * @returns {HTMLElement}
 */
export function tableView({ photo, folds, label = foldTitle, onfold }) {
  const image = h("img", { alt: tr("The photo of the table") });
  const drawing = s(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    folds.map((fold, index) =>
      s(
        "g",
        { class: outcome(fold), onclick: onfold && (() => onfold(fold, index)) },
        outlinesOf(fold).map((corners) => s("polygon", { points: corners.join(" ") })),
      ),
    ),
  );
  const layer = h("div.photo-layer", image, drawing);
  const frame = h("div.table-frame", { hidden: true }, h("div.table-crop", layer));
  const [across, down] = [0, 1].map((axis) => spanOf(folds.flatMap(outlinesOf).flat(), axis));
  const badges = folds.map((fold, index) => {
    const corners = outlinesOf(fold).flat();
    const [x] = fold.center_xy;
    const below = Math.max(fold.center_xy[1], ...corners.map(([, y]) => y));
    const share = Math.min(0.75, Math.max(0.25, (x - across.from) / across.size));
    const style = {
      left: percent(share),
      top: `min(${percent((below - down.from) / down.size)}, 100% - 16px)`,
    };
    const onclick = onfold && (() => onfold(fold, index));
    const words = [h("b", `${index + 1}.`), " ", h("span", label(fold, index))];
    const tag = onfold ? "button.fold-badge" : "span.fold-badge";
    return h(tag, { style, onclick, dataset: { outcome: outcome(fold) } }, words);
  });
  frame.append(...badges);
  Object.assign(layer.style, {
    width: percent(1 / across.size),
    height: percent(1 / down.size),
    left: percent(-across.from / across.size),
    top: percent(-down.from / down.size),
  });
  loadPhoto(image, photo)
    .then(() => {
      const ratio = (image.naturalWidth * across.size) / (image.naturalHeight * down.size);
      frame.style.setProperty("--ratio", ratio);
    })
    .catch(() => fill(frame, h("p.muted", tr("This photo cannot be shown."))))
    .finally(() => (frame.hidden = false));
  return frame;
}

/** The part of one side of the photo that holds these points: half of it at least.
 * @param {Point[]} points @param {number} axis */
function spanOf(points, axis) {
  if (!points.length) return { from: 0, size: 1 };
  const shares = points.map((point) => point[axis] ?? 0);
  const [least, most] = [Math.min(...shares), Math.max(...shares)];
  const size = Math.min(1, Math.max(0.5, most - least + 2 * MARGIN));
  return { from: Math.min(1 - size, Math.max(0, (least + most - size) / 2)), size };
}

/**
 * One fold in the list under the photo. A tap opens it. `beside` are buttons of their own.
 * @param {{fold: Fold, index: number, onclick: () => unknown, note?: unknown, beside?: unknown}} row
 * @returns {HTMLElement}
 */
export function foldRow({ fold, index, onclick, note, beside }) {
  const why = note ?? (["retake", "no_match"].includes(outcome(fold)) && fold.reason);
  const row = h(
    "button.fold-row",
    { type: "button", onclick, dataset: { outcome: outcome(fold) } },
    h("b", index + 1),
    h("span.grow", h("strong", foldTitle(fold)), why && h("span.muted.small", why)),
  );
  return h("div.fold-line", row, beside);
}
