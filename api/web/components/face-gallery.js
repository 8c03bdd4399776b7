// Faces with their fewest folds, some at a time. One that a card can ask for leads to its lesson.

import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { button } from "./controls.js";
import { effort } from "./lesson.js";
import { facePicture, faceRows } from "./pictures.js";

/** @typedef {{face: string, shape: number[], folds: number | null}} ReachableFace */

const PAGE = 48;
const CARD_SHAPES = ["1×1", "1×2", "1×3", "2×2"];

/**
 * @param {object} carpet
 * @param {ReachableFace[]} faces
 * @param {(card: string) => string} lessonAddress
 * @returns {HTMLElement}
 */
export function faceGallery(carpet, faces, lessonAddress) {
  const gallery = h("div.face-gallery");
  const more = button(tr("Show more"), () => extend());

  function extend() {
    const shown = gallery.children.length;
    gallery.append(...faces.slice(shown, shown + PAGE).map(choice));
    more.hidden = gallery.children.length === faces.length;
  }

  /** @param {ReachableFace} reachable */
  function choice({ face, shape, folds }) {
    const parts = [facePicture(carpet, face), effort({ folds })];
    if (!CARD_SHAPES.includes(shape.join("×"))) return h("div.button.no-card", parts);
    return h("a.button", { href: lessonAddress(faceRows(face).flat().join(", ")) }, parts);
  }

  extend();
  return h("div.stack", gallery, more);
}
