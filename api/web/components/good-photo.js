// A picture of the photo that is wanted. Each is rendered, and shows magicfold's own carpet.

import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";

const SHOWN = {
  carpet: tr("The whole carpet lies flat, with bare table on every side."),
  cards: tr("Twelve cards lie face up in rows, a little apart."),
  fold: tr("A folded carpet lies beside its card, with no hand on either."),
};

/** @param {keyof typeof SHOWN} kind */
export function goodPhoto(kind) {
  const src = `/static/good-photos/${kind}.jpg`;
  return h(
    "figure.good-photo",
    h("img", { src, alt: SHOWN[kind], width: 560, height: 420 }),
    h("figcaption.badge.good", tr("Like this")),
  );
}
