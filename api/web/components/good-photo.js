// A picture of the photo that is wanted. Each is rendered, and shows magicfold's own carpet.

import { h } from "../lib/dom.js";

const SHOWN = {
  carpet: "The whole carpet lies flat, with bare table on every side.",
  cards: "Twelve cards lie face up in rows, a little apart.",
  fold: "A folded carpet lies beside its card, with no hand on either.",
};

/** @param {keyof typeof SHOWN} kind */
export function goodPhoto(kind) {
  const src = `/static/good-photos/${kind}.jpg`;
  return h(
    "figure.good-photo",
    h("img", { src, alt: SHOWN[kind], width: 560, height: 420 }),
    h("figcaption.badge.good", "Like this"),
  );
}
