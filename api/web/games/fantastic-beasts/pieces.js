// The tokens of Fantastic Beasts.

import { h } from "../../lib/dom.js";
import { drawing } from "../drawings.js";

export const RESOURCES = ["red", "blue", "yellow", "green", "joker"];

/** A resource, "beast" or "salem". Each has its own picture, so color is never the only cue. */
export function token(kind, label = kind) {
  return h(
    "span.city-token",
    { "data-kind": kind, role: "img", "aria-label": label, title: label },
    drawing(kind),
  );
}

export function tokens(counts) {
  const held = RESOURCES.filter((kind) => counts[kind] > 0);
  return h(
    "span.city-tokens",
    held.map((kind) => h("span", h("b", counts[kind]), token(kind))),
  );
}
